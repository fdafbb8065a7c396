package explain

import (
	"context"
	"io"
	"slices"
	"strconv"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/internal/draw"
	"github.com/leman-graph/leman/pattern"
)

// The most of each kind that a picture shows. A line tells how many more there are.
const (
	mostEntries = 8
	mostCounts  = 6
	mostTerms   = 24
	mostSteps   = 12
)

// Measures of the page, in pixels.
const (
	pageWidth  = 1000
	margin     = 24
	gap        = 10
	lineHeight = 19
)

var (
	titleFont   = draw.Font{Size: 19, Bold: true}
	headingFont = draw.Font{Size: 14, Bold: true}
	bodyFont    = draw.Font{Size: 13}
	faintFont   = draw.Font{Size: 13, Colour: draw.Faint}
	captionFont = draw.Font{Size: 11, Colour: draw.Faint}
)

// WriteSVG writes the report as a picture, in which the patterns, the fragments and the steps'
// cores are drawn. Long lists are cut, each with a line that says how much is left out.
func (r *Report) WriteSVG(ctx context.Context, w io.Writer) error {
	p := &page{ctx: ctx, y: margin - gap, right: pageWidth - margin, layouts: map[pattern.Pattern][]draw.Point{}}
	show(p, r.Entries, mostEntries, "pattern", func(_ int, e Entry) { p.entry(r, &e) })
	p.heading(titleFont, "Plan")
	p.heading(headingFont, "Host")
	p.facts(margin, r.Host.facts())
	p.heading(headingFont, stepsHeading)
	p.steps(r)
	p.facts(margin, r.summary())
	if err := ctx.Err(); err != nil {
		return err
	}
	return p.WriteSVG(w, complex(p.right+margin, p.y+margin), "How leman counts "+printable(r.Entries[0].Name))
}

// A page is filled from the top down, and grows wider if a figure needs it.
type page struct {
	draw.Canvas
	ctx      context.Context
	y, right float64
	layouts  map[pattern.Pattern][]draw.Point
}

// show draws the first items of a list, and then says how many are left out.
func show[T any](p *page, items []T, most int, noun string, each func(int, T)) {
	for i, item := range items[:min(most, len(items))] {
		if p.ctx.Err() == nil {
			each(i, item)
		}
	}
	if left := len(items) - most; left > 0 {
		p.y += gap / 2
		p.lines(margin, bodyFont, "… "+quantity(left, "more "+noun+" is", "more "+noun+"s are")+" left out of the picture; the text form lists all.")
		p.y += gap / 2
	}
}

func (p *page) figure(shape pattern.Pattern, style draw.Style) *draw.Figure {
	skeleton := shape.Skeleton()
	if p.layouts[skeleton] == nil {
		p.layouts[skeleton] = draw.Layout(skeleton)
	}
	f := draw.NewFigure(shape, p.layouts[skeleton], style)
	p.right = max(p.right, margin+real(f.Size)+2*gap)
	return f
}

func columnsFrom(x float64, font draw.Font) int {
	return int((pageWidth - margin - x) / font.Width("m"))
}

func (p *page) lines(x float64, font draw.Font, text string) {
	columns := columnsFrom(x, font)
	for _, line := range wrap(text, columns) {
		p.Text(complex(x, p.y+lineHeight/2), font, draw.Shorten(line, columns))
		p.y += lineHeight
	}
}

func (p *page) heading(font draw.Font, text string) {
	p.y += font.Size
	p.lines(margin, font, draw.Shorten(text, columnsFrom(margin, font)))
	if p.y += gap / 2; font == titleFont {
		p.Box(complex(margin, p.y), pageWidth-2*margin+1i, 0, draw.Line, "none")
		p.y += gap
	}
}

func (p *page) facts(x float64, facts []fact) {
	for _, f := range facts {
		p.Text(complex(x, p.y+lineHeight/2), faintFont, f.heading)
		p.lines(x+float64(headingColumns)*bodyFont.Width("m"), bodyFont, f.text)
	}
}

// beside draws a figure in a column of its own, and text to the right of it, or below if it is wide.
func (p *page) beside(f *draw.Figure, column float64, text func(x float64)) {
	column = max(column, real(f.Size))
	p.Figure(complex(margin+(column-real(f.Size))/2, p.y), f)
	bottom, x := p.y+imag(f.Size), margin+column+3*gap
	if x > pageWidth/2 {
		x, p.y = margin, bottom+gap
	}
	text(x)
	p.y = max(p.y, bottom)
}

func (p *page) entry(r *Report, e *Entry) {
	p.heading(titleFont, "Pattern "+printable(e.Name))
	style, legend := draw.Style{Names: e.VertexNames, Classes: make([]int, len(e.VertexNames)), Spacing: 44}, "colours show the vertex orbits"
	if len(e.VertexNames) <= 6 {
		style.Spacing = 68
	}
	for class, orbit := range e.Pattern.VertexOrbits() {
		for v := range orbit.All() {
			style.Classes[v] = class
		}
	}
	if e.Pattern.Connected() {
		style.Roots, legend = pattern.SetOf(e.Pattern.KeyVertex()), legend+", and a ring the key vertex"
	}
	p.beside(p.figure(e.Pattern, style), 160, func(x float64) { p.facts(x, append(e.structure(), fact{"in the drawing", legend})) })
	p.heading(headingFont, r.theoryHeading())
	p.facts(margin, r.theory(e))
	show(p, e.Counts, mostCounts, "role", func(_ int, c Count) {
		p.heading(headingFont, r.formulaHeading(e, c))
		p.facts(margin, slices.Concat(e.roleTheory(c), r.equation(c)))
		p.terms(c.Fragments)
	})
	p.y += gap
}

// A card is a framed drawing between a title and some captions.
type card struct {
	title    string
	figure   *draw.Figure
	captions []string
}

// numbers names the first n vertices by their numbers.
func numbers(n int) (names []string) {
	for v := range n {
		names = append(names, strconv.Itoa(v))
	}
	return names
}

func (p *page) terms(fragments []count.Fragment) {
	var cards []card
	last := min(len(fragments), mostTerms) - 1
	show(p, fragments, mostTerms, "term", func(i int, f count.Fragment) {
		style := draw.Style{Names: numbers(f.Roots), Roots: 1<<f.Roots - 1, Spacing: 32}
		cards = append(cards, card{coefficient(f) + " ×", p.figure(f.Pattern, style), []string{shapeName(f.Pattern), stepNumbers(f.Steps)}})
		if i == last {
			p.cards(cards)
		}
	})
}

// cards sets cards in rows, each as high as its highest.
func (p *page) cards(cards []card) {
	const leastWidth, mostCaptionColumns, captionHeight = 110, 24, 14
	width := func(c card) float64 {
		w := max(leastWidth-2*gap, real(c.figure.Size), headingFont.Width(c.title))
		for _, caption := range c.captions {
			w = max(w, captionFont.Width(draw.Shorten(caption, mostCaptionColumns)))
		}
		return w + 2*gap
	}
	for len(cards) > 0 {
		var used, tallest float64
		n := 0
		for ; n < len(cards) && (n == 0 || used+width(cards[n]) <= pageWidth-2*margin); n++ {
			used, tallest = used+width(cards[n])+gap, max(tallest, imag(cards[n].figure.Size))
		}
		corner, top := complex(margin, p.y+gap), 3.0*gap
		height := top + tallest + 2*captionHeight + gap
		for _, c := range cards[:n] {
			w := width(c)
			p.Box(corner, complex(w, height), 6, "none", draw.Line)
			p.Text(corner+complex(gap, top/2), headingFont, c.title)
			p.Figure(corner+complex(w/2, top+tallest/2)-c.figure.Size/2, c.figure)
			for i, caption := range c.captions {
				p.Centred(corner+complex(w/2, top+tallest+gap+float64(i)*captionHeight), captionFont, draw.Shorten(caption, mostCaptionColumns))
			}
			corner += complex(w+gap, 0)
		}
		p.y, cards = p.y+gap+height, cards[n:]
	}
}

func (p *page) steps(r *Report) {
	steps := r.Steps
	core := func(s count.Step) *draw.Figure {
		return p.figure(s.Core, draw.Style{Names: numbers(s.Core.NumVertices()), Spacing: 36})
	}
	column := 145.0 // lines the steps' text up with that of facts
	for _, s := range steps[:min(len(steps), mostSteps)] {
		if p.ctx.Err() == nil {
			column = max(column, min(pageWidth/3, real(core(s).Size)))
		}
	}
	show(p, steps, mostSteps, "step", func(i int, s count.Step) {
		p.beside(core(s), column, func(x float64) {
			p.lines(x, bodyFont, stepHeading(i, s))
			for _, line := range r.stepLines(s) {
				p.lines(x, faintFont, "   "+line)
			}
		})
		p.y += 1.5 * gap
	})
}

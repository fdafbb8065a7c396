// Package draw lays out small patterns and draws them as SVG, alone or inside an HTML page.
//
// Drawings use no ids, styles or scripts, so any number of them can share a document. All
// text is set in a monospaced font, whose width is known without measuring it.
package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/rivo/uniseg"
)

// The colours of drawings.
const (
	Ink   = "#1f2933"
	Faint = "#616e7c"
	Line  = "#cbd2d9"
	Paper = "#ffffff"
)

// A Point is a position, with the real part to the right and the imaginary part downward.
type Point = complex128

// A Font is a style of text. Size is in pixels, and the default colour is [Ink].
type Font struct {
	Size   float64
	Bold   bool
	Colour string
}

// Width returns the room that the text takes.
func (f Font) Width(text string) float64 {
	const advance = 0.61 // of the size; common monospaced fonts have 0.55 to 0.602
	return advance * f.Size * float64(uniseg.StringWidth(text))
}

// Shorten cuts text to at most that many columns, and ends it with an ellipsis if it was cut.
func Shorten(text string, columns int) string {
	if uniseg.StringWidth(text) <= columns {
		return text
	}
	var kept strings.Builder
	for clusters := uniseg.NewGraphemes(text); clusters.Next() && clusters.Width() < columns; {
		kept.WriteString(clusters.Str())
		columns -= clusters.Width()
	}
	return kept.String() + "…"
}

// A Canvas collects shapes. The zero value is blank.
type Canvas struct{ body bytes.Buffer }

func (c *Canvas) printf(format string, args ...any) { fmt.Fprintf(&c.body, format, args...) }

// escaped makes any text safe as content or as an attribute. What XML cannot hold becomes U+FFFD.
func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a Builder never fails
	return out.String()
}

// Text writes one line, whose left end is level with the point.
func (c *Canvas) Text(left Point, font Font, text string) { c.text(left, "start", font, text) }

// Centred writes one line around a point.
func (c *Canvas) Centred(centre Point, font Font, text string) { c.text(centre, "middle", font, text) }

func (c *Canvas) text(at Point, anchor string, font Font, text string) {
	if text == "" {
		return
	}
	c.printf(`<text x="%.1f" y="%.1f" font-size="%g" text-anchor="%s" xml:space="preserve"`,
		real(at), imag(at)+0.35*font.Size, font.Size, anchor)
	if font.Bold {
		c.printf(` font-weight="bold"`)
	}
	if font.Colour != "" {
		c.printf(` fill="%s"`, escaped(font.Colour))
	}
	c.printf(">%s</text>\n", escaped(text))
}

// Box draws a rectangle with rounded corners. A colour may be "none".
func (c *Canvas) Box(corner, size Point, rounding float64, fill, outline string) {
	c.printf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="%.1f" fill="%s" stroke="%s" stroke-width="1.2"/>`+"\n",
		real(corner), imag(corner), real(size), imag(size), rounding, escaped(fill), escaped(outline))
}

// Polyline joins points by straight lines.
func (c *Canvas) Polyline(points []Point, colour string) {
	c.printf(`<polyline fill="none" stroke="%s" stroke-width="1.5" stroke-linejoin="round" points="`, escaped(colour))
	for _, p := range points {
		c.printf("%.1f,%.1f ", real(p), imag(p))
	}
	c.printf("\"/>\n")
}

// WriteSVG writes the canvas as one svg element, which is both a whole file and valid in HTML.
func (c *Canvas) WriteSVG(w io.Writer, size Point, title string) error {
	_, err := fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" `+
		`font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" fill="%[3]s">
<title>%[4]s</title>
<rect width="100%%" height="100%%" fill="%[5]s"/>
%[6]s</svg>
`, math.Ceil(real(size)), math.Ceil(imag(size)), Ink, escaped(title), Paper, c.body.Bytes())
	return err
}

// Shapes returns the markup of the shapes alone, for an svg element whose fill is [Ink].
func (c *Canvas) Shapes() string { return c.body.String() }

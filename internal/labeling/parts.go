package labeling

import (
	"slices"

	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/internal/refine"
)

// parts is the scratch space for ordering the components of a residue one by one.
type parts struct {
	residue
	components refine.Grouping

	small      []part
	forms      []uint64
	symmetries Group // the generators of all parts

	// These serve the component at hand.
	inner         *Search
	graph         refine.Graph
	colors, names []uint32
}

// A part is a component in canonical order.
type part struct {
	component               uint32
	form, formEnd           int // in forms
	generator, generatorEnd int // in symmetries
}

// settle isolates, in a canonical order, the vertices of every component of the residue that has
// at most half of the graph's vertices. That bounds the nesting of searches by log n. It reports
// whether the path can still lead to the best leaf.
//
// The partition stays equitable, since a component has the same counts as the whole residue.
// Its cells shrink, though, so that other blocks may be dense in the next round.
func (s *Search) settle() bool {
	p := &s.parts
	for !s.cells.Discrete() && !s.job.Stopped() {
		p.build(s.graph, &s.cells, s.index)
		if p.findSmall(s.graph.Vertices()/2, s.index); len(p.small) == 0 {
			break
		}
		p.forms = slices.Grow(p.forms[:0], len(p.small)+2*p.Vertices()+len(p.Head))
		p.symmetries.truncate(extent{})
		for i := range p.small {
			if s.job.Stopped() {
				return false
			}
			s.orderPart(&p.small[i])
		}
		s.isolateParts()
		digest := uint64(0)
		for _, c := range p.small {
			for _, word := range p.form(c) {
				digest = numbering.Mix(digest + word>>32)
			}
		}
		if !s.note(digest) {
			return false
		}
	}
	return true
}

// findSmall lists the components that have at most that many vertices. Scratch must have a place
// for each vertex.
func (p *parts) findSmall(limit int, scratch []uint32) {
	p.components.FillComponents(&p.Graph, scratch)
	p.small = slices.Grow(p.small[:0], int(p.components.Classes()))
	for c := range p.components.Classes() {
		if len(p.components.Of(c)) <= limit {
			p.small = append(p.small, part{component: c})
		}
	}
}

func (p *parts) vertices(c part) []uint32 { return p.components.Of(c.component) }

func (p *parts) form(c part) []uint64 { return p.forms[c.form:c.formEnd] }

// orderPart replaces a part's members by the graph's own vertices in canonical order, and
// records its form and symmetries. The form starts with its size and its vertices' cells.
func (s *Search) orderPart(c *part) {
	p := &s.parts
	members := p.vertices(*c)
	c.form, p.forms = len(p.forms), append(p.forms, uint64(len(members))<<32)
	p.colors, p.names = p.colors[:0], p.names[:0]
	color := uint32(0)
	for i, v := range members {
		if i > 0 && p.Label[v] != p.Label[members[i-1]] {
			color++
		}
		p.colors, p.names = append(p.colors, color), append(p.names, p.original[v])
		p.forms = append(p.forms, uint64(p.Label[v])<<32)
	}
	if len(members) == 1 {
		members[0] = p.names[0]
	} else {
		if p.inner == nil {
			p.inner = new(Search)
		}
		p.inner.Quick = s.Quick
		p.graph.Induce(&p.Graph, members)
		order := p.inner.Order(s.job, &p.graph, p.colors)
		p.forms = AppendForm(p.forms, &p.graph, order, s.index)
		group := p.inner.Group()
		group.rename(p.names)
		c.generator = p.symmetries.Generators()
		p.symmetries.include(group, 0, group.Generators())
		c.generatorEnd = p.symmetries.Generators()
		s.local.Factors = append(s.local.Factors, group.Factors...)
		for i, v := range order {
			members[i] = p.names[v]
		}
	}
	c.formEnd = len(p.forms)
}

// isolateParts sorts the parts by form, isolates their vertices, and records that equal parts
// can be exchanged. The first one's own generators then serve for all.
func (s *Search) isolateParts() {
	p := &s.parts
	compare := func(a, b part) int { return slices.Compare(p.form(a), p.form(b)) }
	slices.SortFunc(p.small, compare)
	copies := uint32(0)
	for i, c := range p.small {
		if i > 0 && compare(p.small[i-1], c) == 0 {
			copies++
			s.local.exchange(p.vertices(p.small[i-1]), p.vertices(c))
			s.local.multiply(copies)
		} else {
			copies = 1
			s.local.include(&p.symmetries, c.generator, c.generatorEnd)
		}
		for _, v := range p.vertices(c) {
			s.cells.Isolate(v)
		}
	}
	s.cells.Accept()
}

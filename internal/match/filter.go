package match

import (
	"slices"

	"github.com/leman-graph/leman/pattern"
)

// A domain is the host vertices that the pattern vertices of one orbit may take.
type domain struct {
	bitmap
	// members lists them in ascending order, if the domain was filtered.
	members  []uint32
	filtered bool
}

// filterRounds bounds the passes over the domains. Later ones remove little.
const filterRounds = 3

// filter sets the domains. For a labelled pattern it keeps the vertices that have the right
// label and degree, and enough neighbours in the domains of the pattern vertex's own.
func (h *host) filter() {
	p := h.query.Pattern
	if !h.hasRoom() {
		nothing := &domain{bitmap: newBitmap(h.Vertices()), filtered: true}
		h.domains, h.admitted = slices.Repeat([]*domain{nothing}, p.NumVertices()), nothing.bitmap
		return
	}
	if !p.Labelled() {
		h.domains = slices.Repeat([]*domain{{bitmap: h.everything}}, p.NumVertices())
		h.admitted = h.everything
		return
	}
	h.domains = make([]*domain, p.NumVertices())
	orbits := p.VertexOrbits()
	for _, orbit := range orbits {
		d := h.labelDomain(orbit.Min())
		for v := range orbit.All() {
			h.domains[v] = d
		}
	}
	// Small domains go first, as they are cheap to check and then cut the others most.
	slices.SortStableFunc(orbits, func(a, b pattern.Set) int {
		return len(h.domains[a.Min()].members) - len(h.domains[b.Min()].members)
	})
	for round, shrunk := 0, true; round < filterRounds && shrunk; round++ {
		shrunk = false
		for _, orbit := range orbits {
			shrunk = h.dropUnsupported(orbit.Min()) || shrunk
		}
	}
	h.admitted = newBitmap(h.Vertices())
	for _, d := range h.domains {
		for i, word := range d.bitmap {
			h.admitted[i] |= word
		}
	}
}

// hasRoom reports whether some part may need as many vertices to touch all its edges as the pattern
// does. If a few hubs touch them all, a search would run out of hubs only after pairing their leaves.
func (h *host) hasRoom() bool {
	p, most := h.query.Pattern, 0
	for part := 0; part < h.Parts() && most < p.NumVertices(); part++ {
		higherEnds := 0
		for v := h.PartStart[part+1]; v > h.PartStart[part] && higherEnds < p.NumVertices(); v-- {
			if len(h.Higher(v-1)) < h.Degree(v-1) {
				higherEnds++
			}
		}
		most = max(most, higherEnds)
	}
	return most == p.NumVertices() || most >= p.NumVertices()-independence(p, p.Vertices())
}

// independence returns the size of the largest subset of among that holds no edge.
func independence(p pattern.Pattern, among pattern.Set) int {
	if among == 0 {
		return 0
	}
	v, rest := among.Min(), among&(among-1)
	with := 1 + independence(p, rest&^p.Neighbors(v))
	if rest&p.Neighbors(v) == 0 {
		return with
	}
	return max(with, independence(p, rest))
}

func (h *host) labelDomain(v int) *domain {
	d := &domain{bitmap: newBitmap(h.Vertices()), filtered: true}
	code := h.Code(h.query.Pattern.VertexLabel(v))
	for x := range uint32(h.Vertices()) {
		if h.VertexFits(x, code) && h.Degree(x) >= h.degrees[v] {
			d.flip(x)
			d.members = append(d.members, x)
		}
	}
	return d
}

// A demand asks for neighbours in one domain under one relation.
type demand struct {
	domain   *domain
	relation relation
}

// dropUnsupported shrinks the domain of v, and reports whether it lost anything.
func (h *host) dropUnsupported(v int) bool {
	p, d := h.query.Pattern, h.domains[v]
	before := len(d.members)
	var demands []demand
	for w := range p.Neighbors(v).All() {
		demands = append(demands, demand{h.domains[w], h.relation(p, v, w)})
	}
	for i, wanted := range demands {
		if slices.Index(demands, wanted) < i {
			continue
		}
		copies := countOf(demands, wanted)
		d.members = slices.DeleteFunc(d.members, func(x uint32) bool {
			if h.supplies(x, wanted, copies) {
				return false
			}
			d.flip(x)
			return true
		})
	}
	return len(d.members) < before
}

func (h *host) supplies(x uint32, wanted demand, copies int) bool {
	for arc := h.Start[x]; arc < h.Start[x+1] && copies > 0; arc++ {
		if wanted.domain.has(h.Head[arc]) && h.holds(wanted.relation, arc) {
			copies--
		}
	}
	return copies == 0
}

func countOf[T comparable](items []T, item T) int {
	n := 0
	for _, other := range items {
		if other == item {
			n++
		}
	}
	return n
}

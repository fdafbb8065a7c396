package homs

import (
	"math"

	"github.com/leman-graph/leman/pattern"
)

// Where degrees vary, the ball around nearly any vertex holds a large one, and so much of the graph.
// A cycle's homomorphisms may then be divided into cases by their peak, the first vertex whose image
// ranks highest. A case fixes the peak in its outer loop, and reads only the ball below that image.

// A ceiling says how the images of a vertex compare with that of the peak.
type ceiling uint8

const (
	noCeiling ceiling = iota
	upToPeak
	belowPeak
	ceilings
)

func (r restriction) ceilingOf(v int) ceiling {
	switch {
	case r.peak == 0:
		return noCeiling
	case v < r.peak.Min():
		return belowPeak
	}
	return upToPeak
}

// raiseCeilings starts on another image of the peak. That changes every vector, whatever it reads.
func (w *worker) raiseCeilings(image uint32) {
	w.ends[upToPeak], w.ends[belowPeak] = image+1, image
	clear(w.moved[:])
}

// peakCases returns a case for each vertex.
func (p *piece) peakCases() (cases []restriction) {
	for v := range p.vertices.All() {
		cases = append(cases, restriction{peak: 1 << v})
	}
	return cases
}

func (p *piece) isCycle() bool {
	for v := range p.vertices.All() {
		if p.neighbors[v].Len() != 2 {
			return false
		}
	}
	return true
}

// belowPeaks returns the profile of the walks that stay below their first vertex. Its degrees give
// about the right numbers of those with one step and with three, as far as a part has room.
func (p *Profile) belowPeaks() *Profile {
	ones, threes := 0.0, 0.0
	for part := range p.g.Parts() {
		from, to := p.g.PartStart[part], p.g.PartStart[part+1]
		arcs, squares := float64(max(1, p.g.Start[to]-p.g.Start[from])), 0.0
		for v := from; v < to; v++ {
			degree := float64(p.g.Degree(v))
			lower, onward := degree-float64(len(p.g.Higher(v))), squares/arcs
			ones, threes = ones+lower, threes+min(arcs, float64(lower*onward*onward))
			squares += float64(degree * degree)
		}
	}
	below := *p
	below.degree, below.endDegree = ones/p.vertices, max(1, math.Sqrt(threes/ones))
	below.skew = math.Sqrt(p.skew)
	return &below
}

// shortcut returns a vector of zeros and ones that holds every image of v, if the peak, which alone
// is fixed, is nearer to v by another way than through free. A walk that has passed the far side
// of a cycle is so kept to the vertices from which it can return.
func (p *planner) shortcut(s *scope, v int, free pattern.Set) []*term {
	distance := 0
	for near := p.peak; !near.Has(v); distance++ {
		near |= p.around(near)
	}
	if distance > free.Len() {
		return nil
	}
	return p.guides(s, v, p.vertices&^p.peak&^(1<<v))
}

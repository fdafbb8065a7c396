package homs

import (
	"math"

	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/pattern"
)

// limbsFor returns how many of some limbs p's homomorphisms can fill. A caller's bound takes
// every degree to be the largest, and arithmetic is several times as fast on one limb. This one
// counts the walks that a long path of p can take, and gives only the other vertices that degree.
func (host *Profile) limbsFor(p pattern.Pattern, limbs int) int {
	if limbs == 1 {
		return 1
	}
	const roundingMargin = 1.001
	steps := longPath(p)
	bound := roundingMargin * host.walks[steps]()
	for range p.NumVertices() - 1 - steps {
		bound *= float64(host.g.MaxDegree)
	}
	_, bits := math.Frexp(bound)
	return min(limbs, max(1, (bits+63)/64))
}

// longPath returns the edges of the longest path that, from some vertex, always goes on to the
// neighbour with the fewest ways on.
func longPath(p pattern.Pattern) (most int) {
	for v := range p.NumVertices() {
		free := p.Vertices() &^ (1 << v)
		for onward := p.Neighbors(v) & free; onward != 0; onward = p.Neighbors(v) & free {
			v = onward.Min()
			for u := range onward.All() {
				if (p.Neighbors(u) & free).Len() < (p.Neighbors(v) & free).Len() {
					v = u
				}
			}
			free &^= 1 << v
		}
		most = max(most, p.NumVertices()-1-free.Len())
	}
	return most
}

// countWalks returns the number of walks with some steps, from those of each half.
func countWalks(g *ranked.Graph, steps int) (total float64) {
	shorter, longer := make([]float64, g.Vertices()), make([]float64, g.Vertices())
	for v := range longer {
		longer[v] = 1
	}
	for range (steps + 1) / 2 {
		shorter, longer = longer, shorter
		for v := range longer {
			sum := 0.0
			for _, w := range g.Neighbors(uint32(v)) {
				sum += shorter[w]
			}
			longer[v] = sum
		}
	}
	if steps%2 == 0 {
		shorter = longer
	}
	for v := range longer {
		total += float64(shorter[v] * longer[v])
	}
	return total
}

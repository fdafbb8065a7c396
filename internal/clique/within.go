package clique

import (
	"github.com/leman-graph/leman/internal/bitset"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/wide"
)

// A Within counts the cliques of one size inside sets of a root's higher neighbours, which
// gives the cliques at each vertex and edge. It is one worker's scratch space.
type Within struct {
	search *search
	size   int
	// binomials.Row(n·(size+1)+k) is n choose k.
	binomials    wide.Column
	count, spare wide.Number
}

// NewWithin returns a counter for a positive size, whose counts wrap at that many limbs.
func NewWithin(job *parallel.Job, g *ranked.Graph, size, limbs int) *Within {
	w := &Within{
		search: newSearch(job, g, size+1, size+1, byDensity), size: size,
		binomials: wide.Make(limbs, (g.MaxHigher+1)*(size+1)), count: make(wide.Number, limbs), spare: make(wide.Number, limbs),
	}
	for n := range g.MaxHigher + 1 {
		w.choose(n, 0)[0] = 1
		for k := 1; k <= size && n > 0; k++ {
			w.choose(n, k).Add(w.choose(n-1, k-1))
			w.choose(n, k).Add(w.choose(n-1, k))
		}
	}
	return w
}

func (w *Within) choose(n, k int) wide.Number { return w.binomials.Row(n*(w.size+1) + k) }

// Count returns the cliques among the vertices that two sets share. The number is valid
// until the next call.
func (w *Within) Count(m *bitset.Matrix, a, b bitset.Set) wide.Number {
	clear(w.count)
	s := w.search
	shared := intersect(s.frame(1).candidates, a, b)
	if shared < w.size {
		return w.count
	}
	s.extend(m, shared, 1, 0)
	for optional, row := range s.tally.families {
		if len(row) == 0 {
			continue
		}
		for found, families := range row {
			w.spare.Set(families.Number())
			w.spare.Mul(w.choose(optional, w.size-found))
			w.count.Add(w.spare)
		}
		clear(row)
		s.tally.families[optional] = row[:0]
	}
	s.tally.families = s.tally.families[:0]
	return w.count
}

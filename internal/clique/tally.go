package clique

import (
	"slices"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/wide"
)

// A tally counts families of cliques. A family is some held vertices together with any
// subset of some optional ones, so it is x^held·(1+x)^optional in the polynomial whose
// coefficients count cliques by size. The search adds less than 2^64 at a step, so two
// words hold any number of families; only expand meets the large numbers.
type tally struct {
	families [][]wide.Double // by optional, then by held-1
	bySize   []exact.Int
}

// add records that many families, of at least one held vertex.
func (t *tally) add(held, optional int, families uint64) {
	if optional >= len(t.families) || held > len(t.families[optional]) {
		if families == 0 {
			return
		}
		t.families = extended(t.families, optional+1)
		t.families[optional] = extended(t.families[optional], held)
	}
	cell := &t.families[optional][held-1]
	*cell = cell.Plus(wide.Double{Low: families})
}

// extended returns s with at least n elements, keeping any that lay within its capacity.
func extended[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s[:cap(s)], n-cap(s))[:len(s)]
	}
	return s[:max(n, len(s))]
}

// expand empties the tally and returns its cliques by size-1, as far as the largest size.
// Horner's rule in 1+x needs additions only, and no table of binomials.
func (t *tally) expand(largest int) []exact.Int {
	bySize := t.bySize[:0]
	for optional, row := range slices.Backward(t.families) {
		if len(bySize) > 0 && len(bySize) < largest {
			bySize = append(bySize, exact.Int{})
		}
		for i := len(bySize) - 1; i > 0; i-- {
			bySize[i] = bySize[i].Add(bySize[i-1])
		}
		for i, cell := range row {
			if i == len(bySize) {
				bySize = append(bySize, exact.Int{})
			}
			bySize[i] = bySize[i].Add(cell.Number().Int())
		}
		clear(row)
		t.families[optional] = row[:0]
	}
	t.families, t.bySize = t.families[:0], bySize
	return bySize
}

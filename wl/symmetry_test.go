package wl

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/parallel"
)

// cover returns a labelled graph whose vertices fall into fibres that can all be turned at once.
func cover(seed uint64, fibres, size int) *oracle.Graph {
	rng, g := oracle.Seeded(seed), oracle.New(fibres*size)
	if seed%2 == 0 {
		g = oracle.NewDirected(fibres * size)
	}
	for range 2 * fibres {
		a, b, shift, label := rng.IntN(fibres), rng.IntN(fibres), rng.IntN(size), []string{"", "x"}[rng.IntN(2)]
		for i := range size {
			g.AddLabelled(a*size+i, b*size+(i+shift)%size, label)
		}
	}
	for i := range size {
		g.Labels[i] = "a"
	}
	g, _ = g.Shuffled(rng)
	return g
}

func TestSymmetryChangesNoColor(t *testing.T) {
	var w worker
	var plain tuples
	err := parallel.Run(t.Context(), 2, nil, func(job *parallel.Job) {
		for seed, c := range slices.Repeat([]struct{ k, fibres, size int }{
			{2, 1, 7}, {2, 9, 2}, {2, 45, 4}, {3, 1, 5}, {3, 10, 3}, {3, 12, 4}, {4, 3, 3},
		}, 4) {
			h := &w.host
			h.load(bridge.Graph(cover(uint64(seed), c.fibres, c.size)), &Options{})
			plain.start(job, h.view, h.colors, c.k)
			w.tuples.start(job, h.view, h.colors, c.k)
			w.labeling.Order(job, h.Graph, w.rank(h.colors))
			if w.tuples.use(w.labeling.Group()); len(w.tuples.copies) < c.fibres*(c.size-1) {
				t.Fatalf("seed %d: only %d slabs are copied", seed, len(w.tuples.copies))
			}
			for range 3 {
				plain.round()
				if w.tuples.round(); !slices.Equal(w.tuples.colors, plain.colors) || w.tuples.classes() != plain.classes() {
					t.Fatalf("seed %d: the colours differ", seed)
				}
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

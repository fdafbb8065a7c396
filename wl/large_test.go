package wl_test

import (
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/wl"
)

// Large graphs are prefetched, and refined in chunks. A graph's copies must still get its colours.
func TestManyCopiesGetTheColorsOfOne(t *testing.T) {
	t.Parallel()
	const size, copies = 1000, 270
	one, spec := randomSparse(size, 1500), graph.Spec{Vertices: size * copies}
	for c := range uint32(copies) {
		for _, e := range one.Edges() {
			spec.Edges = append(spec.Edges, graph.Edge{From: e.From*copies + c, To: e.To*copies + c})
		}
	}
	graphs := graph.Collection{one, must(graph.New(spec))}
	for _, options := range []wl.Options{{}, {Rounds: new(4)}, {Method: wl.Local, Radius: 1, Rounds: new(0)}} {
		colors := must(wl.Colors(t.Context(), graphs, options))
		for v, color := range colors[1] {
			if color != colors[0][v/copies] {
				t.Fatalf("%v: vertex %d has another colour than its original", options, v)
			}
		}
	}
}

package clique

import (
	"fmt"
	"testing"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
)

func TestTrianglesWithEveryCore(t *testing.T) {
	parts := []*graph.Graph{random(t, 70, 0.6, 1), random(t, 3, 1, 2), random(t, 150, 0.1, 3)}
	var want [][]uint64
	for _, part := range parts {
		want = append(want, listed(part, 3))
	}
	g := union(parts...)
	run(t, 2, func(job *parallel.Job) {
		for first := range uint32(g.Vertices()) + 1 {
			dense, got := newCore(g, first), make([]exact.Int, g.Parts())
			sweep(job, g, 3, func() counter { return newTriangleCounter(g, dense) }, addTo(got, 3))
			checkSize(t, fmt.Sprint("core from ", first), 3, got, want)
		}
	})
}

func TestOnlyDenseVerticesJoinTheCore(t *testing.T) {
	path := build(t, 1000, func(u, v int) bool { return v == u+1 })
	g := union(path, random(t, 100, 0.1, 1))
	if size := g.Vertices() - int(denseFrom(g)); size < 100 || size > 300 {
		t.Errorf("the core has %d vertices, want the dense 100 and few others", size)
	}
}

package wl_test

import (
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/wl"
)

func benchmark(b *testing.B, graphs graph.Collection, options wl.Options) {
	options.Threads = 1
	for b.Loop() {
		must(wl.Hashes(b.Context(), graphs, options))
	}
}

func randomSparse(vertices, edges int) *graph.Graph {
	rng, spec := oracle.Seeded(1), graph.Spec{Vertices: vertices, Edges: make([]graph.Edge, edges)}
	for i := range spec.Edges {
		spec.Edges[i] = graph.Edge{From: uint32(rng.IntN(vertices)), To: uint32(rng.IntN(vertices))}
	}
	return must(graph.New(spec))
}

func BenchmarkStable(b *testing.B)    { benchmark(b, graph.Collection{randomSparse(1e6, 5e6)}, whole(1)) }
func BenchmarkLocalBREC(b *testing.B) { benchmark(b, readReference(b, "brec.g6"), local(2, 2)) }

func BenchmarkPairsOfCubicGraph(b *testing.B) {
	rng := oracle.Seeded(1)
	benchmark(b, collection(lift(rng, oracle.Random(rng, 4, 1), 125)), whole(2))
}

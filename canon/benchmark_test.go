package canon_test

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/leman-graph/leman/canon"
	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/reference"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(t testing.TB, name string) graph.Collection {
	t.Helper()
	return must(graphio.ReadFiles(t.Context(), []string{reference.Path(t, "data/"+name)}, graphio.Options{})).Graphs
}

// shuffled renumbers the vertices of a graph that may be too large for the oracle, and drops its labels.
func shuffled(rng *rand.Rand, g *graph.Graph) *graph.Graph {
	to, edges := rng.Perm(g.NumVertices()), make([]graph.Edge, g.NumEdges())
	for i, e := range g.Edges() {
		edges[i] = graph.Edge{From: uint32(to[e.From]), To: uint32(to[e.To])}
	}
	return must(graph.New(graph.Spec{Vertices: len(to), Edges: edges, Directed: g.Directed()}))
}

// byNeighbours joins each vertex to those listed for it. Listing itself joins it to none.
func byNeighbours(n int, neighbours func(v int) []int) *graph.Graph {
	spec := graph.Spec{Vertices: n}
	for v := range n {
		for _, w := range neighbours(v) {
			spec.Edges = append(spec.Edges, graph.Edge{From: uint32(v), To: uint32(w)})
		}
	}
	return must(graph.New(spec))
}

func byRule(n int, joined func(u, v int) bool) *graph.Graph {
	return byNeighbours(n, func(v int) (lower []int) {
		for u := range v {
			if joined(u, v) {
				lower = append(lower, u)
			}
		}
		return lower
	})
}

func binaryTree(n int) *graph.Graph {
	return byNeighbours(n, func(v int) []int { return []int{(v - 1) / 2} })
}

func pentagons(count int) *graph.Graph {
	return byNeighbours(5*count, func(v int) []int { return []int{v/5*5 + (v+1)%5} })
}

// crown is a cycle with as many leaves on each of its vertices.
func crown(length, leaves int) *graph.Graph {
	return byNeighbours(length*(1+leaves), func(v int) []int { return []int{(v + 1) % length} })
}

func cube(dimension int) *graph.Graph {
	return byNeighbours(1<<dimension, func(v int) (others []int) {
		for bit := range dimension {
			others = append(others, v&^(1<<bit))
		}
		return others
	})
}

func rook(side int) *graph.Graph {
	return byRule(side*side, func(u, v int) bool { return u/side == v/side || u%side == v%side })
}

func squares(prime int) []bool {
	is := make([]bool, prime)
	for i := range prime {
		is[i*i%prime] = true
	}
	return is
}

func paley(prime int) *graph.Graph {
	square := squares(prime)
	return byRule(prime, func(u, v int) bool { return square[v-u] })
}

// hadamard has two vertices for each row and column of a matrix of signs.
func hadamard(side int, negative func(row, column int) bool) *graph.Graph {
	return byRule(4*side, func(u, v int) bool {
		return u < 2*side && v >= 2*side && negative(u/2, v/2-side) == (u%2 != v%2)
	})
}

func sylvester(row, column int) bool { return bits.OnesCount(uint(row&column))%2 == 1 }

// plane joins the points and lines of the affine plane of prime order, but for the upright lines.
func plane(q int) *graph.Graph {
	return byRule(2*q*q, func(u, v int) bool { return u < q*q && v >= q*q && (u/q*(v/q)+v)%q == u%q })
}

func BenchmarkOrder(b *testing.B) {
	model := func(m generate.Model) func() *graph.Graph {
		return func() *graph.Graph { return must(m.Graph(b.Context(), 1)) }
	}
	file := func(name string) func() *graph.Graph {
		return func() *graph.Graph { return read(b, "graphs/"+name)[0] }
	}
	for _, c := range []struct {
		name  string
		build func() *graph.Graph
	}{
		{"empty", model(generate.GNM(1e6, 0))},
		{"star", model(generate.Star(1e6))},
		{"path", model(generate.Path(1e6))},
		{"cycle", model(generate.Cycle(1e6))},
		{"grid", model(generate.Grid(1000, 1000))},
		{"tree", model(generate.BarabasiAlbert(1e6, 1))},
		{"sparse", model(generate.GNM(1e6, 1e6))},
		{"complete", model(generate.Complete(2000))},
		{"binary", func() *graph.Graph { return binaryTree(1<<20 - 1) }},
		{"pentagons", func() *graph.Graph { return pentagons(2e5) }},
		{"crown", func() *graph.Graph { return crown(25e4, 3) }},
		{"cubic", model(generate.Regular(1e5, 3))},
		{"regular", model(generate.Regular(1e4, 10))},
		{"cube", func() *graph.Graph { return cube(14) }},
		{"rook", func() *graph.Graph { return rook(30) }},
		{"paley", func() *graph.Graph { return paley(1009) }},
		{"hadamard", func() *graph.Graph { return hadamard(128, sylvester) }},
		{"plane", func() *graph.Graph { return plane(23) }},
		{"astro", file("ca-AstroPh.edges")},
		{"enron", file("email-Enron.txt.gz")},
		{"facebook", file("facebook_combined.txt")},
	} {
		b.Run(c.name, func(b *testing.B) {
			g := shuffled(oracle.Seeded(1), c.build())
			for b.Loop() {
				must(canon.Order(b.Context(), g, canon.Options{}))
			}
		})
	}
}

// withCopies returns the graphs, and then a shuffled copy of each.
func withCopies(graphs graph.Collection) graph.Collection {
	rng := oracle.Seeded(2)
	for _, g := range graphs {
		graphs = append(graphs, shuffled(rng, g))
	}
	return graphs
}

func BenchmarkClasses(b *testing.B) {
	for _, name := range []string{"brec", "sr351668", "sr361446", "sr401224", "exp", "graph8c"} {
		b.Run(name, func(b *testing.B) {
			graphs := withCopies(read(b, "wl/"+name+".g6"))
			for b.Loop() {
				must(canon.Classes(b.Context(), graphs, canon.Options{Threads: 1}))
			}
		})
	}
}

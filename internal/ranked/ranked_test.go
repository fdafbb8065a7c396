package ranked_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// randomParts returns a graph of each size, with up to that many edges for each vertex.
func randomParts(t testing.TB, edgesEach int, sizes ...int) []*graph.Graph {
	t.Helper()
	source := rand.New(rand.NewPCG(1, uint64(edgesEach)))
	var parts []*graph.Graph
	for _, n := range sizes {
		edges := make([]graph.Edge, n*edgesEach)
		for i := range edges {
			edges[i] = graph.Edge{From: source.Uint32N(uint32(n)), To: source.Uint32N(uint32(n))}
		}
		part, err := graph.New(graph.Spec{Vertices: n, Edges: edges})
		if err != nil {
			t.Fatal(err)
		}
		parts = append(parts, part)
	}
	return parts
}

// eachUnion loads unions that grow and shrink into one Graph, so that stale memory would show.
func eachUnion(t *testing.T, check func(g *ranked.Graph, parts []*graph.Graph)) {
	t.Helper()
	var g ranked.Graph
	for _, parts := range [][]*graph.Graph{
		randomParts(t, 1, 0, 9, 0, 0, 1, 30, 0),
		randomParts(t, 200, 150, 3),
		nil,
		randomParts(t, 0, 5),
		randomParts(t, 6, 40, 200),
	} {
		g.Load(parts)
		check(&g, parts)
	}
}

func TestLoadRenumbersEachPartByDegree(t *testing.T) {
	eachUnion(t, func(g *ranked.Graph, parts []*graph.Graph) {
		if g.Parts() != len(parts) {
			t.Fatalf("%d parts, want %d", g.Parts(), len(parts))
		}
		for p, part := range parts {
			rank := g.Rank[g.PartStart[p]:g.PartStart[p+1]]
			want := make([]int, part.NumVertices())
			for v := range want {
				want[v] = v
			}
			slices.SortStableFunc(want, func(u, v int) int { return g.Degree(rank[u]) - g.Degree(rank[v]) })
			for i, v := range want {
				if rank[v] != g.PartStart[p]+uint32(i) || g.Part(rank[v]) != p {
					t.Fatalf("vertex %d of part %d has rank %d in part %d", v, p, rank[v], g.Part(rank[v]))
				}
			}
		}
	})
}

func TestLoadSortsAndSplitsTheArcs(t *testing.T) {
	eachUnion(t, func(g *ranked.Graph, parts []*graph.Graph) {
		lower, higher := make([][]uint32, g.Vertices()), make([][]uint32, g.Vertices())
		for p, part := range parts {
			for _, e := range part.Edges() {
				u, v := g.Rank[g.PartStart[p]+e.From], g.Rank[g.PartStart[p]+e.To]
				u, v = min(u, v), max(u, v)
				higher[u], lower[v] = append(higher[u], v), append(lower[v], u)
			}
		}
		maxDegree, maxHigher := 0, 0
		for v := range uint32(g.Vertices()) {
			all := slices.Sorted(slices.Values(slices.Concat(lower[v], higher[v])))
			split := len(lower[v])
			if !slices.Equal(g.Neighbors(v), all) || !slices.Equal(g.Lower(v), all[:split]) || !slices.Equal(g.Higher(v), all[split:]) {
				t.Fatalf("vertex %d has %v and %v, want %v", v, g.Lower(v), g.Higher(v), all)
			}
			maxDegree, maxHigher = max(maxDegree, len(all)), max(maxHigher, len(higher[v]))
		}
		if g.MaxDegree != maxDegree || g.MaxHigher != maxHigher {
			t.Errorf("maxima are %d and %d, want %d and %d", g.MaxDegree, g.MaxHigher, maxDegree, maxHigher)
		}
	})
}

func TestTwoThreadsLoadTheSameGraph(t *testing.T) {
	parts := randomParts(t, 8, 40_000, 0, 3000)
	var alone, shared ranked.Graph
	alone.Load(parts)
	if err := parallel.Run(t.Context(), 2, nil, func(job *parallel.Job) { shared.LoadBy(job, parts) }); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(shared.Head, alone.Head) || !slices.Equal(shared.Split, alone.Split) || shared.MaxHigher != alone.MaxHigher {
		t.Error("the lists differ")
	}
}

func TestUpperIsTheInducedSubgraph(t *testing.T) {
	var u ranked.Upper
	eachUnion(t, func(g *ranked.Graph, _ []*graph.Graph) {
		for root := range uint32(g.Vertices()) {
			u.Load(g, root)
			if !slices.Equal(u.Members, g.Higher(root)) {
				t.Fatalf("root %d has members %v", root, u.Members)
			}
			var all []ranked.Link
			for i, v := range u.Members {
				first := len(all)
				for j, w := range u.Members {
					if at, found := slices.BinarySearch(g.Higher(v), w); found {
						all = append(all, ranked.Link{Member: uint32(j), Arc: g.Split[v] + uint32(at)})
					}
				}
				if !slices.Equal(u.LinksOf(i), all[first:]) {
					t.Fatalf("root %d, member %d: links %v, want %v", root, i, u.LinksOf(i), all[first:])
				}
			}
			if len(u.Links) != len(all) {
				t.Fatalf("root %d has %d links, want %d", root, len(u.Links), len(all))
			}
			u.FillRows()
			checkRows(t, &u, g.Higher)
			u.Mirror()
			checkRows(t, &u, g.Neighbors)
		}
	})
}

func checkRows(t *testing.T, u *ranked.Upper, neighbors func(uint32) []uint32) {
	t.Helper()
	for i, v := range u.Members {
		want := make([]uint64, (len(u.Members)+63)/64)
		for _, w := range neighbors(v) {
			if j, found := slices.BinarySearch(u.Members, w); found {
				want[j/64] |= 1 << (j % 64)
			}
		}
		if !slices.Equal(u.Row(i), want) {
			t.Fatalf("row %d is %x, want %x", i, u.Row(i), want)
		}
	}
}

func TestBipartiteAgreesWithTryingAllSides(t *testing.T) {
	const vertices = 10
	source := rand.New(rand.NewPCG(1, 2))
	var g ranked.Graph
	for range 500 {
		edges := make([]graph.Edge, source.IntN(16))
		for i := range edges {
			edges[i] = graph.Edge{From: source.Uint32N(vertices), To: source.Uint32N(vertices)}
		}
		part, _ := graph.New(graph.Spec{Vertices: vertices, Edges: edges})
		want := false
		for sides := range 1 << vertices {
			want = want || !slices.ContainsFunc(part.Edges(), func(e graph.Edge) bool { return sides>>e.From&1 == sides>>e.To&1 })
		}
		if g.Load([]*graph.Graph{part}); g.Bipartite() != want {
			t.Fatalf("%v: got %v", part.Edges(), !want)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	parts := randomParts(b, 10, 100_000)
	var g ranked.Graph
	for b.Loop() {
		g.Load(parts)
	}
}

func BenchmarkUpper(b *testing.B) {
	var g ranked.Graph
	var u ranked.Upper
	g.Load(randomParts(b, 60, 1000))
	for b.Loop() {
		for root := range uint32(g.Vertices()) {
			u.Load(&g, root)
			u.FillRows()
			u.Mirror()
		}
	}
}

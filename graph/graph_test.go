package graph_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/leman-graph/leman/graph"
)

func build(t *testing.T, spec graph.Spec) *graph.Graph {
	t.Helper()
	spec.Edges, spec.EdgeLabels.Of = slices.Clone(spec.Edges), slices.Clone(spec.EdgeLabels.Of)
	g, err := graph.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// randomSpec returns a multigraph in one of the orders that New treats specially, or in none.
func randomSpec(random *rand.Rand) graph.Spec {
	n := []uint32{1, 5, 64, 65, 200}[random.IntN(5)]
	spec := graph.Spec{Vertices: int(n), Directed: random.IntN(2) == 0, Edges: make([]graph.Edge, random.Uint32N(2*n))}
	upward := random.IntN(2) == 0
	for i := range spec.Edges {
		u, v := random.Uint32N(n), random.Uint32N(n)
		if upward {
			u, v = min(u, v), max(u, v)
		}
		spec.Edges[i] = graph.Edge{From: u, To: v}
	}
	slices.SortStableFunc(spec.Edges, []func(a, b graph.Edge) int{
		func(_, _ graph.Edge) int { return 0 },
		func(a, b graph.Edge) int { return cmp.Compare(a.From, b.From) },
		func(a, b graph.Edge) int { return cmp.Compare(a.To, b.To) },
		func(a, b graph.Edge) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) },
		func(a, b graph.Edge) int { return cmp.Or(cmp.Compare(a.To, b.To), cmp.Compare(a.From, b.From)) },
	}[random.IntN(5)])
	if random.IntN(2) == 0 {
		spec.EdgeLabels.Names = []string{"a", "b"}
		for range spec.Edges {
			spec.EdgeLabels.Of = append(spec.EdgeLabels.Of, random.Uint32N(2))
		}
	}
	return spec
}

func simplifyByMap(spec graph.Spec) (edges []graph.Edge, labels []uint32, dropped graph.Dropped) {
	seen := map[graph.Edge]string{}
	for i, e := range spec.Edges {
		switch label, repeat := seen[e]; {
		case e.From == e.To:
			dropped.Loops++
		case repeat:
			if dropped.Repeats++; label != spec.EdgeLabels.At(i) {
				dropped.LabelConflicts++
			}
		default:
			edges, seen[e] = append(edges, e), spec.EdgeLabels.At(i)
			if !spec.Directed {
				seen[graph.Edge{From: e.To, To: e.From}] = seen[e]
			}
			if !spec.EdgeLabels.Empty() {
				labels = append(labels, spec.EdgeLabels.Of[i])
			}
		}
	}
	return edges, labels, dropped
}

func TestNewKeepsFirstOccurrencesInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		spec := randomSpec(random)
		g := build(t, spec)
		edges, labels, dropped := simplifyByMap(spec)
		if !slices.Equal(g.Edges(), edges) || !slices.Equal(g.EdgeLabels().Of, labels) || g.Dropped() != dropped {
			t.Fatalf("%+v gave %v, %v and %+v", spec, g.Edges(), g.EdgeLabels(), g.Dropped())
		}

		undirected := g.Undirected()
		spec.Directed = false
		merged, _, dropped := simplifyByMap(spec)
		if undirected.Directed() || !slices.Equal(undirected.Edges(), merged) || undirected.Dropped().Repeats != dropped.Repeats || !slices.Equal(g.Edges(), edges) {
			t.Fatalf("%+v without direction gave %v", spec, undirected.Edges())
		}
	}
}

func TestAdjacencyAndSummary(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		g := build(t, randomSpec(random))
		n := g.NumVertices()
		out, in := make([][]uint32, n), make([][]uint32, n)
		for _, e := range g.Edges() {
			out[e.From], in[e.To] = append(out[e.From], e.To), append(in[e.To], e.From)
		}
		var want graph.Summary
		for v := range n {
			both := slices.Concat(out[v], in[v])
			if want.MaxDegree = max(want.MaxDegree, len(both)); len(both) == 0 {
				want.Isolated++
			}
			if !g.Directed() {
				out[v], in[v] = both, both
			}
			slices.Sort(out[v])
			slices.Sort(in[v])
			w := random.IntN(n)
			if !slices.Equal(g.Neighbors(v), out[v]) || !slices.Equal(g.InNeighbors(v), in[v]) ||
				g.Degree(v) != len(out[v]) || g.HasEdge(v, w) != slices.Contains(out[v], uint32(w)) {
				t.Fatalf("vertex %d of %v has %v and %v", v, g.Edges(), g.Neighbors(v), g.InNeighbors(v))
			}
		}
		if got := graph.Summarize(g); got.Isolated != want.Isolated || got.MaxDegree != want.MaxDegree {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func TestConcurrentFirstUse(t *testing.T) {
	g := build(t, graph.Spec{Vertices: 2, Edges: []graph.Edge{{From: 0, To: 1}}})
	var users sync.WaitGroup
	for range 8 {
		users.Go(func() {
			if !g.HasEdge(1, 0) {
				t.Error("the edge is missing")
			}
		})
	}
	users.Wait()
}

func TestIDsAndLabels(t *testing.T) {
	for want, ids := range map[string]graph.IDs{"1": nil, "6": graph.Sequence(5), "70": graph.Numbers{9, 70}, "b": graph.Strings{"a", "b"}} {
		g := build(t, graph.Spec{Vertices: 2, IDs: ids, VertexLabels: graph.Labels{Names: []string{"C", "N"}, Of: []uint32{1, 1}}})
		if g.ID(1) != want || g.VertexLabels().At(0) != "N" || g.EdgeLabels().At(0) != "" || graph.Summarize(g).VertexLabels != 1 {
			t.Errorf("got the id %q, want %q; labels %v", g.ID(1), want, g.VertexLabels())
		}
	}
}

func TestNewRefusesBadSpecs(t *testing.T) {
	for want, spec := range map[string]graph.Spec{
		"-1 vertices":      {Vertices: -1},
		"ends at vertex 2": {Vertices: 2, Edges: []graph.Edge{{From: 0, To: 2}}},
		"number of ids":    {Vertices: 2, IDs: graph.Strings{"a"}},
		"1 edge labels":    {EdgeLabels: graph.Labels{Names: []string{"a"}, Of: []uint32{0}}},
		"has label 3":      {Vertices: 1, VertexLabels: graph.Labels{Of: []uint32{3}}},
	} {
		if _, err := graph.New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestWithVertexLabelsAndGeneratedIDs(t *testing.T) {
	for ids, want := range map[graph.IDs][2]string{graph.Series{Prefix: "n", First: 4}: {"n4", "n5"}, graph.Sides(1): {"L1", "R1"}} {
		g, err := graph.New(graph.Spec{Vertices: 2, Edges: []graph.Edge{{From: 0, To: 1}, {From: 1, To: 1}}, IDs: ids})
		if err != nil {
			t.Fatal(err)
		}
		labelled, err := g.WithVertexLabels(graph.Labels{Names: []string{"a", "b"}, Of: []uint32{1, 0}})
		if err != nil || [2]string{labelled.ID(0), labelled.ID(1)} != want || labelled.VertexLabels().At(0) != "b" || !g.VertexLabels().Empty() ||
			!labelled.HasEdge(1, 0) || labelled.Dropped() != g.Dropped() {
			t.Errorf("%v: got %+v (%v)", ids, labelled, err)
		}
		if _, err := g.WithVertexLabels(graph.Labels{Names: []string{"a"}, Of: []uint32{0}}); err == nil {
			t.Error("one label passed for two vertices")
		}
	}
}

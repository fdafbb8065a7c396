package refine_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/refine"
)

// listed returns g's vertices and links as sorted lines of text.
func listed(g *refine.Graph) (lines []string) {
	for v := range uint32(g.Vertices()) {
		lines = append(lines, fmt.Sprintf("%d %q", v, g.VertexLabels[g.Label[v]]))
		for i, w := range g.Links(v) {
			kind := g.KindOf(g.Start[v] + uint32(i))
			lines = append(lines, fmt.Sprintf("%d %d %d %q", v, w, kind%refine.Ways, g.EdgeLabels[kind/refine.Ways]))
		}
	}
	slices.Sort(lines)
	return lines
}

// expected is what listed should say of the subgraph on the first n vertices.
func expected(g *oracle.Graph, n int) (lines []string) {
	for v, label := range g.Labels[:n] {
		lines = append(lines, fmt.Sprintf("%d %q", v, label))
	}
	forth, back := refine.Undirected, refine.Undirected
	if g.Directed() {
		forth, back = refine.Outward, refine.Inward
	}
	for _, e := range g.Edges() {
		if max(e.From, e.To) < n {
			lines = append(lines,
				fmt.Sprintf("%d %d %d %q", e.From, e.To, forth, e.Label), fmt.Sprintf("%d %d %d %q", e.To, e.From, back, e.Label))
		}
	}
	slices.Sort(lines)
	return lines
}

func TestLoadAndInduceReuseTheirMemory(t *testing.T) {
	rng := oracle.Seeded(5)
	var whole, part refine.Graph
	for i := range 400 {
		g := sample(rng, i)
		whole.Load(bridge.Graph(g), false)
		if got, want := listed(&whole), expected(g.WithRandomLabels(rng, nil, nil), g.NumVertices()); !slices.Equal(got, want) {
			t.Fatalf("%v without labels is %q", g, got)
		}
		whole.Load(bridge.Graph(g), true)
		if got := listed(&whole); !slices.Equal(got, expected(g, g.NumVertices())) {
			t.Fatalf("%v is %q", g, got)
		}
		shuffled, to := g.Shuffled(rng)
		vertices := make([]uint32, rng.IntN(len(to)+1))
		for at := range vertices {
			vertices[at] = uint32(slices.Index(to, at))
		}
		part.Induce(&whole, vertices)
		if got := listed(&part); !slices.Equal(got, expected(shuffled, len(vertices))) {
			t.Fatalf("%v on %v is %q", g, vertices, got)
		}
	}
}

func TestLabelsGoByTheirText(t *testing.T) {
	names := []string{"z", "unused", "a", "z", ""}
	from, err := graph.New(graph.Spec{
		Vertices: 3, Edges: []graph.Edge{{From: 0, To: 1}},
		VertexLabels: graph.Labels{Names: names, Of: []uint32{0, 2, 3}},
		EdgeLabels:   graph.Labels{Names: names, Of: []uint32{4}},
	})
	if err != nil {
		t.Fatal(err)
	}
	var g refine.Graph
	g.Load(from, true)
	if !slices.Equal(g.VertexLabels, []string{"a", "z"}) || !slices.Equal(g.Label, []uint32{1, 0, 1}) || len(g.Kind) > 0 {
		t.Errorf("got %+v", g)
	}
}

func TestComponentsAgreeWithSearches(t *testing.T) {
	rng := oracle.Seeded(6)
	var components refine.Grouping
	for range 200 {
		n := rng.IntN(150)
		g := oracle.Random(rng, n, 5*rng.Float64()/float64(n+1))
		components.FillComponents(load(g), make([]uint32, n))
		var got, want []string
		for c := range components.Classes() {
			got = append(got, fmt.Sprint(components.Of(c)))
		}
		for v := range n {
			if reached := slices.Sorted(slices.Values(slices.Concat(g.Layers(v, n)...))); reached[0] == v {
				want = append(want, fmt.Sprint(reached))
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%v has the components %v, want %v", g, got, want)
		}
	}
}

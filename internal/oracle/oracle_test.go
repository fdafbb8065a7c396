package oracle

import (
	"slices"
	"testing"
)

// walk adds the edges along a sequence of vertices.
func walk(g *Graph, vertices ...int) *Graph {
	for i := 1; i < len(vertices); i++ {
		g.Add(vertices[i-1], vertices[i])
	}
	return g
}

func TestCountsWorkedOutOnPaper(t *testing.T) {
	k4 := Random(Seeded(1), 4, 1)
	carbonToAny, carbons := walk(New(2), 0, 1), walk(New(3), 0, 1, 2)
	carbonToAny.Labels[0] = "C"
	carbons.Labels = []string{"C", "C", "O"}
	double, mixed := New(2), walk(New(3), 0, 1)
	double.AddLabelled(0, 1, "=")
	mixed.AddLabelled(1, 2, "=")
	for _, c := range []struct {
		pattern, host *Graph
		want          [5]uint64
	}{
		{walk(New(4), 0, 1, 2, 3, 0), k4, [5]uint64{3, 0, 24, 0, 84}},
		{walk(New(3), 0, 1, 2), walk(New(4), 3, 0, 1, 2, 0), [5]uint64{5, 2, 10, 4, 18}},
		{walk(NewDirected(2), 0, 1), walk(NewDirected(3), 0, 1, 0, 2), [5]uint64{3, 1, 3, 1, 3}},
		{carbonToAny, carbons, [5]uint64{3, 3, 3, 3, 3}},
		{double, mixed, [5]uint64{1, 1, 2, 2, 2}},
	} {
		for mode, want := range c.want {
			if got := Count(c.pattern, c.host, Mode(mode)); got != want {
				t.Errorf("%v in %v, mode %d: %d, want %d", c.pattern, c.host, mode, got, want)
			}
		}
	}
}

func TestRootedCountsInAPaw(t *testing.T) {
	wedge, triangle, paw := walk(New(3), 0, 1, 2), walk(New(3), 0, 1, 2, 0), walk(New(4), 3, 0, 1, 2, 0)
	for name, c := range map[string][2][]uint64{
		"centres":          {PerVertex(wedge, paw, Copies, 1), {3, 1, 1, 0}},
		"induced ends":     {PerVertex(wedge, paw, InducedCopies, 0), {0, 1, 1, 2}},
		"mapped centres":   {PerVertex(wedge, paw, Mappings, 1), {6, 2, 2, 0}},
		"wedges by edge":   {PerEdge(wedge, paw, Copies, 0, 1), {2, 3, 2, 3}},
		"triangle by edge": {PerEdge(triangle, paw, Copies, 0, 1), {0, 1, 1, 1}},
		"cliques":          {Cliques(paw), {1, 4, 4, 1}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: %v, want %v", name, c[0], c[1])
		}
	}
}

func TestAllGraphsHasTheKnownSizes(t *testing.T) {
	var sizes [8]int
	for _, g := range AllGraphs(7) {
		sizes[g.NumVertices()]++
	}
	if want := [8]int{1, 1, 2, 4, 11, 34, 156, 1044}; sizes != want {
		t.Errorf("%v, want %v", sizes, want)
	}
}

func TestCensusAgreesWithCountUnderShuffling(t *testing.T) {
	rng := Seeded(2)
	check := func(pattern, host *Graph) {
		shuffled, _ := host.Shuffled(rng)
		got := Census(shuffled, pattern.NumVertices())[ShapeOf(pattern)]
		if want := Count(pattern, host, InducedCopies); got != want {
			t.Errorf("%v in %v: %d, want %d", pattern, host, got, want)
		}
	}
	for _, pattern := range AllGraphs(5) {
		check(pattern, Random(rng, 9, 0.5))
		check(RandomDirected(rng, 3, 0.5), RandomDirected(rng, 8, 0.5))
	}
}

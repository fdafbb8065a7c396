package canon_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leman-graph/leman/canon"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
)

// Cliques and empty graphs fill or clear every bit of a tiny form. Two cycles share a sketch with one.
func TestClassesOnBothSidesOfTheTinySize(t *testing.T) {
	rng := oracle.Seeded(1)
	var graphs []*graph.Graph
	var want []int
	add := func(g *graph.Graph) {
		want, graphs = append(want, len(graphs), len(graphs)), append(graphs, g, shuffled(rng, g))
	}
	for n := 8; n <= 13; n++ {
		add(byRule(n, func(_, _ int) bool { return false }))
		add(byRule(n, func(_, _ int) bool { return true }))
		for _, split := range []int{0, 3, 4} {
			cycles := func(u, v int) bool {
				u, v = min(u, v), max(u, v)
				return v == u+1 && v != split || u == 0 && v == split-1 || u == split && v == n-1
			}
			add(byRule(n, cycles))
			add(byRule(n, func(u, v int) bool { return !cycles(u, v) }))
		}
	}
	if got := must(canon.Classes(t.Context(), graphs, canon.Options{})); !slices.Equal(got, want) {
		t.Errorf("got the classes %v, want %v", got, want)
	}
}

// latinGraph joins the cells of a Latin square that share a row, a column or a symbol. The square
// is the cyclic one, with the symbols of some of its 2×2 subsquares exchanged.
func latinGraph(rng *rand.Rand, half, exchanges int) *graph.Graph {
	side, exchanged := 2*half, map[[2]int]int{}
	for range exchanges {
		exchanged[[2]int{rng.IntN(half), rng.IntN(half)}] = half
	}
	symbol := func(v int) int { return (v/side + v%side + exchanged[[2]int{v / side % half, v % half}]) % side }
	return byRule(side*side, func(u, v int) bool { return u/side == v/side || u%side == v%side || symbol(u) == symbol(v) })
}

// Forms come from a search that counts no cliques first.
func TestClassesOfLatinSquaresAgreeWithForms(t *testing.T) {
	rng := oracle.Seeded(3)
	var graphs []*graph.Graph
	var want []int
	first := map[string]int{}
	for i := range 30 {
		g := shuffled(rng, latinGraph(rng, 5, i%5))
		form := fmt.Sprint(must(canon.Form(t.Context(), g, canon.Options{})).Edges())
		if _, known := first[form]; !known {
			first[form] = i
		}
		graphs, want = append(graphs, g), append(want, first[form])
	}
	if got := must(canon.Classes(t.Context(), graphs, canon.Options{})); !slices.Equal(got, want) || len(first) < 5 || len(first) > 25 {
		t.Errorf("got the classes %v, want %v", got, want)
	}
}

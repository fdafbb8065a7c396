package pattern_test

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/pattern"
)

func TestStructureOfKnownPatterns(t *testing.T) {
	type facts struct{ key, radius, treewidth, hereditary int }
	for text, want := range map[string]facts{
		"vertex":   {0, 0, 0, 0},
		"paw":      {3, 1, 2, 2},
		"house":    {3, 2, 2, 2},
		"cascade":  {1, 1, 1, 1},
		"path:4":   {1, 2, 1, 2},
		"cycle:7":  {0, 3, 2, 2},
		"cycle:8":  {0, 4, 2, 3},
		"cycle:10": {0, 5, 2, 4},
		"star:15":  {0, 1, 1, 1},
		"K16":      {0, 1, 15, 15},
		"K8,8":     {0, 2, 8, 8},
		"3K2":      {0, pattern.Infinite, 1, 2},
	} {
		p := pattern.MustParse(text)
		lower, upper := p.HereditaryTreewidth()
		if got := (facts{p.KeyVertex(), p.Radius(), p.Treewidth(), lower}); got != want || upper != lower {
			t.Errorf("%s: %+v and at most %d, want %+v", text, got, upper, want)
		}
	}
}

func TestHereditaryTreewidthIsBoundedOnLargePatterns(t *testing.T) {
	// Six separate edges fold into K4, and into nothing wider.
	if lower, upper := pattern.MustParse("6K2").HereditaryTreewidth(); lower < 2 || lower > 3 || upper < 3 || upper > 6 {
		t.Errorf("bounds %d and %d", lower, upper)
	}
}

func TestTreewidthMatchesKnownNumbers(t *testing.T) {
	// On 6 vertices there are 20 forests, one of them without edges, and one clique.
	var counts [6]int
	for _, p := range slices.Concat(pattern.Connected(6), pattern.Disconnected(6)) {
		counts[p.Treewidth()]++
	}
	if counts[0] != 1 || counts[1] != 19 || counts[5] != 1 {
		t.Errorf("graphs by treewidth: %v", counts)
	}
	hypercube := torus([2]int{0, 1}, [2]int{1, 0})
	rook := torus([2]int{0, 1}, [2]int{1, 0}, [2]int{0, 2}, [2]int{2, 0})
	for p, want := range map[pattern.Pattern]int{
		pattern.MustParse("petersen"): 4, pattern.MustParse("cube"): 3, pattern.MustParse("octahedron"): 4, hypercube: 6, rook: 9,
	} {
		if got := p.Treewidth(); got != want {
			t.Errorf("%v: treewidth %d, want %d", p, got, want)
		}
	}
}

// widthOfBestOrder tries every order of eliminating the given vertices.
func widthOfBestOrder(p pattern.Pattern, rest pattern.Set) int {
	best := max(0, rest.Len()-1)
	for v := range rest.All() {
		q, neighbors := p, p.Neighbors(v)&rest
		for a := range neighbors.All() {
			for b := range (neighbors &^ pattern.SetOf(a)).All() {
				q = q.WithEdge(a, b)
			}
		}
		best = min(best, max(neighbors.Len(), widthOfBestOrder(q, rest&^pattern.SetOf(v))))
	}
	return best
}

func TestDecompositionsAreValidAndNarrowest(t *testing.T) {
	rng := oracle.Seeded(7)
	graphs := slices.Clone(samples())
	for i := range 18 {
		graphs = append(graphs, oracle.Random(rng, 8+i%9, 0.3))
	}
	for _, g := range graphs {
		p := bridge.Pattern(g)
		d := p.TreeDecomposition()
		if d.Width() != p.Treewidth() || p.NumVertices() <= 6 && d.Width() != widthOfBestOrder(p, p.Vertices()) {
			t.Fatalf("%v: %+v is not narrowest", p, d)
		}
		if !decomposes(d, p) {
			t.Fatalf("%v: %+v is not valid", p, d)
		}
	}
}

func decomposes(d pattern.Decomposition, p pattern.Pattern) bool {
	// The bags of a vertex form a subtree if it is left behind just once on the way up.
	var left pattern.Set
	for i, bag := range d.Bags {
		if i < len(d.Bags)-1 {
			if d.Parent[i] <= i || d.Bags[d.Parent[i]]&^bag == 0 {
				return false
			}
			bag &^= d.Bags[d.Parent[i]]
		}
		if bag == 0 || bag&left != 0 {
			return false
		}
		left |= bag
	}
	return left == p.Vertices() && !slices.ContainsFunc(p.Edges(), func(e pattern.Edge) bool {
		return !slices.ContainsFunc(d.Bags, func(bag pattern.Set) bool { return bag.Has(e.From) && bag.Has(e.To) })
	})
}

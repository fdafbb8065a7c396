package planarity

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
)

func planar(t *testing.T, g *graph.Graph) bool {
	t.Helper()
	is, err := Planar(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	return is
}

func TestKnownNumbersOfPlanarGraphs(t *testing.T) {
	got := make([]int, 8)
	for _, g := range oracle.AllGraphs(7) {
		if planar(t, bridge.Graph(g)) {
			got[g.NumVertices()]++
		}
	}
	if want := []int{1, 1, 2, 4, 11, 33, 142, 822}; !slices.Equal(got, want) { // OEIS A005470
		t.Errorf("got %v, want %v", got, want)
	}
}

type matrix [9]uint16

// hasWagnerMinor looks for K5 and K3,3 in every contraction of m.
func hasWagnerMinor(m matrix, tried map[matrix]bool) bool {
	if tried[m] {
		return false
	}
	tried[m] = true
	for set := range uint16(1 << len(m)) {
		size := bits.OnesCount16(set)
		if size != 3 && size != 5 {
			continue
		}
		common := ^uint16(0)
		for v := range m {
			if set>>v&1 == 1 {
				common &= m[v] | 1<<v
			}
		}
		if size == 5 && common&set == set || size == 3 && bits.OnesCount16(common&^set) >= 3 {
			return true
		}
	}
	for v := range m {
		for u := range v {
			if m[v]>>u&1 == 0 {
				continue
			}
			merged := m
			merged[u], merged[v] = (m[u]|m[v])&^(1<<u|1<<v), 0
			for w := range m {
				if merged[w]>>v&1 == 1 {
					merged[w] = merged[w]&^(1<<v) | 1<<u
				}
			}
			if hasWagnerMinor(merged, tried) {
				return true
			}
		}
	}
	return false
}

func TestAgreesWithWagnersTheorem(t *testing.T) {
	rng := oracle.Seeded(1)
	for range 300 {
		var m matrix
		g := oracle.Random(rng, len(m), 0.35+0.2*rng.Float64())
		for _, e := range g.Edges() {
			m[e.From] |= 1 << e.To
			m[e.To] |= 1 << e.From
		}
		want := !hasWagnerMinor(m, map[matrix]bool{})
		for range 10 {
			if g, _ = g.Shuffled(rng); planar(t, bridge.Graph(g)) != want {
				t.Fatalf("planar should be %v for %v", want, g)
			}
		}
	}
}

func TestThinnedGridsWithAndWithoutASubdividedK33(t *testing.T) {
	const side = 7
	rng := oracle.Seeded(2)
	for range 500 {
		g, kept := oracle.New(side*side+9), 0.4+0.6*rng.Float64()
		for v := range side * (side - 1) {
			for _, step := range []int{1, side, side + 1} {
				if (step == side || v%side < side-1) && rng.Float64() < kept {
					g.Add(v, v+step)
				}
			}
		}
		if shuffled, _ := g.Shuffled(rng); !planar(t, bridge.Graph(shuffled)) {
			t.Fatalf("%v is planar", shuffled)
		}
		corners := rng.Perm(side * side)
		for i := range 9 {
			g.Add(corners[i/3], side*side+i)
			g.Add(side*side+i, corners[3+i%3])
		}
		if shuffled, _ := g.Shuffled(rng); planar(t, bridge.Graph(shuffled)) {
			t.Fatalf("%v is not planar", shuffled)
		}
	}
}

func TestDeepSearchesHubsAndCancellation(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, model := range []generate.Model{generate.Grid(300, 300), generate.Wheel(100_000), generate.CompleteBipartite(2, 50_000)} {
		g, err := model.Graph(t.Context(), 1)
		if err != nil || !planar(t, g) {
			t.Errorf("a planar graph of %d vertices was refused: %v", model.Vertices(), err)
		}
		if _, err := Planar(cancelled, g); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want cancellation", err)
		}
	}
}

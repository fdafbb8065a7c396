package wl_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/pattern"
	"github.com/leman-graph/leman/wl"
)

// These tests are the witnesses that docs/wl.md gives against the paper's claims, and for those that hold.

func graph6(codes ...string) graph.Collection {
	text := strings.NewReader(strings.Join(codes, "\n"))
	return must(graphio.Read(context.Background(), text, "witness.g6", graphio.Options{})).Graphs
}

func stronglyRegularPair(t *testing.T) graph.Collection {
	return must(graphio.ReadFiles(t.Context(), []string{"../examples/srg16.g6"}, graphio.Options{})).Graphs
}

func checkWitness(t *testing.T, graphs graph.Collection, blind, seeing wl.Options) {
	t.Helper()
	if separates(t, blind, graphs) || !separates(t, seeing, graphs) {
		t.Errorf("%v must fail where %v succeeds", blind, seeing)
	}
}

func TestLocalFallsShortOfTheWholeGraphUnlessGlobal(t *testing.T) {
	for radius, graphs := range map[int]graph.Collection{1: {cycles(8), cycles(4, 4)}, 2: {cycles(12), cycles(6, 6)}} {
		global := local(2, radius)
		global.Global = true
		checkWitness(t, graphs, local(2, radius), whole(2))
		checkWitness(t, graphs, local(2, radius), global)
	}
}

func TestLayerFallsShortOfLocalAtRadiusThree(t *testing.T) {
	const root = 2
	same := func(options wl.Options) bool {
		options.Rounds = new(0)
		colors := must(wl.Colors(t.Context(), graph6("G?BDbO", "G?B@v?"), options))
		return colors[0][root] == colors[1][root]
	}
	if !same(layer(1, 3)) || same(local(1, 3)) || same(sweeping(1, 3)) {
		t.Error("only Layer without sweeps must give the roots one attribute")
	}
}

func TestRecursiveLiesStrictlyBetweenOneAndTwo(t *testing.T) {
	recursive := wl.Options{Method: wl.Recursive}
	checkWitness(t, graph6("EEh_", "EQhO"), whole(1), recursive)
	checkWitness(t, graph6("FCZTO", "FCpv?"), recursive, whole(2))
}

func checkCounts(t *testing.T, graphs graph.Collection, name string, want ...string) {
	t.Helper()
	counts := must(count.Total(t.Context(), graphs, []pattern.Pattern{pattern.MustParse(name)}, count.PatternOptions{}))
	if got := []string{counts.At(0, 0).String(), counts.At(1, 0).String()}; !slices.Equal(got, want) {
		t.Errorf("%s: got %v, want %v", name, got, want)
	}
}

func TestCountingNeedsTheRadiusOfThePattern(t *testing.T) {
	graphs := graph6("G?opuG", "G?q`qg")
	checkCounts(t, graphs, "C4", "2", "0")
	checkWitness(t, graphs, local(2, 1), local(2, 2))
}

func TestLocalOneWLMissesFourCliques(t *testing.T) {
	graphs := stronglyRegularPair(t)
	checkCounts(t, graphs, "K4", "8", "0")
	checkWitness(t, graphs, local(1, 2), local(2, 1))
}

func TestSmallLayersStillHoldCopies(t *testing.T) {
	wheel := oracle.New(7)
	for v := 1; v <= 6; v++ {
		wheel.Add(0, v)
		wheel.Add(v, 1+v%6)
	}
	graphs := collection(oracle.Random(oracle.Seeded(1), 4, 1), wheel)
	checkCounts(t, graphs, "C4", "3", "6")
	if got := must(count.Total(t.Context(), graphs, []pattern.Pattern{pattern.MustParse("C6")}, count.PatternOptions{Mode: count.Induced})); got.At(1, 0).String() != "1" {
		t.Errorf("the wheel has %v induced 6-cycles, want 1", got.At(1, 0))
	}
}

// refines reports whether the first test separates all vertices that the second does.
func refines(t *testing.T, graphs graph.Collection, finer, coarser wl.Options) bool {
	t.Helper()
	coarse := slices.Concat(must(wl.Colors(t.Context(), graphs, coarser))...)
	for v, first := range classesOf(slices.Concat(must(wl.Colors(t.Context(), graphs, finer))...)) {
		if coarse[v] != coarse[first] {
			return false
		}
	}
	return true
}

func TestClaimsThatHold(t *testing.T) {
	t.Parallel()
	rng, graphs := oracle.Seeded(1), stronglyRegularPair(t)
	for variant := range uint64(16) {
		base := randomBase(rng, 4+rng.IntN(2), variant)
		for range 6 {
			graphs = append(graphs, collection(lift(rng, base, 3))...)
		}
	}
	markings := func(k, r int) wl.Options { return wl.Options{Method: wl.Markings, K: k, Radius: r} }
	for claim, pairs := range map[string][][2]wl.Options{
		"Theorem 3":  {{local(1, 1), whole(1)}, {whole(2), local(1, 3)}, {whole(3), local(2, 2)}},
		"Lemma 1":    {{local(1, 4), sweeping(1, 4)}, {sweeping(1, 4), layer(1, 4)}, {local(2, 4), sweeping(2, 4)}, {sweeping(2, 4), layer(2, 4)}},
		"Lemma 2":    {{layer(1, 2), local(1, 2)}, {layer(2, 2), local(2, 2)}},
		"Theorem 6":  {{local(1, 2), {Method: wl.Subgraphs, K: 3}}, {local(2, 3), {Method: wl.Subgraphs, K: 4}}},
		"Theorem 12": {{local(2, 1), markings(1, 1)}, {local(2, 2), markings(1, 2)}, {local(3, 2), markings(2, 2)}},
		"N_k":        {{{Method: wl.Neighborhoods, K: 2}, local(3, 2)}},
	} {
		for _, pair := range pairs {
			if !refines(t, graphs, pair[0], pair[1]) {
				t.Errorf("%s: %v misses what %v sees", claim, pair[0], pair[1])
			}
		}
	}
}

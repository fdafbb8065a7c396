package wl_test

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/wl"
)

func TestCompareAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	verdicts := map[wl.Verdict]int{}
	for seed := range uint64(120) {
		rng := oracle.Seeded(seed)
		base := randomBase(rng, 2+rng.IntN(3), seed)
		a, b := lift(rng, base, 2), lift(rng, base, 2)
		got := must(wl.Compare(t.Context(), collection(a, b), []wl.Pair{{A: 0, B: 1}}, wl.Options{}))[0]
		if verdicts[got.Verdict]++; oracle.Isomorphic(a, b) != (got.Verdict == wl.Isomorphic) {
			t.Fatalf("%v and %v: got %+v", a, b, got)
		}
		for _, e := range a.Edges() {
			if got.Verdict == wl.Isomorphic && !b.HasEdge(got.Mapping[e.From], got.Mapping[e.To]) {
				t.Fatalf("%v is no mapping from %v to %v", got.Mapping, a, b)
			}
		}
	}
	if verdicts[wl.Different] == 0 || verdicts[wl.Isomorphic] == 0 || verdicts[wl.Undecided] > 0 {
		t.Errorf("the verdicts were %v", verdicts)
	}
}

func TestCompareOfAllPairs(t *testing.T) {
	graphs := slices.Repeat(stronglyRegularPair(t), 3)
	var pairs []wl.Pair
	for b := range graphs {
		for a := range b {
			pairs = append(pairs, wl.Pair{A: a, B: b})
		}
	}
	for i, got := range must(wl.Compare(t.Context(), graphs, pairs, wl.Options{})) {
		if same := pairs[i].A%2 == pairs[i].B%2; same != (got.Verdict == wl.Isomorphic) || same != (len(got.Mapping) == 16) || got.By != "canonical-form" {
			t.Errorf("%v: got %+v", pairs[i], got)
		}
	}
}

func TestCompareNamesTheWeakestTest(t *testing.T) {
	labelled := func(label string) *oracle.Graph {
		g := oracle.New(1)
		g.Labels[0] = label
		return g
	}
	for want, graphs := range map[string]graph.Collection{
		"size":           {cycles(4), cycles(5)},
		"labels":         collection(labelled("C"), labelled("N")),
		"degrees":        graph6("Ch", "Cs"),
		"1-wl":           graph6("DhC", "DwC"),
		"local k=1 r=2":  {cycles(8), cycles(4, 4)},
		"2-wl":           {cycles(12), cycles(6, 6)},
		"canonical-form": stronglyRegularPair(t),
	} {
		if got := must(wl.Compare(t.Context(), graphs, consecutive(graphs), wl.Options{}))[0]; got.Verdict != wl.Different || got.By != want {
			t.Errorf("got %+v, want different by %s", got, want)
		}
	}
}

func TestBadComparisonsAreErrors(t *testing.T) {
	graphs := graph.Collection{cycles(3), cycles(3)}
	if _, err := wl.Compare(t.Context(), graphs, []wl.Pair{{A: 0, B: 2}}, wl.Options{}); err == nil {
		t.Error("a pair beyond the collection was accepted")
	}
	if _, err := wl.Compare(t.Context(), graphs, consecutive(graphs), wl.Options{K: 2}); err == nil {
		t.Error("an exact comparison took a method")
	}
}

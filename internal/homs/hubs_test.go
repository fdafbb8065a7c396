package homs

import (
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/pattern"
)

// wheel is too large for the oracle, so the fixture has no parts.
func wheel(t *testing.T, spokes uint32) fixture {
	t.Helper()
	spec := graph.Spec{Vertices: int(spokes) + 1}
	for v := range spokes {
		spec.Edges = append(spec.Edges, graph.Edge{From: v, To: spokes}, graph.Edge{From: v, To: (v + 1) % spokes})
	}
	built, err := graph.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	g := new(ranked.Graph)
	g.Load([]*graph.Graph{built})
	return fixture{Attributed: ranked.Attribute(ranked.NumberEdges(g), nil)}
}

func TestCyclesAtAHubAreDividedIntoCases(t *testing.T) {
	small, large := wheel(t, 2000), wheel(t, 20_000)
	for _, text := range []string{"cycle:5", "cycle:10", "a-b-c-d-a a-e-f-c"} {
		p := pattern.MustParse(text)
		for roots := range 3 {
			before, after := Forecast(NewProfile(small.Attributed), p, roots, 1), Forecast(NewProfile(large.Attributed), p, roots, 1)
			if after > 30*before {
				t.Errorf("%s with %d roots: ten times the spokes take the forecast from %.2g to %.2g", text, roots, before, after)
			}
		}
	}
	p := pattern.MustParse("cycle:6")
	if stages := newProgram(NewProfile(small.Attributed), p, 1, tuning{}).stages; len(stages[0].routes) == 1 {
		t.Fatal("the count is not divided")
	}
	got, want := small.count(t, p, 1, 1, 2, tuning{hubDegree: 1000}), small.count(t, p, 1, 1, 2, tuning{peaks: true})
	if !sameColumn(got.Up, want.Up) {
		t.Error("the cases by hubs and those by peaks have different sums")
	}
}

// The counts in this wheel lie on both sides of 2^64.
func TestNarrowArithmeticLosesNothing(t *testing.T) {
	const limbs = 3
	f, narrowed := wheel(t, 500), map[int]bool{}
	for _, text := range []string{"star:7", "star:8", "path:13", "path:14", "path:15", "path:16", "cycle:12", "a-b-c-a a-d a-e a-f a-g a-h a-i b-j"} {
		p := pattern.MustParse(text)
		narrowed[NewProfile(f.Attributed).limbsFor(p, limbs)] = true
		for roots := range 2 {
			got, want := f.count(t, p, roots, limbs, 1, tuning{}), f.count(t, p, roots, limbs, 1, tuning{fullWidth: true})
			if got.Up.Limbs != limbs || !sameColumn(got.Up, want.Up) {
				t.Errorf("%s with %d roots: got %v, want %v", text, roots, got.Up.Row(0), want.Up.Row(0))
			}
		}
	}
	if !narrowed[1] || !narrowed[2] {
		t.Errorf("the widths were %v", narrowed)
	}
}

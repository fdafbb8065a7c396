package generate_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
)

// draw returns that many graphs, and checks that the model made no loop or repeat.
func draw(t *testing.T, model generate.Model, seed uint64, count int) (graphs graph.Collection) {
	t.Helper()
	for g, err := range model.Graphs(t.Context(), seed, count) {
		if err != nil {
			t.Fatal(err)
		}
		if g.Dropped() != (graph.Dropped{}) || g.NumVertices() != model.Vertices() {
			t.Fatalf("%d vertices, dropped %+v", g.NumVertices(), g.Dropped())
		}
		graphs = append(graphs, g)
	}
	return graphs
}

func TestFixedGraphs(t *testing.T) {
	for _, c := range []struct {
		model generate.Model
		want  string
	}{
		{generate.Model{}, "[]"},
		{generate.Path(0), "[]"},
		{generate.Path(3), "[{0 1} {1 2}]"},
		{generate.Cycle(3), "[{0 1} {1 2} {0 2}]"},
		{generate.Star(2), "[{0 1} {0 2}]"},
		{generate.Wheel(3), "[{0 1} {0 2} {0 3} {1 2} {2 3} {1 3}]"},
		{generate.Complete(3), "[{0 1} {0 2} {1 2}]"},
		{generate.CompleteBipartite(2, 2), "[{0 2} {0 3} {1 2} {1 3}]"},
		{generate.Grid(2, 3), "[{0 1} {0 3} {1 2} {1 4} {2 5} {3 4} {4 5}]"},
		{generate.GNP(3, 0), "[]"},
		{generate.GNP(3, 1), "[{0 1} {0 2} {1 2}]"},
		{generate.WattsStrogatz(4, 2, 0), "[{0 1} {1 2} {2 3} {3 0}]"},
	} {
		if got := fmt.Sprint(draw(t, c.model, 1, 1)[0].Edges()); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestExactSizes(t *testing.T) {
	wantEdges := func(name string, model generate.Model, want int) graph.Collection {
		graphs := draw(t, model, 1, 5)
		if slices.ContainsFunc(graphs, func(g *graph.Graph) bool { return g.NumEdges() != want }) {
			t.Errorf("%s on %d vertices does not have %d edges", name, model.Vertices(), want)
		}
		return graphs
	}
	for n := 1; n <= 14; n++ {
		for m := range n*(n-1)/2 + 1 {
			wantEdges("GNM", generate.GNM(n, m), m)
		}
		for d := range n {
			if d > 0 {
				wantEdges("BarabasiAlbert", generate.BarabasiAlbert(n, d), (n-d)*d)
			}
			if d%2 == 0 {
				wantEdges("WattsStrogatz", generate.WattsStrogatz(n, d, 0.8), n*d/2)
			}
			if n*d%2 != 0 {
				continue
			}
			for _, g := range wantEdges("Regular", generate.Regular(n, d), n*d/2) {
				if graph.Summarize(g).MaxDegree != d {
					t.Errorf("Regular(%d, %d) gave %v", n, d, g.Edges())
				}
			}
		}
	}
}

func TestEveryPairIsEquallyLikely(t *testing.T) {
	const samples, p = 4000, 0.2
	for _, model := range []generate.Model{generate.GNP(11, p), generate.GNM(11, 11), generate.Regular(11, 2)} {
		counts := map[graph.Edge]float64{}
		for _, g := range draw(t, model, 1, samples) {
			for _, e := range g.Edges() {
				counts[e]++
			}
		}
		for e, count := range counts {
			if len(counts) != 55 || math.Abs(count-samples*p) > 5*math.Sqrt(samples*p*(1-p)) {
				t.Fatalf("%v, one of %d pairs, came %v times in %d", e, len(counts), count, samples)
			}
		}
	}
}

func TestHubs(t *testing.T) {
	for _, model := range []generate.Model{generate.PowerLaw(5000, 10, 2.5), generate.BarabasiAlbert(5000, 5)} {
		g := draw(t, model, 1, 1)[0]
		if hub := graph.Summarize(g).MaxDegree; hub < 150 || math.Abs(float64(g.NumEdges())-25000) > 1000 {
			t.Errorf("%d edges, and the largest degree is %d", g.NumEdges(), hub)
		}
	}
}

func TestSeedsAndCancellation(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for i, model := range []generate.Model{
		generate.GNP(50, 0.2), generate.GNM(50, 99), generate.PowerLaw(50, 4, 3),
		generate.BarabasiAlbert(50, 2), generate.Regular(50, 3), generate.WattsStrogatz(50, 4, 0.5),
	} {
		two, other := draw(t, model, 7, 2), draw(t, model, 8, 1)
		again, err := model.Graph(t.Context(), 7)
		if err != nil || !slices.Equal(again.Edges(), two[0].Edges()) ||
			slices.Equal(again.Edges(), two[1].Edges()) || slices.Equal(again.Edges(), other[0].Edges()) {
			t.Errorf("model %d does not follow its seed (%v)", i, err)
		}
		if _, err := model.Graph(cancelled, 7); !errors.Is(err, context.Canceled) {
			t.Errorf("model %d: got %v", i, err)
		}
	}
}

func TestBadParameters(t *testing.T) {
	for i, model := range []generate.Model{
		generate.GNP(-1, 0.5), generate.GNP(5, math.NaN()), generate.GNP(1e6, 1), generate.GNM(3, 4), generate.GNM(3, -1),
		generate.PowerLaw(10, 3, 2), generate.PowerLaw(10, 10, 3), generate.BarabasiAlbert(3, 3), generate.Regular(5, 3),
		generate.WattsStrogatz(10, 3, 0.1), generate.WattsStrogatz(10, 2, 2), generate.Cycle(2), generate.Wheel(2),
		generate.Path(-1), generate.Star(-1), generate.Complete(1e6), generate.Grid(math.MaxInt, math.MaxInt),
	} {
		if _, err := model.Graph(t.Context(), 1); err == nil || !errors.Is(err, model.Err()) {
			t.Errorf("model %d: got %v", i, err)
		}
	}
}

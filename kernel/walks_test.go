package kernel

import (
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
)

// wantWay checks how round 0 is summed, so that a test shows what it means to.
func wantWay(t *testing.T, graphs, train graph.Collection, options Options, halved bool) {
	t.Helper()
	c := comparison(graphs, train, options)
	must(0, c.run(t.Context(), func() error {
		if s := must(c.sumRounds(0, 0)); len(s.paired) != 1 || (s.halved != nil) != halved {
			t.Errorf("the rounds %v go in pairs, and %v by halves", s.paired, s.halved)
		}
		return nil
	}))
}

func TestWalksWithTooManySequencesAreComparedInPairs(t *testing.T) {
	rng := oracle.Seeded(4)
	g := oracle.Random(rng, 40, 0.5).WithRandomLabels(rng, strings.Split("abcdefghijklmnop", ""), nil)
	graphs := collection([]*oracle.Graph{g, g.Induced(rng.Perm(40)[:35]), g, oracle.New(0)})
	options := Options{Base: RandomWalk{}, Rounds: new(1)}
	wantWay(t, graphs, nil, options, false)
	got := must(Gram(t.Context(), graphs, options))
	options.Base = hidden(options.Base)
	wantMatrix(t, options, got, must(Gram(t.Context(), graphs, options)), 1e-14)
}

// The commonest label fills several tiles, and more rows of one graph than a tile has.
func TestHalvesOfWalksGiveTheSameKernel(t *testing.T) {
	rng := oracle.Seeded(9)
	drawn := []*oracle.Graph{oracle.New(0), oracle.Random(rng, 5, 0.5).WithRandomLabels(rng, []string{"a", "rare"}, nil)}
	for i := range 256 {
		g := oracle.Random(rng, 10+i%4*i/16, 0.2)
		for leaf := range 4 {
			g.Add(leaf, 9)
		}
		drawn = append(drawn, g.WithRandomLabels(rng, strings.Split("aaaaaaaabcdefghijkl", ""), nil))
	}
	graphs := collection(drawn)
	for _, base := range []RandomWalk{{}, {Steps: 3, Decay: 0.5}} {
		options, products := Options{Base: base, Rounds: new(0), Threads: 3}, Options{Base: hidden(base), Rounds: new(0)}
		some := slices.Concat(graphs[:2], graphs[210:])
		wantWay(t, some, graphs, options, true)
		want := must(Against(t.Context(), some, graphs, products))
		wantMatrix(t, options, must(Against(t.Context(), some, graphs, options)), want, 0)
		if base.Steps == 0 {
			wantWay(t, graphs, nil, options, true)
			all := must(Gram(t.Context(), graphs, options))
			wantMatrix(t, options, &Matrix{len(some), len(graphs), slices.Concat(all.Values[:2*len(graphs)], all.Values[210*len(graphs):])}, want, 0)
			options.Base = RandomWalk{Decay: 0.123456789} // which rounds
			wantWay(t, graphs[:130], nil, options, true)
			wantShardsLikeStream(t, graphs[:130], nil, options, 9)
		}
	}
}

func TestAHubsLeavesWalkAsOne(t *testing.T) {
	const a, b = 30_000, 20_000 // too many pairs of leaves for a product
	got := must(Gram(t.Context(), graph.Collection{star(a), star(b)}, Options{Base: hidden(RandomWalk{Steps: 2, Decay: 1}), Rounds: new(0)}))
	if want := float64((a+1)*(b+1) + 2*a*2*b + (a*a+a)*(b*b+b)); got.At(0, 1) < want*(1-1e-15) || got.At(0, 1) > want*(1+1e-15) {
		t.Errorf("got %v, want %v", got.At(0, 1), want)
	}
}

func TestLargeSparseGraphsNeedNoProduct(t *testing.T) {
	// ladder has one vertex with a label of its own.
	ladder := func(n uint32, label string) *graph.Graph {
		spec := graph.Spec{Vertices: int(n), VertexLabels: graph.Labels{Names: []string{"a", label}, Of: make([]uint32, n)}}
		for v := range n - 2 {
			spec.Edges = append(spec.Edges, graph.Edge{From: v, To: v + 2}, graph.Edge{From: v &^ 1, To: v | 1})
		}
		spec.VertexLabels.Of[7] = 1
		return must(graph.New(spec))
	}
	options, small := Options{Base: RandomWalk{}, Rounds: new(1)}, graph.Collection{ladder(400, "b"), ladder(500, "c")}
	wantMatrix(t, options, must(Gram(t.Context(), small, options)), must(Gram(t.Context(), small, Options{Base: hidden(options.Base), Rounds: new(1)})), 1e-15)
	options.Normalize = true
	if got, err := Gram(t.Context(), graph.Collection{ladder(20_000, "b"), ladder(30_000, "c")}, options); err != nil || got.At(0, 1) < 0.999 || got.At(0, 1) >= 1 {
		t.Errorf("got %v and %v", got, err)
	}
}

func TestWalksWithASimpleDecayIgnoreTheOtherGraphs(t *testing.T) {
	graphs := collection(randomGraphs(oracle.Seeded(11), 20, 8, 0, "a", "b"))
	options := Options{Base: RandomWalk{Decay: 0.3}, Rounds: new(2), Normalize: true}
	all := must(Against(t.Context(), graphs[:10], graphs[10:], options))
	for i := range all.Rows {
		if alone := must(Against(t.Context(), graphs[i:i+1], graphs[10:], options)); !slices.Equal(alone.Values, all.Row(i)) {
			t.Errorf("%v alone, and %v among others", alone.Values, all.Row(i))
		}
	}
}

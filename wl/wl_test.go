package wl_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/wl"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func collection(hosts ...*oracle.Graph) (graphs graph.Collection) {
	for _, host := range hosts {
		graphs = append(graphs, bridge.Graph(host))
	}
	return graphs
}

func local(k, r int) wl.Options { return wl.Options{Method: wl.Local, K: k, Radius: r} }
func layer(k, r int) wl.Options { return wl.Options{Method: wl.Layer, K: k, Radius: r} }
func whole(k int) wl.Options    { return wl.Options{Method: wl.WL, K: k} }

func sweeping(k, r int) wl.Options { return wl.Options{Method: wl.Layer, K: k, Radius: r, Sweep: true} }

func everyTest() []wl.Options {
	return []wl.Options{
		whole(1), whole(2), whole(3),
		{Method: wl.WL, K: 1, Rounds: new(0)}, {Method: wl.WL, K: 1, Rounds: new(2)},
		{Method: wl.WL, K: 2, Rounds: new(1)}, {Method: wl.WL, K: 3, Rounds: new(1)},
		local(1, 1), local(1, 3), local(2, 1), local(2, 2), local(3, 1),
		{Method: wl.Local, K: 2, Radius: 1, Global: true}, {Method: wl.Local, K: 1, Radius: 1, Rounds: new(1)},
		layer(1, 1), layer(1, 4), layer(2, 3), layer(3, 3), sweeping(1, 9), sweeping(2, 9),
		{Method: wl.Recursive, K: 2},
		{Method: wl.Subgraphs, K: 3}, {Method: wl.Subgraphs, K: 5},
		{Method: wl.Neighborhoods, K: 1}, {Method: wl.Neighborhoods, K: 2},
		{Method: wl.Markings, K: 1, Radius: 2}, {Method: wl.Markings, K: 2, Radius: 1},
	}
}

// randomBase returns a small graph that has labels, direction, both or neither.
func randomBase(rng *rand.Rand, vertices int, variant uint64) *oracle.Graph {
	g := oracle.Random(rng, vertices, 0.75)
	if variant&1 != 0 {
		g = oracle.RandomDirected(rng, vertices, 0.5)
	}
	if variant&2 != 0 {
		g = g.WithRandomLabels(rng, []string{"", "", "", "C"}, []string{"", "", "", "x"})
	}
	return g
}

// lift returns a random covering graph. 1-WL cannot tell two lifts of one graph apart, and the
// other tests only sometimes can.
func lift(rng *rand.Rand, base *oracle.Graph, sheets int) *oracle.Graph {
	cover, _ := base.Lift(rng, sheets)
	return cover
}

// classesOf numbers each item by the first that equals it.
func classesOf[T comparable](items []T) []int {
	first, classes := map[T]int{}, make([]int, len(items))
	for i, item := range items {
		if _, seen := first[item]; !seen {
			first[item] = i
		}
		classes[i] = first[item]
	}
	return classes
}

func checkDefinition(t *testing.T, hosts []*oracle.Graph, options wl.Options) {
	t.Helper()
	d := definition{Names: oracle.Names{}, Options: options}
	var colors, wholes []int
	for _, host := range hosts {
		some, whole := d.run(host)
		colors, wholes = append(colors, some...), append(wholes, whole)
	}
	if got := classesOf(must(wl.Hashes(t.Context(), collection(hosts...), options))); !slices.Equal(got, classesOf(wholes)) {
		t.Fatalf("the graphs %v fall into %v, want %v", hosts, got, classesOf(wholes))
	}
	if got := classesOf(slices.Concat(must(wl.Colors(t.Context(), collection(hosts...), options))...)); !slices.Equal(got, classesOf(colors)) {
		t.Fatalf("the vertices of %v fall into\n%v, want\n%v", hosts, got, classesOf(colors))
	}
}

func TestEveryTestMatchesItsDefinition(t *testing.T) {
	for _, options := range everyTest() {
		t.Run(options.String(), func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(8) {
				rng := oracle.Seeded(seed)
				vertices, sheets := 4+int(seed/4), 3-int(seed/4)
				if options.K == 3 && options.Method != wl.Subgraphs {
					vertices, sheets = 3+int(seed/4), 2
				}
				base := randomBase(rng, vertices, seed)
				hosts := []*oracle.Graph{lift(rng, base, sheets), lift(rng, base, sheets), lift(rng, base, sheets)}
				hosts = append(hosts, lift(rng, hosts[0], 1), randomBase(rng, vertices*sheets, seed))
				checkDefinition(t, hosts, options)
			}
		})
	}
}

// Deep balls make the windows of Layer hand colours on, and make its sweeps matter.
func TestLayerMatchesItsDefinitionInSparseGraphs(t *testing.T) {
	for _, options := range []wl.Options{layer(1, 9), sweeping(1, 9), layer(2, 9), sweeping(2, 9)} {
		t.Run(options.String(), func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(4) {
				rng := oracle.Seeded(seed)
				base := oracle.Random(rng, 4, 1).WithRandomLabels(rng, []string{"", "", "C"}[:2+seed%2], nil)
				checkDefinition(t, []*oracle.Graph{lift(rng, base, 4), lift(rng, base, 4)}, options)
			}
		})
	}
}

func TestFourPlaces(t *testing.T) {
	t.Parallel()
	rng := oracle.Seeded(1)
	base := oracle.RandomDirected(rng, 2, 1)
	checkDefinition(t, []*oracle.Graph{lift(rng, base, 2), lift(rng, base, 2), lift(rng, base, 2), lift(rng, base, 2)}, whole(4))
}

// Long paths take more rounds than are hashed, so that partition refinement names them.
func TestStableNamesDependOnTheQuotientAlone(t *testing.T) {
	t.Parallel()
	for seed := range uint64(12) {
		rng := oracle.Seeded(seed)
		base := randomBase(rng, 3, seed)
		tailed := oracle.New(40)
		if base.Directed() {
			tailed = oracle.NewDirected(40)
		}
		for _, e := range base.Edges() {
			tailed.AddLabelled(e.From, e.To, e.Label)
		}
		for v := range 39 {
			tailed.Add(v, v+1)
		}
		tailed.Add(39, rng.IntN(8))
		cut := tailed.Induced(rng.Perm(40)[:39])
		hosts := []*oracle.Graph{tailed, lift(rng, tailed, 2), lift(rng, tailed, 3), cut, lift(rng, cut, 2)}
		checkDefinition(t, hosts, wl.Options{Method: wl.WL, K: 1, Rounds: new(3)})
		d := definition{Names: oracle.Names{}, Options: wl.Options{Method: wl.WL, K: 1, Rounds: new(80)}}
		var want []int
		for _, host := range hosts {
			colors, _ := d.run(host)
			want = append(want, colors...)
		}
		if got := slices.Concat(must(wl.Colors(t.Context(), collection(hosts...), wl.Options{}))...); !slices.Equal(classesOf(got), classesOf(want)) {
			t.Fatalf("seed %d: got\n%v, want\n%v", seed, classesOf(got), classesOf(want))
		}
	}
}

func TestNoTestDependsOnNumberingThreadsOrCompany(t *testing.T) {
	for _, options := range everyTest() {
		t.Run(options.String(), func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(8) {
				rng := oracle.Seeded(seed)
				host := lift(rng, randomBase(rng, 3+rng.IntN(3), seed), 2+rng.IntN(9))
				shuffled, to := host.Shuffled(rng)
				options.Threads = 1
				alone := must(wl.Colors(t.Context(), collection(host), options))[0]
				options.Threads = 3
				company := collection(randomBase(rng, 7, seed+1), oracle.New(0), shuffled, oracle.New(1))
				for v, got := range must(wl.Colors(t.Context(), company, options))[2] {
					if want := alone[slices.Index(to, v)]; got != want {
						t.Fatalf("in %v, vertex %d has %v, want %v", shuffled, v, got, want)
					}
				}
			}
		})
	}
}

func TestLargeGraphsShareRoundsAmongThreads(t *testing.T) {
	t.Parallel()
	rng := oracle.Seeded(1)
	sparse, cubic := randomSparse(20_000, 30_000), oracle.Random(rng, 4, 1)
	for g, options := range map[*graph.Graph]wl.Options{
		sparse: whole(1), bridge.Graph(lift(rng, cubic, 45)): whole(2), bridge.Graph(lift(rng, cubic, 13)): whole(3),
	} {
		options.Threads = 1
		want := must(wl.Hashes(t.Context(), graph.Collection{g}, options))
		if options.Threads = 4; !slices.Equal(must(wl.Hashes(t.Context(), graph.Collection{g}, options)), want) {
			t.Errorf("%v depends on the threads", options)
		}
	}
}

func TestSequences(t *testing.T) {
	rng := oracle.Seeded(1)
	for variant := range uint64(4) {
		host := lift(rng, randomBase(rng, 4, variant), 3)
		bare := host.WithRandomLabels(rng, nil, nil)
		bare.Labels = host.Labels
		for _, options := range []wl.Options{whole(1), local(1, 1), whole(2)} {
			d := definition{Names: oracle.Names{}, Options: wl.Options{Method: wl.WL, K: 1, Rounds: new(0)}}
			want, _ := d.run(bare)
			first := must(wl.Colors(t.Context(), collection(bare), options))[0]
			options.IgnoreEdgeLabels = true
			var got [][]wl.Color
			err := wl.Sequences(t.Context(), collection(host), 3, options, func(_ int, rounds [][]wl.Color) {
				for _, colors := range rounds {
					got = append(got, slices.Clone(colors))
				}
			})
			if err != nil || len(got) != 4 {
				t.Fatalf("got %d rounds, and %v", len(got), err)
			}
			for round, colors := range got {
				if round == 1 && options.String() != "1-wl" {
					if want = classesOf(first); !slices.Equal(colors, first) {
						t.Errorf("%v: round 1 is not the stable colouring", options)
					}
				}
				if !slices.Equal(classesOf(colors), classesOf(want)) {
					t.Errorf("%v, round %d in %v: got %v, want %v", options, round, host, classesOf(colors), classesOf(want))
				}
				want = d.Round(bare, want)
			}
		}
	}
}

func separates(t *testing.T, options wl.Options, graphs graph.Collection) bool {
	t.Helper()
	return must(wl.Test(t.Context(), graphs, []wl.Pair{{A: 0, B: 1}}, options))[0].Verdict == wl.Different
}

func TestLabelsDoNotRunTogether(t *testing.T) {
	edge := func(a, b string) *oracle.Graph {
		g := oracle.New(2)
		g.Labels = []string{a, b}
		g.Add(0, 1)
		return g
	}
	graphs := collection(edge("1", "111"), edge("11", "11"))
	if !separates(t, wl.Options{}, graphs) || separates(t, wl.Options{IgnoreLabels: true}, graphs) {
		t.Error("1 and 111 must differ from 11 and 11, unless labels are ignored")
	}
}

func cycles(lengths ...int) *graph.Graph {
	var spec graph.Spec
	for _, length := range lengths {
		for v := range length {
			spec.Edges = append(spec.Edges, graph.Edge{From: uint32(spec.Vertices + v), To: uint32(spec.Vertices + (v+1)%length)})
		}
		spec.Vertices += length
	}
	return must(graph.New(spec))
}

func TestTooManyTuplesAreRefusedWithAnAlternative(t *testing.T) {
	const gigabyte = 1e9
	star := oracle.New(1500)
	for v := range 1500 {
		star.Add(0, v)
	}
	for _, c := range []struct {
		g       *graph.Graph
		options wl.Options
		want    string
	}{
		{cycles(5000), whole(3), "3-wl needs 5.5 TB of memory for the 3-tuples of 5000 vertices, and the limit is 1 GB; Options.Method = \"local\", Options.K = 3, Options.Radius = 2 would fit"},
		{cycles(9000), wl.Options{Method: wl.Local, K: 2, Global: true}, "9000 vertices"},
		{cycles(9000), wl.Options{Method: wl.Recursive}, `"local", Options.K = 2, Options.Radius = 2`},
		{bridge.Graph(star), local(3, 1), `"wl", Options.K = 2 would fit`},
		{bridge.Graph(star), layer(3, 2), "1499 vertices"},
	} {
		c.options.MaxMemory = gigabyte
		_, err := wl.Hashes(t.Context(), graph.Collection{c.g}, c.options)
		if _, ok := errors.AsType[*wl.MemoryError](err); !ok || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v, want %q", c.options, err, c.want)
		}
	}
	if _, err := wl.Hashes(t.Context(), graph.Collection{cycles(5000)}, wl.Options{Method: wl.Local, K: 3, MaxMemory: gigabyte}); err != nil {
		t.Errorf("the alternative failed: %v", err)
	}
}

func TestUnusedOptionsAreErrors(t *testing.T) {
	for _, options := range []wl.Options{
		{Method: "magic"}, {K: -1}, {K: 99}, {Radius: 2}, {Sweep: true}, {Global: true}, {Rounds: new(-1)},
		{Method: wl.Recursive, Rounds: new(1)}, {Method: wl.Subgraphs, K: 7}, {Method: wl.Neighborhoods, Radius: 1},
	} {
		if _, err := wl.Hashes(t.Context(), nil, options); err == nil {
			t.Errorf("%+v was accepted", options)
		}
	}
}

func TestCancellation(t *testing.T) {
	graphs := collection(lift(oracle.Seeded(1), oracle.Random(oracle.Seeded(1), 4, 1), 12))
	for _, options := range everyTest() {
		ctx, cancel := context.WithCancel(t.Context())
		options.Progress = func(string, int, int) { cancel() }
		if got, err := wl.Hashes(ctx, slices.Repeat(graphs, 40), options); got != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v, %v", options, got, err)
		}
		cancel()
	}
}

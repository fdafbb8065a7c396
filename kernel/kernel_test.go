package kernel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/wl"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wantMatrix compares within a relative tolerance. NaN matches nothing.
func wantMatrix(t *testing.T, what any, got, want *Matrix, tolerance float64) {
	t.Helper()
	if got.Rows != want.Rows || got.Columns != want.Columns || len(got.Values) != len(want.Values) {
		t.Fatalf("%v: got %d by %d, want %d by %d", what, got.Rows, got.Columns, want.Rows, want.Columns)
	}
	for i, x := range want.Values {
		if near := math.Abs(got.Values[i]-x) <= tolerance*x; !near {
			t.Fatalf("%v: cell %d, %d is %v, want %v", what, i/want.Columns, i%want.Columns, got.Values[i], x)
		}
	}
}

func wantNaive(t *testing.T, graphs []*oracle.Graph, options Options) {
	t.Helper()
	names, tolerance := oracle.Names{}, 0.0
	if _, walks := options.Base.(RandomWalk); walks {
		tolerance = 1e-12
	}
	want := naiveGram(graphs, options, func(i int) [][]int { return naiveSequence(names, graphs[i], options) })
	wantMatrix(t, options, must(Gram(t.Context(), collection(graphs), options)), want, tolerance)
}

// viaFeatures and viaPairs hide a built-in kernel's type, so that only its public method serves.
type (
	viaFeatures struct{ FeatureMap }
	viaPairs    struct{ Pairwise }
)

func hidden(base Base) Base {
	if features, ok := base.(FeatureMap); ok {
		return viaFeatures{features}
	}
	return viaPairs{base.(Pairwise)}
}

func TestBasesMatchTheirDefinitions(t *testing.T) {
	rng := oracle.Seeded(1)
	for _, base := range append(builtins(), RandomWalk{Steps: 3, Decay: 0.3}) {
		for trial := range 12 {
			graphs := randomGraphs(rng, 12, 7, float64(trial%3)/2, []string{"a", "b", "c"}[:trial%4]...)
			options := Options{Base: base, Rounds: new(trial % 5 % 3), UseEdgeLabels: trial%2 == 0}
			wantNaive(t, graphs, options)
			want := must(Gram(t.Context(), collection(graphs), options))
			options.Base = hidden(base)
			wantMatrix(t, options, must(Gram(t.Context(), collection(graphs), options)), want, 1e-12)
		}
	}
}

func TestShortestPathsAcrossBatchesOfSources(t *testing.T) {
	rng := oracle.Seeded(2)
	for trial := range 4 {
		graphs := randomGraphs(rng, 6, 200, float64(trial/2), []string{"a", "b", "c"}[:1+trial%2*2]...)
		wantNaive(t, graphs, Options{Base: ShortestPath, Rounds: new(1)})
	}
}

func TestManyGraphsUseBothDenseAndScatteredFeatures(t *testing.T) {
	graphs := randomGraphs(oracle.Seeded(3), 200, 12, 0, "a", "b")
	wantNaive(t, graphs, Options{Base: Vertex, Rounds: new(2)})
}

func TestAnyColoringGoesUnderAnyBase(t *testing.T) {
	graphs := randomGraphs(oracle.Seeded(5), 8, 6, 0)
	for _, coloring := range []wl.Options{{K: 2}, {Method: wl.Local, Radius: 1}, {Method: wl.Layer, Sweep: true}, {Method: wl.Recursive}, {Method: wl.Local, Rounds: new(0)}} {
		coloring.IgnoreEdgeLabels = true
		stable := must(wl.Colors(t.Context(), collection(graphs), coloring))
		for _, base := range builtins() {
			names, options := oracle.Names{}, Options{Base: base, Rounds: new(2), Coloring: coloring}
			want := naiveGram(graphs, options, func(i int) [][]int {
				var colors []int
				for _, color := range stable[i] {
					colors = append(colors, names.Of(color))
				}
				unlabelled := graphs[i].WithRandomLabels(nil, nil, nil)
				return [][]int{make([]int, len(colors)), colors, names.Round(unlabelled, colors)}
			})
			wantMatrix(t, options, must(Gram(t.Context(), collection(graphs), options)), want, 1e-12)
		}
	}
}

// appendRows returns a visitor of a stream that gathers its blocks in m.
func appendRows(m *Matrix) func(int, *Matrix) error {
	return func(first int, block *Matrix) error {
		if first != m.Rows {
			return fmt.Errorf("row %d came after %d others", first, m.Rows)
		}
		*m = Matrix{m.Rows + block.Rows, block.Columns, append(m.Values, block.Values...)}
		return nil
	}
}

func streamed(t *testing.T, graphs, train graph.Collection, options Options) *Matrix {
	t.Helper()
	m := new(Matrix)
	return must(m, Stream(t.Context(), graphs, train, options, appendRows(m)))
}

func TestEveryCallGivesTheSameValues(t *testing.T) {
	rng := oracle.Seeded(6)
	train, fresh := collection(randomGraphs(rng, 70, 7, 0, "a", "b")), collection(randomGraphs(rng, 20, 7, 0.2, "a", "b", "unseen"))
	all := slices.Concat(train, fresh)
	for _, base := range append(builtins(), hidden(RandomWalk{Steps: 2, Decay: 0.5})) {
		for _, normalize := range []bool{false, true} {
			options := Options{Base: base, Rounds: new(2), Normalize: normalize, Threads: 1}
			joint := must(Gram(t.Context(), all, options))
			block := &Matrix{Rows: len(fresh), Columns: len(train)}
			for i := range fresh {
				block.Values = append(block.Values, joint.Row(len(train) + i)[:len(train)]...)
			}
			if normalize && (joint.At(0, 0) != 0 || joint.At(5, 5) != 1 && all[5].NumEdges() > 3) {
				t.Errorf("%v: the diagonal has %v and %v", options, joint.At(0, 0), joint.At(5, 5))
			}
			options.Threads = 3
			wantMatrix(t, options, must(Against(t.Context(), fresh, train, options)), block, 0)
			wantMatrix(t, options, streamed(t, fresh, train, options), block, 0)
			wantMatrix(t, options, streamed(t, all, nil, options), joint, 0)
			visits := 0
			must(0, Cumulative(t.Context(), all, options, func(rounds int, gram *Matrix) error {
				shorter := options
				shorter.Rounds, visits = &rounds, visits+1
				wantMatrix(t, shorter, gram, must(Gram(t.Context(), all, shorter)), 0)
				clear(gram.Values)
				return nil
			}))
			if visits != 3 {
				t.Errorf("%v: %d visits", options, visits)
			}
		}
	}
}

func TestEmptyCollections(t *testing.T) {
	some := collection(randomGraphs(oracle.Seeded(7), 3, 4, 0))
	for _, base := range builtins() {
		options := Options{Base: base}
		wantMatrix(t, base, must(Gram(t.Context(), nil, options)), &Matrix{}, 0)
		wantMatrix(t, base, must(Against(t.Context(), nil, some, options)), &Matrix{Columns: 3}, 0)
		wantMatrix(t, base, must(Against(t.Context(), some, nil, options)), &Matrix{Rows: 3}, 0)
	}
}

func star(leaves int) *graph.Graph {
	spec := graph.Spec{Vertices: leaves + 1}
	for v := range uint32(leaves) {
		spec.Edges = append(spec.Edges, graph.Edge{To: v + 1})
	}
	return must(graph.New(spec))
}

func TestLargeCountsAreRefusedOrExact(t *testing.T) {
	leaves := []int64{100_002, 20_002}
	graphs, options := graph.Collection{star(int(leaves[0])), star(int(leaves[1]))}, Options{Base: Graphlet, Rounds: new(0)}
	if _, err := Gram(t.Context(), graphs, options); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
	must(0, Exact(t.Context(), graphs, nil, options, func(row int, values []exact.Int) error {
		for column, got := range values {
			want := new(big.Int).Binomial(leaves[row], 2)
			if want.Mul(want, new(big.Int).Binomial(leaves[column], 2)); got.Big().Cmp(want) != 0 {
				t.Errorf("cell %d, %d is %v, want %v", row, column, got, want)
			}
		}
		return nil
	}))
	options.Normalize = true
	wantMatrix(t, options, must(Gram(t.Context(), graphs, options)), &Matrix{2, 2, []float64{1, 1, 1, 1}}, 1e-15)
}

type (
	nameOnly     struct{}
	fixedPair    struct{ value float64 }
	fixedFeature struct {
		color uint32
		value float64
		err   error
	}
)

func (nameOnly) String() string     { return "name" }
func (fixedPair) String() string    { return "pair" }
func (fixedFeature) String() string { return "feature" }

func (f fixedPair) Compare(context.Context, *Colored, *Colored) (float64, error) { return f.value, nil }

func (f fixedFeature) Features(_ context.Context, _ *Colored, add func(Feature, float64)) error {
	add(Feature{Colors: []uint32{f.color}}, f.value)
	return f.err
}

func TestBadOptionsAndBasesAreErrors(t *testing.T) {
	for message, options := range map[string]Options{
		"rounds must be":     {Rounds: new(-1)},
		"its own options":    {Coloring: wl.Options{Rounds: new(1)}},
		"no method":          {Coloring: wl.Options{Method: "other"}},
		"neither":            {Base: nameOnly{}},
		"a decay":            {Base: RandomWalk{Decay: math.NaN()}},
		"gave NaN":           {Base: fixedPair{math.NaN()}},
		"cannot be negative": {Base: fixedPair{-1}},
		"not finite":         {Base: fixedFeature{value: math.Inf(1)}},
		"no vertex has":      {Base: fixedFeature{color: 99}},
		"of its own":         {Base: fixedFeature{err: errors.New("of its own")}},
	} {
		if _, err := Gram(t.Context(), graph.Collection{star(2), star(3)}, options); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
	if _, err := Named("other"); err == nil || len(Names()) != 7 {
		t.Errorf("got %v and %v", err, Names())
	}
}

func TestCallsStop(t *testing.T) {
	graphs := collection(randomGraphs(oracle.Seeded(8), 100, 6, 0))
	for _, base := range append(builtins(), hidden(RandomWalk{})) {
		for _, stage := range []string{"colours", "round 1", "grouping", "indexing", "matrix"} {
			ctx, cancel := context.WithCancel(t.Context())
			_, err := Gram(ctx, graphs, Options{Base: base, Rounds: new(1), Progress: func(now string, _, _ int) {
				if now == stage {
					cancel()
				}
			}})
			if !errors.Is(err, ctx.Err()) {
				t.Errorf("%v, %s: got %v", base, stage, err)
			}
			cancel()
		}
	}
	full, visits := errors.New("full"), 0
	if err := Stream(t.Context(), graphs, nil, Options{Threads: 4}, func(int, *Matrix) error { visits++; return full }); !errors.Is(err, full) || visits != 1 {
		t.Errorf("got %v after %d visits", err, visits)
	}
}

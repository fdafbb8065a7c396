package kernel

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/shard"
)

// always overrides the forecast.
func always(kind contents) func(forecast) contents { return func(forecast) contents { return kind } }

// kindsFor returns what the parts of a base kernel can hold.
func kindsFor(base Base) []contents {
	if _, walks := base.(RandomWalk); walks || countsExactly(base) && base != ShortestPath && base != Graphlet {
		return []contents{floatRows, graphColors}
	} else if countsExactly(base) {
		return []contents{floatRows, graphColors, graphFeatures}
	}
	return []contents{floatRows}
}

func merged(t *testing.T, graphs, train graph.Collection, options Options, shards int, kind contents) *Merged {
	t.Helper()
	var parts []shard.Part
	for index := shards; index > 0; index-- {
		var part bytes.Buffer
		options.Threads = 1 + index%3
		if err := writePart(t.Context(), &part, graphs, train, nil, shard.Position{Index: index, Count: shards}, options, always(kind)); err != nil {
			t.Fatal(err)
		}
		parts = append(parts, shard.Bytes(fmt.Sprint(index), part.Bytes()))
	}
	return must(Merge(t.Context(), parts, nil))
}

// wantShardsLikeStream compares bit for bit, with each kind of part.
func wantShardsLikeStream(t *testing.T, graphs, train graph.Collection, options Options, shards int) {
	t.Helper()
	want := streamed(t, graphs, train, options)
	for _, kind := range kindsFor(options.Base) {
		var got Matrix
		if err := merged(t, graphs, train, options, shards, kind).Stream(t.Context(), appendRows(&got)); err != nil {
			t.Fatal(kind, err)
		}
		wantMatrix(t, options, &got, want, 0)
	}
}

func labelledGraphs(count, vertices int) graph.Collection {
	rng, graphs := oracle.Seeded(uint64(count)), make([]*oracle.Graph, count)
	for i := range graphs {
		graphs[i] = oracle.Random(rng, rng.IntN(vertices), 0.4).WithRandomLabels(rng, []string{"a", "b", "c"}, []string{"x", "y"})
	}
	return collection(graphs)
}

func TestShardsOfEveryKernel(t *testing.T) {
	t.Parallel()
	graphs, train := labelledGraphs(70, 9), labelledGraphs(11, 9)
	for i, base := range append(builtins(), hidden(RandomWalk{Decay: 0.123456}), hidden(Edge)) {
		for j, shards := range []int{1, 2, 3, 13} {
			options := Options{Base: base, Rounds: new(2), Normalize: (i+j)%2 == 0}
			wantShardsLikeStream(t, graphs, nil, options, shards)
			wantShardsLikeStream(t, train, graphs, options, shards)
		}
		wantShardsLikeStream(t, graphs, train, Options{Base: base}, 2)
		wantShardsLikeStream(t, train[:1], nil, Options{Base: base}, 3)
	}
}

func TestShardsCompareEachPairOnce(t *testing.T) {
	m := merged(t, labelledGraphs(9, 6), nil, Options{Base: hidden(RandomWalk{})}, 2, floatRows)
	if !m.half {
		t.Error("the parts hold whole rows")
	}
}

func TestShardsOfCountsThatAFloatWouldRound(t *testing.T) {
	t.Parallel()
	graphs := append(labelledGraphs(4, 8), star(20_000), star(19_001))
	for _, train := range []graph.Collection{nil, graphs[3:]} {
		options := Options{Base: Graphlet, Rounds: new(1)}
		var want []string
		into := func(rows *[]string) func(int, []exact.Int) error {
			return func(row int, values []exact.Int) error {
				*rows = append(*rows, fmt.Sprint(row, values))
				return nil
			}
		}
		if err := Exact(t.Context(), graphs, train, options, into(&want)); err != nil {
			t.Fatal(err)
		}
		for _, kind := range kindsFor(options.Base) {
			var got []string
			m := merged(t, graphs, train, options, 4, kind)
			if err := m.Stream(t.Context(), nil); !errors.Is(err, ErrTooLarge) {
				t.Fatalf("got %v", err)
			}
			if err := m.Exact(t.Context(), into(&got)); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
				t.Errorf("got %v and %v, want %v", got, err, want)
			}
		}
		options.Normalize = true
		wantShardsLikeStream(t, graphs, train, options, 4)
	}
}

func TestAShardWithLittleMemoryKeepsThePlanOrFails(t *testing.T) {
	plenty := installed
	defer func() { installed = plenty }()
	write := func(w io.Writer, graphs graph.Collection, steps int, memory float64) error {
		installed = func() float64 { return memory }
		return Part(t.Context(), w, graphs, nil, nil, shard.Position{Index: 1, Count: 2}, Options{Base: RandomWalk{Steps: steps}, Rounds: new(0)})
	}
	graphs := labelledGraphs(12, 30)
	var little, much bytes.Buffer
	if err := errors.Join(write(&little, graphs, 12, 2e4), write(&much, graphs, 12, 1e10)); err != nil || !bytes.Equal(little.Bytes(), much.Bytes()) {
		t.Errorf("the parts that compare pairs differ: %v", err)
	}
	if err := write(io.Discard, graphs, 4, 2e4); !errors.Is(err, errTooManyFeatures) {
		t.Errorf("got %v where the others count features", err)
	}
}

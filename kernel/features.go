package kernel

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/gram"
	"github.com/leman-graph/leman/internal/keysort"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/wl"
)

// Sparse is a matrix with a row for each graph, of which only the values other than zero are held.
type Sparse struct {
	columns int
	start   []int
	column  []uint32
	value   []float64
}

// Rows returns the number of graphs.
func (s *Sparse) Rows() int { return len(s.start) - 1 }

// Columns returns the number of features.
func (s *Sparse) Columns() int { return s.columns }

// Entries returns the number of values other than zero.
func (s *Sparse) Entries() int { return len(s.column) }

// Row returns a graph's features, in ascending order, and their values. They must not be changed.
func (s *Sparse) Row(graph int) (columns []uint32, values []float64) {
	from, to := s.start[graph], s.start[graph+1]
	return s.column[from:to:to], s.value[from:to:to]
}

// A FeatureSet holds the features of a collection: the kernel of two graphs is the dot product of
// their rows. It has a column for each feature that occurs, round by round. It is safe for
// concurrent use.
type FeatureSet struct {
	Sparse
	source *call
	// By round: the keys of its columns, the first of those, and what reads a key.
	keys       [][]key
	roundStart []int
	spell      []func(key) Feature

	defining    sync.Mutex
	definitions [][]definition // by round and colour, once they are asked for
}

// Features returns the features of each graph. The base kernel must be a [FeatureMap]. If the
// options normalise, each row that has any features has length 1.
func Features(ctx context.Context, graphs graph.Collection, options Options) (*FeatureSet, error) {
	return featuresOf(ctx, slices.Clone(graphs), nil, options)
}

func featuresOf(ctx context.Context, graphs graph.Collection, stored *stored, options Options) (*FeatureSet, error) {
	base, ok := options.completed().Base.(FeatureMap)
	if !ok {
		return nil, fmt.Errorf("the base kernel %s compares graphs in pairs, and has no features", options.Base)
	}
	c := &call{Options: options, graphs: graphs, shape: square(graphs), naming: true, stored: stored}
	f := &FeatureSet{source: c}
	if err := c.run(ctx, func() error { return f.build(base) }); err != nil {
		return nil, err
	}
	c.chunks, c.counters = nil, nil
	return f, nil
}

var errRoundedCount = errors.New("a feature's count reaches 2^53, where a float64 would round it")

// A featureRound is one round's features, and the place of each in the order of columns.
type featureRound struct {
	parts []gram.Features
	keys  []key
	order []featurePlace
}

type featurePlace struct{ part, feature uint32 }

func (f *FeatureSet) build(base FeatureMap) error {
	c := f.source
	rounds, self, entries := make([]featureRound, *c.Rounds+1), make([]float64, len(c.graphs)), 0
	for round := range rounds {
		x := c.newExtraction(entries)
		squares, err := c.extract(round, x, c.counting(round, base))
		if err != nil {
			return err
		}
		addTo(self, squares)
		parts, keys := c.group(x)
		rounds[round], entries = featureRound{parts: parts, keys: slices.Concat(keys...)}, entries+int(x.entries.Load())
		f.spell = append(f.spell, speller(base, x))
	}
	c.job.Each("sorting", len(rounds), func(_, round int) { rounds[round].sort() })
	if err := c.ctx.Err(); err != nil {
		return err
	}
	f.roundStart = []int{0}
	for _, r := range rounds {
		f.columns += len(r.keys)
		f.keys, f.roundStart = append(f.keys, r.keys), append(f.roundStart, f.columns)
	}
	if f.columns > math.MaxInt32 {
		return errTooManyFeatures
	}
	f.transpose(rounds, entries)
	if err := c.ctx.Err(); err != nil {
		return err
	}
	if countsExactly(base) && entries > 0 && slices.Max(f.value) >= exactLimit {
		return errRoundedCount
	}
	for i := 0; c.Normalize && i < f.Rows(); i++ {
		_, values := f.Row(i)
		for j := range values {
			values[j] /= math.Sqrt(self[i])
		}
	}
	return nil
}

func speller(base FeatureMap, x *extraction) func(key) Feature {
	if b, ok := base.(*builtin); ok {
		return b.feature
	}
	return func(k key) Feature {
		f, _ := x.spelled.Load(k)
		return f.(Feature)
	}
}

func (r *featureRound) sort() {
	ranks := keysort.Sort(r.keys)
	r.order = pages.Make[featurePlace](len(ranks))
	for part := range r.parts {
		for feature := range r.parts[part].Weight {
			r.order[ranks[0]], ranks = featurePlace{uint32(part), uint32(feature)}, ranks[1:]
		}
	}
}

// transpose turns columns into rows. Each round fills its own stretch of every row.
func (f *FeatureSet) transpose(rounds []featureRound, entries int) {
	job, rows := f.source.job, len(f.source.graphs)
	next := make([][]int, len(rounds)) // by row: first the stretch's length, then where it goes on
	job.Each("rows", len(rounds), func(_, round int) {
		next[round] = make([]int, rows)
		for _, part := range rounds[round].parts {
			for _, row := range part.Graph {
				next[round][row]++
			}
		}
	})
	if job.Stopped() {
		return
	}
	f.start, f.column, f.value = make([]int, rows+1), pages.Make[uint32](entries), pages.Make[float64](entries)
	for row := range rows {
		at := f.start[row]
		for _, places := range next {
			places[row], at = at, at+places[row]
		}
		f.start[row+1] = at
	}
	job.Each("rows", len(rounds), func(_, round int) {
		for rank, place := range rounds[round].order {
			part := &rounds[round].parts[place.part]
			for i := part.Start[place.feature]; i < part.Start[place.feature+1]; i++ {
				at := &next[round][part.Graph[i]]
				f.column[*at], f.value[*at] = uint32(f.roundStart[round]+rank), part.Value[i]
				*at++
			}
		}
	})
}

// Round returns the round whose colours a column counts.
func (f *FeatureSet) Round(column int) int { return sort.SearchInts(f.roundStart, column+1) - 1 }

func (f *FeatureSet) feature(column int) (round int, feature Feature) {
	round = f.Round(column)
	return round, f.spell[round](f.keys[round][column-f.roundStart[round]])
}

// Key returns a name for a column's feature. For one kernel it is the same in every run and
// collection, and in every release with the same [VocabularyVersion].
func (f *FeatureSet) Key(column int) wl.Color { return f.keyOf(f.feature(column)) }

func (f *FeatureSet) keyOf(round int, feature Feature) wl.Color {
	text := binary.AppendUvarint(binary.AppendUvarint(make([]byte, 0, 128), uint64(round)), uint64(len(feature.Colors)))
	for _, color := range feature.Colors {
		name := f.source.palettes[round].names[color]
		text = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(text, name.High), name.Low)
	}
	return hashed(append(text, feature.Text...))
}

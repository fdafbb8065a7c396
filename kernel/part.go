package kernel

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/gram"
	"github.com/leman-graph/leman/internal/partfile"
	"github.com/leman-graph/leman/shard"
)

// The body of a part has a [Layout] if it is the first of its job, its kind of contents, and then
// its rows in order, or what [partCall.writeGraphs] writes.

// contents is what a part holds.
type contents int

const (
	floatRows contents = iota
	integerRows
	graphColors
	graphFeatures
	kindsOfContents
)

func (c contents) byGraphs() bool { return c == graphColors || c == graphFeatures }

// PartCommand is what the parts of a kernel say that they are of.
const PartCommand = "kernel"

// A Layout says what the rows and columns of a matrix in parts stand for.
type Layout struct {
	// Rows and Columns are the names of the graphs, which may be empty.
	Rows, Columns []string
	// Against tells that the columns are other graphs than the rows.
	Against bool
	// Classes are those that were given to [Part].
	Classes []string

	height int  // of the runs of rows that are dealt to the shards
	half   bool // whether each row ends at the diagonal
}

// owner returns the part, from 0, that has a row. Each round of the deal starts a seat further on.
func (l *Layout) owner(row, shards int) int {
	run := row / l.height
	return (run + run/shards) % shards
}

// length returns the number of values that a part holds of a row.
func (l *Layout) length(row int) int {
	if l.half {
		return row + 1
	}
	return len(l.Columns)
}

func (l *Layout) encode(e *partfile.Encoder) {
	e.Texts(l.Rows)
	if e.Flag(l.Against); l.Against {
		e.Texts(l.Columns)
	}
	e.Texts(l.Classes)
	e.Size(l.height)
	e.Flag(l.half)
}

func (l *Layout) decode(d *partfile.Decoder) {
	l.Rows, l.Against = partfile.List(d, d.Text), d.Flag()
	if l.Columns = l.Rows; l.Against {
		l.Columns = partfile.List(d, d.Text)
	}
	l.Classes, l.height, l.half = partfile.List(d, d.Text), d.Size(), d.Flag()
	d.Require(l.height > 0 && (!l.half || !l.Against) && (l.Classes == nil || len(l.Classes) == len(l.Rows)))
}

// A partCall is one call of [Part].
type partCall struct {
	Layout
	partfile.Header
	options       Options
	graphs, train graph.Collection
	w             io.Writer
}

// Part does one shard's share of the work of [Stream], and writes a part for [Merge]. That is some
// graphs' colours, their features or some rows, whichever divides the most work; with a base kernel
// that is not built in, it is rows. Counts that a float64 would round are kept as [Exact] gives them.
// Classes is nil, or has a text for each row, which goes along with the names.
func Part(ctx context.Context, w io.Writer, graphs, train graph.Collection, classes []string, at shard.Position, options Options) error {
	return writePart(ctx, w, graphs, train, classes, at, options, forecast.best)
}

func writePart(ctx context.Context, w io.Writer, graphs, train graph.Collection, classes []string, at shard.Position, options Options, choose func(forecast) contents) error {
	if err := errors.Join(at.Check(), options.Check()); err != nil {
		return err
	}
	if classes != nil && len(classes) != len(graphs) {
		return fmt.Errorf("there are %d classes for %d graphs", len(classes), len(graphs))
	}
	input, err := partfile.Digest(ctx, classes, graphs, train)
	if err != nil {
		return err
	}
	const fewestRuns = 8 // for each shard
	p := &partCall{
		Layout: Layout{Rows: namesOf(graphs), Columns: namesOf(graphs), Classes: classes, height: min(gram.Height, 1+len(graphs)/fewestRuns/at.Count)},
		Header: partfile.Header{Position: at, Command: PartCommand, Query: options.String(), Input: input},
		w:      w, options: options, graphs: graphs, train: train,
	}
	if options.Normalize {
		p.Query += ", normalized"
	}
	if p.Against = train != nil; p.Against {
		p.Columns, p.Query = namesOf(train), p.Query+", against other graphs"
	}
	f, err := newForecast(ctx, comparison(graphs, train, options))
	if err != nil {
		return err
	}
	if kind := choose(f); kind.byGraphs() {
		return p.writeGraphs(ctx, kind, deal(f.work(kind), at.Count))
	}
	if err = p.writeFloats(ctx, p.Against && countsExactly(options.completed().Base)); errors.Is(err, errRounded) {
		err = p.writeFloats(ctx, false)
	}
	if errors.Is(err, ErrTooLarge) {
		return p.writeIntegers(ctx)
	}
	return err
}

func namesOf(graphs graph.Collection) []string {
	names := make([]string, len(graphs))
	for i, g := range graphs {
		names[i] = g.Name()
	}
	return names
}

func (p *partCall) owns(row int) bool { return p.owner(row, p.Count) == p.Index-1 }

func (p *partCall) ownGraphs() (own graph.Collection) {
	for row, g := range p.graphs {
		if p.owns(row) {
			own = append(own, g)
		}
	}
	return own
}

// ownRuns returns the shard's runs of rows.
func (p *partCall) ownRuns() (runs []rowRun) {
	for first := 0; first < len(p.graphs); first += p.height {
		if p.owns(first) {
			runs = append(runs, rowRun{first, min(p.height, len(p.graphs)-first)})
		}
	}
	return runs
}

// errRounded tells that some sums are rounded, so that their last bits depend on the other graphs.
var errRounded = errors.New("the sums are not exact")

// writeFloats writes the part. If alone, it leaves out the graphs of other shards' rows.
func (p *partCall) writeFloats(ctx context.Context, alone bool) error {
	c := comparison(p.graphs, p.train, p.options)
	if alone {
		c = comparison(p.ownGraphs(), p.train, p.options)
	}
	c.sharded = true
	return c.run(ctx, func() error {
		s, finish, err := c.sumAll()
		if err != nil {
			return err
		}
		if alone && c.Normalize && slices.ContainsFunc(s.self, func(x float64) bool { return x >= exactLimit }) {
			return errRounded
		}
		if len(s.pairs) > 0 {
			p.height, p.half = min(p.height, s.height()), s.holdsHalves()
			if p.Plan = xxh3.HashString(fmt.Sprint(s.paired)); p.height > 1 || s.halved != nil {
				p.Plan = xxh3.HashString(fmt.Sprint(s.paired, s.halved, p.height))
			}
		}
		runs := p.ownRuns()
		if alone {
			runs = s.runs()
		}
		return p.write(floatRows, func(e *partfile.Encoder) error {
			return s.stream(runs, p.half, finish, func(first int, block *Matrix) error {
				for i := range block.Rows {
					e.Floats(block.Row(i)[:p.length(first+i)])
				}
				return e.Err()
			})
		})
	})
}

func (p *partCall) writeIntegers(ctx context.Context) error {
	graphs, wanted := p.graphs, p.owns
	if p.Against {
		graphs, wanted = p.ownGraphs(), everyRow
	}
	return p.write(integerRows, func(e *partfile.Encoder) error {
		return exactRows(ctx, comparison(graphs, p.train, p.options), wanted, func(_ int, values []exact.Int) error {
			for _, value := range values {
				e.Int(value)
			}
			return e.Err()
		})
	})
}

func (p *partCall) write(kind contents, fill func(*partfile.Encoder) error) error {
	return partfile.Write(p.w, p.Header, func(e *partfile.Encoder) error {
		if p.Index == 1 {
			p.encode(e)
		}
		e.Size(int(kind))
		return fill(e)
	})
}

package kernel

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/gram"
	"github.com/leman-graph/leman/internal/keysort"
	"github.com/leman-graph/leman/internal/machine"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/wl"
)

// A call is the state of one call of the library.
type call struct {
	Options
	ctx  context.Context
	fail context.CancelCauseFunc
	job  *parallel.Job

	graphs graph.Collection
	shape  gram.Shape
	// naming tells that the features themselves are wanted, and not only their products.
	naming bool
	// sharded tells that no choice may depend on this machine's memory.
	sharded bool
	// In a merge, stored has the colours or the features that the shards computed.
	stored *stored
	// start holds the number of vertices before each graph, and in all.
	start    []int
	palettes []palette // by round

	chunks   []chunk
	counters []*counter // by worker
}

// A palette is the colours of one round.
type palette struct {
	// colors has a number for each vertex of each graph in turn.
	colors []uint32
	// joins tells whether a colour is in two graphs that are compared. A feature with any other
	// colour matters to the diagonal alone.
	joins []bool
	// names holds what the numbers stand for, if they are in that order.
	names      []wl.Color
	unlabelled bool
}

func square(graphs graph.Collection) gram.Shape {
	return gram.Shape{Rows: len(graphs), Graphs: len(graphs)}
}

// joined returns two collections as one, and the shape that compares them.
func joined(graphs, train graph.Collection) (graph.Collection, gram.Shape) {
	all := slices.Concat(graphs, train)
	return all, gram.Shape{Rows: len(graphs), First: len(graphs), Graphs: len(all)}
}

// run colours the graphs and does the work.
func (c *call) run(ctx context.Context, work func() error) error {
	if err := c.Check(); err != nil {
		return err
	}
	if i := slices.Index(c.graphs, nil); i >= 0 {
		return fmt.Errorf("graph %d is nil", i)
	}
	c.Options = c.completed()
	c.ctx, c.fail = context.WithCancelCause(ctx)
	defer c.fail(nil)
	err := parallel.Run(c.ctx, c.Threads, c.Progress, func(job *parallel.Job) {
		c.job = job
		err := c.color()
		if err == nil {
			err = work()
		}
		if err != nil {
			c.fail(err)
		}
	})
	if err != nil {
		return context.Cause(c.ctx)
	}
	return nil
}

// installed is the memory in bytes. It is read once, since a base kernel may ask for every graph.
var installed = sync.OnceValue(func() float64 { return min(float64(machine.Memory()), math.MaxInt) })

// admit refuses to allocate more than the machine has.
func admit(what string, bytes float64) error {
	if bytes > installed() {
		return fmt.Errorf("%s would take %s of memory, and there is %s", what, machine.ByteSize(bytes), machine.ByteSize(installed()))
	}
	return nil
}

// color fills the palettes.
func (c *call) color() error {
	if c.stored.hasFeatures() {
		c.start = c.stored.start
		return nil
	}
	c.start = make([]int, len(c.graphs)+1)
	for i, g := range c.graphs {
		c.start[i+1] = c.start[i] + g.NumVertices()
	}
	vertices, rounds := c.start[len(c.graphs)], *c.Rounds+1
	if vertices >= math.MaxInt32 {
		return errors.New("a kernel takes fewer than 2^31 vertices in all")
	}
	if err := admit("the colours", 20*float64(vertices)*float64(rounds)); err != nil {
		return err
	}
	names := pages.Make[wl.Color](vertices * rounds)
	err := c.sequences(func(i int, sequence [][]wl.Color) {
		for round, colors := range sequence {
			copy(names[round*vertices+c.start[i]:], colors)
		}
	})
	if err != nil {
		return err
	}
	c.palettes = make([]palette, rounds)
	numberings, numbers := make([]keyTable, c.job.Threads()), pages.Make[uint32](len(names))
	c.job.Each("colours", rounds, func(worker, round int) {
		from, to := round*vertices, (round+1)*vertices
		c.palettes[round] = c.number(&numberings[worker], names[from:to], numbers[from:to])
	})
	return c.ctx.Err()
}

// sequences passes visit each graph's colours, by round.
func (c *call) sequences(visit func(graph int, rounds [][]wl.Color)) error {
	if c.stored == nil {
		return wl.Sequences(c.ctx, c.graphs, *c.Rounds, c.Coloring, visit)
	}
	c.job.Each("graphs", len(c.graphs), func(_, i int) { visit(i, c.stored.colors[i]) })
	return c.ctx.Err()
}

// number makes a round's palette. It uses up names.
func (c *call) number(n *keyTable, names []wl.Color, colors []uint32) palette {
	p := palette{colors: colors, unlabelled: c.Coloring.IgnoreLabels}
	n.reset(len(names))
	n.Keys = names[:0] // a key is never written beyond the name that is being read
	lowest := pages.Make[uint32](len(names))[:0]
	for i := 0; i < len(c.graphs) && !c.job.Stopped(); i++ {
		for v := c.start[i]; v < c.start[i+1]; v++ {
			color, isNew := n.of(names[v])
			if colors[v] = color; isNew {
				lowest, p.joins = append(lowest, uint32(i)), append(p.joins, false)
			}
			p.joins[color] = c.shape.Joins(lowest[color], uint32(i))
		}
	}
	// The built-in kernels' values do not depend on the order of colours, so they skip the sort.
	if _, walks := c.Base.(RandomWalk); !c.naming && (walks || countsExactly(c.Base)) || c.job.Stopped() {
		return p
	}
	p.names = slices.Clone(n.Keys)
	ranks, joins := keysort.Sort(p.names), slices.Clone(p.joins)
	for color, rank := range ranks {
		p.joins[rank] = joins[color]
	}
	for v, color := range colors {
		colors[v] = ranks[color]
	}
	return p
}

// colored returns graph i in one round.
func (c *call) colored(round, i int) Colored {
	if c.stored.hasFeatures() {
		return Colored{}
	}
	p := &c.palettes[round]
	return Colored{graph: c.graphs[i], colors: p.colors[c.start[i]:c.start[i+1]:c.start[i+1]], palette: p}
}

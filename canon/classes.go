package canon

import (
	"context"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/labeling"
	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// Classes returns, for each graph, the index of the first graph that is isomorphic to it, which
// may be its own. Each other answer has been checked on every vertex and edge. Besides each
// thread's scratch space, it keeps at most four bytes a vertex and about a hundred a graph.
func Classes(ctx context.Context, graphs []*graph.Graph, options Options) ([]int, error) {
	return classes(ctx, graphs, options, ^uint64(0))
}

// classes keeps only the bits of each hash that are in the mask, so that tests can force collisions.
func classes(ctx context.Context, graphs []*graph.Graph, options Options, mask uint64) ([]int, error) {
	c := classifier{
		graphs: graphs, labelled: !options.IgnoreLabels, mask: mask,
		hashes: make([]uint64, len(graphs)), first: make([]int, len(graphs)),
	}
	err := options.run(ctx, graphs, func(job *parallel.Job) {
		c.job = job.Limit(len(graphs))
		c.workers = make([]worker, c.job.Threads())
		pending := c.crowded()
		c.order(pending)
		for len(pending) > 0 && !job.Stopped() {
			pending = c.confirm(pending)
		}
	})
	if err != nil {
		return nil, err
	}
	return c.first, nil
}

// A classifier uses hashes only to choose which graphs to compare.
type classifier struct {
	job      *parallel.Job
	workers  []worker
	graphs   []*graph.Graph
	labelled bool
	mask     uint64

	// These go by graph.
	hashes []uint64
	orders [][]uint32
	first  []int
}

type worker struct {
	solver
	checker
	other refine.Graph
	form  []uint64
	spare []uint32
}

// each loads the listed graphs in parallel, and calls body with the worker that holds each one.
func (c *classifier) each(stage string, list []int, body func(w *worker, i int)) {
	c.job.Each(stage, len(list), func(thread, item int) {
		w := &c.workers[thread]
		w.graph.Load(c.graphs[list[item]], c.labelled)
		body(w, list[item])
	})
}

// group points each listed graph to the first in the list that has its hash, within a mask, and
// returns the graphs that point to another.
func (c *classifier) group(list []int, mask uint64) (followers []int) {
	var seen numbering.Table[uint64]
	seen.Keys = make([]uint64, 0, len(list))
	seen.Reset(len(list))
	leaders, followers := make([]int, 0, len(list)), make([]int, 0, len(list))
	for _, i := range list {
		hash := c.hashes[i] & mask
		number := int(seen.Number(hash, numbering.Mix(hash)))
		if number == len(leaders) {
			leaders = append(leaders, i)
		} else {
			followers = append(followers, i)
		}
		c.first[i] = leaders[number]
	}
	return followers
}

// crowded settles the tiny graphs, whose forms take the place of hashes. It returns, in order,
// the other graphs that share their sketch with one.
func (c *classifier) crowded() []int {
	settled := make([]bool, len(c.graphs))
	c.job.Each(stageSketches, len(c.graphs), func(thread, i int) {
		if g, w := c.graphs[i], &c.workers[thread]; isTiny(g, c.labelled) {
			c.hashes[i], settled[i] = tinyForm(g), true
		} else {
			w.graph.Load(g, c.labelled)
			c.hashes[i] = sketch(&w.graph)
		}
	})
	c.group(positions(settled, true), ^uint64(0))
	shares := make([]bool, len(c.graphs))
	for _, i := range c.group(positions(settled, false), c.mask) {
		shares[i], shares[c.first[i]] = true, true
	}
	return positions(shares, true)
}

func positions(flags []bool, value bool) []int {
	list := make([]int, 0, len(flags))
	for i, flag := range flags {
		if flag == value {
			list = append(list, i)
		}
	}
	return list
}

// order finds the listed graphs' canonical orders, and adds their forms to their hashes.
func (c *classifier) order(list []int) {
	if len(list) > 0 {
		c.orders = make([][]uint32, len(c.graphs))
	}
	c.each(stageForms, list, func(w *worker, i int) {
		w.solve(c.job, onlyCanonical)
		c.orders[i], w.spare = slices.Clone(w.order), pages.Resized(w.spare, len(w.order))
		w.form = labeling.AppendForm(w.form[:0], &w.graph, w.order, w.spare)
		for _, v := range w.order {
			w.form = append(w.form, uint64(w.graph.Label[v]))
		}
		hash := c.hashes[i]
		for at, word := range w.form {
			hash += numbering.Mix(word ^ uint64(at)*0x9e3779b97f4a7c15)
		}
		c.hashes[i] = hash
	})
}

// confirm compares each listed graph with the first that has its hash, and returns those that
// differ from it after all.
func (c *classifier) confirm(list []int) []int {
	const unknown = -1
	followers := c.group(list, c.mask)
	c.each("checking mappings", followers, func(w *worker, i int) {
		leader := c.first[i]
		w.other.Load(c.graphs[leader], c.labelled)
		if !w.agree(&w.graph, &w.other, c.orders[i], c.orders[leader]) {
			c.first[i] = unknown
		}
	})
	return slices.DeleteFunc(followers, func(i int) bool { return c.first[i] != unknown })
}

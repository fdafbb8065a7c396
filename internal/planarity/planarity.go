// Package planarity tells whether a graph can be drawn in the plane without crossings.
//
// It uses the left-right criterion of de Fraysseix and Rosenstiehl: a graph is planar exactly
// when the back edges of a depth-first tree can each be given a side of it with no conflict.
package planarity

import (
	"context"
	"slices"

	"github.com/leman-graph/leman/graph"
)

// Planar reports whether g is planar, ignoring direction. It takes linear time and memory,
// does not recurse, and fails only if ctx ends.
func Planar(ctx context.Context, g *graph.Graph) (bool, error) {
	const fewestEdgesToCross = 9 // those of K3,3
	g = g.Undirected()
	if g.NumEdges() < fewestEdgesToCross {
		return true, nil
	}
	if g.NumEdges() > 3*g.NumVertices()-6 {
		return false, nil
	}
	f := &forest{ctx: ctx}
	planar := f.grow(g) && f.hasSides()
	return planar && ctx.Err() == nil, ctx.Err()
}

const none = -1

// An arc is an edge as the search meets it: up the tree, away from the root, or back down.
type arc struct {
	from, to int32
	// low and secondLow are the two least heights that the arc's subtree returns to. The
	// height of from stands in for any that is lacking.
	low, secondLow int32
	// sibling is the next arc out of the same vertex, from the outermost inward.
	sibling int32
	// below is the next back arc of the same interval.
	below int32
}

type node struct {
	// height counts from 1 at a root, so 0 marks a vertex that is not yet reached.
	height int32
	// parent is the tree arc that leads here, and first the outermost arc that leaves.
	parent, first int32
}

// A forest is a depth-first orientation of a graph.
type forest struct {
	ctx   context.Context
	steps int
	nodes []node
	arcs  []arc
	// pairs is the stack of back arcs whose sides still constrain later ones.
	pairs []pair
}

func (f *forest) stopped() bool {
	f.steps++
	return f.steps%(1<<14) == 0 && f.ctx.Err() != nil
}

// grow orients g. It is false if it was stopped.
func (f *forest) grow(g *graph.Graph) bool {
	f.nodes, f.arcs = make([]node, g.NumVertices()), make([]arc, 0, g.NumEdges())
	scanned := make([]int32, g.NumVertices())
	for root := range f.nodes {
		if f.nodes[root].height > 0 {
			continue
		}
		f.nodes[root] = node{1, none, none}
		for v := int32(root); ; {
			if f.stopped() {
				return false
			}
			if neighbors := g.Neighbors(int(v)); int(scanned[v]) < len(neighbors) {
				w := int32(neighbors[scanned[v]])
				scanned[v]++
				v = f.follow(v, w)
			} else if up := f.nodes[v].parent; up != none {
				f.passDown(f.arcs[up])
				v = f.arcs[up].from
			} else {
				break
			}
		}
	}
	return f.nest()
}

// follow orients the edge from v to w if it is new, and returns where the search goes on.
func (f *forest) follow(v, w int32) int32 {
	height := f.nodes[v].height
	a := arc{from: v, to: w, low: height, secondLow: height, below: none}
	switch reached := f.nodes[w].height; {
	case reached == 0:
		f.nodes[w] = node{height + 1, int32(len(f.arcs)), none}
		f.arcs = append(f.arcs, a)
		return w
	case reached < height-1:
		a.low = reached
		f.arcs = append(f.arcs, a)
		f.passDown(a)
	}
	return v
}

// passDown adds the returns of a finished arc to those of the tree arc before it.
func (f *forest) passDown(a arc) {
	if f.nodes[a.from].parent == none {
		return
	}
	before := &f.arcs[f.nodes[a.from].parent]
	for _, height := range [...]int32{a.low, a.secondLow} {
		if height < before.low {
			before.low, before.secondLow = height, before.low
		} else if height > before.low {
			before.secondLow = min(before.secondLow, height)
		}
	}
}

// nest links the arcs out of each vertex, by a bucket sort. An arc that returns lower lies
// further out; of two that return equally low, one that has a second return lies inside.
func (f *forest) nest() bool {
	buckets := make([]int32, 2*len(f.nodes)+2)
	for i := range buckets {
		buckets[i] = none
	}
	for i := range f.arcs {
		a := &f.arcs[i]
		depth := 2 * int(a.low)
		if a.secondLow < f.nodes[a.from].height {
			depth++
		}
		a.sibling, buckets[depth] = buckets[depth], int32(i)
	}
	for _, i := range slices.Backward(buckets) {
		for i != none {
			if f.stopped() {
				return false
			}
			a := &f.arcs[i]
			first := &f.nodes[a.from].first
			i, a.sibling, *first = a.sibling, *first, i
		}
	}
	return true
}

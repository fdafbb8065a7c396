package kernel

import (
	"cmp"
	"context"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/wl"
)

// A forecast is the work of each stage of a kernel, in rough nanoseconds. It comes from the graphs'
// shapes and the options alone, since all shards must reach the same one. For that reason too, its
// products go through [times].
type forecast struct {
	// coloring and counting go by graph. They leave out work that is linear in a graph's size, which
	// costs about as much as passing on its result.
	coloring, counting []float64
	rounds             int // each takes the work of counting
	// rows is the work that a split by rows divides.
	rows float64
}

// times multiplies, and keeps the compiler from fusing that with a sum on some processors.
func times(factors ...float64) float64 {
	const most = 1e100 // so that sums stay finite
	product := 1.0
	for _, x := range factors {
		product = min(float64(product*x), most)
	}
	return product
}

func power(x float64, exponent int) float64 {
	const most = 8
	product := 1.0
	for range min(exponent, most) {
		product = times(product, x)
	}
	return product
}

func total(work []float64) (sum float64) {
	for _, x := range work {
		sum += x
	}
	return sum
}

func newForecast(ctx context.Context, c *call) (forecast, error) {
	o, f := c.completed(), forecast{coloring: make([]float64, len(c.graphs)), counting: make([]float64, len(c.graphs))}
	f.rounds = *o.Rounds + 1
	_, walks := o.Base.(RandomWalk)
	if !walks && !countsExactly(o.Base) { // a merge could not go on with the caller's own base
		return f, nil
	}
	alike, err := alikeShares(ctx, c.graphs, o)
	if err != nil {
		return f, err
	}
	rounds, sizes := float64(f.rounds), make([]float64, len(c.graphs))
	for i, g := range c.graphs {
		if *o.Rounds > 0 && !o.Coloring.IsOneWL() {
			f.coloring[i] = coloringWork(ctx, g, o.Coloring, alike[i])
		}
		f.counting[i], sizes[i] = countingWork(g, o.Base), float64(g.NumVertices()+g.NumEdges())
		if err := ctx.Err(); err != nil {
			return f, err
		}
	}
	// Two graphs share a part of their features, and vector code multiplies those.
	rows, columns := total(sizes[:c.shape.Rows]), total(sizes[c.shape.First:])
	shared := min(times(rows, float64(c.shape.Columns())), times(columns, float64(c.shape.Rows)))
	switch {
	case walks:
		f.rows = times(rows, columns, 0.25)
	case o.Base == ShortestPath:
		f.rows = times(shared, rounds, 0.1)
	default:
		f.rows = times(shared, rounds, 0.02)
	}
	if !walks && !c.shape.Square() { // a shard leaves out the graphs of the others' rows
		f.rows += total(f.coloring[:c.shape.Rows]) + times(rounds, total(f.counting[:c.shape.Rows]))
	}
	return f, nil
}

// best returns the contents with which shards divide the most work.
func (f forecast) best() contents {
	switch coloring, counting := total(f.coloring), times(float64(f.rounds), total(f.counting)); {
	case f.rows >= max(coloring, counting):
		return floatRows
	case coloring >= counting:
		return graphColors
	}
	return graphFeatures
}

// work returns the cost of each piece that is dealt for those contents: the colours of each graph,
// or its features in each round in turn. A graph that is much of the work is thus divided too.
func (f forecast) work(kind contents) []float64 {
	if kind == graphColors {
		return f.coloring
	}
	return slices.Repeat(f.counting, f.rounds)
}

// countingWork is for one round.
func countingWork(g *graph.Graph, base Base) (work float64) {
	switch n, m := float64(g.NumVertices()), float64(g.NumEdges()); base {
	case ShortestPath:
		return times(n, times(8, n)+times(0.5, m))
	case Graphlet:
		const mostColors = 256 // around a hub
		for v := range g.NumVertices() {
			degree := max(len(g.Neighbors(v)), len(g.InNeighbors(v)))
			work += times(20, float64(degree), float64(min(degree, mostColors)))
		}
	}
	return work
}

// alikeShares returns the share of each graph's vertices that take part in tuples. Stable k-WL
// leaves out those that 1-WL tells from all others, which in many graphs are nearly all.
func alikeShares(ctx context.Context, graphs graph.Collection, o Options) ([]float64, error) {
	shares, test := slices.Repeat([]float64{1}, len(graphs)), o.Coloring
	whole := cmp.Or(test.Method, wl.WL) == wl.WL
	tuples := whole && test.Rounds == nil || test.Method == wl.Local || test.Method == wl.Layer
	if *o.Rounds == 0 || test.Method != wl.Recursive && (!tuples || test.K < 2) {
		return shares, nil
	}
	all, err := wl.Colors(ctx, graphs, wl.Options{IgnoreLabels: test.IgnoreLabels, IgnoreEdgeLabels: test.IgnoreEdgeLabels, Threads: o.Threads})
	var classes tally
	for i, colors := range all {
		classes.reset(len(colors))
		for _, color := range colors {
			classes.add(color, 1)
		}
		alike := 0.0
		for _, size := range classes.values {
			if size > 1 {
				alike += size
			}
		}
		if shares[i] = alike / float64(max(1, len(colors))); !whole {
			shares[i] = max(shares[i], 0.1) // a piece of a graph tells fewer apart
		}
	}
	return shares, err
}

// coloringWork is for a method other than 1-WL. Alike is from [alikeShares].
func coloringWork(ctx context.Context, g *graph.Graph, o wl.Options, alike float64) (work float64) {
	n, k := float64(g.NumVertices()), max(1, o.K)
	refining := times(40, 1+float64(g.NumEdges())/max(1, n)) // 1-WL, for each vertex
	tuples := func(vertices float64) float64 {
		if k == 1 {
			return times(refining, vertices)
		}
		core := times(alike, vertices)
		return times(refining, vertices) + times(power(core, k), 20+core)
	}
	radius := cmp.Or(o.Radius, wl.DefaultRadius)
	ball := tuples
	switch o.Method {
	case "", wl.WL:
		return tuples(n)
	case wl.Recursive:
		return times(4, refining, n) + times(20, power(times(alike, n), max(2, k)))
	case wl.Subgraphs:
		radius, ball = k/2, func(size float64) float64 { return times(refining, size) }
	case wl.Neighborhoods:
		radius, ball = k, func(size float64) float64 { return times(4, refining, size) }
	case wl.Markings:
		ball = func(size float64) float64 { return times(refining, power(size, k+1)) }
	}
	if o.Global {
		work = tuples(n)
	}
	sizes := ballSizes(ctx, g, radius)
	for _, size := range sizes {
		work += times(ball(float64(size)), n/float64(len(sizes)))
	}
	return work
}

// ballSizes returns the number of vertices within a radius of a few evenly spaced roots.
func ballSizes(ctx context.Context, g *graph.Graph, radius int) (sizes []int) {
	const fewest, most, spacing = 2, 32, 16
	n := g.NumVertices()
	roots, seenBy := min(n, max(fewest, min(n/spacing, most))), make([]uint8, n)
	var ball []uint32
	for i := 1; i <= roots && ctx.Err() == nil; i++ {
		ball = ball[:0]
		reach := func(vertices ...uint32) {
			for _, v := range vertices {
				if seenBy[v] != uint8(i) {
					seenBy[v], ball = uint8(i), append(ball, v)
				}
			}
		}
		reach(uint32(int64(2*i-1) * int64(n) / int64(2*roots)))
		for distance, done := 0, 0; distance < radius && done < len(ball); distance++ {
			for end := len(ball); done < end; done++ {
				if reach(g.Neighbors(int(ball[done]))...); g.Directed() {
					reach(g.InNeighbors(int(ball[done]))...)
				}
			}
		}
		sizes = append(sizes, len(ball))
	}
	return sizes
}

package sweep

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// The weighted square sweeps walk the wedges of squares.go twice: to sum the weights between
// the top and each far end, and then to pair each wedge with all the others.

// arcWeights holds the weights of a square's three slots along an arc and against it.
type arcWeights struct{ along, against [3]uint64 }

// returns gives the weight of the wedge of arcs p and q as the way back of a square, for
// each place of the root arc on the other wedge: along p, along q, against q, against p.
func returns(p, q *arcWeights) (a, b, c, d uint64) {
	return q.against[1] * p.against[2], q.against[0] * p.against[1], p.along[1] * q.along[2], p.along[0] * q.along[1]
}

type weightedSquareWorker struct {
	g              *ranked.Edges
	weights        []arcWeights
	along, against tally.Adder
	fars           []farSums
}

// farSums holds the returns of all wedges between one top and one far end.
type farSums struct {
	top  uint32
	sums [4]uint64
}

func runWeightedSquares(job *parallel.Job, g *ranked.Attributed, r *Request) {
	weights := pages.Make[arcWeights](len(g.Head))
	var up, down [3][]uint64
	for slot, table := range r.Weights {
		up[slot], down[slot] = table.Up.Words, table.Down.Words
	}
	g.EachEdge(func(edge, upward, downward uint32) {
		rising, falling := &weights[upward], &weights[downward]
		for slot := range up {
			u, d := up[slot][edge], down[slot][edge]
			rising.along[slot], rising.against[slot], falling.along[slot], falling.against[slot] = u, d, d, u
		}
	})
	o := open(job, r, len(g.Head), true)
	eachRoot(job, g, "4-cycles", func(worker int) *weightedSquareWorker {
		return &weightedSquareWorker{g.Edges, weights, o.up.Adder(worker), o.down.Adder(worker), pages.Make[farSums](g.Vertices())}
	}, (*weightedSquareWorker).visit)
	alongArcs, againstArcs := o.up.Sum().Words, o.down.Sum().Words
	r.Result = tally.Table{Up: wide.Make(1, g.Count()), Down: wide.Make(1, g.Count())}
	g.EachEdge(func(edge, upward, downward uint32) {
		r.Result.Up.Words[edge] = alongArcs[upward] + againstArcs[downward]
		r.Result.Down.Words[edge] = alongArcs[downward] + againstArcs[upward]
	})
}

func (w *weightedSquareWorker) visit(top uint32) {
	g, mates := w.g, w.g.Mates()
	if len(g.Lower(top)) < 2 {
		return
	}
	for down := g.Start[top]; down < g.Split[top]; down++ {
		p := &w.weights[down]
		for arc := g.Start[g.Head[down]]; arc < mates[down]; arc++ {
			far := &w.fars[g.Head[arc]]
			keep := uint64(0)
			if far.top == top {
				keep = ^keep
			}
			a, b, c, d := returns(p, &w.weights[arc])
			far.top = top
			far.sums[0] = far.sums[0]&keep + a
			far.sums[1] = far.sums[1]&keep + b
			far.sums[2] = far.sums[2]&keep + c
			far.sums[3] = far.sums[3]&keep + d
		}
	}
	for down := g.Start[top]; down < g.Split[top]; down++ {
		p, along, against := &w.weights[down], uint64(0), uint64(0)
		for arc := g.Start[g.Head[down]]; arc < mates[down]; arc++ {
			q, sums := &w.weights[arc], &w.fars[g.Head[arc]].sums
			a, b, c, d := returns(p, q)
			along += q.along[0] * (sums[0] - a)
			w.along.Add(arc, p.along[2]*(sums[1]-b))
			w.against.Add(arc, p.against[0]*(sums[2]-c))
			against += q.against[2] * (sums[3] - d)
		}
		w.along.Add(down, along)
		w.against.Add(down, against)
	}
}

// A cornerWorker gives each vertex a the weights of the arcs b→c in its squares a-b-c-d.
type cornerWorker struct {
	g              *ranked.Edges
	along, against []uint64 // the weights of each arc and of its mate
	gains          tally.Adder
	fars           []cornerSums // zero between tops
	touched        []uint32
	toTop          []uint32 // the arc from each middle
}

// cornerSums holds the wedges between the top and one far end, and their weights: from the
// middles to the far end, from the middles to the top, and from both ends to the middles.
type cornerSums struct{ wedges, toFar, toTop, toMiddles uint64 }

func runCorners(job *parallel.Job, g *ranked.Attributed, r *Request) {
	along, against := byArc(g.Edges, r.Weights[0])
	o := open(job, r, g.Vertices(), false)
	eachRoot(job, g, "4-cycles", func(worker int) *cornerWorker {
		return &cornerWorker{g.Edges, along, against, o.up.Adder(worker), pages.Make[cornerSums](g.Vertices()), pages.Make[uint32](g.Vertices() + 1), nil}
	}, (*cornerWorker).visit)
	o.close()
}

func (w *cornerWorker) visit(top uint32) {
	g, middles, found := w.g, w.g.Lower(top), 0
	if len(middles) < 2 {
		return
	}
	g.Prefetch(middles, g.Start)
	w.toTop = pages.Resized(w.toTop, len(middles))
	for i, middle := range middles {
		w.toTop[i] = g.Seek(g.Split[middle], middle, top)
	}
	for i, middle := range middles {
		found = w.sum(g.Start[top]+uint32(i), g.Start[middle], w.toTop[i], found)
	}
	for i, middle := range middles {
		down, first := g.Start[top]+uint32(i), g.Start[middle]
		heads := g.Head[first:w.toTop[i]]
		w.gains.Add(middle, toOtherMiddles(w.fars, heads, w.against[first:])-w.along[down]*uint64(len(heads)))
	}
	ofTop := uint64(0)
	for _, far := range w.touched[:found] {
		sums := &w.fars[far]
		ofTop += sums.toFar * (sums.wedges - 1)
		w.gains.Add(far, sums.toTop*(sums.wedges-1))
		*sums = cornerSums{}
	}
	w.gains.Add(top, ofTop)
}

// sum adds the wedges of an arc from the top and the arcs first..end-1. It returns the number of
// far ends found so far.
func (w *cornerWorker) sum(down, first, end uint32, found int) int {
	fars, touched, toTop, toMiddle := w.fars, w.touched, w.against[down], w.along[down]
	heads := w.g.Head[first:end]
	along, against := w.along[first:][:len(heads)], w.against[first:][:len(heads)]
	for i, far := range heads {
		sums := &fars[far]
		touched[found] = far
		found += int((sums.wedges - 1) >> 63)
		sums.wedges++
		sums.toFar += along[i]
		sums.toTop += toTop
		sums.toMiddles += toMiddle + against[i]
	}
	return found
}

//go:noinline
func toOtherMiddles(fars []cornerSums, heads []uint32, own []uint64) (sum uint64) {
	own = own[:len(heads)]
	for i, far := range heads {
		sum += fars[far].toMiddles - own[i]
	}
	return sum
}

// byArc returns a table's value along each arc and against it, in one array if it has one column.
func byArc(g *ranked.Edges, t tally.Table) (along, against []uint64) {
	spread := func(up, down []uint64) []uint64 {
		values := pages.Make[uint64](len(g.Head))
		g.EachEdge(func(edge, upward, downward uint32) { values[upward], values[downward] = up[edge], down[edge] })
		return values
	}
	if along = spread(t.Up.Words, t.Down.Words); len(along) == 0 || &t.Up.Words[0] == &t.Down.Words[0] {
		return along, along
	}
	return along, spread(t.Down.Words, t.Up.Words)
}

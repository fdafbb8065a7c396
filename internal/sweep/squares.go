package sweep

import (
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// The square sweep finds each 4-cycle once, from its highest vertex (Chiba and Nishizeki):
// it is two wedges top-middle-far with the same far end. A middle has no more neighbours
// than its top, so an edge costs the smaller of its ends' degrees and hubs cost nothing extra.
// Gains go to arcs, which a wedge walk meets in order, and are moved to edges at the end.

const (
	squareTotal = iota
	squaresByVertex
	squaresByEdge
	weightedSquares
	weightedCorners
)

func squareKinds() []*Kind {
	family := &Family{Name: "4-cycles", run: runSquares}
	kinds := []*Kind{
		{role: squareTotal, Scale: 8, Cost: 15},
		{role: squaresByVertex, Roots: 1, Scale: 1, Cost: 25},
		{role: squaresByEdge, Roots: 2, Scale: 1, Cost: 30},
		{role: weightedSquares, Roots: 2, Slots: [][]int{{1, 2}, {2, 3}, {3, 0}}, Scale: 1, Cost: 100},
		{role: weightedCorners, Roots: 1, Slots: [][]int{{1, 2}}, Scale: 1, Cost: 70},
	}
	for _, kind := range kinds {
		kind.Family, kind.Core, kind.Injective, kind.Limbs = family, cycle(4), true, 1
	}
	return kinds
}

func runSquares(job *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
	var plain []output
	var fromEdges []*Request
	byEdge := slices.IndexFunc(requests, func(r *Request) bool { return r.Kind.role == squaresByEdge })
	for _, r := range requests {
		switch role := r.Kind.role; {
		case role == weightedSquares:
			runWeightedSquares(job, g, r)
		case role == weightedCorners:
			runCorners(job, g, r)
		case role == squaresByEdge:
			plain = append(plain, open(job, r, len(g.Head), false))
		case role == squaresByVertex && byEdge >= 0:
			fromEdges = append(fromEdges, r)
		default:
			plain = append(plain, open(job, r, r.Kind.Level().Rows(g.Edges), false))
		}
	}
	if len(plain) == 0 {
		return
	}
	eachRoot(job, g, "4-cycles", func(worker int) *squareWorker {
		return &squareWorker{g: g.Edges, sinks: sinksOf(plain, worker), wedges: pages.Make[uint32](g.Vertices()), fars: g.RoomBelow()}
	}, (*squareWorker).visit)
	for _, o := range plain {
		if o.close(); o.Kind.role == squaresByEdge {
			ofArcs, ofEdges := o.Result.Up.Words, wide.Make(1, g.Count())
			g.EachEdge(func(edge, up, down uint32) { ofEdges.Words[edge] = ofArcs[up] + ofArcs[down] })
			o.Result = tally.BothWays(ofEdges)
		}
	}
	for _, r := range fromEdges {
		ofEdges, ofVertices := requests[byEdge].Result.Up.Words, wide.Make(1, g.Vertices())
		for v, first := range g.First[:g.Vertices()] {
			for i, higher := range g.Higher(uint32(v)) {
				ofVertices.Words[v] += ofEdges[int(first)+i]
				ofVertices.Words[higher] += ofEdges[int(first)+i]
			}
		}
		r.Result = tally.BothWays(ofVertices)
	}
}

type squareWorker struct {
	g     *ranked.Edges
	sinks []sink
	// wedges[far] exceeds base by the number of wedges from the current top. Raising base
	// past them all clears the array at no cost, and it never passes the number of edges.
	wedges []uint32
	base   uint32
	fars   []uint32 // scratch space
}

func (w *squareWorker) visit(top uint32) {
	middles := w.g.Lower(top)
	if len(middles) < 2 {
		return
	}
	w.g.Prefetch(middles, w.g.Start)
	squares := uint64(0)
	for rest := middles; len(rest) > 0; {
		var fars []uint32
		fars, rest = w.g.Below(w.fars, rest, top)
		squares += countWedges(w.wedges, fars, w.base)
	}
	for i := 0; i < len(w.sinks) && squares > 0; i++ {
		switch s := &w.sinks[i]; s.role {
		case squareTotal:
			s.up.Add(w.g.PartOf(top), squares)
		case squaresByVertex:
			s.up.Add(top, 2*squares)
			w.creditVertices(s.up, top)
		case squaresByEdge:
			w.creditArcs(s.up, top)
		}
	}
	w.base += uint32(len(middles))
}

// countWedges adds a wedge to each far end, and returns the number of earlier wedges that they pair
// with. Inlined, it would lose its registers.
//
//go:noinline
func countWedges(wedges, fars []uint32, base uint32) (pairs uint64) {
	for _, far := range fars {
		seen := max(wedges[far], base)
		pairs += uint64(seen - base)
		wedges[far] = seen + 1
	}
	return pairs
}

func (w *squareWorker) creditVertices(to tally.Adder, top uint32) {
	g, wedges, alone := w.g, w.wedges, w.base+1
	for _, middle := range g.Lower(top) {
		sum := uint64(0)
		for _, far := range g.Neighbors(middle) {
			if far == top {
				break
			}
			others := uint64(wedges[far] - alone)
			sum += others
			to.Add(far, others)
		}
		to.Add(middle, 2*sum)
	}
}

func (w *squareWorker) creditArcs(to tally.Adder, top uint32) {
	g, wedges, alone := w.g, w.wedges, w.base+1
	for i, middle := range g.Lower(top) {
		first, sum := g.Start[middle], uint64(0)
		for j, far := range g.Neighbors(middle) {
			if far == top {
				break
			}
			others := uint64(wedges[far] - alone)
			sum += others
			to.Add(first+uint32(j), others)
		}
		to.Add(g.Start[top]+uint32(i), sum)
	}
}

package sweep

import (
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/wide"
)

// The walk sweep counts closed walks of length k, the homomorphisms of a k-cycle, each from
// its highest vertex. Such a walk is a sequence of excursions, which leave the top and stay
// below it until they return. With y[p](v) the excursions' beginnings of p+1 steps that end at
// v, there are y[p]·y[q] excursions of p+q+2 steps, so the two halves meet in the middle and
// only the ball of radius k/2 below the top is read. Counts by vertex and by edge are the
// derivatives of the total by that vertex's or edge's weight.

// longestWalk is the last length for which every y that the total needs fits in one limb.
const longestWalk = 9

// fetchedTogether is the number of a ball's lists that are prefetched at once.
const fetchedTogether = 64

func walkKinds(largest int) []*Kind {
	family := &Family{Name: "closed walks", run: runWalks}
	var kinds []*Kind
	for length := 5; length <= min(largest, longestWalk); length++ {
		cost := float64(100 * (length - 4))
		kinds = append(kinds,
			&Kind{Family: family, Core: cycle(length), Scale: 1, Limbs: 2, Cost: cost},
			&Kind{Family: family, Core: cycle(length), Roots: 1, Scale: 1, Limbs: 1, Cost: 2 * cost},
			&Kind{Family: family, Core: cycle(length), Roots: 2, Scale: 1, Limbs: 1, Cost: 4 * cost})
	}
	return kinds
}

type walkWorker struct {
	g      *ranked.Edges
	sink   sink
	length int
	radius int // of the ball, counted from the top's lower neighbours

	top uint32
	// ball lists the vertices by distance, and reach[p] of them are within distance p.
	ball   []uint32
	reach  [longestWalk]int
	seenBy []uint32   // the last top whose ball held each vertex
	y      [][]uint64 // zero outside the ball
	// z[q](v) counts the ways from v back to the top in q+1 steps that pass nothing higher.
	z [][longestWalk]uint64

	// excursions[j] and loops[j] count the closed walks of j steps from the top that do not,
	// and that may, pass the top on the way.
	excursions, loops [longestWalk + 1]wide.Double
}

func runWalks(job *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
	for _, r := range requests {
		o := open(job, r, r.Kind.Level().Rows(g.Edges), false)
		eachRoot(job, g, "cycles", func(worker int) *walkWorker {
			return newWalkWorker(g.Edges, sinksOf([]output{o}, worker)[0])
		}, (*walkWorker).visit)
		o.close()
	}
}

func newWalkWorker(g *ranked.Edges, s sink) *walkWorker {
	length := s.Kind.Core.NumVertices()
	w := &walkWorker{g: g, sink: s, length: length, radius: length/2 - 1}
	w.ball, w.seenBy = pages.Make[uint32](g.Vertices()+1), pages.Make[uint32](g.Vertices())
	w.y = make([][]uint64, length-1)
	if s.Kind.Roots == 0 {
		w.y = w.y[:w.radius+1]
	}
	for p := range w.y {
		w.y[p] = pages.Make[uint64](g.Vertices())
	}
	if s.Kind.Roots == 2 {
		w.z = pages.Make[[longestWalk]uint64](g.Vertices())
	}
	return w
}

func (w *walkWorker) visit(top uint32) {
	if len(w.g.Lower(top)) == 0 {
		return
	}
	w.top = top
	w.spread()
	if w.sink.Kind.Roots > 0 {
		w.gatherLongSteps()
	}
	w.countLoops()
	switch w.sink.Kind.Roots {
	case 0:
		// A closed walk starts within one of its excursions, at any of its steps.
		var total wide.Double
		for j := 2; j <= w.length; j++ {
			total = total.Plus(w.excursions[j].Times(w.loops[w.length-j]).Times(wide.Signed(int64(j))))
		}
		w.sink.up.AddDouble(w.g.PartOf(top), total)
	case 1:
		w.creditVertices()
	case 2:
		w.creditEdges()
	}
	for p, y := range w.y {
		for _, v := range w.within(p) {
			y[v] = 0
		}
	}
}

// within returns the vertices at which y[p] is needed: those that p steps can reach, and
// from which the steps that are left can return.
func (w *walkWorker) within(p int) []uint32 { return w.ball[:w.reach[min(p, w.length-2-p)]] }

// spread grows the ball, and fills y up to its radius.
func (w *walkWorker) spread() {
	size := copy(w.ball, w.g.Lower(w.top))
	for _, v := range w.ball[:size] {
		w.y[0][v], w.seenBy[v] = 1, w.top
	}
	w.reach[0] = size
	w.g.Prefetch(w.ball[:size], w.g.Start)
	for p := 1; p <= w.radius; p++ {
		for _, v := range w.within(p - 1) {
			if walks := w.y[p-1][v]; walks != 0 {
				size = w.step(w.y[p], w.g.Neighbors(v), walks, size)
			}
		}
		w.reach[p] = size
	}
}

// step adds walks to the heads below the top, and returns the size of the ball with them.
func (w *walkWorker) step(y []uint64, heads []uint32, walks uint64, size int) int {
	top, ball, seenBy := w.top, w.ball, w.seenBy
	for _, v := range heads {
		if v >= top {
			break
		}
		y[v] += walks
		ball[size] = v
		size += int(-uint64(seenBy[v]^top) >> 63)
		seenBy[v] = top
	}
	return size
}

func sumAt(y []uint64, heads []uint32) (sum uint64) {
	for _, v := range heads {
		sum += y[v]
	}
	return sum
}

// gatherLongSteps fills y beyond the radius, on ever smaller balls.
func (w *walkWorker) gatherLongSteps() {
	p := w.radius + 1
	if w.length%2 == 1 {
		w.stepWithinBall(w.y[p], w.y[p-1])
		p++
	}
	for ; p < len(w.y); p++ {
		for _, v := range w.within(p) {
			heads := w.g.Neighbors(v)
			below, _ := slices.BinarySearch(heads, w.top)
			w.y[p][v] = sumAt(w.y[p-1], heads[:below])
		}
	}
}

// stepWithinBall takes a step on the whole ball. It reads only upward arcs, which are few,
// and so also writes to vertices outside the ball; those cells are reset when they join one.
func (w *walkWorker) stepWithinBall(next, y []uint64) {
	ball := w.within(w.radius)
	for _, v := range ball {
		next[v] = 0
	}
	for some := range slices.Chunk(ball, fetchedTogether) {
		w.g.Prefetch(some, w.g.Split)
		exchange(w.g.Graph, some, next, y)
	}
}

// exchange adds y to next across each upward arc of some vertices, both ways.
func exchange(g *ranked.Graph, vertices []uint32, next, y []uint64) {
	next = next[:len(y)]
	for _, v := range vertices {
		own, sum := y[v], uint64(0)
		for _, higher := range g.Higher(v) {
			sum += y[higher]
			next[higher] += own
		}
		next[v] += sum
	}
}

func (w *walkWorker) countLoops() {
	w.loops[0] = wide.Double{Low: 1}
	for j := 2; j <= w.length; j++ {
		var excursions, loops wide.Double
		near, far := (j-2)/2, (j-1)/2
		if far < len(w.y) {
			for _, v := range w.within(near) {
				excursions = excursions.Plus(wide.Product(w.y[near][v], w.y[far][v]))
			}
		} else {
			excursions = w.acrossEdges(w.y[near])
		}
		w.excursions[j] = excursions
		for first := 2; first <= j; first++ {
			loops = loops.Plus(w.excursions[first].Times(w.loops[j-first]))
		}
		w.loops[j] = loops
	}
}

// acrossEdges sums y(a)·y(b) over the arcs a→b. It is most of the work for an odd length.
func (w *walkWorker) acrossEdges(y []uint64) (sum wide.Double) {
	g := w.g.Graph
	for some := range slices.Chunk(w.within(w.radius), fetchedTogether) {
		g.Prefetch(some, g.Split)
		for _, v := range some {
			sum = sum.Plus(wide.Product(y[v], sumAt(y, g.Higher(v))))
		}
	}
	return sum.Plus(sum)
}

// waysBack fills z for one vertex: an excursion's end, and then any loop.
func (w *walkWorker) waysBack(z *[longestWalk]uint64, v uint32) {
	for q := range w.y {
		sum := w.y[q][v]
		for loop := 2; loop <= q; loop++ {
			sum += w.loops[loop].Low * w.y[q-loop][v]
		}
		z[q] = sum
	}
}

func (w *walkWorker) creditVertices() {
	w.sink.up.Add(w.top, w.loops[w.length].Low)
	var z [longestWalk]uint64
	inner := w.within(w.radius - 1)
	// Most of the ball is its rim, where a walk can only be halfway.
	near, far := w.y[w.radius], w.y[w.length-2-w.radius]
	for _, v := range w.within(w.radius)[len(inner):] {
		w.sink.up.Add(v, near[v]*far[v]*uint64(1+w.length%2))
	}
	for _, v := range inner {
		w.waysBack(&z, v)
		sum := uint64(0)
		for p, y := range w.y {
			sum += y[v] * z[w.length-2-p]
		}
		w.sink.up.Add(v, sum)
	}
}

func (w *walkWorker) creditEdges() {
	g, ball, last := w.g, w.within(w.radius), w.length-3
	for _, v := range ball {
		w.waysBack(&w.z[v], v)
	}
	for _, v := range ball {
		var y [longestWalk]uint64
		for p := 0; p <= last; p++ {
			y[last-p] = w.y[p][v]
		}
		for i, higher := range g.Higher(v) {
			edge := g.First[v] + uint32(i)
			if higher >= w.top {
				if higher == w.top {
					w.sink.up.Add(edge, w.z[v][last+1])
				}
				break
			}
			if w.seenBy[higher] == w.top {
				sum := uint64(0)
				for q, back := range w.z[higher][:last+1] {
					sum += y[q] * back
				}
				w.sink.up.Add(edge, sum)
			}
		}
	}
}

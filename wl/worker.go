package wl

import (
	"github.com/leman-graph/leman/internal/labeling"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// A worker is one thread's scratch space, which it keeps from graph to graph and from ball to ball.
type worker struct {
	stabilizer
	tuples tuples
	// core holds the vertices of the last run of [worker.refine] that took part in tuples.
	core       []uint32
	coreGraph  refine.Graph
	coreColors []Color

	host     host
	roots    roots
	ball     ball
	layers   []layer
	sequence [][]Color
	labeling labeling.Search
}

// refine runs k-WL on g until it is stable, and returns the name of the multiset of its colours.
// The colours of the vertices become those of the diagonal. The layers, if any, add to the
// colours from which tuples start; their vertices are g's, in order.
//
// It runs 1-WL first, which k-WL would do anyway. A vertex that then has a colour of its own is
// linked alike to all of any class, so it adds nothing to a tuple, and the tuples leave it out.
func (w *worker) refine(job *parallel.Job, g view, colors []Color, k int, layers ...layer) Color {
	w.stabilize(job, g, colors)
	multiset := sumOf(colors)
	if w.core = w.core[:0]; k == 1 || job.Stopped() {
		return multiset
	}
	class, sizes := w.classify(colors)
	first := 0
	for _, l := range layers {
		for _, v := range l.members {
			sizes[class[first+int(v)]]++ // its colours in tuples may still tell others apart
		}
		first += l.size
	}
	for v, c := range class {
		if sizes[c] > 1 {
			w.core = append(w.core, uint32(v))
		}
	}
	if len(w.core) == 0 {
		return multiset
	}
	w.coreGraph.Induce(g.Graph, w.core)
	w.coreColors = gather(w.coreColors, colors, w.core)
	w.tuples.start(job, view{&w.coreGraph, g.kinds}, w.coreColors, k)
	if !w.inherit(layers) {
		w.seekSymmetry(view{&w.coreGraph, g.kinds}, w.coreColors)
	}
	w.stabilizeTuples(job, view{&w.coreGraph, g.kinds})
	for i, diagonal := range w.tuples.readDiagonal() {
		colors[w.core[i]] = colors[w.core[i]].thenNumber(diagonal)
	}
	return multiset.mixed().then(w.tuples.multiset())
}

// stabilizeTuples refines until a round splits nothing, or until 1-WL from the diagonal gives
// each vertex of the core its own colour. All that further rounds could do is to spread those
// colours to the tuples, which is done at once.
func (w *worker) stabilizeTuples(job *parallel.Job, core view) {
	t := &w.tuples
	_, sizes := w.classify(w.coreColors)
	for vertexClasses, classes := min(len(sizes), t.n-1), 0; !job.Stopped(); t.round() {
		if now := t.distinct(t.readDiagonal()); now > vertexClasses {
			vertexClasses = now
			for v, diagonal := range t.diagonal {
				w.coreColors[v] = Color{Low: diagonal}.mixed()
			}
			w.stabilize(job, core, w.coreColors)
			if _, sizes := w.classify(w.coreColors); len(sizes) == t.n {
				t.spread(w.coreColors)
				return
			}
		}
		before := classes
		if classes = t.classes(); classes <= before {
			return
		}
	}
}

// refineForRounds is [worker.refine] for a fixed number of rounds, and k of 2 or more.
func (w *worker) refineForRounds(job *parallel.Job, g view, colors []Color, k, rounds int) Color {
	if len(colors) == 0 {
		return Color{}
	}
	w.tuples.start(job, g, colors, k)
	w.seekSymmetry(g, colors)
	for i := 0; i < rounds && !job.Stopped(); i++ {
		w.tuples.round()
	}
	for v, diagonal := range w.tuples.readDiagonal() {
		colors[v] = colors[v].thenNumber(diagonal)
	}
	return w.tuples.multiset()
}

// tag makes each colour depend on a result for the whole, so that vertices of different graphs
// get the same colour only if the graphs get the same result.
func tag(colors []Color, whole Color) {
	for v, c := range colors {
		colors[v] = c.then(whole)
	}
}

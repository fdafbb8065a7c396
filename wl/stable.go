package wl

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// A stabilizer is the scratch space of stable 1-WL.
type stabilizer struct {
	vertexRefiner
	components refine.Grouping

	// tied lists the vertices that share their colour, and tiedClass numbers those colours.
	tied, tiedClass []uint32
	pieces          []uint8 // into which each of those classes falls, counted up to 2

	piece       refine.Graph
	pieceColors []Color
	partition   refine.Partition
}

// stabilize gives each vertex a name that another has exactly if no number of rounds would
// tell the two apart, whether they are in one graph or in two.
func (r *stabilizer) stabilize(job *parallel.Job, g view, colors []Color) {
	r.tied = pages.Resized(r.tied, len(colors))
	r.components.FillComponents(g.Graph, r.tied)
	for c := range r.components.Classes() {
		if job.Stopped() {
			return
		}
		r.stabilizeComponent(job, g, colors, r.components.Of(c))
	}
}

// hashedRounds settle most graphs, and faster than partition refinement would. A path would
// need half as many as it has vertices. Changing the number changes the names.
const hashedRounds = 10

// stabilizeComponent names each vertex by its class and by the set of all classes, taken one round
// after the colours are stable. Those describe the quotient: each class's first colour and its
// numbers of links into the others. Neither they nor the path to them depend on class sizes.
func (r *stabilizer) stabilizeComponent(job *parallel.Job, g view, colors []Color, vertices []uint32) {
	r.tie(colors, vertices)
	for round := 1; len(r.tied) > 0 && r.split(job, g, colors); round++ {
		if round == hashedRounds {
			r.separate(job, g, colors, vertices)
			r.tie(colors, vertices)
		}
	}
	if job.Stopped() {
		return
	}
	// The last round split nothing, so it has named the classes of several vertices already.
	var quotient Color
	if len(r.tied) > 0 {
		quotient = sumOf(r.Keys)
	}
	if len(r.tied) == len(vertices) {
		for i, v := range vertices {
			colors[v] = r.Keys[r.tiedClass[i]].then(quotient)
		}
		return
	}
	for _, class := range r.tiedClass {
		quotient = quotient.minus(r.Keys[class])
	}
	next := r.round(job, g, colors, vertices)
	quotient = quotient.plus(sumOf(next))
	for i, v := range vertices {
		colors[v] = next[i].then(quotient)
	}
}

// tie finds which of some vertices share their colour.
func (r *stabilizer) tie(colors []Color, vertices []uint32) {
	r.tied = pages.Resized(r.tied, len(vertices))
	copy(r.tied, vertices)
	r.keepTied(r.classify(gather(r.spare(len(vertices)), colors, vertices)))
}

// keepTied drops from tied the vertices that are alone in their new classes.
func (r *stabilizer) keepTied(class, sizes []uint32) {
	r.tiedClass, r.pieces = pages.Resized(r.tiedClass, len(class)), pages.Zeroed(r.pieces, len(sizes))
	kept := 0
	for i, c := range class {
		r.tied[kept], r.tiedClass[kept] = r.tied[i], c
		kept += int((1 - uint64(sizes[c])) >> 63)
	}
	r.tied, r.tiedClass = r.tied[:kept], r.tiedClass[:kept]
}

// split runs a round, and reports whether any class split. A class that does not split keeps its
// name, so the round need not look at a vertex that is alone in its class.
func (r *stabilizer) split(job *parallel.Job, g view, colors []Color) (some bool) {
	next := r.round(job, g, colors, r.tied)
	if job.Stopped() {
		return false
	}
	class, sizes := r.classify(next)
	fresh := uint32(0)
	for i, c := range class {
		if c == fresh {
			r.pieces[r.tiedClass[i]] = min(2, r.pieces[r.tiedClass[i]]+1)
			fresh++
		}
	}
	for i, v := range r.tied {
		if r.pieces[r.tiedClass[i]] > 1 {
			colors[v], some = r.Keys[class[i]], true
		}
	}
	r.keepTied(class, sizes)
	return some
}

// separate makes the colours of a component stable, by adding each vertex's position among the
// canonically ordered classes.
func (r *stabilizer) separate(job *parallel.Job, g view, colors []Color, vertices []uint32) {
	piece, pieceColors := g.Graph, colors
	if len(vertices) < len(colors) {
		r.piece.Induce(g.Graph, vertices)
		r.pieceColors = gather(r.pieceColors, colors, vertices)
		piece, pieceColors = &r.piece, r.pieceColors
	}
	if classes := r.partition.Equitable(job, piece, r.rank(pieceColors)); !job.Stopped() {
		for i, v := range vertices {
			colors[v] = colors[v].thenNumber(uint64(classes[i]))
		}
	}
}

package wl

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// A view is a graph, or a piece of one, with the names of its kinds of link. The name of an
// undirected link without a label is zero.
type view struct {
	*refine.Graph
	kinds []Color
}

// A vertexRefiner is the scratch space of 1-WL.
type vertexRefiner struct {
	classifier
	next       []Color
	sums       runningSums
	component  []uint32
	components grouping

	piece       refine.Graph
	pieceColors []Color
	partition   refine.Partition
}

// chunk is the number of vertices that a thread takes at once.
const chunk = 1 << 12

// round renames some vertices, which have no links to any others, each by its colour and the
// multiset of its links' kinds and far colours.
func (r *vertexRefiner) round(job *parallel.Job, g view, colors []Color, vertices []uint32) {
	r.next = pages.Resized(r.next, len(vertices))
	if len(vertices) <= chunk {
		g.rename(r.next, colors, vertices, &r.sums)
	} else {
		job.Each("refining", (len(vertices)+chunk-1)/chunk, func(_, item int) {
			g.rename(r.next[item*chunk:], colors, vertices[item*chunk:min(len(vertices), (item+1)*chunk)], new(runningSums))
		})
	}
	for i, v := range vertices {
		colors[v] = r.next[i]
	}
}

// runningSums holds the sums of the first 0, 1, 2, ... messages along some consecutive links.
type runningSums [window + 1]Color

const window = 255

// rename takes consecutive vertices together. One loop over all their links has no branch to
// mispredict, so that its cache misses overlap.
func (g view) rename(next, colors []Color, vertices []uint32, sums *runningSums) {
	for len(vertices) > 0 {
		first, run := vertices[0], uint32(1)
		from := g.Start[first]
		for int(run) < len(vertices) && vertices[run] == first+run && g.Start[first+run+1]-from <= window {
			run++
		}
		// Only a hub, which is alone, has more links than a window.
		var before Color
		for ; g.Start[first+run]-from > window; from += window {
			g.sumMessages(sums, colors, from, from+window)
			before = before.minus(sums[window])
		}
		g.sumMessages(sums, colors, from, g.Start[first+run])
		for i, end := range g.Start[first+1:][:run] {
			after := sums[uint8(end-from)]
			next[i], before = colors[first+uint32(i)].then(after.minus(before)), after
		}
		next, vertices = next[run:], vertices[run:]
	}
}

// sumMessages fills the sums for some links. A link's message is its far colour and its kind.
func (g view) sumMessages(sums *runningSums, colors []Color, from, to uint32) {
	var sum Color
	if len(g.Kind) == 0 {
		for i, far := range g.Head[from:to] {
			sum = sum.plus(colors[far])
			sums[uint8(i+1)] = sum
		}
		return
	}
	// Fetching first keeps the misses together, ahead of the mixing.
	for i, far := range g.Head[from:to] {
		sums[uint8(i+1)] = colors[far]
	}
	for i, kind := range g.Kind[from:to] {
		message := sums[uint8(i+1)]
		if name := g.kinds[kind]; name != (Color{}) {
			message = message.then(name)
		}
		sum = sum.plus(message)
		sums[uint8(i+1)] = sum
	}
}

// rounds runs that many rounds, even if they split nothing.
func (r *vertexRefiner) rounds(job *parallel.Job, g view, colors []Color, rounds int) {
	r.order = countingUp(r.order, len(colors))
	for i := 0; i < rounds && !job.Stopped(); i++ {
		r.round(job, g, colors, r.order)
	}
}

// stabilize gives each vertex a name that another has exactly if no number of rounds would
// tell the two apart, whether they are in one graph or in two.
func (r *vertexRefiner) stabilize(job *parallel.Job, g view, colors []Color) {
	for c := range r.findComponents(g.Graph) {
		if job.Stopped() {
			return
		}
		r.stabilizeComponent(job, g, colors, r.components.of(c))
	}
}

// hashedRounds settle most graphs, and faster than partition refinement would. A path would
// need half as many as it has vertices. Changing the number changes the names.
const hashedRounds = 10

// stabilizeComponent names each vertex by its class and by the set of all classes, taken after
// a round that split nothing. Those describe the quotient: each class's first colour and its
// numbers of links into the others. Neither they nor the path to them depend on class sizes.
func (r *vertexRefiner) stabilizeComponent(job *parallel.Job, g view, colors []Color, vertices []uint32) {
	classes := r.distinct(colors, vertices)
	for round, before := 0, 0; len(classes) > before; round++ {
		if round == hashedRounds {
			r.separate(job, g, colors, vertices)
			classes = r.distinct(colors, vertices)
		}
		before = len(classes)
		r.round(job, g, colors, vertices)
		if classes = r.next; before == len(vertices) || job.Stopped() {
			break
		}
		classes = r.distinct(colors, vertices)
	}
	quotient := sumOf(classes)
	for _, v := range vertices {
		colors[v] = colors[v].then(quotient)
	}
}

// separate makes the colours of a component stable, by adding each vertex's position among the
// canonically ordered classes.
func (r *vertexRefiner) separate(job *parallel.Job, g view, colors []Color, vertices []uint32) {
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

// findComponents fills r.components by union and find, which reads the links in order, and
// returns their number.
func (r *vertexRefiner) findComponents(g *refine.Graph) (count uint32) {
	r.component = countingUp(r.component, g.Vertices())
	parent := r.component
	find := func(v uint32) uint32 {
		for parent[v] != v {
			parent[v] = parent[parent[v]]
			v = parent[v]
		}
		return v
	}
	for v := range uint32(len(parent)) {
		root := find(v)
		for _, far := range g.Links(v) {
			if parent[far] != root {
				other := find(far)
				parent[max(root, other)], root = min(root, other), min(root, other)
			}
		}
	}
	// A parent is never above its child, so it has its number by the child's turn.
	for v, above := range parent {
		if parent[v] = parent[above]; int(above) == v {
			parent[v] = count
			count++
		}
	}
	r.components.fill(parent, int(count))
	return count
}

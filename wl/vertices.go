package wl

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/prefetch"
	"github.com/leman-graph/leman/internal/refine"
)

// A view is a graph, or a piece of one, with the names of its kinds of link. The name of an
// undirected link without a label is zero.
type view struct {
	*refine.Graph
	kinds []Color
}

// A vertexRefiner is the scratch space of a round of 1-WL.
type vertexRefiner struct {
	classifier
	sums    runningSums
	palette palette
}

// chunk is the number of vertices that a thread takes at once.
const chunk = 1 << 12

// A palette holds a colouring of few colours in a byte for each vertex. It fits in a cache that
// the colours themselves would not.
type palette struct {
	of     []uint8
	colors [256]Color
	size   int
}

// fill reports whether the colours are few enough.
func (p *palette) fill(c *classifier, colors []Color) bool {
	reserve(&c.Table, len(p.colors)+1)
	p.of = pages.Resized(p.of, len(colors))
	for v, color := range colors {
		number := c.Number(color, color.Low)
		if int(number) == len(p.colors) {
			return false
		}
		p.of[v] = uint8(number)
	}
	p.size = copy(p.colors[:], c.Keys)
	return true
}

// A coloring is a graph with the colours that a round starts from.
type coloring struct {
	view
	colors  []Color
	palette *palette // the same colours, or nil
}

// round returns the next colours of some vertices, given in ascending order: each one's own with
// the multiset of its links' kinds and far colours. They are in the spare memory.
func (r *vertexRefiner) round(job *parallel.Job, g view, colors []Color, vertices []uint32) []Color {
	next := r.spare(len(vertices))
	c := coloring{view: g, colors: colors}
	if len(vertices) <= chunk {
		c.rename(next, vertices, &r.sums)
		return next
	}
	if len(g.Kind) == 0 && 4*len(vertices) > len(colors) && r.palette.fill(&r.classifier, colors) {
		c.palette = &r.palette
	}
	shared := c // so that only large rounds allocate
	job.EachRange("refining", len(vertices), chunk, func(_, from, to int) {
		shared.rename(next[from:], vertices[from:to], new(runningSums))
	})
	return next
}

// runningSums holds the sums of the first 0, 1, 2, ... messages along some consecutive links.
type runningSums [window + 1]Color

const window = 255

// lead is the number of vertices by which prefetching runs ahead.
const lead = 64

// rename takes consecutive vertices together. One loop over all their links has no branch to
// mispredict, so that its cache misses overlap.
func (g *coloring) rename(next []Color, vertices []uint32, sums *runningSums) {
	var later []uint32 // the vertices whose neighbours' colours have yet to be asked for
	if g.palette == nil && prefetch.Worthwhile(g.colors) {
		later = vertices
	}
	for len(vertices) > 0 {
		for ; len(later) > max(0, len(vertices)-lead); later = later[1:] {
			links := g.Links(later[0])
			prefetch.Items(g.colors, links[:min(len(links), window)])
		}
		first, run := vertices[0], uint32(1)
		from := g.Start[first]
		for int(run) < len(vertices) && vertices[run] == first+run && g.Start[first+run+1]-from <= window {
			run++
		}
		// Only a hub, which is alone, has more links than a window.
		var before Color
		for ; g.Start[first+run]-from > window; from += window {
			g.sumMessages(sums, from, from+window)
			before = before.minus(sums[window])
		}
		g.sumMessages(sums, from, g.Start[first+run])
		for i, end := range g.Start[first+1:][:run] {
			after := sums[uint8(end-from)]
			next[i], before = g.colors[first+uint32(i)].then(after.minus(before)), after
		}
		next, vertices = next[run:], vertices[run:]
	}
}

// sumMessages fills the sums for some links. A link's message is its far colour and its kind.
func (g *coloring) sumMessages(sums *runningSums, from, to uint32) {
	sum, colors := Color{}, g.colors
	if p := g.palette; p != nil && p.size == 1 {
		for i := range to - from {
			sum = sum.plus(p.colors[0])
			sums[uint8(i+1)] = sum
		}
		return
	} else if p != nil {
		of := p.of
		for i, far := range g.Head[from:to] {
			sum = sum.plus(p.colors[of[far]])
			sums[uint8(i+1)] = sum
		}
		return
	}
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
		copy(colors, r.round(job, g, colors, r.order))
	}
}

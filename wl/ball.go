package wl

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/prefetch"
	"github.com/leman-graph/leman/internal/refine"
)

// A ball is the vertices near one root, and the subgraph on some of them.
type ball struct {
	// vertices are in the order of their distance from the root, ignoring direction.
	// Those at distance d are vertices[starts[d]:starts[d+1]].
	vertices []uint32
	starts   []int
	// colors is parallel to vertices.
	colors, spare []Color

	inside        []bool // false between calls
	oneWay, piece refine.Graph
	near, firsts  []uint32 // for prefetching
}

// grow finds the vertices within a radius.
func (b *ball) grow(g *refine.Graph, root uint32, radius int) {
	b.inside = pages.Resized(b.inside, g.Vertices())
	b.vertices = append(b.vertices[:0], root)
	inside, vertices := b.inside, b.vertices
	inside[root], b.starts = true, append(b.starts[:0], 0)
	for distance := 0; b.starts[distance] < len(vertices); distance++ {
		if b.starts = append(b.starts, len(vertices)); distance == radius {
			break
		}
		for _, v := range vertices[b.starts[distance]:] {
			for _, far := range g.Links(v) {
				if !inside[far] {
					inside[far], vertices = true, append(vertices, far)
				}
			}
		}
	}
	for _, v := range vertices {
		inside[v] = false
	}
	b.vertices = vertices
}

// rootBatch is the number of roots whose balls are prefetched together.
const rootBatch = 32

// prepare starts to load the balls of some roots of an oriented host, as far as they are small.
// Growing one ball waits for a cache miss at each step; here those of all the balls overlap.
func (b *ball) prepare(h *host, roots []uint32, radius int) {
	b.near = append(b.near[:0], roots...)
	for distance, from := 0, 0; distance < radius && from < len(b.near); distance++ {
		layer := b.near[from:]
		from = len(b.near)
		b.appendNeighbours(h.Graph, layer)
	}
	prefetch.Items(h.Label, b.near)
	b.appendNeighbours(&h.upward, b.near)
	b.oneWay.PrepareInduce(b.near)
}

func (b *ball) appendNeighbours(g *refine.Graph, vertices []uint32) {
	const most = 64 * rootBatch
	prefetch.Items(g.Start, vertices)
	b.firsts = b.firsts[:0]
	for _, v := range vertices {
		b.firsts = append(b.firsts, g.Start[v])
	}
	prefetch.Items(g.Head, b.firsts)
	for _, v := range vertices {
		if links := g.Links(v); len(b.near)+len(links) <= most {
			b.near = append(b.near, links...)
		}
	}
}

// depth returns the largest distance in the ball.
func (b *ball) depth() int { return len(b.starts) - 2 }

// around makes b a root's ball, coloured by label and distance.
func (b *ball) around(h *host, root uint32, radius int) {
	b.grow(h.Graph, root, radius)
	b.colors = pages.Resized(b.colors, len(b.vertices))
	for distance := range b.depth() + 1 {
		for i := b.starts[distance]; i < b.starts[distance+1]; i++ {
			b.colors[i] = h.labels[h.Label[b.vertices[i]]].thenNumber(uint64(distance))
		}
	}
}

// induce returns the subgraph on some vertices of an oriented host. It is valid until the next call.
func (b *ball) induce(h *host, vertices []uint32) view {
	half, g := &b.oneWay, &b.piece
	half.Induce(&h.upward, vertices)
	g.Label, g.VertexLabels, g.EdgeLabels = half.Label, half.VertexLabels, half.EdgeLabels
	g.Start, g.Head, g.Kind = pages.Zeroed(g.Start, len(half.Start)), pages.Resized(g.Head, 2*len(half.Head)), pages.Resized(g.Kind, 2*len(half.Kind))
	for _, far := range half.Head {
		g.Start[far]++
	}
	end := uint32(0)
	for v := range vertices {
		end += g.Start[v] + half.Start[v+1] - half.Start[v]
		g.Start[v] = end
	}
	g.Start[len(vertices)] = end
	for v := range uint32(len(vertices)) {
		for link := half.Start[v]; link < half.Start[v+1]; link++ {
			far := half.Head[link]
			here, there := g.Start[v]-1, g.Start[far]-1
			g.Start[v], g.Start[far], g.Head[here], g.Head[there] = here, there, far, v
			if len(g.Kind) > 0 {
				g.Kind[here], g.Kind[there] = half.Kind[link], reversed(half.Kind[link])
			}
		}
	}
	return view{g, h.kinds}
}

// reversed returns the kind of a link as its other end sees it.
func reversed(kind uint32) uint32 {
	way := kind % refine.Ways
	return kind - way + [...]uint32{refine.Undirected: refine.Undirected, refine.Outward: refine.Inward, refine.Inward: refine.Outward}[way]
}

package labeling

import (
	"slices"

	"github.com/leman-graph/leman/internal/refine"
)

// AppendForm appends g's links as they are when vertex order[i] is renumbered i. First comes a
// word for each vertex, with its number of links in the high half. Then, for each vertex in turn
// and ascending, comes a word for each link to it: the far end in the high half, and in the low
// half the kind as seen from there. Scratch must have a place for each vertex.
func AppendForm(dst []uint64, g *refine.Graph, order, scratch []uint32) []uint64 {
	begin := len(dst)
	dst = slices.Grow(dst, len(order)+len(g.Head))[:begin+len(order)+len(g.Head)]
	form, next, at := dst[begin:], scratch, uint32(0)
	degrees, links := form[:len(order)], form[len(order):]
	for i, v := range order {
		degree := g.Start[v+1] - g.Start[v]
		degrees[i], next[v] = uint64(degree)<<32, at
		at += degree
	}
	for i, v := range order {
		for link := g.Start[v]; link < g.Start[v+1]; link++ {
			w := g.Head[link]
			links[next[w]] = uint64(i)<<32 | uint64(g.KindOf(link))
			next[w]++
		}
	}
	if len(g.Kind) > 0 {
		// Only links with the same two ends are out of order.
		for _, degree := range degrees {
			slices.Sort(links[:degree>>32])
			links = links[degree>>32:]
		}
	}
	return dst
}

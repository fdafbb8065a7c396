package wl

import (
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
)

// A numbering gives consecutive numbers to colours, as they first appear. They are hashes
// already, so some of their bits serve as the address.
type numbering[T comparable] struct {
	keys  []T
	slots []uint32 // 1 + a position in keys, or 0
	shift uint
}

// reset empties the numbering, and makes room for that many keys.
func (n *numbering[T]) reset(most int) {
	width := bits.Len(uint(most + most/2 + 1))
	n.keys, n.slots, n.shift = pages.Resized(n.keys, most)[:0], pages.Zeroed(n.slots, 1<<width), uint(64-width)
}

func (n *numbering[T]) number(key T, hash uint64) uint32 {
	for at := hash >> (n.shift & 63); ; at = (at + 1) & uint64(len(n.slots)-1) {
		slot := n.slots[at]
		if slot == 0 {
			n.keys = append(n.keys, key)
			n.slots[at] = uint32(len(n.keys))
			return uint32(len(n.keys) - 1)
		}
		if n.keys[slot-1] == key {
			return slot - 1
		}
	}
}

// A classifier groups vertices by colour. Its results are valid until its next call.
type classifier struct {
	numbering[Color]
	class, sizes, order []uint32
	fetched             uint32 // keeps the compiler from dropping loads
}

// classify returns each colour's class, and the size of each class.
func (c *classifier) classify(colors []Color) (class, sizes []uint32) {
	c.reset(len(colors))
	c.class, c.sizes = pages.Resized(c.class, len(colors)), pages.Zeroed(c.sizes, len(colors))
	const ahead = 64
	for v, color := range colors {
		if v%ahead == 0 && len(colors) > chunk {
			// Reading the next slots first lets their cache misses overlap.
			for _, later := range colors[v:min(len(colors), v+ahead)] {
				c.fetched += c.slots[later.Low>>(c.shift&63)]
			}
		}
		c.class[v] = c.number(color, color.Low)
		c.sizes[c.class[v]]++
	}
	return c.class, c.sizes[:len(c.keys)]
}

// rank returns each colour's position among the distinct ones, in ascending order.
func (c *classifier) rank(colors []Color) []uint32 {
	class, rankOf := c.classify(colors)
	c.order = countingUp(c.order, len(rankOf))
	slices.SortFunc(c.order, func(a, b uint32) int { return c.keys[a].Compare(c.keys[b]) })
	for rank, number := range c.order {
		rankOf[number] = uint32(rank)
	}
	for v, number := range class {
		class[v] = rankOf[number]
	}
	return class
}

// countingUp returns 0..n-1, in s's memory if they fit.
func countingUp(s []uint32, n int) []uint32 {
	s = pages.Resized(s, n)
	for i := range s {
		s[i] = uint32(i)
	}
	return s
}

// A grouping lists the items of each class together, in ascending order.
type grouping struct{ items, starts []uint32 }

func (g *grouping) fill(class []uint32, classes int) {
	g.items, g.starts = pages.Resized(g.items, len(class)), pages.Zeroed(g.starts, classes+1)
	for _, c := range class {
		g.starts[c]++
	}
	for c := range classes {
		g.starts[c+1] += g.starts[c]
	}
	for item, c := range slices.Backward(class) {
		g.starts[c]--
		g.items[g.starts[c]] = uint32(item)
	}
}

func (g *grouping) of(class uint32) []uint32 { return g.items[g.starts[class]:g.starts[class+1]] }

// gather returns the colours of some vertices, in dst's memory if they fit.
func gather(dst, colors []Color, vertices []uint32) []Color {
	dst = pages.Resized(dst, len(vertices))
	for i, v := range vertices {
		dst[i] = colors[v]
	}
	return dst
}

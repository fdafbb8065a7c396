package wl

import (
	"slices"

	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/internal/pages"
)

// reserve empties a table, and makes room for that many colours. They are hashes already.
func reserve[T comparable](t *numbering.Table[T], most int) {
	t.Keys = pages.Resized(t.Keys, most)
	t.Reset(most)
}

// A classifier groups vertices by colour. Its results are valid until its next call.
type classifier struct {
	numbering.Table[Color]
	class, sizes, order []uint32
}

// spare returns room for that many colours in the memory of Keys, which the next classification
// overwrites. It may be of these very colours, since it reads each before it writes there.
func (c *classifier) spare(colors int) []Color {
	c.Keys = pages.Resized(c.Keys, colors)
	return c.Keys
}

// classify returns each colour's class, and the size of each class. Keys then has their colours.
func (c *classifier) classify(colors []Color) (class, sizes []uint32) {
	reserve(&c.Table, len(colors))
	c.class, c.sizes = pages.Resized(c.class, len(colors)), pages.Zeroed(c.sizes, len(colors))
	for v, color := range colors {
		if v%numbering.Batch == 0 && c.Large() {
			hashes := make([]uint64, 0, numbering.Batch)
			for _, later := range colors[v:min(len(colors), v+numbering.Batch)] {
				hashes = append(hashes, later.Low)
			}
			c.Expect(hashes)
		}
		c.class[v] = c.Number(color, color.Low)
		c.sizes[c.class[v]]++
	}
	return c.class, c.sizes[:len(c.Keys)]
}

// rank returns each colour's position among the distinct ones, in ascending order.
func (c *classifier) rank(colors []Color) []uint32 {
	class, rankOf := c.classify(colors)
	c.order = countingUp(c.order, len(rankOf))
	slices.SortFunc(c.order, func(a, b uint32) int { return c.Keys[a].Compare(c.Keys[b]) })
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

// gather returns the colours of some vertices, in dst's memory if they fit.
func gather(dst, colors []Color, vertices []uint32) []Color {
	dst = pages.Resized(dst, len(vertices))
	for i, v := range vertices {
		dst[i] = colors[v]
	}
	return dst
}

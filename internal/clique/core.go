package clique

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/ranked"
)

// A core is the upper triangle of the adjacency matrix of the highest-ranked vertices,
// among which real networks have most of their triangles. It is read-only once built.
type core struct {
	first uint32 // its lowest vertex; the others are numbered from it
	// columns[w][v] holds v's higher neighbours among 64w..64w+63.
	columns [][]uint64
}

// arcsPerWord is the least density of a core. At 2 it is no larger than the lists it replaces.
const arcsPerWord = 2

// denseFrom returns the lowest vertex of the largest core that is dense enough.
func denseFrom(g *ranked.Graph) uint32 {
	first, arcs := g.Vertices(), 0
	for v := first - 1; v >= 0; v-- {
		arcs += len(g.Higher(uint32(v)))
		size := uint64(g.Vertices() - v)
		needed := size * size / (2 * 64) * arcsPerWord
		if needed > uint64(len(g.Head)/2) {
			break
		}
		if needed <= uint64(arcs) {
			first = v
		}
	}
	return uint32(first)
}

func newCore(g *ranked.Graph, first uint32) *core {
	size := uint32(g.Vertices()) - first
	c := &core{first, make([][]uint64, (size+63)/64)}
	space := pages.Make[uint64](32 * len(c.columns) * (len(c.columns) + 1))
	for w := range c.columns {
		c.columns[w], space = space[:64*(w+1)], space[64*(w+1):]
	}
	for v := range size {
		for _, head := range g.Higher(first + v) {
			head -= first
			c.columns[head/64][v] |= 1 << (head % 64)
		}
	}
	return c
}

// edgesAmong counts the edges among some vertices of the core, given in ascending order.
// It reads one word for each vertex and each later word that holds any of them.
func (c *core) edgesAmong(vertices []uint32) (edges uint64) {
	first := c.first
	for end := 0; end < len(vertices); {
		w, word := (vertices[end]-first)/64, uint64(0)
		for ; end < len(vertices) && (vertices[end]-first)/64 == w; end++ {
			word |= 1 << ((vertices[end] - first) % 64)
		}
		column := c.columns[w]
		for _, v := range vertices[:end-1] {
			edges += uint64(bits.OnesCount64(column[v-first] & word))
		}
	}
	return edges
}

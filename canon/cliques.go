package canon

import (
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// A cliqueCounter colours vertices by the 4-cliques that hold them. That separates those of most
// graphs of Latin squares and Steiner systems, for which a search would try every pair of vertices.
type cliqueCounter struct {
	neighbours   []uint32
	around       refine.Graph
	rows         []uint64
	keys, sorted []uint64
	colors       []uint32
}

// worthCliques reports whether g is regular, with the degree of a sparse strongly regular graph.
// Counting then takes a few dozen steps for each pair of vertices. The search itself does more
// for graphs of up to 64 vertices.
func worthCliques(g *refine.Graph) bool {
	n := g.Vertices()
	if n <= 64 {
		return false
	}
	degree := len(g.Links(0))
	for v := range uint32(n) {
		if len(g.Links(v)) != degree {
			return false
		}
	}
	return degree >= n/max(1, degree) && degree/32 <= n/degree
}

// color returns ranks that refine the labels. It ignores the kinds of links.
func (c *cliqueCounter) color(job *parallel.Job, g *refine.Graph) []uint32 {
	c.keys, c.colors = pages.Resized(c.keys, g.Vertices()), pages.Resized(c.colors, g.Vertices())
	for v := range uint32(g.Vertices()) {
		if job.Stopped() {
			return g.Label
		}
		// Opposite arcs list a neighbour twice.
		c.neighbours = append(c.neighbours[:0], g.Links(v)...)
		slices.Sort(c.neighbours)
		c.around.Induce(g, slices.Compact(c.neighbours))
		c.keys[v] = uint64(g.Label[v])<<32 | uint64(c.triangles())
	}
	c.sorted = append(c.sorted[:0], c.keys...)
	slices.Sort(c.sorted)
	c.sorted = slices.Compact(c.sorted)
	for v, key := range c.keys {
		rank, _ := slices.BinarySearch(c.sorted, key)
		c.colors[v] = uint32(rank)
	}
	return c.colors
}

// triangles sums, modulo 2³², the triangles on each edge or arc of the neighbourhood.
func (c *cliqueCounter) triangles() (sum uint32) {
	n := c.around.Vertices()
	words := (n + 63) / 64
	c.rows = pages.Zeroed(c.rows, n*words)
	for v := range n {
		row := c.rows[v*words:][:words]
		for _, w := range c.around.Links(uint32(v)) {
			row[w/64] |= 1 << (w % 64)
		}
		for _, w := range c.around.Links(uint32(v)) {
			if int(w) < v {
				for i, word := range c.rows[int(w)*words:][:words] {
					sum += uint32(bits.OnesCount64(word & row[i]))
				}
			}
		}
	}
	return sum
}

package pattern

import (
	"maps"
	"math/bits"
	"slices"
)

// layers holds a pattern's edges as plain relations, in an order that does not
// depend on the numbering: all edges, then those of each label, and in a directed
// pattern the reverse of each of these.
type layers []relation

func (p Pattern) appendLayers(l layers) layers {
	l = append(l, p.out)
	if p.hasEdgeLabels() {
		byLabel := map[string]relation{}
		for u := range p.NumVertices() {
			for v := range p.out[u].All() {
				label := p.EdgeLabel(u, v)
				r := byLabel[label]
				r[u] |= 1 << v
				byLabel[label] = r
			}
		}
		for _, label := range slices.Sorted(maps.Keys(byLabel)) {
			l = append(l, byLabel[label])
		}
	}
	if p.directed {
		for i := range len(l) {
			l = append(l, l[i].transposed())
		}
	}
	return l
}

// twins reports whether exchanging u and v preserves every layer.
func (l layers) twins(u, v int) bool {
	for i := range l {
		r := &l[i]
		if (r[u]^r[v])&^(1<<u|1<<v) != 0 || r[u].Has(v) != r[v].Has(u) {
			return false
		}
	}
	return true
}

// A colouring is an ordered partition of the vertices. Every operation on it
// commutes with renumbering the pattern, which is what makes the search canonical.
type colouring struct {
	cells           [MaxVertices]Set
	count, vertices int
}

func (c *colouring) add(cell Set) {
	if cell != 0 {
		c.cells[c.count] = cell
		c.count++
	}
}

// colouring returns the coarsest equitable colouring that puts the roots first,
// each alone, and keeps vertices of different labels apart.
func (p Pattern) colouring(l layers, roots []int) colouring {
	c := colouring{vertices: p.NumVertices()}
	rest := p.Vertices()
	for _, root := range roots {
		c.add(rest & (1 << root))
		rest &^= 1 << root
	}
	for rest != 0 {
		cell := p.withLeastLabel(rest)
		c.add(cell)
		rest &^= cell
	}
	c.refine(l, c.cells[:c.count]...)
	return c
}

func (p Pattern) withLeastLabel(among Set) Set {
	if !p.hasVertexLabels() {
		return among
	}
	var cell Set
	least := p.VertexLabel(among.Min())
	for v := range among.All() {
		if label := p.VertexLabel(v); label < least {
			least, cell = label, 1<<v
		} else if label == least {
			cell |= 1 << v
		}
	}
	return cell
}

// refine splits cells by their vertices' numbers of neighbours in the splitters,
// and then in each new cell, until no cell splits.
func (c *colouring) refine(l layers, splitters ...Set) {
	// Cells nest, so fewer than 2n of them ever exist.
	var queue [2 * MaxVertices]Set
	queued := copy(queue[:], splitters)
	for next := 0; next < queued && c.count < c.vertices; next++ {
		for layer := range l {
			for i := c.count - 1; i >= 0; i-- {
				if cell := c.cells[i]; cell&(cell-1) == 0 {
					continue
				}
				if pieces := c.split(i, &l[layer], queue[next]); pieces > 1 {
					queued += copy(queue[queued:], c.cells[i:i+pieces])
				}
			}
		}
	}
}

// split divides cell i by ascending number of neighbours in splitter, and returns
// the number of pieces.
func (c *colouring) split(i int, r *relation, splitter Set) int {
	var byDegree [MaxVertices]Set
	var degrees uint16
	for v := range c.cells[i].All() {
		degree := (r[v] & splitter).Len()
		byDegree[degree] |= 1 << v
		degrees |= 1 << degree
	}
	pieces := bits.OnesCount16(degrees)
	if pieces > 1 {
		c.widen(i, pieces)
		for ; degrees != 0; degrees &= degrees - 1 {
			c.cells[i] = byDegree[bits.TrailingZeros16(degrees)]
			i++
		}
	}
	return pieces
}

// widen makes room for cell i to become several.
func (c *colouring) widen(i, pieces int) {
	copy(c.cells[i+pieces:], c.cells[i+1:c.count])
	c.count += pieces - 1
}

// individualise moves v out of cell i into a cell of its own, and refines.
func (c *colouring) individualise(l layers, i, v int) {
	c.widen(i, 2)
	c.cells[i], c.cells[i+1] = 1<<v, c.cells[i]&^(1<<v)
	c.refine(l, 1<<v)
}

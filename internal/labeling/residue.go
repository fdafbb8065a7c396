package labeling

import (
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/refine"
)

// A residue is what an equitable partition does not tell about a graph. It leaves out the
// vertices that are alone in their cells, and where two cells, or one and itself, have more than
// half of all possible links of a kind, it has the missing ones instead. It has the same
// automorphisms as the partitioned graph, but often falls apart: twins are isolated in it.
type residue struct {
	// Vertices keep the order of the row, and each one's Label is where its cell starts there.
	refine.Graph
	original []uint32 // the graph's vertex for each of these

	keys []uint64
	// dense lists the blocks of the cell at hand, and present has a flag for each possible link
	// of one vertex into them. The flags are clear between vertices.
	dense   []block
	present []bool
	// firstDense is, by where a cell starts, 1 + the index of its first block; or else zero.
	firstDense []uint32
}

// A block is the links of one kind into one cell.
type block struct {
	start, size, kind uint32
	offset            int // in present
}

// build makes r the residue of g under p. Index is scratch space with a place for each vertex.
func (r *residue) build(g *refine.Graph, p *refine.Partition, index []uint32) {
	// A cell of several vertices has at most twice as many as it has beyond its first.
	most := min(g.Vertices(), 2*(g.Vertices()-p.Cells()))
	r.original, r.Label = pages.Resized(r.original, most)[:0], pages.Resized(r.Label, most)[:0]
	for _, v := range p.Row() {
		if start, size := p.Span(v); size > 1 {
			index[v] = uint32(len(r.original))
			r.original, r.Label = append(r.original, v), append(r.Label, start)
		}
	}
	r.Start, r.Head, r.Kind = pages.Resized(r.Start, most+1)[:1], r.Head[:0], r.Kind[:0]
	r.Start[0] = 0
	r.firstDense = pages.Resized(r.firstDense, g.Vertices())
	for rest := r.original; len(rest) > 0; {
		cell := p.Cell(rest[0])
		rest = rest[len(cell):]
		r.findDense(g, p, cell[0])
		for _, v := range cell {
			r.addVertex(g, p, index, v)
		}
		for _, b := range r.dense {
			r.firstDense[b.start] = 0
		}
	}
}

// findDense lists the dense blocks of v, which are those of its whole cell.
func (r *residue) findDense(g *refine.Graph, p *refine.Partition, v uint32) {
	r.keys, r.dense = r.keys[:0], r.dense[:0]
	own, _ := p.Span(v)
	for link := g.Start[v]; link < g.Start[v+1]; link++ {
		if start, size := p.Span(g.Head[link]); size > 1 && size/2 <= g.Start[v+1]-g.Start[v] {
			r.keys = append(r.keys, uint64(start)<<32|uint64(g.KindOf(link)))
		}
	}
	slices.Sort(r.keys)
	flags := 0
	for first, end := 0, 1; first < len(r.keys); end++ {
		if end < len(r.keys) && r.keys[end] == r.keys[first] {
			continue
		}
		start, size := p.Span(p.Row()[r.keys[first]>>32])
		possible := int(size)
		if start == own {
			possible--
		}
		if end-first > possible/2 {
			r.dense = append(r.dense, block{start, size, uint32(r.keys[first]), flags})
			flags += int(size)
			if r.firstDense[start] == 0 {
				r.firstDense[start] = uint32(len(r.dense))
			}
		}
		first = end
	}
	r.present = pages.Resized(r.present, flags)
}

func (r *residue) addVertex(g *refine.Graph, p *refine.Partition, index []uint32, v uint32) {
	add := func(w, kind uint32) {
		if r.Head = append(r.Head, index[w]); len(g.Kind) > 0 {
			r.Kind = append(r.Kind, kind)
		}
	}
	for link := g.Start[v]; link < g.Start[v+1]; link++ {
		w, kind := g.Head[link], g.KindOf(link)
		start, size := p.Span(w)
		if size == 1 {
			continue
		}
		if b := r.block(start, kind); b != nil {
			r.present[b.offset+int(p.Position(w)-start)] = true
		} else {
			add(w, kind)
		}
	}
	for _, b := range r.dense {
		present := r.present[b.offset:][:b.size]
		for i, w := range p.Row()[b.start:][:b.size] {
			if !present[i] && w != v {
				add(w, b.kind)
			}
		}
		clear(present)
	}
	r.Start = append(r.Start, uint32(len(r.Head)))
}

// block returns the dense block of a kind into the cell that starts there, or nil.
func (r *residue) block(start, kind uint32) *block {
	for i := int(r.firstDense[start]) - 1; i >= 0 && i < len(r.dense) && r.dense[i].start == start; i++ {
		if r.dense[i].kind == kind {
			return &r.dense[i]
		}
	}
	return nil
}

package pattern

import "iter"

// Quotient merges vertices: v becomes block[v], and the result has the vertices
// from 0 to the largest block. A merged vertex or edge takes the label that any of
// its parts has. The result is false if merging makes a loop or joins two
// different labels, since such a quotient has no homomorphism into a simple graph.
func (p Pattern) Quotient(block []int) (Pattern, bool) {
	d := newDraft(0, p.directed)
	for u, b := range block[:p.n] {
		d.shape.n = max(d.shape.n, uint8(b+1))
		if !d.labelVertex(b, p.VertexLabel(u)) {
			return Pattern{}, false
		}
		for v := range p.listedFrom(u).All() {
			if b == block[v] || !d.join(b, block[v], p.EdgeLabel(u, v)) {
				return Pattern{}, false
			}
		}
	}
	return d.finish(), true
}

// Partitions yields every partition of the vertices into independent sets, as an
// argument for [Pattern.Quotient]. Blocks are numbered in the order of their lowest
// vertices. Partitions come in lexicographic order, so the discrete one is last.
// The slice is reused: do not change it, and clone it to keep it.
//
// There can be as many as the Bell number: 115,975 on 10 vertices, 10^10 on 16.
func (p Pattern) Partitions() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		adjacent := p.Skeleton().out
		block := make([]int, p.n)
		var members [MaxVertices]Set
		var place func(v, blocks int) bool
		place = func(v, blocks int) bool {
			if v == len(block) {
				return yield(block)
			}
			for b := range blocks + 1 {
				if members[b]&adjacent[v] != 0 {
					continue
				}
				block[v] = b
				members[b] |= 1 << v
				if !place(v+1, max(blocks, b+1)) {
					return false
				}
				members[b] &^= 1 << v
			}
			return true
		}
		place(0, 0)
	}
}

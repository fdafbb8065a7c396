package pattern

import "cmp"

// Canonical returns the one member of p's isomorphism class that stands for all of
// it, and the order of p's vertices for which p.Induced(order) is that pattern.
// Isomorphisms preserve direction and labels; the empty label is one like any other.
//
// The roots, which must be distinct, become 0, 1, ... in the order given, so two
// results are equal exactly when an isomorphism maps root to root.
func (p Pattern) Canonical(roots ...int) (Pattern, []int) {
	order := make([]int, p.n)
	return p.canonical(roots, order), order
}

// Isomorphic reports whether p and q differ only in the numbering of their vertices.
func (p Pattern) Isomorphic(q Pattern) bool { return p.form() == q.form() }

// form is Canonical without the order, and so without allocation.
func (p Pattern) form(roots ...int) Pattern {
	var order [MaxVertices]int
	return p.canonical(roots, order[:p.n])
}

func (p Pattern) canonical(roots, order []int) Pattern {
	var room [2]relation
	s := search{layers: p.appendLayers(room[:0])}
	s.visit(p.colouring(s.layers, roots), 0)
	copy(order, s.best[:])
	return p.Induced(order)
}

// A search finds the least numbering among the leaves of the tree of
// individualisation and refinement. It skips a branch that an automorphism maps
// onto an explored one, and learns automorphisms from twins and from equal leaves.
type search struct {
	layers layers
	found  bool
	best   [MaxVertices]int
	// path and bestPath hold the vertex individualised at each depth.
	path, bestPath [MaxVertices]uint8
	// images[d] joins each vertex to its images under the automorphisms found so
	// far that fix path[:d].
	images [MaxVertices]relation
}

// visit explores the tree below c, and returns the depth at which to go on.
func (s *search) visit(c colouring, depth int) int {
	if c.count == c.vertices {
		return s.leaf(&c, depth)
	}
	target := 0
	for c.cells[target].Len() == 1 {
		target++
	}
	cell := c.cells[target]
	s.images[depth] = relation{}
	var explored Set
	for v := range cell.All() {
		if explored != 0 && s.repeats(v, explored, cell, depth) {
			continue
		}
		explored |= 1 << v
		s.path[depth] = uint8(v)
		child := c
		child.individualise(s.layers, target, v)
		if resume := s.visit(child, depth+1); resume < depth {
			return resume
		}
	}
	return depth
}

// repeats reports whether the branch of v is known to mirror an explored one.
func (s *search) repeats(v int, explored, cell Set, depth int) bool {
	for u := range explored.All() {
		if s.layers.twins(u, v) {
			return true
		}
	}
	return s.images[depth].reach(v, cell)&explored != 0
}

func (s *search) leaf(c *colouring, depth int) int {
	var order [MaxVertices]int
	for i, cell := range c.cells[:c.count] {
		order[i] = cell.Min()
	}
	sign := -1
	if s.found {
		sign = s.layers.compare(order[:c.count], s.best[:c.count])
	}
	if sign < 0 {
		s.found, s.best, s.bestPath = true, order, s.path
	}
	if sign != 0 {
		return depth
	}
	// The automorphism between the two leaves maps all of this branch, from where
	// the paths part, onto the explored branch that holds the best leaf.
	for d := 0; ; d++ {
		for i, v := range order[:c.count] {
			s.images[d][v] |= 1 << s.best[i]
		}
		if s.path[d] != s.bestPath[d] {
			return d
		}
	}
}

// compare orders two numberings by the adjacency matrices that they give.
func (l layers) compare(a, b []int) int {
	for layer := range l {
		r := &l[layer]
		for i := range a {
			if sign := cmp.Compare(r.renumbered(a[i], a), r.renumbered(b[i], b)); sign != 0 {
				return sign
			}
		}
	}
	return 0
}

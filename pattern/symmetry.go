package pattern

import (
	"iter"
	"slices"
)

// Automorphisms returns the number of automorphisms that fix each of the roots.
func (p Pattern) Automorphisms(roots ...int) uint64 {
	count := uint64(1)
	for _, orbit := range p.stabiliserChain(roots) {
		count *= uint64(orbit.Len())
	}
	return count
}

// VertexOrbits returns the classes of vertices that automorphisms exchange, in the
// order of their lowest vertices.
func (p Pattern) VertexOrbits() []Set {
	var orbits []Set
	for rest := p.Vertices(); rest != 0; {
		orbit := p.orbit(rest.Min(), nil)
		orbits = append(orbits, orbit)
		rest &^= orbit
	}
	return orbits
}

// EdgeOrbits returns the classes of edges that automorphisms exchange. The edges in
// a class, and the classes by their first edges, keep the order of [Pattern.Edges].
func (p Pattern) EdgeOrbits() [][]Edge {
	var orbits [][]Edge
	index := map[Pattern]int{}
	for _, e := range p.Edges() {
		form := p.form(e.From, e.To)
		i, known := index[form]
		if !known {
			i = len(orbits)
			orbits = append(orbits, nil)
			index[form] = i
			if !p.directed {
				index[p.form(e.To, e.From)] = i
			}
		}
		orbits[i] = append(orbits[i], e)
	}
	return orbits
}

// A Constraint requires the image of one vertex to precede that of another, in any
// fixed order of the host's vertices.
type Constraint struct{ Before, After int }

// SymmetryBreaking returns constraints that exactly one of the injective mappings
// onto each copy of p meets, by the method of Grochow and Kellis. With roots, that
// holds among the mappings that agree on every root, and no constraint names a
// root. Constraints that follow from the others are left out.
func (p Pattern) SymmetryBreaking(roots ...int) []Constraint {
	var later relation
	for v, orbit := range p.stabiliserChain(roots) {
		later[v] = orbit &^ (1 << v)
	}
	// Orbits down the chain nest, so the relation is already transitive.
	var constraints []Constraint
	for v, after := range later {
		for w := range (after &^ later.image(after)).All() {
			constraints = append(constraints, Constraint{v, w})
		}
	}
	return constraints
}

// stabiliserChain yields each vertex but the roots with its orbit under the
// automorphisms that fix the roots and all lower vertices.
func (p Pattern) stabiliserChain(roots []int) iter.Seq2[int, Set] {
	return func(yield func(int, Set) bool) {
		fixed := append(make([]int, 0, MaxVertices), roots...)
		for v := range (p.Vertices() &^ SetOf(roots...)).All() {
			if !yield(v, p.orbit(v, fixed)) {
				return
			}
			fixed = append(fixed, v)
		}
	}
}

// orbit returns the images of v under the automorphisms that fix the given vertices.
func (p Pattern) orbit(v int, fixed []int) Set {
	var room [2]relation
	l := p.appendLayers(room[:0])
	c := p.colouring(l, fixed)
	cell := c.cells[slices.IndexFunc(c.cells[:], func(cell Set) bool { return cell.Has(v) })]

	rootedAt := func(w int) Pattern {
		return p.form(append(append(make([]int, 0, MaxVertices), fixed...), w)...)
	}
	orbit := SetOf(v)
	var form Pattern
	for w := range (cell &^ orbit).All() {
		if l.twins(v, w) {
			orbit |= 1 << w
			continue
		}
		if form.n == 0 {
			form = rootedAt(v)
		}
		if rootedAt(w) == form {
			orbit |= 1 << w
		}
	}
	return orbit
}

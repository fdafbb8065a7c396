package pattern

// Automorphisms returns the number of automorphisms that fix each of the roots.
func (p Pattern) Automorphisms(roots ...int) uint64 { return p.solve(roots).automorphisms }

// VertexOrbits returns the classes of vertices that automorphisms exchange, in the
// order of their lowest vertices.
func (p Pattern) VertexOrbits() []Set {
	var orbits []Set
	solved := p.solve(nil)
	for rest := p.Vertices(); rest != 0; {
		orbit := solved.orbit(rest.Min(), rest)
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
	// Each vertex precedes its images under the automorphisms that fix all lower vertices.
	fixed, solved := append(make([]int, 0, MaxVertices), roots...), p.solve(roots)
	for v := range p.NumVertices() {
		if later[v] = solved.orbit(v, p.Vertices()&^(1<<v)); later[v] != 0 {
			fixed = append(fixed, v)
			solved = p.solve(fixed)
		}
	}
	// These orbits nest, so the relation is already transitive.
	var constraints []Constraint
	for v, after := range later {
		for w := range (after &^ later.image(after)).All() {
			constraints = append(constraints, Constraint{v, w})
		}
	}
	return constraints
}

// orbit returns the images of v among some vertices.
func (s *solution) orbit(v int, among Set) Set {
	var orbit Set
	for w := range among.All() {
		if s.lowest[w] == s.lowest[v] {
			orbit |= 1 << w
		}
	}
	return orbit
}

package pattern

// An Orbit is a role in a pattern: that of one root vertex, or of the edge between
// two, and of all that automorphisms map them to.
type Orbit struct {
	Pattern Pattern
	Roots   []int
}

// VertexRoles returns each of [Pattern.VertexOrbits], rooted at its lowest vertex.
func (p Pattern) VertexRoles() []Orbit {
	var roles []Orbit
	for _, orbit := range p.VertexOrbits() {
		roles = append(roles, Orbit{p, []int{orbit.Min()}})
	}
	return roles
}

// EdgeRoles returns each of [Pattern.EdgeOrbits], rooted at the ends of its first edge.
func (p Pattern) EdgeRoles() []Orbit {
	var roles []Orbit
	for _, orbit := range p.EdgeOrbits() {
		roles = append(roles, Orbit{p, []int{orbit[0].From, orbit[0].To}})
	}
	return roles
}

// VertexOrbitsUpTo returns the vertex orbits of the connected patterns on 2 to k
// vertices, in the order of [Connected] and then of [Pattern.VertexOrbits]. The first
// 15 (k=4) and 73 (k=5) are in ORCA's numbering; k=6 gives 480.
func VertexOrbitsUpTo(k int) []Orbit {
	var orbits []Orbit
	for _, p := range connectedBetween(2, k) {
		orbits = append(orbits, p.VertexRoles()...)
	}
	return orbits
}

// EdgeOrbitsUpTo returns the edge orbits of the connected patterns on 3 to k vertices,
// in the order of [Connected] and then of [Pattern.EdgeOrbits]. The first 12 (k=4) and
// 68 (k=5) are in ORCA's numbering, which leaves out the lone edge; k=6 gives 545.
func EdgeOrbitsUpTo(k int) []Orbit {
	var orbits []Orbit
	for _, p := range connectedBetween(3, k) {
		orbits = append(orbits, p.EdgeRoles()...)
	}
	return orbits
}

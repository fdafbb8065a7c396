package plan

import (
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/pattern"
)

// A Mode says which maps from a pattern are counted.
type Mode int

// The modes. A copy is a mapping up to the pattern's automorphisms.
const (
	Copies Mode = iota
	InducedCopies
	Mappings
	InducedMappings
	Homomorphisms
)

func (m Mode) induced() bool { return m == InducedCopies || m == InducedMappings }
func (m Mode) copies() bool  { return m == Copies || m == InducedCopies }

// A Query asks for the counts of a pattern in each part, at each vertex in the role of one
// root, or at each edge in the role of the edge between two roots.
type Query struct {
	Pattern pattern.Pattern
	Roots   []int
	Mode    Mode
}

// A Planner answers queries, sharing whatever they have in common.
type Planner struct {
	kinds   catalog
	extent  extent
	general General

	homs, injective map[fragment]column
	extensions      map[fragment][]term
}

// General makes kinds to order.
type General interface {
	Fit(p pattern.Pattern) *sweep.Kind
}

func (p *Planner) bestGeneral(s site, best column) column { return column{} }

// New plans queries of up to 5 vertices, without labels or direction, for any graph.
// They must all have the same number of roots.
func New(queries []Query) *Plan {
	largest := 0
	for _, q := range queries {
		largest = max(largest, q.Pattern.NumVertices())
	}
	p := &Planner{
		kinds: indexKinds(largest),
		homs:  map[fragment]column{}, injective: map[fragment]column{}, extensions: map[fragment][]term{},
	}
	var outputs []*Node
	for _, q := range queries {
		outputs = append(outputs, p.answer(q))
	}
	return schedule(outputs)
}

// answer returns the column that a query asks for.
func (p *Planner) answer(q Query) *Node {
	f := fragmentOf(q.Pattern, q.Roots...)
	count, all := p.mappings, []term{{1, f}}
	if q.Mode == Homomorphisms {
		count = p.homomorphisms
	} else if q.Mode.induced() {
		all = p.supergraphs(f)
	}
	divisor, b := uint64(1), boundOf(f)
	if q.Mode.copies() {
		divisor = f.Automorphisms(firstRoots[:f.roots]...)
	}
	// An edge takes a role either way round, but if a symmetry turns the role's edge
	// around, the two ways are the same copy.
	b.doubled = f.roots == 2 && (!q.Mode.copies() || f.mirrored() != f)
	var s sum
	for _, t := range all {
		c := count(t.fragment)
		if s.add(t.coefficient, c.up); b.doubled {
			s.add(t.coefficient, c.down)
		}
	}
	return s.over(divisor, f.level(), b)
}

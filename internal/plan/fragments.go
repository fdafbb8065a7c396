package plan

import (
	"slices"

	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

// A fragment is a canonical pattern whose first vertices, none, one or two adjacent ones, are
// its roots. Its homomorphisms, by the image of the roots, are a column of that level.
type fragment struct {
	pattern.Pattern
	roots int
}

// firstRoots[:n] are the roots of a fragment that has n.
var firstRoots = []int{0, 1}

func fragmentOf(p pattern.Pattern, roots ...int) fragment {
	canonical, _ := p.Canonical(roots...)
	return fragment{canonical, len(roots)}
}

func (f fragment) level() tally.Level   { return tally.Level(f.roots) }
func (f fragment) rootSet() pattern.Set { return 1<<f.roots - 1 }
func (f fragment) plain() bool          { return !f.Directed() && !f.Labelled() }

// mirrored returns f with its roots exchanged.
func (f fragment) mirrored() fragment {
	if f.roots < 2 {
		return f
	}
	return fragmentOf(f.Pattern, 1, 0)
}

// piece returns the fragment on the roots and the rest.
func (f fragment) piece(rest pattern.Set, roots ...int) fragment {
	var buffer [pattern.MaxVertices]int
	order := append(buffer[:0], roots...)
	for v := range (rest &^ pattern.SetOf(roots...)).All() {
		order = append(order, v)
	}
	return fragmentOf(f.Induced(order), firstRoots[:len(roots)]...)
}

// attachment returns the vertices outside a set that have a neighbour in it.
func (f fragment) attachment(s pattern.Set) (around pattern.Set) {
	for v := range s.All() {
		around |= f.Neighbors(v)
	}
	return around &^ s
}

// homomorphisms returns the cheapest column that counts f's homomorphisms.
func (p *planner) homomorphisms(f fragment) column {
	c, known := p.homs[f]
	if known {
		return c
	}
	mirrored := f.mirrored()
	c = p.split(site{f, boundOf(f), mirrored == f})
	p.homs[mirrored] = c.reversed()
	p.homs[f] = c
	return c
}

// A site is a fragment with what every way of counting it needs to know.
type site struct {
	fragment
	bound     bound
	symmetric bool
}

func siteOf(f fragment) site { return site{f, boundOf(f), f.mirrored() == f} }

// split multiplies the pieces that the roots separate.
func (p *planner) split(s site) column {
	pieces := s.Components(s.Vertices() &^ s.rootSet())
	if len(pieces) == 0 {
		return p.bare(s)
	}
	if len(pieces) == 1 && s.attachment(pieces[0]) == s.rootSet() {
		return p.unsplit(s)
	}
	var factors []column
	covered := false
	for _, piece := range pieces {
		on := s.attachment(piece)
		covered = covered || on == s.rootSet()
		factor := p.homomorphisms(s.piece(piece, members(on)...)).lifted(s.level())
		if on == pattern.SetOf(1) {
			factor = factor.reversed()
		}
		factors = append(factors, factor)
	}
	if !covered {
		factors = append(factors, p.rootFactors(s)...)
	}
	return s.product(factors)
}

func members(s pattern.Set) []int { return slices.Collect(s.All()) }

// rootFactors returns the column that is 1 where the roots' own labels and direction fit,
// if they have any. Being 0 or 1, it does no harm if another factor holds it too.
func (p *planner) rootFactors(s site) []column {
	if s.plain() {
		return nil
	}
	return []column{p.homomorphisms(s.piece(0, firstRoots[:s.roots]...))}
}

func (s site) product(factors []column) column {
	if len(factors) == 1 {
		return factors[0]
	}
	return eachWay(s.symmetric, func(pick func(column) *Node) *Node {
		inputs := make([]*Node, len(factors))
		for i, factor := range factors {
			inputs[i] = pick(factor)
		}
		return newNode(product, s.level(), s.bound, inputs...)
	})
}

// bare counts a fragment that is only its roots.
func (p *planner) bare(s site) column {
	if s.Labelled() || s.NumEdges() > 0 && s.Directed() {
		return p.fromKind(s, sweep.Fit(s.Pattern), nil, s.Vertices())
	}
	return both(newNode(product, s.level(), s.bound))
}

// unsplit counts a fragment that its roots do not separate: by a sweep, or by summing the
// same pattern with one more root, which may then separate it, or by a general engine.
func (p *planner) unsplit(s site) column {
	best := p.bestCore(s)
	consider := func(n *Node) { best = cheaper(best, both(n)) }
	switch {
	case s.roots == 1 && s.NumVertices() == 2 && s.plain():
		return both(newNode(degrees, tally.Vertex, s.bound))
	case s.roots == 0 && best.up == nil:
		for _, orbit := range s.VertexOrbits() {
			byVertex := p.homomorphisms(fragmentOf(s.Pattern, orbit.Min()))
			consider(byVertex.up.apply(total, tally.Part, s.bound))
		}
		for _, orbit := range s.EdgeOrbits() {
			byEdge := p.homomorphisms(fragmentOf(s.Pattern, orbit[0].From, orbit[0].To))
			var directions sum
			directions.add(1, byEdge.up.apply(total, tally.Part, s.bound))
			directions.add(1, byEdge.down.apply(total, tally.Part, s.bound))
			consider(directions.over(1, tally.Part, s.bound))
		}
	case s.roots == 1:
		for neighbor := range s.Neighbors(0).All() {
			byEdge := p.homomorphisms(fragmentOf(s.Pattern, 0, neighbor))
			consider(newNode(incident, tally.Vertex, s.bound, byEdge.up, byEdge.down))
		}
	}
	if best.up != nil && best.up.cost < generalCost {
		return best
	}
	return cheaper(p.deferred(s), best)
}

func cheaper(a, b column) column {
	if a.up == nil || b.up != nil && b.up.cost < a.up.cost {
		return b
	}
	return a
}

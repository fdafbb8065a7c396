package plan

import (
	"slices"

	"github.com/leman-graph/leman/pattern"
)

// A term is a multiple of some count of a fragment.
type term struct {
	coefficient int64
	fragment
}

// terms adds up multiples of fragments, in the order of first appearance.
type terms struct {
	list  []term
	index map[fragment]int
}

func (t *terms) add(coefficient int64, f fragment) {
	i, known := t.index[f]
	if !known {
		if t.index == nil {
			t.index = map[fragment]int{}
		}
		i, t.index[f], t.list = len(t.list), len(t.list), append(t.list, term{0, f})
	}
	t.list[i].coefficient += coefficient
}

// quotients inverts "every map is one-to-one on some quotient" (the paper's Equation 3).
// The maps that are one-to-one on a set of f's vertices number f's homomorphisms plus those
// of the returned quotients, whose coefficients are the Möbius function of the partitions.
func (p *planner) quotients(f fragment, within pattern.Set) []term {
	inside, outside := members(within), members(f.Vertices()&^within)
	var found terms
	var block [pattern.MaxVertices]int
	for partition := range f.Induced(inside).Partitions() {
		var sizes [pattern.MaxVertices]int64
		moebius := int64(1)
		for i, b := range partition {
			if block[inside[i]] = b; sizes[b] > 0 {
				moebius *= -sizes[b]
			}
			sizes[b]++
		}
		blocks := slices.Max(partition) + 1
		if blocks == len(inside) {
			continue
		}
		for i, v := range outside {
			block[v] = blocks + i
		}
		if quotient, ok := f.Quotient(block[:f.NumVertices()]); ok {
			found.add(moebius, fragmentOf(quotient, block[:f.roots]...))
		}
	}
	return found.list
}

// expansion returns the multiples of homomorphisms that add up to f's mappings.
//
// A disconnected pattern has far more partitions than quotients, so it loses one component at a
// time. A mapping of that component beside one of the rest is a mapping of one of the ways to
// glue the two together, or else of f itself.
func (p *planner) expansion(f fragment) []term {
	if all, known := p.expansions[f]; known {
		return all
	}
	var loose pattern.Set
	for _, component := range f.Components(f.Vertices()) {
		if component&f.rootSet() == 0 && (loose == 0 || component.Len() < loose.Len()) {
			loose = component
		}
	}
	var all terms
	if loose == 0 || loose == f.Vertices() {
		all.list = append(p.quotients(f, f.Vertices()), term{1, f})
	} else {
		for _, rest := range p.expansion(f.piece(f.Vertices()&^loose, firstRoots[:f.roots]...)) {
			for _, part := range p.expansion(f.piece(loose)) {
				all.add(rest.coefficient*part.coefficient, rest.beside(part.Pattern))
			}
		}
		for _, glued := range f.gluings(loose) {
			for _, t := range p.expansion(glued.fragment) {
				all.add(-glued.coefficient*t.coefficient, t.fragment)
			}
		}
	}
	p.expansions[f] = slices.DeleteFunc(all.list, func(t term) bool { return t.coefficient == 0 })
	return p.expansions[f]
}

// gluings returns the quotients that merge some of a component's vertices, each with a different
// vertex outside it, and how often each arises.
func (f fragment) gluings(component pattern.Set) []term {
	var found terms
	var block [pattern.MaxVertices]int
	outside := members(f.Vertices() &^ component)
	for i, v := range outside {
		block[v] = i
	}
	var place func(unplaced, taken pattern.Set, blocks int)
	place = func(unplaced, taken pattern.Set, blocks int) {
		if unplaced == 0 {
			if quotient, ok := f.Quotient(block[:f.NumVertices()]); ok && taken != 0 {
				found.add(1, fragmentOf(quotient, firstRoots[:f.roots]...))
			}
			return
		}
		v := unplaced.Min()
		block[v] = blocks
		place(unplaced&^(1<<v), taken, blocks+1)
		for i := range outside {
			if block[v] = i; !taken.Has(i) {
				place(unplaced&^(1<<v), taken|1<<i, blocks)
			}
		}
	}
	place(component, 0, len(outside))
	return found.list
}

// beside returns the disjoint union of f and a pattern with which it came from one.
func (f fragment) beside(other pattern.Pattern) fragment {
	union, err := f.Beside(other)
	if err != nil {
		panic(err)
	}
	return fragmentOf(union, firstRoots[:f.roots]...)
}

// mappings returns the column of f's one-to-one homomorphisms.
func (p *planner) mappings(f fragment) column {
	c, known := p.injective[f]
	if known {
		return c
	}
	all := p.expansion(f)
	c = eachWay(f.mirrored() == f, func(pick func(column) *Node) *Node {
		var s sum
		for _, t := range all {
			s.addTerms(t.coefficient, pick(p.settled(t.fragment)))
		}
		return s.over(1, f.level(), boundOf(f))
	})
	p.injective[f] = c
	return c
}

// supergraphs is inclusion and exclusion over the edges that f lacks: its induced mappings
// number the sum of the returned multiples of mappings. Adding edges one at a time reaches
// each set of j of them j! times, and never has to list the sets.
func (p *planner) supergraphs(f fragment) []term {
	var all []term
	layer := []term{{1, f}}
	for added := int64(1); len(layer) > 0; added++ {
		all = append(all, layer...)
		var next terms
		for _, t := range layer {
			for _, larger := range p.withOneMoreEdge(t.fragment) {
				next.add(-t.coefficient*larger.coefficient, larger.fragment)
			}
		}
		layer = next.list
		for i := range layer {
			layer[i].coefficient /= added
		}
	}
	return all
}

func (p *planner) withOneMoreEdge(f fragment) []term {
	if larger, known := p.extensions[f]; known {
		return larger
	}
	var larger terms
	for u := range f.NumVertices() {
		for v := range f.NumVertices() {
			if (u < v || u > v && f.Directed()) && !f.HasEdge(u, v) {
				larger.add(1, fragmentOf(f.WithEdge(u, v), firstRoots[:f.roots]...))
			}
		}
	}
	p.extensions[f] = larger.list
	return larger.list
}

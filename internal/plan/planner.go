package plan

import (
	"github.com/leman-graph/leman/internal/match"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/pattern"
)

// A Query asks for the counts of a pattern in each part, at each vertex in the role of one
// root, or at each edge in the role of the edge between two roots.
type Query struct {
	Pattern pattern.Pattern
	Roots   []int
	// Reversed asks for the role of a directed pattern's arc at the arcs that lead down the
	// ranking, and not up. An undirected edge takes a role either way round.
	Reversed bool
	Maps
}

// Maps says which homomorphisms are counted.
type Maps struct {
	// Injective keeps those that are one-to-one. The other two need it.
	Injective bool
	// Induced keeps those that send non-edges to non-edges.
	Induced bool
	// UpToSymmetry counts as one those that differ by an automorphism of the pattern.
	UpToSymmetry bool
}

// A planner answers queries in one host, sharing whatever they have in common.
type planner struct {
	kinds    catalog
	host     *host
	strategy Strategy

	homs, injective map[fragment]column
	searched        map[searchedKey]column
	expansions      map[fragment][]term
	extensions      map[fragment][]term
	// deferrals holds the nodes that stand for a general engine which is yet to be chosen.
	deferrals map[*Node]deferral
	visited   map[*Node]bool
	searches  map[match.Query]*sweep.Family
	// askers counts the queries about each canonical pattern.
	askers map[pattern.Pattern]int
	// forecasts holds the nanoseconds that each general kind in use will take.
	forecasts map[*sweep.Kind]float64
}

type searchedKey struct {
	fragment
	induced bool
}

func newPlanner(queries []Query, h *host, strategy Strategy) *planner {
	p := &planner{
		host: h, strategy: strategy,
		homs: map[fragment]column{}, injective: map[fragment]column{}, expansions: map[fragment][]term{}, extensions: map[fragment][]term{},
		deferrals: map[*Node]deferral{}, visited: map[*Node]bool{}, searches: map[match.Query]*sweep.Family{},
		searched: map[searchedKey]column{}, askers: map[pattern.Pattern]int{}, forecasts: map[*sweep.Kind]float64{},
	}
	largest := 0
	for _, q := range queries {
		largest = max(largest, q.Pattern.NumVertices())
		if !q.routine() {
			p.askers[fragmentOf(q.Pattern).Pattern]++
		}
	}
	if strategy != onlyDecompositions && strategy != onlyFragmentSearches {
		p.kinds = indexKinds(largest)
	}
	return p
}

// routine reports whether the tuned sweeps answer q in any graph.
func (q Query) routine() bool {
	return q.Pattern.NumVertices() <= alwaysFits && fragment{Pattern: q.Pattern}.plain()
}

// A formula turns mappings or homomorphisms into what a query asks for.
type formula struct {
	Query
	site
	divisor uint64
}

func formulaFor(q Query) formula {
	f := formula{q, siteOf(fragmentOf(q.Pattern, q.Roots...)), 1}
	if q.UpToSymmetry {
		f.divisor = f.Automorphisms(firstRoots[:f.roots]...)
	}
	return f
}

// bothWays reports whether an edge's count is the sum of its two directions. If a symmetry
// turns the role's edge around, the two ways are the same copy.
func (f formula) bothWays() bool {
	return f.roots == 2 && !f.Directed() && (!f.UpToSymmetry || !f.symmetric)
}

// of returns the query's column, given each term's.
func (f formula) of(terms []term, count func(fragment) column) *Node {
	b := f.bound
	b.doubled = f.bothWays()
	var s sum
	for _, t := range terms {
		c := count(t.fragment)
		if f.Reversed {
			c = c.reversed()
		}
		if b.doubled {
			s.add(t.coefficient, c.folded())
		} else {
			s.add(t.coefficient, c.up)
		}
	}
	return s.over(f.divisor, f.level(), b)
}

// terms returns the fragments whose mappings, or homomorphisms, add up to the query's.
func (p *planner) terms(f formula) []term {
	if f.Induced {
		return p.supergraphs(f.fragment)
	}
	return []term{{1, f.fragment}}
}

// byFragments answers a query by algebra.
func (p *planner) byFragments(f formula) *Node {
	if f.Injective {
		return f.of(p.terms(f), p.mappings).commit()
	}
	return f.of(p.terms(f), p.settled).commit()
}

// bySearch answers an injective query by enumerating the pattern itself.
func (p *planner) bySearch(f formula) *Node {
	key := searchedKey{f.fragment, f.Induced}
	if _, known := p.searched[key]; !known {
		p.searched[key] = f.sweep(p.searchKind(key.fragment, key.induced), nil)
	}
	return f.of([]term{{1, f.fragment}}, func(fragment) column { return p.searched[key] })
}

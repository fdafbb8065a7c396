package homs

import (
	"cmp"
	"math"
	"slices"

	"github.com/leman-graph/leman/pattern"
)

// A route is the nest of loops that leads to the roots of a piece. Each loop ranges over a
// vector, and each turn of the last adds the product of their entries to the roots' row.
type route struct {
	vertex int
	images *term
	next   *route
	cost   float64
	restriction
}

// nesting returns the most vertices that a route fixes at once.
func (r *route) nesting() int {
	if r.next == nil {
		return r.images.nesting()
	}
	return max(r.images.nesting(), 1+r.next.nesting())
}

// A planner searches for the cheapest route through a piece that has no cut vertex. Its
// choices are which vertex to fix, or to sum over, next. It remembers each subproblem, and
// tries only the few most promising vertices in each.
type planner struct {
	*piece
	restriction
	host       *Profile
	linkShares []float64
	scramble   uint64

	breadth int // the vertices tried at each choice
	budget  int // the subproblems after which breadth falls to one
	terms   map[problem]*term
	routes  map[problem]*route
}

// A problem names a subproblem: the loops around it, its kind, and what it is to map.
type problem struct {
	fixed, anchors, free pattern.Set
	last, vertex         int8
}

const (
	problemCost  = 2000.0 // nanoseconds to plan one subproblem
	hastyBudget  = 300
	utmostBudget = 30_000
)

// plan widens the search for as long as it takes a small part of the time of the best route.
func plan(host *Profile, part *piece, linkShares []float64, within restriction, t tuning) *route {
	p := &planner{
		piece: part, host: host, linkShares: linkShares, scramble: t.scramble, restriction: within,
		terms: map[problem]*term{}, routes: map[problem]*route{},
	}
	var best *route
	for _, p.breadth = range []int{1, 2, 3, 5, pattern.MaxVertices} {
		clear(p.terms)
		clear(p.routes)
		if r := p.route(&scope{turns: 1}, part.vertices); best == nil || p.prefers(r.cost, best.cost) {
			best = r
		}
		p.budget = int(min(best.cost/problemCost/20, utmostBudget))
		if t.hasty || t.scramble != 0 {
			p.budget = hastyBudget
		}
		if p.breadth >= part.vertices.Len() || 3*len(p.terms) > p.budget {
			break
		}
	}
	// Routes are compared by averages, but nested loops spend most of their turns among large degrees.
	if best.nesting() > 1 {
		best.cost = float64(best.cost * p.skew())
	}
	return best
}

func (p *planner) skew() float64 {
	if p.hubs|p.light != 0 {
		return p.host.tiers.light.skew
	}
	return p.host.skew
}

// prefers reports whether a is the better of two costs.
func (p *planner) prefers(a, b float64) bool {
	if p.scramble != 0 && !math.IsInf(b, 1) {
		p.scramble = mix(p.scramble, 1) | 1
		return p.scramble>>40&1 == 0
	}
	return a < b
}

// candidates returns the vertices of free that are worth trying, the most promising first:
// those that leave the fewest cycles in one component, then those tied to most fixed vertices,
// then those that leave the smallest components. Vertices at hubs go before all others.
func (p *planner) candidates(s *scope, free pattern.Set, room *[pattern.MaxVertices]int) []int {
	var penalty [pattern.MaxVertices]int
	list := room[:0]
	for v := range cmp.Or(free&p.hubs, free).All() {
		cycles, largest := 0, 0
		for c := range p.components(free &^ (1 << v)) {
			cycles, largest = max(cycles, p.cycles(c)), max(largest, c.Len())
		}
		if penalty[v] = 64*cycles + largest; p.cycles(free) > 0 {
			penalty[v] -= 48 * (p.neighbors[v] & s.fixed).Len()
		}
		list = append(list, v)
	}
	slices.SortStableFunc(list, func(u, v int) int { return cmp.Compare(penalty[u], penalty[v]) })
	if len(p.terms) > p.budget {
		return list[:1]
	}
	return list[:min(len(list), p.breadth)]
}

// cycles returns the number of independent cycles in a connected set.
func (p *planner) cycles(c pattern.Set) int {
	ends := 0
	for v := range c.All() {
		ends += (p.neighbors[v] & c).Len()
	}
	return ends/2 - c.Len() + 1
}

// route returns the loops that map free, a connected set that holds the roots not yet fixed.
func (p *planner) route(s *scope, free pattern.Set) *route {
	key := problem{fixed: s.fixed, free: free, last: int8(s.last)}
	if known, ok := p.routes[key]; ok {
		return known
	}
	roots := free & (1<<p.roots - 1)
	choices := slices.Collect(roots.All())
	for _, v := range p.candidates(s, free, new([pattern.MaxVertices]int)) {
		if !roots.Has(v) {
			choices = append(choices, v)
		}
	}
	if free&p.peak != 0 {
		choices = []int{p.peak.Min()}
	}
	best := &route{cost: math.Inf(1)}
	for _, v := range choices {
		rest := free &^ (1 << v)
		onward := p.component(rest, roots)
		r := &route{restriction: p.restriction, vertex: v, images: p.images(s, v, rest&^onward, rest)}
		inner := s.enter(v, r.images.size)
		r.cost = r.images.cost + float64(entryCost*inner.turns)
		if onward != 0 {
			if r.cost += float64(callCost * inner.turns); !p.prefers(r.cost, best.cost) {
				continue
			}
			r.next = p.route(inner, onward)
			r.cost += r.next.cost
		}
		if p.prefers(r.cost, best.cost) {
			best = r
		}
	}
	p.routes[key] = best
	return best
}

// images returns the vector for a loop over v to range over: that of the free vertices,
// which hang on v and the fixed ones. If nothing ties v to a fixed vertex, paths within
// through, which the loop's body will map, narrow its range.
func (p *planner) images(s *scope, v int, free, through pattern.Set) *term {
	anchors := p.neighbors[v] & s.fixed
	switch {
	case s.fixed == 0:
		return p.outermost(s, v, free)
	case anchors != 0 || free != 0:
		return p.vector(s, v, anchors, free, true)
	}
	return p.multiply(s, v, p.appendWeights(p.guides(s, v, through), s, v), nil)
}

// outermost returns the vector of the first loop, which is evaluated one entry at a time.
func (p *planner) outermost(s *scope, v int, free pattern.Set) *term {
	inner := s.enter(v, p.atMost(v, p.host.vertices*p.shares[v]))
	t := &term{op: product, vertex: v, size: inner.turns}
	t.operands = p.appendWeights([]*term{finish(inner, &term{op: point, vertex: v}, callCost)}, s, v)
	for c := range p.components(free) {
		t.sums = append(t.sums, p.total(inner, c))
	}
	finish(s, t, 2*callCost*p.host.vertices)
	t.reads, t.innermost = 1<<v, v
	return t
}

func (p *planner) appendWeights(factors []*term, s *scope, v int) []*term {
	if p.tables[v] == 0 {
		return factors
	}
	return append(factors, finish(s, &term{op: weights, link: uint16(p.tables[v] - 1)}, 0))
}

// guides returns vectors of zeros and ones that hold every image of v: one for each of the
// fixed vertices nearest to v by paths within through.
func (p *planner) guides(s *scope, v int, through pattern.Set) []*term {
	layers := []pattern.Set{1 << v}
	for p.around(layers[len(layers)-1])&s.fixed == 0 || len(layers) == 1 {
		next := p.around(layers[len(layers)-1]) & through
		layers, through = append(layers, next), through&^next
	}
	var guides []*term
	for source := range (p.around(layers[len(layers)-1]) & s.fixed).All() {
		at := (p.neighbors[source] & layers[len(layers)-1]).Min()
		t := p.row(s, source, at)
		for _, layer := range slices.Backward(layers[:len(layers)-1]) {
			next := (p.neighbors[at] & layer).Min()
			t, at = p.step(s, reach, t, at, next), next
		}
		guides = append(guides, t)
	}
	return guides
}

// total returns a vector whose entries sum to the weight of all mappings of free, a
// connected set that has only fixed neighbours.
func (p *planner) total(s *scope, free pattern.Set) *term {
	s = s.reading(p.around(free))
	key := problem{fixed: s.fixed, free: free, last: int8(s.last), vertex: -1}
	best, ok := p.terms[key]
	if ok {
		return best
	}
	var room [pattern.MaxVertices]int
	for _, v := range p.candidates(s, free, &room) {
		t := p.vector(s, v, p.neighbors[v]&s.fixed, free&^(1<<v), true)
		if best == nil || p.prefers(t.cost, best.cost) {
			best = t
		}
	}
	p.terms[key] = best
	return best
}

// vector returns, by the image of v, the weight of the mappings of free and of v's edges to
// anchors, and v's own weight if weighted. Each component of free touches v and a fixed vertex.
func (p *planner) vector(s *scope, v int, anchors, free pattern.Set, weighted bool) *term {
	s = s.reading(anchors | p.around(free)&^(1<<v))
	key := problem{s.fixed, anchors, free, int8(s.last), int8(2 * v)}
	if weighted {
		key.vertex++
	}
	if known, ok := p.terms[key]; ok {
		return known
	}
	// A component that has one edge to v is a push. Any other closes a cycle through v.
	var factors []*term
	var cyclic pattern.Set
	for c := range p.components(free) {
		if ties := p.neighbors[v] & c; ties.Len() == 1 {
			u := ties.Min()
			factors = append(factors, p.step(s, push, p.vector(s, u, p.neighbors[u]&s.fixed, c&^ties, true), u, v))
		} else {
			cyclic |= c
		}
	}
	if weighted {
		factors = p.appendWeights(factors, s, v)
	}
	if p.peak == s.fixed && anchors == 0 && (p.neighbors[v]&free).Len() == 1 {
		factors = append(factors, p.shortcut(s, v, free)...)
	}
	factors = slices.Clip(factors)
	best := p.byFixing(s, v, anchors, cyclic, factors)
	if cyclic != 0 {
		if t := p.bySpreading(s, v, anchors, cyclic, factors, best.cost); t != nil && p.prefers(t.cost, best.cost) {
			best = t
		}
	}
	p.terms[key] = best
	return best
}

// byFixing completes a vector by fixing v at each entry of the other factors, and there
// taking the total of each component of cyclic.
func (p *planner) byFixing(s *scope, v int, anchors, cyclic pattern.Set, factors []*term) *term {
	for anchor := range anchors.All() {
		factors = append(factors, p.row(s, anchor, v))
	}
	if cyclic == 0 {
		return p.multiply(s, v, factors, nil)
	}
	if !slices.ContainsFunc(factors, (*term).bounded) {
		factors = append(factors, p.guides(s, v, cyclic)...)
	}
	size, _ := p.support(v, factors)
	inner := s.enter(v, size)
	var sums []*term
	for c := range p.components(cyclic) {
		sums = append(sums, p.total(inner, c))
	}
	return p.multiply(s, v, factors, sums)
}

// bySpreading completes a vector by fixing a vertex within each component of cyclic, and
// adding up the vectors that result. It returns nil if that cannot cost less than limit.
func (p *planner) bySpreading(s *scope, v int, anchors, cyclic pattern.Set, factors []*term, limit float64) *term {
	for c := range p.components(cyclic) {
		own := s.reading(anchors | p.around(c)&^(1<<v))
		var best *term
		var room [pattern.MaxVertices]int
		for _, u := range p.candidates(own, c, &room) {
			rest := c &^ (1 << u)
			onward := p.component(rest, p.neighbors[v])
			images := p.images(own, u, rest&^onward, rest)
			inner := own.enter(u, images.size)
			if !p.prefers(images.cost+float64(2*callCost*inner.turns), limit) {
				continue
			}
			t := p.spread(own, u, images, p.vector(inner, v, anchors|p.neighbors[v]&(1<<u), onward, false))
			if best == nil || p.prefers(t.cost, best.cost) {
				best = t
			}
		}
		if best == nil {
			return nil
		}
		factors, anchors = append(factors, best), 0
	}
	return p.multiply(s, v, factors, nil)
}

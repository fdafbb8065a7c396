package match

import (
	"slices"

	"github.com/leman-graph/leman/pattern"
)

// A plan is an outline worked out. It numbers the pattern's vertices by their depth.
type plan struct {
	outline
	pattern pattern.Pattern
	// symmetric holds, for each depth, the later vertices that an automorphism which fixes
	// the earlier ones can bring there. Their images must lie on one side of its own.
	symmetric []pattern.Set
	groups    []group

	steps []step
	// slots holds, for each vertex, the set that has its candidates when its turn comes.
	slots  []int
	sets   int
	layers []*layer
}

// A group is one or two classes of twins in the tail. No other class can take their images.
type group struct {
	first, twins [2]int
}

// A step is the placement of one core vertex.
type step struct {
	degree int
	rules  []rule
	// waiting holds the slot of each later core vertex that has candidates after this step.
	waiting []int
}

// A rule fills one set of candidates. Vertices with the same history share their rules.
type rule struct {
	recipe
	slot int
	// need is the number of pattern vertices that will draw on the set.
	need int
}

// A recipe is how a set is made from the set in slot from, the row of the vertex placed at
// depth at, and a domain. Bound is the depth whose image limits it, or none.
type recipe struct {
	action   action
	from, at int
	bound    int
	layer    *layer
	domain   *domain
	// spare is the number of members that a union may skip.
	spare int
}

const none = -1

type action uint8

const (
	shareRow  action = iota // the row itself, not copied
	takeRow                 // the row, within the domain
	takePart                // the whole part, within the domain
	takeUnion               // the rows of the set's members, within the domain
	intersect               // the set, within the row
	subtract                // the set, outside the row
	restrict                // the set, with a tighter bound
)

// newPlan works out all that does not depend on the host.
func newPlan(q Query, o outline) *plan {
	p := &plan{outline: o, pattern: q.Pattern.Induced(o.order), symmetric: make([]pattern.Set, len(o.order))}
	for _, c := range slices.Backward(p.pattern.SymmetryBreaking()) {
		p.symmetric[c.Before] |= 1<<c.After | p.symmetric[c.After]
	}
	for rest := p.tail(); rest != 0; {
		var g group
		for i, class := 0, rivals(p.pattern, rest.Min(), rest); i < 2 && class != 0; i++ {
			v := class.Min()
			members := p.symmetric[v] | 1<<v
			g.first[i], g.twins[i] = v, members.Len()
			class, rest = class&^members, rest&^members
		}
		p.groups = append(p.groups, g)
	}
	return p
}

func (p *plan) tail() pattern.Set { return p.pattern.Vertices() >> p.core << p.core }

// A compiler writes the rules of a plan, depth by depth.
type compiler struct {
	*plan
	host  *host
	depth int
	// bounds holds, for each vertex, a bound that no rule has applied yet. The orbits down
	// a stabiliser chain nest, so the latest bound implies the earlier ones.
	bounds []int
}

func (h *host) compile(o outline) *plan {
	p, k := newPlan(h.query, o), len(o.order)
	p.steps, p.slots = make([]step, p.core), slices.Repeat([]int{none}, k)
	c := compiler{plan: p, host: h, bounds: slices.Clone(p.slots)}
	for ; c.depth < p.core; c.depth++ {
		p.steps[c.depth].degree = h.degrees[p.order[c.depth]]
		for v := range p.symmetric[c.depth].All() {
			c.bounds[v] = c.depth
		}
		// Intersections go first, as they are the likeliest to end the branch.
		later := p.pattern.Vertices() >> (c.depth + 1) << (c.depth + 1)
		started := c.started(later)
		near := p.pattern.Neighbors(c.depth)
		for _, batch := range []pattern.Set{started & near, later & near &^ started, started &^ near} {
			for v := range batch.All() {
				c.narrow(v)
			}
		}
		due := pattern.SetOf(c.depth + 1)
		if c.depth+1 == p.core {
			due = later
		}
		for v := range (due &^ c.started(later)).All() {
			c.startUnlinked(v, later)
		}
		for v := range c.started(later &^ p.tail()).All() {
			p.steps[c.depth].waiting = append(p.steps[c.depth].waiting, p.slots[v])
		}
	}
	return p
}

// started returns those of the vertices that have a set.
func (c *compiler) started(among pattern.Set) pattern.Set {
	for v := range among.All() {
		if c.slots[v] == none {
			among &^= 1 << v
		}
	}
	return among
}

// narrow applies to v what the latest placement implies.
func (c *compiler) narrow(v int) {
	linked, d := c.pattern.Neighbors(c.depth).Has(v), c.host.domains[c.order[v]]
	switch {
	case linked && c.slots[v] == none:
		r := recipe{action: takeRow, from: none, at: c.depth, layer: c.link(c.depth, v), domain: d}
		if c.bounds[v] == none && c.pattern.VertexLabel(v) == "" {
			r.action = shareRow
		}
		c.start(v, r)
	case linked:
		c.apply(v, recipe{action: intersect, from: c.slots[v], at: c.depth, layer: c.link(c.depth, v)})
	case c.host.query.Induced:
		c.exclude(v, c.depth)
	case c.bounds[v] != none && !c.meetsLater(v):
		c.apply(v, recipe{action: restrict, from: c.slots[v]})
	}
}

// meetsLater reports whether another of v's neighbours will be placed before it. A bound can wait for that
// intersection, where applying it alone would copy the set, which may be a hub's for each of its neighbours.
func (c *compiler) meetsLater(v int) bool {
	before := pattern.Set(1)<<min(v, c.core) - 1
	return c.pattern.Neighbors(v)&before>>(c.depth+1) != 0
}

// startUnlinked finds candidates for a vertex that has no placed neighbour: next to the
// candidates of an unplaced one if possible, and otherwise anywhere in the part.
func (c *compiler) startUnlinked(v int, later pattern.Set) {
	r := recipe{action: takePart, from: none, at: c.depth, domain: c.host.domains[c.order[v]]}
	bridges := c.started(c.pattern.Neighbors(v) & later)
	for w := range bridges.All() {
		// If several neighbours draw on one set, one of them lies outside any smaller number
		// of its members. The union can so skip the hubs at its top.
		spare := -1
		for other := range bridges.All() {
			if c.slots[other] == c.slots[w] && c.host.relation(c.pattern, other, v) == c.host.relation(c.pattern, w, v) {
				spare++
			}
		}
		if r.action == takePart || spare > r.spare {
			r.action, r.from, r.spare, r.layer = takeUnion, c.slots[w], spare, c.link(w, v)
		}
	}
	c.start(v, r)
}

// start gives v its first set, and catches up on the non-edges to placed vertices.
func (c *compiler) start(v int, r recipe) {
	c.apply(v, r)
	for at := 0; at <= c.depth && c.host.query.Induced; at++ {
		if !c.pattern.Neighbors(v).Has(at) {
			c.exclude(v, at)
		}
	}
}

func (c *compiler) exclude(v, at int) {
	c.apply(v, recipe{action: subtract, from: c.slots[v], at: at, layer: c.link(at, v)})
}

// link returns the layer for the edge from u to v, or that of all edges if there is none.
func (c *compiler) link(u, v int) *layer {
	l := c.host.layer(c.host.relation(c.pattern, u, v))
	if !slices.Contains(c.layers, l) {
		c.layers = append(c.layers, l)
	}
	return l
}

func (c *compiler) apply(v int, r recipe) {
	r.bound, c.bounds[v] = c.bounds[v], none
	s := &c.steps[c.depth]
	i := slices.IndexFunc(s.rules, func(other rule) bool { return other.recipe == r })
	if i < 0 {
		i = len(s.rules)
		s.rules = append(s.rules, rule{recipe: r, slot: c.sets})
		c.sets++
	}
	s.rules[i].need++
	c.slots[v] = s.rules[i].slot
}

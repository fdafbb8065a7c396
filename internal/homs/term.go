package homs

import (
	"slices"

	"github.com/leman-graph/leman/pattern"
)

// An operation says how a term's vector comes from those of its operands.
type operation uint8

const (
	point   operation = iota // 1 at the image of vertex
	row                      // the link's weights from the image of vertex
	weights                  // the table of an earlier stage
	push                     // the operand, carried along the link
	reach                    // 1 wherever the link leads from the operand's support
	spread                   // the second operand, summed as vertex ranges over the first and is weighted by it
	product                  // the operands multiplied, and by the total of each of sums with vertex fixed there
)

// A term is a vector over the host: for each image of one pattern vertex, the weight of the
// ways to map some others, given the images of the fixed vertices that the term reads.
type term struct {
	op             operation
	vertex         int
	link, back     uint16  // back is the link's reverse; for weights, link is the stage
	ceiling        ceiling // of the link's heads
	operands, sums []*term
	reads          pattern.Set
	// innermost is the vertex of reads that changes most often. An operand that does not
	// read it serves many evaluations of the term.
	innermost int

	size  float64 // the estimated support
	cost  float64 // the estimated nanoseconds of all evaluations, with the operands'
	own   float64 // the part of cost that is not the operands'
	shape uint64  // a hash, the same for terms that are equal
}

// Costs in nanoseconds. A product that is added to anything is converted first, which forbids
// fusing the two: shards on different processors must round alike, to choose the same plan.
const (
	callCost  = 12.0 // evaluating any term
	listCost  = 5.0  // starting on an adjacency list
	pushCost  = 1.0  // an arc of a push
	pullCost  = 0.6  // an arc of a pull
	entryCost = 1.3  // an entry of a vector that is written or read
	tableCost = 15.0 // a row of a stage's table
	// threadCost is the least work for which another thread is started.
	threadCost = 50_000.0
)

// A scope is a nest of loops, each of which fixes one pattern vertex.
type scope struct {
	fixed pattern.Set
	last  int
	turns float64 // how often the innermost body runs
	outer *scope
}

func (s *scope) enter(vertex int, images float64) *scope {
	return &scope{s.fixed | 1<<vertex, vertex, s.turns * images, s}
}

// reading returns the loops that matter to a term that reads those vertices.
func (s *scope) reading(reads pattern.Set) *scope {
	for s.outer != nil && !reads.Has(s.last) {
		s = s.outer
	}
	return s
}

// finish derives a term's reads, shape and cost, given the cost of one evaluation. Equal
// operands are paid for once.
func finish(s *scope, t *term, each float64) *term {
	binds := t.binds()
	if binds || t.op == point || t.op == row {
		t.shape, t.reads = uint64(t.vertex+1), 1<<t.vertex
	}
	t.shape = mix(t.shape, uint64(t.ceiling)<<24|uint64(t.op)<<16|uint64(t.link))
	for _, list := range [...][]*term{t.operands, t.sums} {
		for i, operand := range list {
			t.reads |= operand.reads
			t.shape = mix(t.shape, operand.shape)
			if !slices.ContainsFunc(list[:i], operand.resembles) {
				t.cost += operand.cost
			}
		}
	}
	if binds {
		t.reads &^= 1 << t.vertex
	}
	s = s.reading(t.reads)
	t.innermost, t.own = s.last, float64(s.turns*each)
	t.cost += t.own
	return t
}

// binds reports whether t loops over the images of its vertex.
func (t *term) binds() bool { return t.op == spread || len(t.sums) > 0 }

// nesting returns the depth of the loops within t.
func (t *term) nesting() (depth int) {
	for _, inner := range slices.Concat(t.operands, t.sums) {
		depth = max(depth, inner.nesting())
	}
	if t.binds() {
		depth++
	}
	return depth
}

func (t *term) resembles(other *term) bool { return t.shape == other.shape }

// bounded reports whether t has a support that is found without a pass over the host.
func (t *term) bounded() bool { return t.op != weights }

func (p *planner) row(s *scope, from, to int) *term {
	degrees := p.host
	if p.light.Has(from) {
		degrees = &p.host.tiers.light
	}
	size := degrees.endDegree
	if p.hubs.Has(from) {
		size = p.host.tiers.meanHubDegree
	} else if s.fixed == 1<<from {
		size = degrees.degree
	}
	link := p.links[from][to]
	return finish(s, &term{op: row, vertex: from, link: link, ceiling: p.ceilingOf(to), size: p.atMost(to, size*p.linkShares[link])}, callCost/2)
}

// step returns the push or reach of source along a pattern edge.
func (p *planner) step(s *scope, op operation, source *term, from, to int) *term {
	t := &term{op: op, link: p.links[from][to], back: p.links[to][from], ceiling: p.ceilingOf(to), operands: []*term{source}}
	arcs := p.volume(from, source.size) * p.linkShares[t.link]
	t.size = p.atMost(to, p.host.distinct(arcs))
	return finish(s, t, callCost+float64(listCost*source.size)+float64(pushCost*arcs)+float64(2*entryCost*t.size))
}

func (p *planner) spread(s *scope, vertex int, images, body *term) *term {
	t := &term{op: spread, vertex: vertex, operands: []*term{images, body}}
	t.size = p.host.distinct(images.size * body.size)
	return finish(s, t, callCost+float64(images.size*(callCost+float64(entryCost*body.size)))+float64(2*entryCost*t.size))
}

// support estimates the support of a product, and that of its smallest factor.
func (p *planner) support(vertex int, factors []*term) (size, smallest float64) {
	var least *term
	for _, f := range factors {
		if f.bounded() && (least == nil || f.size < least.size) {
			least = f
		}
	}
	if size = least.size; p.hubs.Has(vertex) { // which is near nearly everything
		return size, size
	}
	for i, f := range factors {
		if f.bounded() && !f.resembles(least) && !slices.ContainsFunc(factors[:i], f.resembles) {
			size *= p.host.overlap(f.size)
		}
	}
	return size, least.size
}

// multiply returns the product of factors, of which one must be bounded, and sums.
func (p *planner) multiply(s *scope, vertex int, factors, sums []*term) *term {
	if len(factors) == 1 && len(sums) == 0 {
		return factors[0]
	}
	size, smallest := p.support(vertex, factors)
	each := callCost + float64(entryCost*smallest*float64(len(factors)))
	for _, sum := range sums {
		each += float64(size * (callCost + float64(sum.size/2)))
	}
	t := finish(s, &term{op: product, vertex: vertex, operands: factors, sums: sums, size: size}, each)
	turns := s.reading(t.reads).turns
	for _, f := range factors {
		if t.mayPull(f) && f.size > smallest {
			targets := min(smallest, size/max(p.host.overlap(f.size), 1e-9))
			arcs := p.volume(vertex, targets) * p.linkShares[f.back]
			pull := float64(turns * (float64(listCost*targets) + float64(pullCost*arcs) + float64(2*entryCost*f.operands[0].size)))
			t.cost -= max(0, f.own-pull)
		}
	}
	return t
}

// mayPull reports whether a factor of t is a push that only one evaluation of t needs, and
// that may therefore be found just where the other factors are not zero.
func (t *term) mayPull(factor *term) bool {
	if factor.op != push || !factor.reads.Has(t.innermost) {
		return false
	}
	for _, other := range t.operands {
		if other != factor && other.resembles(factor) {
			return false
		}
	}
	return true
}

package pattern

import "slices"

// A Decomposition is a tree decomposition: each edge lies within a bag, and the bags
// that hold any one vertex form a subtree.
type Decomposition struct {
	// Bags lists children before their parents, so the root is last.
	// No bag lies within another.
	Bags []Set
	// Parent holds the index of each bag's parent, and -1 for the root.
	Parent []int
}

// Width returns the size of the largest bag, less one, or 0 if there are none.
func (d Decomposition) Width() int {
	width := 0
	for _, bag := range d.Bags {
		width = max(width, bag.Len()-1)
	}
	return width
}

// Treewidth returns the exact treewidth of p, ignoring direction.
func (p Pattern) Treewidth() int {
	width, _ := p.narrowestOrder(0)
	return width
}

// TreeDecomposition returns a decomposition of the least width, ignoring direction.
func (p Pattern) TreeDecomposition() Decomposition {
	_, order := p.narrowestOrder(0)
	adjacent := p.Skeleton().out
	bags := make([]Set, len(order))
	for i, v := range order {
		bags[i] = adjacent[v] | 1<<v
		adjacent.eliminate(v)
	}
	// Build from the root down. A vertex's later neighbours lie within one bag already
	// placed; if they fill it, the vertex joins that bag instead of starting its own.
	var d Decomposition
	for i, bag := range slices.Backward(bags) {
		shared := bag &^ (1 << order[i])
		if same := slices.Index(d.Bags, shared); same >= 0 {
			d.Bags[same] = bag
			continue
		}
		d.Parent = append(d.Parent, slices.IndexFunc(d.Bags, func(b Set) bool { return shared&^b == 0 }))
		d.Bags = append(d.Bags, bag)
	}
	slices.Reverse(d.Bags)
	slices.Reverse(d.Parent)
	for i, parent := range d.Parent {
		if parent >= 0 {
			d.Parent[i] = len(d.Bags) - 1 - parent
		}
	}
	return d
}

// narrowestOrder returns the larger of atLeast and the treewidth, with an order of
// elimination in which no vertex has more neighbours than that when its turn comes.
func (p Pattern) narrowestOrder(atLeast int) (int, []int) {
	e := elimination{width: atLeast, tried: make([]uint64, 1<<p.n/64+1), order: make([]int, p.n)}
	for adjacent := p.Skeleton().out; !e.completes(adjacent, p.Vertices()); e.width++ {
		clear(e.tried)
	}
	return e.width, e.order
}

// An elimination searches for an order of a given width. What is left of the graph
// depends only on which vertices are gone, so each set of them is tried once.
type elimination struct {
	width int
	tried []uint64
	order []int
}

func (e *elimination) completes(adjacent relation, rest Set) bool {
	if rest == 0 {
		return true
	}
	if e.tried[rest/64]>>(rest%64)&1 != 0 {
		return false
	}
	e.tried[rest/64] |= 1 << (rest % 64)
	for v := range e.choices(&adjacent, rest).All() {
		after := adjacent
		after.eliminate(v)
		e.order[len(e.order)-rest.Len()] = v
		if e.completes(after, rest&^(1<<v)) {
			return true
		}
	}
	return false
}

// choices returns the vertices worth eliminating next. One whose neighbours form a
// clique adds no edges, so it is never a mistake.
func (e *elimination) choices(adjacent *relation, rest Set) Set {
	var choices Set
	for v := range rest.All() {
		if adjacent[v].Len() > e.width {
			continue
		}
		if adjacent.isClique(adjacent[v]) {
			return 1 << v
		}
		choices |= 1 << v
	}
	return choices
}

func (r *relation) isClique(s Set) bool {
	for v := range s.All() {
		if s&^r[v] != 1<<v {
			return false
		}
	}
	return true
}

// eliminate joins the neighbours of v to one another, and detaches them from v.
func (r *relation) eliminate(v int) {
	for u := range r[v].All() {
		r[u] = (r[u] | r[v]) &^ (1<<u | 1<<v)
	}
}

// maxExactHereditary is the size up to which all quotients are few enough to try.
const maxExactHereditary = 10

// HereditaryTreewidth bounds the largest treewidth of any quotient of p, which is the
// k for which k-WL counts p. The bounds are equal up to 10 vertices, and often above.
func (p Pattern) HereditaryTreewidth() (lower, upper int) {
	// A vertex cover maps onto a cover of each quotient, and bounds its treewidth.
	adjacent := p.Skeleton().out
	lower, upper = p.Treewidth(), adjacent.coverNumber(p.Vertices())
	if p.n > maxExactHereditary {
		for q, ok := p.densestMerge(); ok && lower < upper; q, ok = q.densestMerge() {
			lower, _ = q.narrowestOrder(lower)
		}
		return lower, upper
	}
	for block := range p.Partitions() {
		if lower == upper {
			break
		}
		if q, ok := p.Quotient(block); ok && q.NumVertices() > lower+1 {
			lower, _ = q.narrowestOrder(lower)
		}
	}
	return lower, lower
}

// coverNumber returns the size of the least vertex cover of the graph induced by within.
func (r *relation) coverNumber(within Set) int {
	for v := range within.All() {
		if neighbors := r[v] & within; neighbors != 0 {
			rest := within &^ (1 << v)
			return min(1+r.coverNumber(rest), neighbors.Len()+r.coverNumber(rest&^neighbors))
		}
	}
	return 0
}

// densestMerge merges the two vertices that lose the fewest edges by it, preferring low
// degrees, which heads for a quotient near a clique. It is false if no two can merge.
func (p Pattern) densestMerge() (best Pattern, found bool) {
	adjacent := p.Skeleton().out
	leastCost := Infinite
	for v := range p.NumVertices() {
		for u := range v {
			cost := (adjacent[u]&adjacent[v]).Len()*MaxVertices + (adjacent[u] | adjacent[v]).Len()
			if cost >= leastCost {
				continue
			}
			if q, ok := p.Quotient(slices.Concat(identity[:v], []int{u}, identity[v:p.n-1])); ok {
				best, found, leastCost = q, true, cost
			}
		}
	}
	return best, found
}

package plan

import (
	"slices"

	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/pattern"
)

// alwaysFits is the size up to which every sweep's table is wide enough in any graph.
const alwaysFits = 5

// A catalog indexes the sweeps' kinds for the planner.
type catalog struct {
	whole    map[fragment]*sweep.Kind // the kinds without weights, by what they count
	weighted []*sweep.Kind
}

func indexKinds(largest int) catalog {
	c := catalog{whole: map[fragment]*sweep.Kind{}}
	for _, kind := range sweep.Catalog(largest) {
		if len(kind.Slots) > 0 {
			c.weighted = append(c.weighted, kind)
		} else {
			c.whole[fragmentOf(kind.Core, firstRoots[:kind.Roots]...)] = kind
		}
	}
	return c
}

// bestCore returns the cheapest way to count a fragment by one sweep, if there is any.
func (p *planner) bestCore(s site) (best column) {
	fits := func(kind *sweep.Kind) bool {
		return kind.Limbs == 0 || s.NumVertices() <= alwaysFits || p.host.extent.limbs(s.bound) <= kind.Limbs
	}
	if kind := p.kinds.whole[s.fragment]; kind != nil && fits(kind) {
		return p.fromKind(s, kind, nil, s.Vertices())
	}
	if mirrored := s.mirrored(); !s.symmetric {
		if kind := p.kinds.whole[mirrored]; kind != nil && fits(kind) {
			return p.fromKind(site{mirrored, s.bound, false}, kind, nil, s.Vertices()).reversed()
		}
	}
	for _, kind := range p.kinds.weighted {
		// Weights carry labels and directions only to the edges that have a slot.
		carriesAll := len(kind.Slots) == kind.Core.NumEdges()-1
		if kind.Roots != s.roots || !fits(kind) || !s.plain() && !carriesAll {
			continue
		}
		embed(kind.Core, s.Skeleton(), slices.Clone(firstRoots[:s.roots]), func(image []int) {
			if weights, ok := p.weights(s, kind, image); ok {
				best = cheaper(best, p.fromKind(s, kind, weights, pattern.SetOf(image...)))
			}
		})
	}
	return best
}

// embed visits each extension of image to an induced copy of core.
func embed(core, in pattern.Pattern, image []int, visit func(image []int)) {
	next := len(image)
	if next == core.NumVertices() {
		visit(image)
		return
	}
	candidates := in.Vertices() &^ pattern.SetOf(image...)
	for v, placed := range image {
		if core.HasEdge(v, next) {
			candidates &= in.Neighbors(placed)
		} else {
			candidates &^= in.Neighbors(placed)
		}
	}
	for v := range candidates.All() {
		embed(core, in, append(image, v), visit)
	}
}

// weights hangs the rest of a fragment on the slots of an embedded core, if each piece of it
// touches only one slot.
func (p *planner) weights(s site, kind *sweep.Kind, image []int) (weights []column, ok bool) {
	slots := make([][]int, len(kind.Slots))
	for i, slot := range kind.Slots {
		for _, v := range slot {
			slots[i] = append(slots[i], image[v])
		}
	}
	hanging := make([]pattern.Set, len(slots))
	for _, piece := range s.Components(s.Vertices() &^ pattern.SetOf(image...)) {
		on := s.attachment(piece)
		i := slices.IndexFunc(slots, func(slot []int) bool { return on&^pattern.SetOf(slot...) == 0 })
		if i < 0 {
			return nil, false
		}
		hanging[i] |= piece
	}
	for i, slot := range slots {
		weights = append(weights, p.homomorphisms(s.piece(hanging[i], slot...)))
	}
	return weights, true
}

// fromKind returns a fragment's homomorphisms, given a sweep's table of its core.
func (p *planner) fromKind(s site, kind *sweep.Kind, weights []column, core pattern.Set) column {
	// A sweep that is one-to-one on the core leaves out the maps that merge some of it.
	var merged []term
	if kind.Injective {
		merged = p.quotients(s.fragment, core)
	}
	tables := s.sweep(kind, weights)
	counted := eachWay(s.symmetric, func(pick func(column) *Node) *Node {
		var all sum
		table := pick(tables)
		all.add(kind.Scale, table)
		for _, quotient := range merged {
			all.addTerms(-quotient.coefficient, pick(p.homomorphisms(quotient.fragment)))
		}
		n := all.over(1, s.level(), s.bound)
		n.cost = table.cost // whoever needs this count nearly always needs its quotients too
		return n
	})
	if len(weights) == 0 {
		return counted
	}
	return s.product(append(p.rootFactors(s), counted))
}

// sweep returns a kind's table.
func (s site) sweep(kind *sweep.Kind, weights []column) column {
	request, down := &call{kind: kind, weights: weights, twoWays: !s.symmetric}, false
	var inputs []*Node
	for _, weight := range weights {
		inputs = append(inputs, weight.up, weight.down)
	}
	return eachWay(s.symmetric, func(func(column) *Node) *Node {
		table := newNode(swept, s.level(), s.bound, inputs...)
		table.call, table.down, down = request, down, true
		table.cost = kind.Cost + table.cost
		return table
	})
}

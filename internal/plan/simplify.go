package plan

import (
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/clique"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

// A homomorphism sends an odd cycle to a closed walk that holds one no longer. So in a graph
// without triangles, or a bipartite one, most cores count zero, and so does most of a plan.

// An oddGirth is the length of the shortest odd cycle.
type oddGirth int

// The odd girths that a graph is tested for.
const (
	withTriangles oddGirth = 3
	triangleFree  oddGirth = 5 // or more
	bipartite     oddGirth = math.MaxInt
)

// leastOddGirth returns a lower bound. Both tests end at the first witness.
func leastOddGirth(job *parallel.Job, g *ranked.Graph) oddGirth {
	switch {
	case g.Bipartite():
		return bipartite
	case clique.HasTriangle(job, g):
		return withTriangles
	}
	return triangleFree
}

func oddGirthOf(p pattern.Pattern) oddGirth {
	var reached [pattern.MaxVertices]pattern.Set // by the walks of some length from each vertex
	for v := range p.NumVertices() {
		reached[v] = pattern.SetOf(v)
	}
	for length := 1; length <= p.NumVertices(); length++ {
		for v, ends := range reached[:p.NumVertices()] {
			reached[v] = 0
			for end := range ends.All() {
				reached[v] |= p.Neighbors(end)
			}
			if length%2 == 1 && reached[v].Has(v) {
				return oddGirth(length)
			}
		}
	}
	return bipartite
}

// simplified returns nodes that equal the outputs in any graph of at least some odd girth. They
// leave out what is zero there, and sum over neighbours without a pass over the edges. Outputs
// that are different nodes stay so.
func simplified(outputs []*Node, least oddGirth) []*Node {
	simple, calls := map[*Node]*Node{}, map[*call]*call{}
	for _, original := range below(outputs...) {
		n := &Node{op: original.op, level: original.level, bound: original.bound, divisor: original.divisor, down: original.down}
		simple[original] = n
		for i, input := range original.inputs {
			if input = simple[input]; n.op != combination {
				n.inputs = append(n.inputs, input)
			} else if !input.zero() {
				n.inputs, n.coefficients = append(n.inputs, input), append(n.coefficients, original.coefficients[i])
			}
		}
		if n.op == swept {
			if calls[original.call] == nil {
				calls[original.call] = original.call.weightedBy(n.inputs)
			}
			n.call = calls[original.call]
		}
		if n.vanishes(least) {
			*n = *newNode(combination, n.level, n.bound)
		} else if n.op == incident {
			n.preferNeighbors()
		}
	}
	result := make([]*Node, len(outputs))
	for i, output := range outputs {
		result[i] = simple[output]
	}
	return result
}

// weightedBy returns the same call with other weights, each given upward and then downward.
func (c call) weightedBy(inputs []*Node) *call {
	c.weights = nil
	for pair := range slices.Chunk(inputs, 2) {
		c.weights = append(c.weights, column{pair[0], pair[1]})
	}
	return &c
}

// zero reports whether n is a sum of no terms.
func (n *Node) zero() bool { return n.op == combination && len(n.inputs) == 0 }

// vanishes reports whether n is zero, given which of its inputs are.
func (n *Node) vanishes(least oddGirth) bool {
	switch n.op {
	case degrees:
		return false
	case product:
		return slices.ContainsFunc(n.inputs, (*Node).zero)
	case swept:
		return oddGirthOf(n.call.kind.Core) < least ||
			slices.ContainsFunc(n.call.weights, func(weight column) bool { return weight.up.zero() && weight.down.zero() })
	}
	return !slices.ContainsFunc(n.inputs, func(input *Node) bool { return !input.zero() })
}

// preferNeighbors turns a sum over arcs into one over neighbours, if it reads only the arcs' heads.
func (n *Node) preferNeighbors() {
	factors := n.inputs[0].factorsAt(atHigh)
	if factors == nil || !slices.Equal(factors, n.inputs[1].factorsAt(atLow)) {
		return
	}
	if len(factors) > 1 {
		factors = []*Node{newNode(product, tally.Vertex, n.bound, factors...)}
	}
	n.op, n.inputs = around, factors
}

// factorsAt returns the vertex columns whose product at one end of each edge is n, if there are such.
func (n *Node) factorsAt(end operation) (factors []*Node) {
	if n.op == end {
		return n.inputs
	}
	for _, input := range n.inputs {
		if n.op != product || input.op != end {
			return nil
		}
		factors = append(factors, input.inputs[0])
	}
	return factors
}

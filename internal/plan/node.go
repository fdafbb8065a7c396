// Package plan turns questions about patterns into arithmetic on the tables of a few sweeps.
//
// It is the fragmentation method made exact. Induced counts are signed sums of non-induced
// ones, and those of the homomorphism counts of quotients (algebra.go). Homomorphism counts
// multiply across cut vertices and cut edges (fragments.go), down to cores that a sweep
// counts (cores.go), or else a general engine (general.go). Every coefficient is computed;
// none is written down. Where all that costs more than a search, it searches (strategy.go).
// A plan leaves out what is zero in the graph at hand (simplify.go), and runs in passes over
// blocks of rows (schedule.go). Shares of a run divide the sweeps in which the answers are linear (division.go).
package plan

import (
	"slices"

	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/internal/tally"
)

// A Node is one column of non-negative integers, as an operation on other columns.
type Node struct {
	op     operation
	level  tally.Level
	inputs []*Node
	bound  bound
	// cost is that of computing the node, given those that earlier answers need anyway.
	cost      float64
	committed bool

	coefficients []int64 // of a combination's inputs
	divisor      uint64  // of a combination
	call         *call   // of a swept column
	down         bool    // whether a swept column is its table's downward direction

	derived  [operations]*Node // the results of the operations on this node alone
	bothWays *Node             // its sum with the other direction of its column
}

type operation int

// The operations before swept are lazy: a block of rows is computed when it is needed, and
// needs no memory beyond that. The rest are stored whole.
const (
	product     operation = iota // of the inputs; 1 if there are none
	combination                  // a signed sum of the inputs, divided exactly
	degrees                      // of the vertices
	atLow                        // a vertex column, at each edge's lower end
	atHigh                       // the same at the higher end
	ofPart                       // a part column, at each vertex
	swept
	around   // for each vertex, the sum of a vertex column over its neighbours
	incident // for each vertex, the sum over its arcs of an upward and a downward column
	total    // for each part, the sum over its rows
	operations
)

func (n *Node) lazy() bool { return n.op < swept }

// A call is one request to a sweep.
type call struct {
	kind    *sweep.Kind
	weights []column
	twoWays bool // whether each direction of the table has a node of its own
	divided bool // whether a share visits only its own roots
}

// A column is a node for each direction of the edges, as in [tally.Table].
// The two are the same node unless the directions can differ.
type column struct{ up, down *Node }

func both(n *Node) column { return column{n, n} }

func (c column) reversed() column { return column{c.down, c.up} }

// passCost is the cost of one operation on a column, in passes over the edges.
var passCost = [...]float64{tally.Part: 0, tally.Vertex: 0.05, tally.Edge: 0.4}

func newNode(op operation, level tally.Level, b bound, inputs ...*Node) *Node {
	n := &Node{op: op, level: level, inputs: inputs, bound: b, divisor: 1}
	for i, input := range inputs {
		if n.cost += passCost[max(level, input.level)]; !slices.Contains(inputs[:i], input) {
			n.cost += input.cost
		}
	}
	return n
}

// commit records that an answer needs n, which makes it free for those that follow.
func (n *Node) commit() *Node {
	if !n.committed {
		n.committed, n.cost = true, 0
		for _, input := range n.inputs {
			input.commit()
		}
	}
	return n
}

// below returns the nodes and all that they need, each once and after its inputs.
func below(nodes ...*Node) (all []*Node) {
	seen := map[*Node]bool{}
	var visit func(n *Node)
	visit = func(n *Node) {
		if !seen[n] {
			seen[n] = true
			for _, input := range n.inputs {
				visit(input)
			}
			all = append(all, n)
		}
	}
	for _, n := range nodes {
		visit(n)
	}
	return all
}

// apply returns the result of an operation on n alone.
func (n *Node) apply(op operation, level tally.Level, b bound) *Node {
	if n.derived[op] == nil {
		n.derived[op] = newNode(op, level, b, n)
	}
	return n.derived[op]
}

// lifted repeats a column at a finer level. A vertex column goes to the first root.
func (c column) lifted(level tally.Level) column {
	if c.up.level == tally.Part && level > tally.Part {
		c = both(c.up.apply(ofPart, tally.Vertex, c.up.bound))
	}
	if c.up.level == tally.Vertex && level == tally.Edge {
		c = column{c.up.apply(atLow, level, c.up.bound), c.up.apply(atHigh, level, c.up.bound)}
	}
	return c
}

// folded returns the sum of the two directions of an edge column.
func (c column) folded() *Node {
	if c.up.bothWays == nil {
		var s sum
		s.addTerms(1, c.up)
		s.addTerms(1, c.down)
		b := c.up.bound
		b.doubled = true
		c.up.bothWays = s.over(1, tally.Edge, b)
		c.down.bothWays = c.up.bothWays
	}
	return c.up.bothWays
}

// eachWay builds a column from a node for each direction, or from one if the directions agree.
func eachWay(symmetric bool, build func(pick func(column) *Node) *Node) column {
	up := build(func(c column) *Node { return c.up })
	if symmetric {
		return both(up)
	}
	return column{up, build(func(c column) *Node { return c.down })}
}

// A sum is a combination that is being put together.
type sum struct {
	nodes        []*Node
	coefficients []int64
}

func (s *sum) add(coefficient int64, n *Node) {
	if i := slices.Index(s.nodes, n); i >= 0 {
		s.coefficients[i] += coefficient
		return
	}
	s.nodes, s.coefficients = append(s.nodes, n), append(s.coefficients, coefficient)
}

// addTerms is add, but opens a combination up, so that its terms can cancel.
func (s *sum) addTerms(coefficient int64, n *Node) {
	if n.op != combination || n.divisor != 1 {
		s.add(coefficient, n)
		return
	}
	for i, input := range n.inputs {
		s.add(coefficient*n.coefficients[i], input)
	}
}

// over returns the sum divided by divisor. The bound is that of the undivided sum.
func (s *sum) over(divisor uint64, level tally.Level, b bound) *Node {
	var inputs []*Node
	var coefficients []int64
	for i, coefficient := range s.coefficients {
		if coefficient != 0 {
			inputs, coefficients = append(inputs, s.nodes[i]), append(coefficients, coefficient)
		}
	}
	if len(inputs) == 1 && coefficients[0] == 1 && divisor == 1 {
		return inputs[0]
	}
	n := newNode(combination, level, b, inputs...)
	n.coefficients, n.divisor = coefficients, divisor
	return n
}

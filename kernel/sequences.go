package kernel

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
)

// A walkSearch counts a graph's walks by their sequence of colours. The random-walk kernel is the
// weighted dot product of those counts, which beats comparing every pair while they are few.
type walkSearch struct {
	sequence []uint32
	all      bool // whether colours that no other graph has are followed
	// ends holds, for each length, where the walks stand that extend the sequence by one colour.
	ends  [maxSteps + 1][]walkEnd
	walks []float64 // by vertex; zero between uses
}

type walkEnd struct {
	color, vertex uint32
	walks         float64
}

// sequenceWeights returns each length's weight, once and twice.
func sequenceWeights(byLength []float64) (weights []float64) {
	for _, weight := range byLength {
		weights = append(weights, weight, 2*weight)
	}
	return weights
}

// countSequences keeps no sequence with a colour that no other graph has. Those count only towards
// the graph's kernel with itself, which mostly comes from its product instead.
func countSequences(c *counter, byLength []float64) {
	s, steps := &c.walks, len(byLength)-1
	var product *sortedGraph
	if slices.ContainsFunc(c.colors, func(color uint32) bool { return !c.palette.joins[color] }) {
		product = c.byColor()
	}
	if s.all = product != nil && product.hasFewerWalksThanPairs(steps); s.all {
		product = nil
	}
	self := 0.0
	if product != nil {
		self, c.err = c.products.count(c.ctx, product, product, byLength)
	}
	s.walks, s.sequence, s.ends[0] = pages.Resized(s.walks, len(c.colors)), s.sequence[:0], s.ends[0][:0]
	for v, color := range c.colors {
		if s.all || c.palette.joins[color] {
			s.ends[0] = append(s.ends[0], walkEnd{color, uint32(v), 1})
		}
	}
	if s.branch(c, 0, steps); product != nil {
		c.self = self
	}
}

// hasFewerWalksThanPairs reports whether following all walks beats the product with itself, as it
// does in a large graph without hubs.
func (g *sortedGraph) hasFewerWalksThanPairs(steps int) bool {
	const fewPairs = 1 << 16
	pairs := 0.0
	for class := range g.colors {
		pairs += power(float64(g.classStart[class+1]-g.classStart[class]), 2)
	}
	if pairs < fewPairs {
		return false
	}
	walks, longer := slices.Repeat([]float64{1}, len(g.twins)), make([]float64, len(g.twins))
	for range steps {
		for v := range longer {
			longer[v] = 0
			for _, u := range g.next(uint32(v)) {
				longer[v] += walks[u]
			}
		}
		walks, longer = longer, walks
	}
	return total(walks) < pairs
}

// branch follows each colour among the ends of that length.
func (s *walkSearch) branch(c *counter, length, steps int) {
	ends := s.ends[length]
	slices.SortFunc(ends, func(a, b walkEnd) int { return cmp.Compare(a.color, b.color) })
	for len(ends) > 0 && !c.stopped() {
		size, walks := 0, 0.0
		for ; size < len(ends) && ends[size].color == ends[0].color; size++ {
			walks += ends[size].walks
		}
		s.sequence = append(s.sequence[:length], ends[0].color)
		if s.emit(c, walks); length < steps {
			s.extend(c, ends[:size], &s.ends[length+1])
			s.branch(c, length+1, steps)
		}
		ends = ends[size:]
	}
}

func (s *walkSearch) extend(c *counter, ends []walkEnd, into *[]walkEnd) {
	next := (*into)[:0]
	for _, end := range ends {
		for _, v := range c.graph.Neighbors(int(end.vertex)) {
			if color := c.colors[v]; s.all || c.palette.joins[color] {
				if s.walks[v] == 0 {
					next = append(next, walkEnd{color: color, vertex: v})
				}
				s.walks[v] += end.walks
			}
		}
	}
	for i, end := range next {
		next[i].walks, s.walks[end.vertex] = s.walks[end.vertex], 0
	}
	*into = next
}

func (s *walkSearch) emit(c *counter, walks float64) {
	last := len(s.sequence) - 1
	weight, order := uint32(2*last), 0
	for i := 0; c.mirrored && order == 0 && i < last-i; i++ {
		order = cmp.Compare(s.sequence[i], s.sequence[last-i])
	}
	if order > 0 {
		return
	}
	if order < 0 {
		weight += twice
	}
	joins := true
	c.text = c.text[:0]
	for _, color := range s.sequence {
		c.text, joins = binary.LittleEndian.AppendUint32(c.text, color), joins && (!s.all || c.palette.joins[color])
	}
	c.emit(hashed(c.text), walks, weight, joins)
}

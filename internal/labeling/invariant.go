package labeling

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/internal/refine"
)

// wordSize is the number of vertices up to which a set of them is one word.
const wordSize = 64

// invariant is the scratch space of sharpen, by vertex.
type invariant struct {
	neighbours, value [wordSize]uint64
	sorted, colors    [wordSize]uint32
}

// sharpen refines the root of a small graph's search by what each vertex shares with each other:
// how many neighbours, and how many edges among those. That separates most vertices of strongly
// regular graphs, which otherwise takes two levels of the tree. It reports whether any cell split.
func (s *Search) sharpen() bool {
	n := s.graph.Vertices()
	if n > wordSize || s.cells.Discrete() {
		return false
	}
	in := &s.invariant
	in.measure(s.graph)
	compare := func(u, v uint32) int {
		first, _ := s.cells.Span(u)
		second, _ := s.cells.Span(v)
		return cmp.Or(cmp.Compare(first, second), cmp.Compare(in.value[u], in.value[v]))
	}
	sorted := append(in.sorted[:0], s.cells.Row()...)
	slices.SortFunc(sorted, compare)
	color := 0
	for i, v := range sorted {
		if i > 0 && compare(sorted[i-1], v) != 0 {
			color++
		}
		in.colors[v] = uint32(color)
	}
	if color < s.cells.Cells() {
		return false
	}
	s.cells.Reset(s.graph, in.colors[:n])
	s.cells.Refine(s.job)
	return true
}

// measure fills in the values. It ignores kinds.
func (in *invariant) measure(g *refine.Graph) {
	n := uint32(g.Vertices())
	for v := range n {
		in.neighbours[v], in.value[v] = 0, 0
		for _, w := range g.Links(v) {
			in.neighbours[v] |= 1 << w
		}
	}
	for v := range n {
		for w := range v {
			common, edges := in.neighbours[v]&in.neighbours[w], 0
			if common == 0 {
				continue
			}
			for rest := common; rest != 0; rest &= rest - 1 {
				edges += bits.OnesCount64(in.neighbours[bits.TrailingZeros64(rest)%wordSize] & rest)
			}
			value := numbering.Mix(uint64(edges)<<8 | uint64(bits.OnesCount64(common))<<1 | in.neighbours[v]>>w&1)
			in.value[v] += value
			in.value[w] += value
		}
	}
}

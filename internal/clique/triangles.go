package clique

import (
	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/ranked"
)

// A triangleCounter marks a root's higher neighbours and adds up the marks on their own
// higher neighbours. It builds no matrix and takes no branch on a hit, and a mark is one
// byte, so that the marks of the high ranks, where most arcs end, stay in cache.
type triangleCounter struct {
	g      *ranked.Graph
	marked []uint8
	total  uint64 // 2^31 edges make fewer than 2^47 triangles
	bySize [3]exact.Int
}

func newTriangleCounter(g *ranked.Graph) *triangleCounter {
	return &triangleCounter{g: g, marked: make([]uint8, g.Vertices())}
}

func (t *triangleCounter) visit(root uint32) {
	members, marked := t.g.Higher(root), t.marked
	for _, v := range members {
		marked[v] = 1
	}
	total := t.total
	for _, v := range members[:len(members)-1] {
		total += sumMarks(marked, t.g.Higher(v))
	}
	t.total = total
	for _, v := range members {
		marked[v] = 0
	}
}

func sumMarks(marked []uint8, vertices []uint32) (sum uint64) {
	for _, v := range vertices {
		sum += uint64(marked[v])
	}
	return sum
}

func (t *triangleCounter) drain() []exact.Int {
	t.bySize[2], t.total = exact.FromUint64(t.total), 0
	return t.bySize[:]
}

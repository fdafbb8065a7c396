package clique

import (
	"sync/atomic"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// A triangleCounter finds, for each higher neighbour of a root, the root's other higher
// neighbours above it. For those in the core it reads the core's matrix. For the rest it
// marks the members and adds up the marks on their lists, with no branch on a hit. A mark
// is one byte, so that the marks of the high ranks, where most arcs end, stay in cache.
type triangleCounter struct {
	g      *ranked.Graph
	core   *core
	marked []uint8
	total  uint64 // 2^31 edges make fewer than 2^47 triangles
	bySize [3]exact.Int
}

func newTriangleCounter(g *ranked.Graph, c *core) *triangleCounter {
	return &triangleCounter{g: g, core: c, marked: pages.Make[uint8](g.Vertices())}
}

func (t *triangleCounter) visit(root uint32) {
	members, outside := t.g.Higher(root), 0
	for outside < len(members) && members[outside] < t.core.first {
		outside++
	}
	t.total += t.core.edgesAmong(members[outside:])
	if outside > 0 {
		t.total += t.edgesFrom(members[:min(outside, len(members)-1)], members[1:])
	}
}

// edgesFrom counts the upward arcs from tails to heads.
func (t *triangleCounter) edgesFrom(tails, heads []uint32) (edges uint64) {
	t.g.Prefetch(tails, t.g.Split)
	marked := t.marked
	for _, v := range heads {
		marked[v] = 1
	}
	for _, v := range tails {
		edges += sumMarks(marked, t.g.Higher(v))
	}
	for _, v := range heads {
		marked[v] = 0
	}
	return edges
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

// HasTriangle reports whether any part of g has one. It starts at the highest ranks, where a
// network has most of them, and ends at the first.
func HasTriangle(job *parallel.Job, g *ranked.Graph) bool {
	var found atomic.Bool
	counters := make([]*triangleCounter, job.Threads())
	job.EachRange("triangles", g.Vertices(), 1024, func(worker, from, to int) {
		if counters[worker] == nil {
			counters[worker] = newTriangleCounter(g, nil)
		}
		for root := to - 1; root >= from && !found.Load() && !job.Stopped(); root-- {
			if members := g.Higher(uint32(root)); len(members) > 1 && counters[worker].edgesFrom(members[:len(members)-1], members[1:]) > 0 {
				found.Store(true)
			}
		}
	})
	return found.Load()
}

package match

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// Find yields each copy once, until yield returns false: image[v] is the host vertex of
// pattern vertex v, in a slice that is reused. Parts come in ascending order, and the
// order within one depends on the graph and the query alone.
func Find(job *parallel.Job, g *ranked.Attributed, q Query, yield func(image []uint32) bool) {
	find(job, g, q, yield, tuning{})
}

func find(job *parallel.Job, g *ranked.Attributed, q Query, yield func(image []uint32) bool, t tuning) {
	h := newHost(job, g, q, t)
	l := lister{newSearch(h, h.prepare(forListing)), make([]uint32, q.Pattern.NumVertices()), yield}
	var roots set
	for part := range g.Parts() {
		if first := g.PartStart[part]; first == g.PartStart[part+1] || !l.enter(first) {
			continue
		}
		if roots.probe(l.wholePart(), h.domains[l.plan.order[0]].bitmap, 0, 0); !l.list(0, roots.blocks) {
			return
		}
	}
}

// A lister is a search that places every vertex.
type lister struct {
	*search
	found []uint32
	yield func(image []uint32) bool
}

// list tries each candidate at a depth, and reports whether to go on. Where later vertices must
// rank below this one, it starts from the top, so that the first copies come soon.
func (l *lister) list(depth int, candidates []block) bool {
	downward := !l.plan.ascending && l.plan.symmetric[depth] != 0
	for i, b := range candidates {
		if downward {
			b = candidates[len(candidates)-1-i]
		}
		for b.bits &^= l.used[b.index]; b.bits != 0; {
			x := b.lowest()
			if downward {
				x = b.index<<6 | uint32(bits.Len64(b.bits)-1)
			}
			if b.bits &^= 1 << (x & 63); l.place(depth, x) && !l.listBelow(depth, x) {
				return false
			}
		}
	}
	return !l.job.Stopped()
}

func (l *lister) listBelow(depth int, x uint32) bool {
	if l.found[l.plan.order[depth]] = x; depth+1 == len(l.found) {
		return l.yield(l.found) && !l.job.Stopped()
	}
	l.used.flip(x)
	more := l.list(depth+1, l.sets[l.plan.slots[depth+1]].blocks)
	l.used.flip(x)
	return more
}

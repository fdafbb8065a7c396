package labeling

import (
	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// A mirror guesses an automorphism between two children of a node without going down to their
// leaves. It refines the two side by side, and isolates more vertices only in the cells where they
// differ. Once none does but those of one vertex, the rest of the graph can stay in place.
type mirror struct {
	left, right refine.Partition
	suspects    []uint32 // the vertices that have changed cell on either side
	guesses     uint64   // how many there were in this search, which seeds the next

	image    []uint32
	from, to []uint32
	// Last holds, by far end, 1 + the place of a link in one vertex's list, and earlier the same
	// for the link before it with that far end. Zero ends the chain.
	last, earlier []uint32
}

// attempts is the number of series of guesses after which two children count as different.
const attempts = 8

// mirrors reports whether it has found and recorded an automorphism that fixes the partition of
// the deepest node, and takes one of its children to another. It may miss one.
func (s *Search) mirrors(u, v uint32) bool {
	m, cells := &s.mirror, s.nodes[len(s.nodes)-1].cells
	m.left.Copy(&s.cells)
	m.right.Copy(&s.cells)
	for range attempts {
		m.left.Undo(cells)
		m.right.Undo(cells)
		if m.suspects = m.suspects[:0]; !m.isolate(s.job, u, v) {
			return false
		}
		if m.reconcile(s.job) && m.isAutomorphism(s.graph) {
			s.group.add(m.from, m.to)
			return true
		}
	}
	return false
}

// isolate refines each side from a vertex of its own, and reports whether they kept in step.
func (m *mirror) isolate(job *parallel.Job, left, right uint32) bool {
	first := m.left.Cells()
	m.left.Isolate(left)
	m.right.Isolate(right)
	for m.left.Cells() == m.right.Cells() && !m.left.Stable() {
		if job.Stopped() || m.left.Step() != m.right.Step() {
			return false
		}
	}
	if m.left.Cells() != m.right.Cells() {
		return false
	}
	for cell := first; cell < m.left.Cells(); cell++ {
		m.suspects = append(append(m.suspects, m.left.Created(cell)...), m.right.Created(cell)...)
	}
	return true
}

// differs reports whether v is in another cell on each side.
func (m *mirror) differs(v uint32) bool {
	left, _ := m.left.Span(v)
	right, _ := m.right.Span(v)
	return left != right
}

// reconcile pairs off vertices at random until the cells of several vertices are the same on both sides.
func (m *mirror) reconcile(job *parallel.Job) bool {
	for next := 0; next < len(m.suspects); {
		v := m.suspects[next]
		next++ // the list grows on the way
		start, size := m.right.Span(v)
		if size == 1 || !m.differs(v) {
			continue
		}
		m.guesses++
		cell, at := m.left.Row()[start:][:size], uint32(numbering.Mix(m.guesses)%uint64(size))
		for tried := uint32(1); tried < size && !m.differs(cell[at]); tried++ {
			at = (at + 1) % size
		}
		if !m.isolate(job, cell[at], v) {
			return false
		}
	}
	return true
}

// isAutomorphism lists the moves that take the right side to the left, and checks them on every
// link that they touch, since equal digests prove nothing.
func (m *mirror) isAutomorphism(g *refine.Graph) bool {
	m.image, m.from, m.to = pages.Resized(m.image, g.Vertices()), m.from[:0], m.to[:0]
	for v := range uint32(len(m.image)) {
		if m.image[v] = v; m.differs(v) {
			m.image[v] = m.left.Row()[m.right.Position(v)]
			m.from, m.to = append(m.from, v), append(m.to, m.image[v])
		}
	}
	m.last = pages.Zeroed(m.last, g.Vertices())
	for i, v := range m.from {
		if !m.differs(m.to[i]) || !m.keepsLinks(g, v, m.to[i]) {
			return false
		}
	}
	return true
}

// keepsLinks reports whether the images of v's links are w's links. The two have one degree.
func (m *mirror) keepsLinks(g *refine.Graph, v, w uint32) bool {
	heads := g.Links(w)
	m.earlier = pages.Resized(m.earlier, len(heads))
	for i, far := range heads {
		m.earlier[i], m.last[far] = m.last[far], uint32(i+1)
	}
	for link := g.Start[v]; link < g.Start[v+1]; link++ {
		at := m.last[m.image[g.Head[link]]]
		for at != 0 && g.KindOf(g.Start[w]+at-1) != g.KindOf(link) {
			at = m.earlier[at-1]
		}
		if at == 0 {
			return false
		}
	}
	for _, far := range heads {
		m.last[far] = 0
	}
	return true
}

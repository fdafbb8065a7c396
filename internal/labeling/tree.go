package labeling

import (
	"slices"

	"github.com/leman-graph/leman/internal/refine"
)

// A node is a partition with children, and what it takes to return to it.
type node struct {
	cells, traced int
	local         extent
	// Its children are choices[first:end]. Current and best count from first.
	first, end    int
	current, best int
	applied       int    // how many generators have joined the children's orbits
	beaten        uint32 // a bit for each child that a survey has ruled out
}

func (n *node) isBeaten(child int) bool { return n.beaten>>child&1 != 0 }

// children returns the vertices that a node may isolate, and their orbits as far as they are known.
func (s *Search) children(n *node) ([]uint32, refine.Forest) {
	return s.choices[n.first:n.end], s.orbits[n.first:n.end]
}

// branch makes a node of the present partition.
func (s *Search) branch() {
	var target []uint32
	for rest := s.cells.Row(); len(rest) > len(target); {
		cell := s.cells.Cell(rest[0])
		if rest = rest[len(cell):]; len(cell) > len(target) {
			target = cell
		}
	}
	first := 0
	if len(s.nodes) > 0 {
		first = s.nodes[len(s.nodes)-1].end
	}
	s.choices = append(s.choices[:first], target...)
	s.orbits = slices.Grow(s.orbits[:first], len(target))[:len(s.choices)]
	s.orbits[first:].Reset()
	s.nodes = append(s.nodes, node{
		cells: s.cells.Cells(), traced: s.traced, local: s.local.extent(),
		first: first, end: len(s.choices), current: -1,
	})
	s.survey(&s.nodes[len(s.nodes)-1])
}

// returnTo undoes all that followed a node of the path.
func (s *Search) returnTo(n *node) {
	s.cells.Undo(n.cells)
	s.local.truncate(n.local)
	s.traced, s.kept = n.traced, min(s.kept, n.local.generators)
}

// advance isolates the next vertex that is not known to mirror one tried before, at the deepest
// node that has one. It reports false when the search is over.
func (s *Search) advance() bool {
	for len(s.nodes) > 0 && !s.job.Stopped() {
		n := &s.nodes[len(s.nodes)-1]
		children, orbits := s.children(n)
		if n.current >= 0 {
			s.returnTo(n)
			s.joinOrbits(n)
		}
		for n.current++; n.current < len(children); n.current++ {
			if int(orbits[n.current]) == n.current && !n.isBeaten(n.current) {
				s.cells.Isolate(children[n.current])
				return true
			}
		}
		if s.shared == len(s.nodes) {
			s.group.multiply(orbits.Size(uint32(n.best)))
			s.shared--
		}
		s.nodes = s.nodes[:len(s.nodes)-1]
	}
	return false
}

// joinOrbits applies the generators that are new to n, the present partition, and preserve it.
func (s *Search) joinOrbits(n *node) {
	if n.applied >= s.group.Generators() {
		return
	}
	children, orbits := s.children(n)
	for i, v := range children {
		s.index[v] = uint32(i)
	}
	target, _ := s.cells.Span(children[0])
	for ; n.applied < s.group.Generators() && !s.job.Stopped(); n.applied++ {
		if moves := s.group.Generator(n.applied); s.preserves(moves) {
			for _, m := range moves {
				if start, _ := s.cells.Span(m.From); start == target {
					orbits.Join(s.index[m.From], s.index[m.To])
				}
			}
		}
	}
}

func (s *Search) preserves(moves []Move) bool {
	for _, m := range moves {
		if start, size := s.cells.Span(m.From); s.cells.Position(m.To)-start >= size {
			return false
		}
	}
	return true
}

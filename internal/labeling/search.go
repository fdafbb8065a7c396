// Package labeling finds canonical orders and automorphism groups by individualisation and
// refinement.
//
// A node of the search tree is an equitable partition. Parts of the graph that it leaves
// independent of the rest are ordered on their own, and its children each isolate a vertex of
// its first largest cell. A leaf is an order of the vertices. The canonical one has the least
// trace, which is a digest of each step that led there, and then the least renumbered graph.
// Digests decide which leaf that is, but never whether two graphs are equal.
package labeling

import (
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// A Search is scratch space. The zero value is ready, and one value can serve many graphs in turn.
type Search struct {
	// Quick allows short cuts that large symmetric graphs need. The form and the group stay the
	// same, but the order may be another of those that give the form.
	Quick bool

	job   *parallel.Job
	graph *refine.Graph
	cells refine.Partition

	nodes   []node        // from the root down
	choices []uint32      // the vertices that those nodes may isolate
	orbits  refine.Forest // parallel to choices; each node's stretch is a forest of its own
	index   []uint32      // by vertex, for brief use

	// The path so far has made the first traced words of trace. If it is ahead, it beats all
	// leaves met, and there are no more words; otherwise trace is that of the best leaf.
	trace  []uint64
	traced int
	ahead  bool

	best   []uint32
	shared int // how many of nodes lead to best
	depth  int // how many did when it was found
	// bestForm is empty until a leaf ties with best.
	form, bestForm []uint64

	group Group
	// local holds the symmetries of the parts settled along the path. The first kept of its
	// generators are in group too.
	local Group
	kept  int

	parts     parts
	invariant invariant
	mirror    mirror
	steps     [mostSurveyed][]uint64 // the traces of the children in a survey
}

// Order returns the vertices in canonical order: graphs that are isomorphic, with their kinds
// and colours, become equal when renumbered so. The colours are ranks, dense from 0, and take
// the place of g.Label; they ascend along the order. Kinds matter only through their order.
//
// The result is valid until s is next used, and is an arbitrary order if the job was cancelled.
// It is the same on all platforms. Stored hashes depend on the graph that it gives, which must
// not change.
func (s *Search) Order(job *parallel.Job, g *refine.Graph, colors []uint32) []uint32 {
	s.job, s.graph = job, g
	s.nodes, s.index = s.nodes[:0], pages.Resized(s.index, g.Vertices())
	s.trace, s.traced, s.ahead = s.trace[:0], 0, true
	s.group.truncate(extent{})
	s.local.truncate(extent{})
	s.kept, s.depth, s.mirror.guesses = 0, 0, 0

	s.cells.Reset(g, colors)
	s.cells.Refine(job)
	s.settle()
	if s.sharpen() {
		s.settle()
	}
	for alive := true; !job.Stopped(); alive = s.enter() && s.settle() {
		if alive && s.cells.Discrete() {
			s.leaf()
		} else if alive {
			s.branch()
		}
		if !s.advance() {
			break
		}
	}
	if job.Stopped() {
		return s.cells.Row()
	}
	return s.best
}

// Group returns the automorphisms of the graph last given to Order, and is valid as long as that order.
func (s *Search) Group() *Group { return &s.group }

// refine makes the partition equitable, unless it shows on the way that no leaf below can be the best.
func (s *Search) refine() bool {
	for !s.cells.Stable() {
		if s.job.Stopped() || !s.note(s.cells.Step()) {
			return false
		}
	}
	return true
}

// note extends the path's trace, and reports whether it can still be the least. More cells make
// a lesser word: a vertex near an irregularity then wins, and the others lose in few steps.
func (s *Search) note(digest uint64) bool {
	word := uint64(^uint32(s.cells.Cells()))<<32 | digest>>32
	if !s.ahead {
		if s.traced == len(s.trace) || word > s.trace[s.traced] {
			return false
		}
		s.ahead = word < s.trace[s.traced]
	}
	if s.ahead {
		s.trace = append(s.trace[:s.traced], word)
	}
	s.traced++
	return true
}

// leaf compares a discrete partition with the best.
func (s *Search) leaf() {
	row, sign := s.cells.Row(), -1
	if s.ahead || s.traced < len(s.trace) {
		s.bestForm = s.bestForm[:0]
	} else {
		if len(s.bestForm) == 0 {
			s.bestForm = AppendForm(s.bestForm, s.graph, s.best, s.index)
		}
		s.form = AppendForm(s.form[:0], s.graph, row, s.index)
		if sign = slices.Compare(s.form, s.bestForm); sign < 0 {
			s.form, s.bestForm = s.bestForm, s.form
		}
	}
	switch {
	case sign < 0:
		s.crown()
	case sign == 0:
		// The automorphism maps this whole branch, from where the paths part, onto one that is done.
		s.group.add(row, s.best)
		s.nodes = s.nodes[:s.shared]
	}
}

// crown makes the present leaf the best. No leaf like it came earlier, so the group's order is
// the product of the settled parts' orders and of the orbits that its ancestors have yet to find.
func (s *Search) crown() {
	s.best = append(s.best[:0], s.cells.Row()...)
	s.trace, s.ahead, s.shared, s.depth = s.trace[:s.traced], false, len(s.nodes), len(s.nodes)
	for i := range s.nodes {
		s.nodes[i].best = s.nodes[i].current
	}
	s.group.Factors = append(s.group.Factors[:0], s.local.Factors...)
	s.group.include(&s.local, s.kept, s.local.Generators())
	s.kept = s.local.Generators()
}

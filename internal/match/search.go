package match

import (
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

// A search is one worker's run of a plan. It counts into its ledger.
type search struct {
	job    *parallel.Job
	host   *host
	plan   *plan
	ledger *ledger

	image [pattern.MaxVertices]uint32
	used  bitmap
	sets  []set
	// marks is scratch space, and is empty between uses.
	marks bitmap
	union []block

	part       int
	first, end uint32
	whole      []block // the part's vertices, once a rule has asked for them

	crowds []crowd
	// scanned is the number of blocks read, from which trials make their estimates.
	scanned int
}

func newSearch(h *host, p *plan) *search {
	s := &search{job: h.job, host: h, used: newBitmap(h.Vertices()), marks: newBitmap(h.Vertices())}
	s.follow(p)
	return s
}

// follow starts on a plan.
func (s *search) follow(p *plan) {
	s.plan, s.sets, s.crowds, s.scanned = p, make([]set, p.sets), make([]crowd, len(p.groups)), 0
}

// enter moves to the part that holds root, and reports whether the pattern fits in it.
func (s *search) enter(root uint32) bool {
	if root < s.first || root >= s.end {
		s.part, s.first, s.end = s.host.partOf(root)
		s.whole = s.whole[:0]
	}
	return int(s.end-s.first) >= len(s.plan.order)
}

// from runs the search with the first vertex on root.
func (s *search) from(root uint32) {
	if s.enter(root) {
		s.extend(0, []block{{1 << (root & 63), root >> 6}})
	}
}

// carryAt is the size at which a subtotal is passed to the ledger instead of being returned.
// The sum of two smaller numbers fits a word.
const carryAt = 1 << 63

// extend tries each candidate at a depth, and returns the number of mappings found that it
// has not yet credited to the earlier depths. A vertex is credited once for its whole
// subtree, so tables by vertex or edge add little to the search.
func (s *search) extend(depth int, candidates []block) (total uint64) {
	last := depth+1 == s.plan.core
	for _, b := range candidates {
		if s.job.Stopped() {
			break
		}
		for b.bits &^= s.used[b.index]; b.bits != 0; b.bits &= b.bits - 1 {
			x := b.lowest()
			if !s.place(depth, x) {
				continue
			}
			var found uint64
			s.used.flip(x)
			if last {
				found = s.countTail()
			} else {
				found = s.extend(depth+1, s.sets[s.plan.slots[depth+1]].blocks)
			}
			s.used.flip(x)
			if found == 0 {
				continue
			}
			if len(s.ledger.entries[depth]) > 0 {
				s.creditWord(depth, found)
			}
			if total += found; total >= carryAt {
				s.creditBefore(depth, wide.Number{total})
				total = 0
			}
		}
	}
	return total
}

// place puts x at a depth, narrows the later sets, and reports whether all are still large enough.
func (s *search) place(depth int, x uint32) bool {
	step := &s.plan.steps[depth]
	if s.host.Degree(x) < step.degree {
		return false
	}
	s.image[depth] = x
	for i := range step.rules {
		r := &step.rules[i]
		out := &s.sets[r.slot]
		if s.fill(out, r); out.size < r.need || out.size < r.need+depth && s.unused(out, depth) < r.need {
			return false
		}
	}
	return true
}

// ruleBlocks is the fixed cost of a rule, as a number of blocks read.
const ruleBlocks = 8

func (s *search) fill(out *set, r *rule) {
	s.scanned += ruleBlocks
	var from []block
	switch r.action {
	case shareRow, takeRow:
		row := r.layer.row(s.image[r.at])
		if from = r.layer.neighbors(row); r.action == shareRow {
			out.blocks, out.size = from, int(row.size)
			return
		}
	case takePart:
		from = s.wholePart()
	case takeUnion:
		from = s.unite(r)
	default:
		from = s.sets[r.from].blocks
	}
	if r.bound != none && len(from) > 0 {
		from = clip(from, s.image[r.bound], s.plan.ascending)
	}
	switch r.action {
	case intersect, subtract:
		flip := uint64(0)
		if r.action == subtract {
			flip = ^flip
		}
		row := r.layer.row(s.image[r.at])
		probes := row.dense && (flip != 0 || len(from) <= seekRatio*int(row.end-row.start))
		if probes && r.layer.words != nil {
			out.probe(from, r.layer.words, row.offset, flip)
			break
		}
		before := s.scanned
		if s.meet(out, from, r.layer.neighbors(row), flip); probes {
			s.scanned = before + len(from) // a trial prices the matrix that it does without
		}
	case restrict:
		s.scanned += len(from)
		out.probe(from, s.host.everything, 0, 0)
	default:
		s.scanned += len(from)
		out.probe(from, r.domain.bitmap, 0, 0)
	}
	if r.bound != none {
		out.trim(s.image[r.bound], s.plan.ascending)
	}
}

// seekRatio is how many times longer than another a set must be for binary searches in it
// to beat a scan. It keeps a hub's set from being scanned for each of its neighbours.
const seekRatio = 12

// meet makes out the vertices of a that are in b or, if flip is all ones, that are not.
func (s *search) meet(out *set, a, b []block, flip uint64) {
	if flip == 0 {
		if len(a) < len(b) {
			a, b = b, a
		}
		if len(a) > seekRatio*len(b) || s.host.tuning.alwaysSeek {
			s.scanned += seekRatio * len(b)
			out.lookUp(b, a)
			return
		}
	}
	s.scanned += len(a) + len(b)/2
	s.marks.toggle(b)
	out.probe(a, s.marks, 0, flip)
	s.marks.toggle(b)
}

func (s *search) wholePart() []block {
	if len(s.whole) == 0 {
		for v := s.first; v < s.end; v++ {
			s.whole = appendVertex(s.whole, 0, v)
		}
	}
	return s.whole
}

// unite returns the neighbours of all but the highest few unused members of a set.
func (s *search) unite(r *rule) []block {
	members, union := &s.sets[r.from], s.union[:0]
	s.used.flip(s.image[r.at])
	defer s.used.flip(s.image[r.at])
	left := s.unused(members, r.at+1) - r.spare
	for _, b := range members.blocks {
		for b.bits &^= s.used[b.index]; b.bits != 0 && left > 0; b.bits, left = b.bits&(b.bits-1), left-1 {
			row := r.layer.neighbors(r.layer.row(b.lowest()))
			if r.bound != none {
				row = clip(row, s.image[r.bound], s.plan.ascending)
			}
			s.scanned += ruleBlocks + len(row)
			for _, next := range row {
				if s.marks[next.index] == 0 {
					union = append(union, next)
				}
				s.marks[next.index] |= next.bits
			}
		}
	}
	s.scanned += len(union) * bits.Len(uint(len(union)))
	slices.SortFunc(union, func(a, b block) int { return int(a.index) - int(b.index) })
	for i, b := range union {
		union[i].bits, s.marks[b.index] = s.marks[b.index], 0
	}
	s.union = union
	return union
}

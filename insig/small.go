package insig

import "math/bits"

// smallSize is the most vertices whose sets fit a word.
const smallSize = 64

// A smallBall is a ball whose sets of vertices are words. A ball within it keeps its numbering and
// its rows, so taking one costs a few operations, and fragments within fragments take very many.
type smallBall struct {
	rows    *[smallSize]uint64 // each vertex's neighbours, members or not
	members uint64
	marked  [16]uint64 // by bit of [marks]
}

// load takes a host of at most smallSize vertices.
func (s *smallBall) load(h *host, rows *[smallSize]uint64) {
	*s = smallBall{rows: rows, members: 1<<len(h.marks) - 1}
	for v, own := range h.marks {
		rows[v] = 0
		for _, u := range h.neighbors(int32(v)) {
			rows[v] |= 1 << u
		}
		for ; own != 0; own &= own - 1 {
			s.marked[bits.TrailingZeros16(uint16(own))] |= 1 << v
		}
	}
}

// having returns the members that have the needed marks.
func (s *smallBall) having(needed marks) uint64 {
	set := s.members
	for ; needed != 0; needed &= needed - 1 {
		set &= s.marked[bits.TrailingZeros16(uint16(needed))]
	}
	return set
}

// around returns the vertices that paths through a set reach from a root within a radius, less the root.
func (s *smallBall) around(root, radius int, set uint64) uint64 {
	if radius == 0 {
		return 0
	}
	set &^= 1 << root
	reached := s.rows[root] & set
	for done := uint64(0); radius > 1; radius-- {
		layer := reached &^ done
		for done = reached; layer != 0; layer &= layer - 1 {
			reached |= s.rows[bits.TrailingZeros64(layer)] & set
		}
	}
	return reached
}

// list gives b some of the vertices, without marks, and the edges among them.
func (s *smallBall) list(b *ball, set uint64) {
	b.marks, b.starts, b.lists = b.marks[:0], append(b.starts[:0], 0), b.lists[:0]
	for rest := set; rest != 0; rest &= rest - 1 {
		for row := s.rows[bits.TrailingZeros64(rest)] & set; row != 0; row &= row - 1 {
			b.lists = append(b.lists, int32(bits.OnesCount64(set&(row&-row-1))))
		}
		b.marks, b.starts = append(b.marks, 0), append(b.starts, len(b.lists))
	}
}

// smallSum is [worker.sum] over all the members of a small ball.
func (w *worker) smallSum(u use, s *smallBall) (sum float64) {
	r, others := &w.runners[u.Counter], s.having(u.Others)
	if r.join != nil {
		r.small = *s
	}
	for roots := s.having(u.Root); roots != 0; roots &= roots - 1 {
		root := bits.TrailingZeros64(roots)
		members := s.around(root, r.Radius, others)
		if r.join == nil {
			estimate, known := r.knownBySize(bits.OnesCount64(members))
			if !known {
				s.list(&r.ball, members)
				estimate = r.direct()
			}
			sum += estimate
			continue
		}
		if w.job.Stopped() {
			break
		}
		r.small.members = members
		for mark := r.Mark; mark != 0; mark &= mark - 1 {
			r.small.marked[bits.TrailingZeros16(uint16(mark))] = s.rows[root]
		}
		sum += rounded(r.join.Forward(w.smallFragmentSums(r))[0])
	}
	return sum
}

// smallFragmentSums is [worker.fragmentSums] in the latest small ball.
func (w *worker) smallFragmentSums(r *runner) []float64 {
	for i, fragment := range r.Fragments {
		r.sums[i] = w.smallSum(fragment, &r.small)
	}
	return r.sums
}

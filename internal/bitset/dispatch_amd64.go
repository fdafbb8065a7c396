//go:build !purego

package bitset

import "golang.org/x/sys/cpu"

var accelerated = cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// The kernels are called by name, because a table of functions would move their
// arguments to the heap and add a wrapper to each call.

func (m *Matrix) survey(set, remaining Set, s *Survey) {
	if !accelerated || m.Words > NarrowWords {
		m.surveyPortable(set, remaining, s)
		return
	}
	rows, in, out := &m.Rows[0], &set[0], &remaining[0]
	switch m.Words {
	case 1:
		s.GapEnds, s.GapSquares, s.Remaining, s.fewest = survey1(rows, in, out)
	case 2:
		s.GapEnds, s.GapSquares, s.Remaining, s.fewest = survey2(rows, in, out)
	case 3:
		s.GapEnds, s.GapSquares, s.Remaining, s.fewest = survey3(rows, in, out)
	default:
		s.GapEnds, s.GapSquares, s.Remaining, s.fewest = survey4(rows, in, out)
	}
}

func (m *Matrix) triples(set Set, flip uint64) uint64 {
	if accelerated {
		switch m.Words {
		case 1:
			return triples1(&m.Rows[0], &set[0], flip)
		case 2:
			return triples2(&m.Rows[0], &set[0], flip)
		case 3:
			return triples3(&m.Rows[0], &set[0], flip)
		case 4:
			return triples4(&m.Rows[0], &set[0], flip)
		}
	}
	return m.triplesPortable(set, flip)
}

func (m *Matrix) induce(from *Matrix, set Set) {
	if accelerated {
		extractRows(&m.Rows[0], &from.Rows[0], &set[0], from.Words)
	} else {
		m.inducePortable(from, set)
	}
}

func (m *Matrix) overlaps(sums []uint64, factor uint64, set Set, vertices []uint32) {
	switch {
	case !accelerated:
		m.overlapsPortable(sums, factor, set, vertices)
	case m.Words == 1:
		overlaps1(&sums[0], factor, &m.Rows[0], &set[0], m.Words, &vertices[0], len(vertices))
	case m.Words == 2:
		overlaps2(&sums[0], factor, &m.Rows[0], &set[0], m.Words, &vertices[0], len(vertices))
	case m.Words == 3:
		overlaps3(&sums[0], factor, &m.Rows[0], &set[0], m.Words, &vertices[0], len(vertices))
	case m.Words == 4:
		overlaps4(&sums[0], factor, &m.Rows[0], &set[0], m.Words, &vertices[0], len(vertices))
	default:
		overlapsWide(&sums[0], factor, &m.Rows[0], &set[0], m.Words, &vertices[0], len(vertices))
	}
}

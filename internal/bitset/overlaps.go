package bitset

import "math/bits"

// Gather makes s the set of some vertices, given in ascending order.
func (s Set) Gather(vertices []uint32) {
	clear(s)
	// A word is built in a register and never read back.
	at, word := uint32(0), uint64(0)
	for _, v := range vertices {
		if v/64 != at {
			word = 0
		}
		at = v / 64
		word |= 1 << (v % 64)
		s[at] = word
	}
}

// Overlaps multiplies each sum by factor, and adds the number of neighbours that the vertex
// in the same place has in set.
func (m *Matrix) Overlaps(sums []uint64, factor uint64, set Set, vertices []uint32) {
	if len(vertices) > 0 {
		m.overlaps(sums[:len(vertices)], factor, set, vertices)
	}
}

func (m *Matrix) overlapsPortable(sums []uint64, factor uint64, set Set, vertices []uint32) {
	for i, v := range vertices {
		sums[i] = factor*sums[i] + set.Overlap(m.Row(int(v)))
	}
}

// Overlap counts the vertices that s shares with a set of the same width.
func (s Set) Overlap(other Set) uint64 {
	count := 0
	for i, word := range s {
		count += bits.OnesCount64(word & other[i])
	}
	return uint64(count)
}

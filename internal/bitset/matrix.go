// Package bitset answers questions about the subgraph that a set of vertices induces in
// a small graph held as a bit matrix. Its inner loops are AND and popcount. Each has a
// portable form and, on amd64 with BMI2, a generated twin that keeps the set in registers
// and walks it with TZCNT and BLSR, which the Go compiler may not assume.
package bitset

//go:generate go run -C ../asmgen . -pkg bitset -out ../bitset/kernels_amd64.s -stubs ../bitset/kernels_amd64.go

import "math/bits"

// NarrowWords is the width, in words, up to which a set is kept in registers.
const NarrowWords = 4

// A Set holds vertex v in bit v%64 of word v/64.
type Set []uint64

// Words returns the width of a set over that many vertices.
func Words(vertices int) int { return (vertices + 63) / 64 }

// Fill makes s the set of the vertices below n. Its width must be Words(n).
func (s Set) Fill(n int) {
	for i := range s {
		s[i] = ^uint64(0) >> max(0, 64*(i+1)-n)
	}
}

// A Matrix is the adjacency matrix of a simple undirected graph: symmetric, with an empty
// diagonal, Words words a row. The sets given to its methods must be Words wide, which
// is at least 1, and hold only vertices that have a row.
type Matrix struct {
	Rows  []uint64
	Words int
}

// Row returns v's neighbours.
func (m *Matrix) Row(v int) Set { return m.Rows[v*m.Words:][:m.Words] }

// A Survey describes the gaps of a set: the pairs of its vertices that are not adjacent.
type Survey struct {
	GapEnds    uint64 // the sum over vertices of their gaps, or twice the number of gaps
	GapSquares uint64 // the sum of the squares of the same
	Remaining  uint64 // the number of vertices that have a gap
	fewest     uint64 // the least of (gaps-1)<<32 | vertex, in which no gaps wraps to the top
}

// Pivot returns the first of the remaining vertices with the fewest gaps, if any remain.
func (s *Survey) Pivot() int { return int(uint32(s.fewest)) }

func (m *Matrix) surveyPortable(set, remaining Set, s *Survey) {
	*s = Survey{fewest: ^uint64(0)}
	for i, word := range set {
		kept := uint64(0)
		for ; word != 0; word &= word - 1 {
			v := 64*i + bits.TrailingZeros64(word)
			gaps := ^uint64(0) // a vertex is not adjacent to itself
			for j, neighbors := range m.Row(v) {
				gaps += uint64(bits.OnesCount64(set[j] &^ neighbors))
			}
			s.GapEnds += gaps
			s.GapSquares += gaps * gaps
			s.fewest = min(s.fewest, (gaps-1)<<32|uint64(v))
			if gaps != 0 {
				kept |= word & -word
			}
		}
		remaining[i] = kept
		s.Remaining += uint64(bits.OnesCount64(kept))
	}
}

// Triangles counts the triples of set that are pairwise adjacent, in time proportional to
// its edges. The matrix must be at most NarrowWords wide. Only its upper triangle is read.
func (m *Matrix) Triangles(set Set) uint64 { return m.triples(set, 0) }

// GapTriangles counts the triples of set with no edge among them, in time proportional to
// its gaps. The matrix must be at most NarrowWords wide.
func (m *Matrix) GapTriangles(set Set) uint64 { return m.triples(set, ^uint64(0)) }

// triplesPortable counts triangles after XORing each word of the matrix with flip.
func (m *Matrix) triplesPortable(set Set, flip uint64) uint64 {
	var later [NarrowWords]uint64
	total := 0
	for i, word := range set {
		for word != 0 {
			row := m.Row(64*i + bits.TrailingZeros64(word))
			word &= word - 1
			later[i] = word & (row[i] ^ flip)
			for j := i + 1; j < len(set); j++ {
				later[j] = set[j] & (row[j] ^ flip)
			}
			for j := i; j < len(set); j++ {
				for second := later[j]; second != 0; {
					row := m.Row(64*j + bits.TrailingZeros64(second))
					second &= second - 1
					total += bits.OnesCount64(second & (row[j] ^ flip))
					for k := j + 1; k < len(row); k++ {
						total += bits.OnesCount64(later[k] & (row[k] ^ flip))
					}
				}
			}
		}
	}
	return uint64(total)
}

// Induce makes m the subgraph of from that set induces, renumbered in order, reusing m's
// memory. Size is the number of vertices in set, and at least 1.
func (m *Matrix) Induce(from *Matrix, set Set, size int) {
	m.Words = Words(size)
	if cap(m.Rows) < size*m.Words {
		m.Rows = make([]uint64, 64*m.Words*m.Words)
	}
	m.Rows = m.Rows[:size*m.Words]
	m.induce(from, set)
}

func (m *Matrix) inducePortable(from *Matrix, set Set) {
	clear(m.Rows)
	next := 0
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			row, before := m.Row(next), 0
			next++
			for j, neighbors := range from.Row(64*i + bits.TrailingZeros64(word)) {
				for kept := neighbors & set[j]; kept != 0; kept &= kept - 1 {
					column := uint(before + bits.OnesCount64(set[j]&(kept&-kept-1)))
					row[column/64] |= 1 << (column % 64)
				}
				before += bits.OnesCount64(set[j])
			}
		}
	}
}

// Survey fills s, and writes to remaining the vertices of set that have a gap. The others
// are adjacent to all the rest. The two sets must not overlap in memory.
func (m *Matrix) Survey(set, remaining Set, s *Survey) { m.survey(set, remaining, s) }

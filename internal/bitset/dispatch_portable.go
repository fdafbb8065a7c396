//go:build !amd64 || purego

package bitset

func (m *Matrix) survey(set, remaining Set, s *Survey) { m.surveyPortable(set, remaining, s) }

func (m *Matrix) triples(set Set, flip uint64) uint64 { return m.triplesPortable(set, flip) }

func (m *Matrix) induce(from *Matrix, set Set) { m.inducePortable(from, set) }

func (m *Matrix) overlaps(sums []uint64, factor uint64, set Set, vertices []uint32) {
	m.overlapsPortable(sums, factor, set, vertices)
}

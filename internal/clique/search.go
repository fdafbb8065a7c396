package clique

import (
	"math/bits"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/bitset"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// A method says how to find the last three vertices of a clique.
type method int

const (
	byDensity method = iota // byEdges or byGaps, whichever has less to list
	byEdges
	byGaps
	byPivots
)

// A search counts the cliques of smallest..largest vertices. Its counts of smaller ones
// are incomplete, since it drops every branch that cannot reach the smallest size.
//
// At each step some vertices are held, and are in every clique of the branch. Others are
// optional: they are adjacent to each other, to the held and to all candidates, so any
// subset of them may join, and only their number matters.
type search struct {
	job               *parallel.Job
	g                 *ranked.Graph
	smallest, largest int
	method            method

	upper  ranked.Upper
	frames []*frame // by the number of held vertices
	// narrowed is a stack of ever narrower matrices, of which the first nested are in use.
	narrowed []*bitset.Matrix
	nested   int
	tally    tally
}

// A frame is the scratch space of one depth, wide enough for any root.
type frame struct{ candidates, spare bitset.Set }

func newSearch(job *parallel.Job, g *ranked.Graph, smallest, largest int, method method) *search {
	return &search{job: job, g: g, smallest: smallest, largest: largest, method: method}
}

func (s *search) drain() []exact.Int { return s.tally.expand(s.largest) }

func (s *search) visit(root uint32) {
	u := &s.upper
	u.Load(s.g, root)
	size, edges := len(u.Members), uint64(len(u.Links))
	switch {
	case edges == pairs(size):
		s.tally.add(1, size, 1)
	case edges >= pairs(s.smallest-1):
		u.FillRows()
		u.Mirror()
		s.frame(1).candidates[:u.Words].Fill(size)
		s.extend(&u.Matrix, size, 1, 0)
	}
}

func (s *search) frame(held int) *frame {
	for len(s.frames) <= held {
		// Whole cache lines, so that no two workers write to the same one.
		words := (bitset.Words(s.g.MaxHigher) + 7) &^ 7
		space := make(bitset.Set, 2*words)
		s.frames = append(s.frames, &frame{space[:words], space[words:]})
	}
	return s.frames[held]
}

// extend tallies the cliques among the candidates in held's frame, of which there are
// size, and uses that frame up. There must be room for at least one more vertex.
//
// Each round makes optional the candidates that are adjacent to all others. It then takes
// the candidate with the fewest gaps as pivot, and branches on its non-neighbours only:
// once they are gone, the pivot is optional too.
func (s *search) extend(m *bitset.Matrix, size, held, optional int) {
	own, next := s.frames[held], s.frame(held+1)
	room, nested := s.largest-held, s.nested
	for size+optional+held >= s.smallest && !s.job.Stopped() {
		if size <= 1 || room == 1 {
			s.tallySmall(held, optional, size, 0, 0)
			break
		}
		if room > 2 && worthNarrowing(m.Words, size) {
			m = s.narrow(m, own.candidates, size)
		}
		candidates, remaining := own.candidates[:m.Words], own.spare[:m.Words]
		var survey bitset.Survey
		m.Survey(candidates, remaining, &survey)
		optional += size - int(survey.Remaining)
		size = int(survey.Remaining)
		edges := pairs(size) - survey.GapEnds/2
		if edges < pairs(max(0, s.smallest-held-optional)) {
			break
		}
		if room == 2 || edges < 3 {
			s.tallySmall(held, optional, size, edges, 0)
			break
		}
		if room == 3 && m.Words <= bitset.NarrowWords && s.method != byPivots {
			s.tallySmall(held, optional, size, edges, s.triangles(m, remaining, &survey))
			break
		}

		pivot := survey.Pivot()
		remaining[pivot/64] &^= 1 << (pivot % 64)
		size--
		for i, adjacent := range m.Row(pivot) {
			for branches := remaining[i] &^ adjacent; branches != 0; branches &= branches - 1 {
				remaining[i] ^= branches & -branches
				size--
				common := intersect(next.candidates, remaining, m.Row(64*i+bits.TrailingZeros64(branches)))
				if common+optional+held+1 >= s.smallest {
					s.extend(m, common, held+1, optional)
				}
			}
		}
		own.candidates, own.spare = own.spare, own.candidates
		optional++
	}
	s.nested = nested
}

// tallySmall ends a branch whose candidates have no larger cliques, or none that fit.
func (s *search) tallySmall(held, optional, vertices int, edges, triangles uint64) {
	s.tally.add(held, optional, 1)
	if vertices != 0 {
		s.tally.add(held+1, optional, uint64(vertices))
	}
	if edges != 0 {
		s.tally.add(held+2, optional, edges)
	}
	if triangles != 0 {
		s.tally.add(held+3, optional, triangles)
	}
}

// triangles counts those of a surveyed set. In a dense set it counts the triples with
// no gap by inclusion and exclusion, and so lists only the gaps.
func (s *search) triangles(m *bitset.Matrix, set bitset.Set, survey *bitset.Survey) uint64 {
	n := survey.Remaining
	sparse := survey.GapEnds >= pairs(int(n))
	if s.method == byEdges || s.method == byDensity && sparse {
		return m.Triangles(set)
	}
	gaps, meetingGaps := survey.GapEnds/2, (survey.GapSquares-survey.GapEnds)/2
	return n*(n-1)*(n-2)/6 - gaps*(n-2) + meetingGaps - m.GapTriangles(set)
}

// worthNarrowing reports whether to copy size candidates out of a matrix of that width.
// Wide matrices must halve, which keeps the copies' total time and memory geometric.
func worthNarrowing(words, size int) bool {
	needed := bitset.Words(size)
	return needed < words && (needed <= bitset.NarrowWords || 2*needed <= words)
}

// narrow returns the matrix of the candidates alone, and renumbers them to match.
func (s *search) narrow(m *bitset.Matrix, candidates bitset.Set, size int) *bitset.Matrix {
	if s.nested == len(s.narrowed) {
		s.narrowed = append(s.narrowed, new(bitset.Matrix))
	}
	narrowed := s.narrowed[s.nested]
	s.nested++
	narrowed.Induce(m, candidates[:m.Words], size)
	candidates[:narrowed.Words].Fill(size)
	return narrowed
}

// intersect writes a∩b to dst and returns its size.
func intersect(dst, a, b bitset.Set) (size int) {
	for i, word := range a {
		word &= b[i]
		dst[i] = word
		size += bits.OnesCount64(word)
	}
	return size
}

func pairs(n int) uint64 { return uint64(n) * uint64(n-1) / 2 }

package typed

import "github.com/leman-graph/leman/internal/wide"

// ShareDivisor is a multiple of the number of times that a sweep meets any copy.
const ShareDivisor = 6

// SolveShare is [Census.Solve] for the tally of some roots of a part. The results are signed, as
// [wide.Column.FoldSigns] leaves them, and those of all shares add up to [ShareDivisor] times the
// counts. What is not linear in the tally needs only the numbers of vertices and edges, and is left
// to the share that leads.
func (s *Sweeper) SolveShare(c *Census, t *Tally, part int, leads bool) {
	first, end := s.PartStart[part], s.PartStart[part+1]
	var edges *edgeCounts
	if leads {
		edges = new(edgeCounts)
		for _, byKind := range s.degrees[first:end] {
			edges.single += uint64(byKind[out])
			edges.mutual += uint64(byKind[mutual])
		}
		edges.mutual /= 2
	}
	c.solve(t, int(end-first), s.size, ShareDivisor, edges)
	for size := 2; size <= s.size; size++ {
		for i := range levelOf(size).classes {
			c.Induced[size][i], c.NonInduced[size][i] = folded(c.Induced[size][i]), folded(c.NonInduced[size][i])
		}
	}
}

func folded(x wide.Double) wide.Double {
	c := wide.Column{Limbs: 2, Words: x.Number()}
	c.FoldSigns()
	return wide.Double{Low: c.Words[0], High: c.Words[1]}
}

// edgeCounts holds the edges of a skeleton that have one arc, and two.
type edgeCounts struct{ single, mutual uint64 }

// pairs counts the pairs of edges that have that many arcs together.
func (e *edgeCounts) pairs(arcs int) wide.Double {
	return wide.Double{Low: [...]uint64{2: e.single * (e.single - 1) / 2, 3: e.single * e.mutual, 4: e.mutual * (e.mutual - 1) / 2}[arcs]}
}

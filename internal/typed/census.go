package typed

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/wide"
)

// maxClasses is the number of directed patterns on four vertices.
const maxClasses = 218

// A Census holds counts by size, and then in the order of [pattern.Directed]. They fit two
// words, since a graph has under 2^31 vertices, and so signed sums may wrap on the way.
type Census struct {
	Induced, NonInduced [maxSize + 1][maxClasses]wide.Double

	typed [maxSize + 1][maxClasses]wide.Double
}

// Solve fills in the sizes up to largest from the tally of all roots of a graph.
func (c *Census) Solve(t *Tally, vertices, largest int) {
	c.solve(t, vertices, largest, 1, &edgeCounts{t.Cells[edges+out] + t.Cells[edges+in], t.Cells[edges+mutual]})
}

// solve finds the counts times scale. Without all, the graph's edges, it leaves out the terms that
// are not linear in the tally.
func (c *Census) solve(t *Tally, vertices, largest int, scale uint64, all *edgeCounts) {
	for size := 2; size <= largest; size++ {
		l := levelOf(size)
		typed, induced, nonInduced := c.typed[size][:len(l.classes)], &c.Induced[size], &c.NonInduced[size]
		clear(typed)
		clear(nonInduced[:len(typed)])
		for _, at := range l.cells {
			if at.cell >= stars {
				typed[at.class] = typed[at.class].Plus(t.Stars[at.cell-stars])
			} else if sum := t.Cells[at.cell]; sum != 0 {
				typed[at.class] = typed[at.class].Plus(wide.Double{Low: sum})
			}
		}
		for i := range typed {
			if class := &l.classes[i]; !class.connected {
				typed[i] = c.disconnected(class, size, vertices, scale, all)
			} else if typed[i] != (wide.Double{}) {
				typed[i] = divided(typed[i].Times(wide.Double{Low: scale}), class.repeats)
			}
		}
		// A typed copy is induced unless it lies in an induced copy of a denser pattern.
		copy(induced[:], typed)
		for _, i := range l.densest {
			if n := induced[i]; n != (wide.Double{}) {
				addTerms(induced, l.classes[i].typed, n.Times(wide.Signed(-1)))
				addTerms(nonInduced, l.classes[i].spanning, n)
			}
		}
	}
}

func addTerms(counts *[maxClasses]wide.Double, terms []term, times wide.Double) {
	for _, t := range terms {
		counts[t.class] = counts[t.class].Plus(times.Times(wide.Double{Low: t.copies}))
	}
}

// disconnected returns the typed copies of a class, times scale, from those of smaller ones.
func (c *Census) disconnected(of *class, size, vertices int, scale uint64, all *edgeCounts) wide.Double {
	if of.coreSize == size {
		return c.disjointEdges(of.code, scale, all)
	}
	var copies wide.Double
	if of.coreSize > 0 {
		copies = c.typed[of.coreSize][of.core]
	} else if all != nil {
		copies.Low = scale
	}
	if copies == (wide.Double{}) {
		return copies
	}
	ways := wide.Double{Low: 1}
	for isolated := range size - of.coreSize {
		choices := wide.Double{Low: uint64(max(0, vertices-of.coreSize-isolated))}
		ways = divided(ways.Times(choices), uint64(isolated+1))
	}
	return copies.Times(ways)
}

// disjointEdges counts the pairs of edges that have as many arcs as those of the code, less the wedges.
func (c *Census) disjointEdges(of code, scale uint64, all *edgeCounts) (pairs wide.Double) {
	arcs := bits.OnesCount16(uint16(of))
	if all != nil {
		pairs = all.pairs(arcs).Times(wide.Double{Low: scale})
	}
	for i := range levelOf(3).classes {
		if wedge := levelOf(3).classes[i].code; wedge.edges() == 2 && bits.OnesCount16(uint16(wedge)) == arcs {
			pairs = pairs.Plus(c.typed[3][i].Times(wide.Signed(-1)))
		}
	}
	return pairs
}

func divided(x wide.Double, divisor uint64) wide.Double {
	if divisor == 1 || x == (wide.Double{}) {
		return x
	}
	n := x.Number()
	n.Divide(divisor)
	return wide.Double{Low: n[0], High: n[1]}
}

package graph

import (
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
)

// simplified makes a graph of a valid spec by removing loops and repeats in place.
// What remains keeps its order.
func simplified(spec Spec) *Graph {
	g := &Graph{spec: spec}
	switch {
	case ascendsByColumn(spec.Edges) || ascendsByRow(spec.Edges, spec.Directed):
		return g
	case spec.Vertices <= 64 && spec.EdgeLabels.Empty():
		g.markRepeatsSmall()
	case isGroupedAndSimple(&spec, false) || isGroupedAndSimple(&spec, true):
		return g
	default:
		g.markRepeats()
	}
	g.dropped.Loops = g.removeLoops() - g.dropped.Repeats
	return g
}

// ascendsByColumn is [ascendsByRow] for the order of graph6.
func ascendsByColumn(edges []Edge) bool {
	previous := uint64(0)
	for _, e := range edges {
		current := uint64(e.To)<<32 | uint64(e.From)
		if current <= previous || e.From >= e.To {
			return false
		}
		previous = current
	}
	return true
}

// ascendsByRow proves a sorted list simple in one pass, and soon gives up on any other.
func ascendsByRow(edges []Edge, directed bool) bool {
	previous := uint64(0)
	for _, e := range edges {
		first, second := key(e, directed)
		current := uint64(first)<<32 | uint64(second)
		if current <= previous || first == second {
			return false
		}
		previous = current
	}
	return true
}

// isGroupedAndSimple is [ascendsByRow] for a list that is sorted only by its first ends, or only by
// its second ones, as when each vertex arrives with its edges.
func isGroupedAndSimple(spec *Spec, bySecond bool) bool {
	seenFrom := pages.Make[uint32](spec.Vertices) // 1 + the last group
	previous, directed := uint32(0), spec.Directed
	for _, e := range spec.Edges {
		group, other := key(e, directed)
		if bySecond {
			group, other = other, group
		}
		if group < previous || group == other || seenFrom[other] == group+1 {
			return false
		}
		previous, seenFrom[other] = group, group+1
	}
	return true
}

func (g *Graph) removeLoops() (removed int) {
	edges, labels := g.spec.Edges, g.spec.EdgeLabels.Of
	kept := 0
	for i, e := range edges {
		edges[kept] = e
		if len(labels) > 0 {
			labels[kept] = labels[i]
		}
		if e.From != e.To {
			kept++
		}
	}
	g.spec.Edges = edges[:kept]
	g.spec.EdgeLabels.Of = labels[:min(kept, len(labels))]
	return len(edges) - kept
}

// key orders the ends of e so that an edge and its repeats are equal. It does so by
// arithmetic, since a branch on the order of two ends cannot be predicted.
func key(e Edge, directed bool) (first, second uint32) {
	if directed {
		return e.From, e.To
	}
	difference := e.To - e.From
	shortfall := difference & uint32(int32(difference)>>31)
	return e.From + shortfall, e.To - shortfall
}

// repeated marks an entry that is no vertex.
const repeated = math.MaxUint32

// markRepeats counts the repeats and turns them into loops, in linear time and four bytes
// an edge: a stable counting sort groups the second ends by the first, a marker array finds
// equal ones in each group, and undoing the sort leads back from those to their edges.
func (g *Graph) markRepeats() {
	edges, labels, directed := g.spec.Edges, g.spec.EdgeLabels.Of, g.spec.Directed
	cursor := pages.Make[uint32](g.spec.Vertices + 1)
	for _, e := range edges {
		first, _ := key(e, directed)
		cursor[first+1]++
	}
	accumulate(cursor)
	seconds, groupedLabels := pages.Make[uint32](len(edges)), pages.Make[uint32](len(labels))
	for i, e := range edges {
		first, second := key(e, directed)
		at := cursor[first]
		seconds[at], cursor[first] = second, at+1
		if len(labels) > 0 {
			groupedLabels[at] = labels[i]
		}
	}
	g.findRepeats(cursor[:g.spec.Vertices], seconds, groupedLabels)
	if g.dropped.Repeats == 0 {
		return
	}
	for i, e := range slices.Backward(edges) {
		first, _ := key(e, directed)
		cursor[first]--
		isRepeat := uint32(int32(seconds[cursor[first]]) >> 31) // all ones, or zero
		edges[i] = Edge{e.From &^ isRepeat, e.To &^ isRepeat}
	}
}

// findRepeats marks the entries of seconds that occur earlier in their group.
func (g *Graph) findRepeats(groupEnds, seconds, labels []uint32) {
	names := g.spec.EdgeLabels.Names
	seenAt := pages.Make[uint32](len(groupEnds)) // 1 + position in seconds
	begin := uint32(0)
	for first, end := range groupEnds {
		for i := begin; i < end; i++ {
			second := seconds[i]
			earlier := seenAt[second]
			if earlier <= begin || int(second) == first {
				seenAt[second] = i + 1
				continue
			}
			seconds[i] = repeated
			g.dropped.Repeats++
			if len(labels) > 0 && names[labels[i]] != names[labels[earlier-1]] {
				g.dropped.LabelConflicts++
			}
		}
		begin = end
	}
}

// markRepeatsSmall spares the graphs of a large collection any allocation.
func (g *Graph) markRepeatsSmall() {
	var seen [64]uint64
	for i, e := range g.spec.Edges {
		first, second := key(e, g.spec.Directed)
		if seen[first]>>second&1 != 0 && first != second {
			g.dropped.Repeats++
			g.spec.Edges[i] = Edge{}
		}
		seen[first] |= 1 << second
	}
}

// accumulate replaces counts by their running totals.
func accumulate(counts []uint32) {
	total := uint32(0)
	for i, c := range counts {
		total += c
		counts[i] = total
	}
}

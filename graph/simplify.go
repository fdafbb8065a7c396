package graph

import (
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
)

// simplify removes the loops and repeats of a valid spec in place, and counts them in d.dropped,
// which must be zero. What remains keeps its order.
func (d *draft) simplify() {
	spec := &d.spec
	switch {
	case ascendsByColumn(spec.Edges) || ascendsByRow(spec.Edges, spec.Directed):
		return
	case spec.Vertices <= 64 && spec.EdgeLabels.Empty():
		d.markRepeatsSmall()
	case isGroupedAndSimple(spec, false) || isGroupedAndSimple(spec, true):
		return
	default:
		d.markRepeats()
	}
	d.dropped.Loops = d.removeLoops() - d.dropped.Repeats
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

func (d *draft) removeLoops() (removed int) {
	edges, labels := d.spec.Edges, d.spec.EdgeLabels.Of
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
	d.spec.Edges = edges[:kept]
	d.spec.EdgeLabels.Of = labels[:min(kept, len(labels))]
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
func (d *draft) markRepeats() {
	edges, labels, directed := d.spec.Edges, d.spec.EdgeLabels.Of, d.spec.Directed
	cursor := pages.Make[uint32](d.spec.Vertices + 1)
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
	d.findRepeats(cursor[:d.spec.Vertices], seconds, groupedLabels)
	if d.dropped.Repeats == 0 {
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
func (d *draft) findRepeats(groupEnds, seconds, labels []uint32) {
	names := d.spec.EdgeLabels.Names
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
			d.dropped.Repeats++
			if len(labels) > 0 && names[labels[i]] != names[labels[earlier-1]] {
				d.dropped.LabelConflicts++
			}
		}
		begin = end
	}
}

// markRepeatsSmall spares the graphs of a large collection any allocation.
func (d *draft) markRepeatsSmall() {
	var seen [64]uint64
	for i, e := range d.spec.Edges {
		first, second := key(e, d.spec.Directed)
		if seen[first]>>second&1 != 0 && first != second {
			d.dropped.Repeats++
			d.spec.Edges[i] = Edge{}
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

package graphio

import (
	"math"
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
)

// firstListings returns, for each edge, the position of the first that joins the same vertices.
// A counting sort groups the edges by one end, and a marker array matches the other.
func firstListings(vertices int, edges []graph.Edge, directed bool) []uint32 {
	ends := func(e graph.Edge) (uint32, uint32) {
		if directed {
			return e.From, e.To
		}
		return min(e.From, e.To), max(e.From, e.To)
	}
	cursor := pages.Make[uint32](vertices + 1)
	for _, e := range edges {
		near, _ := ends(e)
		cursor[near+1]++
	}
	for v := range vertices {
		cursor[v+1] += cursor[v]
	}
	type listing struct{ position, far uint32 }
	grouped := pages.Make[listing](len(edges))
	for i, e := range edges {
		near, far := ends(e)
		grouped[cursor[near]] = listing{uint32(i), far}
		cursor[near]++
	}
	first, seenAt := pages.Make[uint32](len(edges)), pages.Make[uint32](vertices) // 1 + a position in grouped
	begin := uint32(0)
	for _, end := range cursor[:vertices] {
		for at := begin; at < end; at++ {
			l := grouped[at]
			if seenAt[l.far] <= begin {
				seenAt[l.far] = at + 1
			}
			first[l.position] = grouped[seenAt[l.far]-1].position
		}
		begin = end
	}
	return first
}

// rejectLight sets to NaN the weights of the arcs whose listings add up to less than least.
func rejectLight(vertices int, arcs []graph.Edge, weights []float64, least float64) {
	// In binary, 0.7 + 0.1 falls short of 0.8. A sum may miss by this share of its terms.
	const rounding = 1e-13
	first := firstListings(vertices, arcs, true)
	slack := pages.Make[float64](len(arcs))
	totals := slices.Clone(weights)
	for i, weight := range weights {
		switch at := first[i]; {
		case int(at) == i || math.IsNaN(weight):
		case math.IsNaN(totals[at]):
			totals[at] = weight
		default:
			if weight != math.Trunc(weight) {
				slack[at] += rounding * (math.Abs(weight) + math.Abs(totals[at]))
			}
			totals[at] += weight
		}
	}
	for i, at := range first {
		if reached := totals[at]+slack[at] >= least; !reached {
			weights[i] = math.NaN()
		}
	}
}

const labelSeparator = "|"

// joinLabels gives an edge that is listed with several labels all of them, in sorted order, so
// that the graph does not depend on the order of the file. It also sets the labels' names.
func (e *edgeAttributes) joinLabels(spec *graph.Spec) {
	codes := spec.EdgeLabels.Of
	defer func() { spec.EdgeLabels.Names = slices.Clip(e.labels.names) }()
	if slices.Min(codes) == slices.Max(codes) {
		return
	}
	first := firstListings(spec.Vertices, spec.Edges, spec.Directed)
	var conflicts []uint64 // a first listing, and a label other than its own
	for i, at := range first {
		if codes[i] != codes[at] && spec.Edges[i].From != spec.Edges[i].To {
			conflicts = append(conflicts, pack(at, codes[i]))
		}
	}
	slices.Sort(conflicts)
	conflicts = slices.Compact(conflicts)
	var names []string
	for i, conflict := range conflicts {
		at := conflict >> 32
		if names = append(names, e.labels.names[uint32(conflict)]); i+1 < len(conflicts) && conflicts[i+1]>>32 == at {
			continue
		}
		names = append(names, e.labels.names[codes[at]])
		slices.Sort(names)
		codes[at], names = e.labels.code([]byte(strings.Join(names, labelSeparator))), names[:0]
		e.joined++
	}
	for i := 0; i < len(first) && len(conflicts) > 0; i++ {
		codes[i] = codes[first[i]]
	}
}

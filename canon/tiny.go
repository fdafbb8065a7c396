package canon

import (
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/graph"
)

// The pairs of that many vertices, and their number, fit in a word.
const tinyVertices, tinyPairs = 11, 55

// isTiny reports whether a graph is small, and has no labels or direction that count.
func isTiny(g *graph.Graph, labelled bool) bool {
	return g.NumVertices() <= tinyVertices && (!g.Directed() || g.NumEdges() == 0) &&
		(!labelled || blank(g.VertexLabels()) && blank(g.EdgeLabels()))
}

func blank(labels graph.Labels) bool {
	return !slices.ContainsFunc(labels.Of, func(code uint32) bool { return labels.Names[code] != "" })
}

// A tinyGraph is searched without the general search's tables, which cost more to set up than
// they save. Only twins prune its tree, which leaves a few hundred leaves at worst.
type tinyGraph struct {
	n     int
	edges []graph.Edge
}

// places is an ordered partition: each vertex has the position at which its cell starts.
// Its length lets a mask take the place of a bounds check.
type places [16]uint8

// tinyForm returns the size and the adjacency matrix of a tiny graph in a canonical order, so
// that two have the same word exactly if they are isomorphic. It is not the order of [Form].
func tinyForm(g *graph.Graph) uint64 {
	t := tinyGraph{g.NumVertices(), g.Edges()}
	return uint64(t.n)<<tinyPairs | t.leastForm(places{})
}

// leastForm returns the least adjacency matrix among the leaves below a partition.
func (t *tinyGraph) leastForm(place places) uint64 {
	starts := t.refine(&place)
	cell := bits.TrailingZeros32(^starts) - 1 // the first of several vertices, unless it is the last place
	if cell >= t.n-1 {
		return t.matrix(&place)
	}
	var rows [len(place)]uint16
	for _, e := range t.edges {
		rows[e.From&15] |= 1 << (e.To & 15)
		rows[e.To&15] |= 1 << (e.From & 15)
	}
	members := make([]int, 0, tinyVertices)
	for v := range t.n {
		if int(place[v]) == cell {
			members = append(members, v)
			place[v]++
		}
	}
	least := ^uint64(0)
	for i, v := range members {
		if !slices.ContainsFunc(members[:i], func(u int) bool { return (rows[u]^rows[v])&^(1<<u|1<<v) == 0 }) {
			place[v]--
			least = min(least, t.leastForm(place))
			place[v]++
		}
	}
	return least
}

// refine makes a partition equitable, and returns a bit for each place where a cell starts.
// A vertex's key is its place, and then four bits for its number of neighbours in each cell.
func (t *tinyGraph) refine(place *places) (starts uint32) {
	for v := range t.n {
		starts |= 1 << (place[v&15] & 15)
	}
	for before := uint32(0); starts != before && starts != 1<<t.n-1; {
		var keys, weights [len(place)]uint64
		for v, at := range place[:t.n] {
			keys[v], weights[v] = uint64(at)<<(4*tinyVertices), 1<<(4*at&63)
		}
		for _, e := range t.edges {
			keys[e.From&15] += weights[e.To&15]
			keys[e.To&15] += weights[e.From&15]
		}
		before = starts
		for v, key := range keys[:t.n] {
			lower := uint64(0)
			for _, other := range keys[:t.n] {
				lower += (other - key) >> 63
			}
			place[v], starts = uint8(lower), starts|1<<(lower&15)
		}
	}
	return starts
}

// matrix returns a bit for each pair of places whose vertices are joined.
func (t *tinyGraph) matrix(place *places) (pairs uint64) {
	for _, e := range t.edges {
		a, b := uint(place[e.From&15]), uint(place[e.To&15])
		high := max(a, b)
		pairs |= 1 << ((high*(high-1)/2 + min(a, b)) & 63)
	}
	return pairs
}

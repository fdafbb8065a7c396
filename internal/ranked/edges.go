package ranked

import (
	"slices"
	"sync"

	"github.com/leman-graph/leman/internal/pages"
)

// Edges numbers the edges of a [Graph] in the order of their upward arcs, for tables that
// have one row an edge. Its indexes by arc are as large as the graph, so they are built on
// first use. It is safe for concurrent use, and valid until the graph is loaded again.
type Edges struct {
	*Graph
	// First[v]..First[v+1] are the edges from v to higher vertices.
	First []uint32
	// Mates returns the opposite of each arc.
	Mates func() []uint32
	// OfArcs returns the edge of each arc.
	OfArcs func() []uint32

	parts func() []uint32 // of each vertex
}

// NumberEdges numbers the edges of g.
func NumberEdges(g *Graph) *Edges {
	e := &Edges{Graph: g, First: pages.Make[uint32](g.Vertices() + 1)}
	for v, split := range g.Split {
		e.First[v+1] = e.First[v] + g.Start[v+1] - split
	}
	e.Mates = sync.OnceValue(func() []uint32 {
		mates := pages.Make[uint32](len(g.Head))
		e.EachEdge(func(_, up, down uint32) { mates[up], mates[down] = down, up })
		return mates
	})
	e.OfArcs = sync.OnceValue(func() []uint32 {
		edges := pages.Make[uint32](len(g.Head))
		e.EachEdge(func(edge, up, down uint32) { edges[up], edges[down] = edge, edge })
		return edges
	})
	e.parts = sync.OnceValue(func() []uint32 {
		parts := make([]uint32, g.Vertices())
		Owners(g.PartStart, 0, parts)
		return parts
	})
	return e
}

// PartOf is [Graph.Part] in constant time.
func (e *Edges) PartOf(v uint32) uint32 {
	if e.Parts() == 1 {
		return 0
	}
	return e.parts()[v]
}

// EachEdge visits the edges in order, each with its upward and its downward arc.
func (e *Edges) EachEdge(visit func(edge, up, down uint32)) {
	nextDown, head, edge := copied(nil, e.Start), e.Head, uint32(0)
	for v, up := range e.Split {
		for end := e.Start[v+1]; up < end; up++ {
			visit(edge, up, nextDown[head[up]])
			nextDown[head[up]]++
			edge++
		}
	}
}

// Count returns the number of edges.
func (e *Edges) Count() int { return len(e.Head) / 2 }

// Offset returns what to subtract from an upward arc of v to get its edge.
func (e *Edges) Offset(v uint32) uint32 { return e.Split[v] - e.First[v] }

// Find returns the edge between u and v, if there is one.
func (e *Edges) Find(u, v uint32) (edge uint32, found bool) {
	low := min(u, v)
	higher := e.Higher(low)
	if len(higher) == 0 {
		return 0, false
	}
	i := lowerBound(higher, max(u, v))
	return e.First[low] + uint32(i), higher[i] == max(u, v)
}

// Seek returns the arc from one vertex to a neighbour, given an arc of the same vertex that
// does not come after it. It gallops, so that its time follows the log of the distance.
func (g *Graph) Seek(arc, from, to uint32) uint32 {
	heads, step := g.Head[arc:g.Start[from+1]], 4
	for step < len(heads) && heads[step-1] < to {
		step *= 4
	}
	return arc + uint32(lowerBound(heads[:min(step, len(heads))], to))
}

// lowerBound returns the place of the first head that is at least v, or else the last place. It
// does not branch on a comparison, which could not be predicted.
func lowerBound(heads []uint32, v uint32) (at int) {
	for size := len(heads); size > 1; size -= size / 2 {
		at += size / 2 & int((int64(heads[at+size/2-1])-int64(v))>>63)
	}
	return at
}

// Ends writes the lower and the higher ends of the edges from first on, until low is full.
func (e *Edges) Ends(first int, low, high []uint32) {
	Owners(e.First, first, low)
	head, split, firstOf, high := e.Head, e.Split, e.First, high[:len(low)]
	for i, v := range low {
		high[i] = head[uint32(first+i)+split[v]-firstOf[v]]
	}
}

// Owners takes consecutive ranges, starts[r]..starts[r+1], and fills owners with the
// range that holds each position from first on.
func Owners(starts []uint32, first int, owners []uint32) {
	after, _ := slices.BinarySearch(starts, uint32(first+1))
	// Ranges are short and uneven, so each marks its start, and a sum spreads the marks.
	clear(owners)
	for _, start := range starts[after:] {
		if int(start)-first >= len(owners) {
			break
		}
		owners[int(start)-first]++
	}
	owner := uint32(after - 1)
	for i, begun := range owners {
		owner += begun
		owners[i] = owner
	}
}

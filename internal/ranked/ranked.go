// Package ranked renumbers graphs by degree, which is the form that every counting
// sweep reads. A subgraph is then found once, from its lowest or its highest vertex,
// and a hub is never scanned on behalf of its many small neighbours.
package ranked

import (
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
)

// A Graph is the disjoint union of one or more undirected graphs, its parts. Each part
// takes a range of vertex numbers, in ascending order of degree. Putting many small
// graphs into one union lets them share a sweep's set-up and scratch space.
//
// Each edge is two arcs. The arcs of v are Start[v]..Start[v+1], sorted by Head.
type Graph struct {
	Start []uint32
	Split []uint32 // each vertex's first arc to a higher vertex
	Head  []uint32
	// PartStart[p]..PartStart[p+1] are the vertices of part p.
	PartStart []uint32
	// Rank[PartStart[p]+v] is the number given here to vertex v of part p.
	Rank      []uint32
	MaxDegree int
	MaxHigher int // the most higher neighbours of any vertex

	cursor []uint32
}

// Vertices returns the number of vertices in all parts.
func (g *Graph) Vertices() int { return len(g.Split) }

// Parts returns the number of graphs in the union.
func (g *Graph) Parts() int { return len(g.PartStart) - 1 }

// Part returns the part that holds v.
func (g *Graph) Part(v uint32) int {
	after, _ := slices.BinarySearch(g.PartStart, v+1)
	return after - 1
}

// Degree returns the number of v's neighbours.
func (g *Graph) Degree(v uint32) int { return int(g.Start[v+1] - g.Start[v]) }

// Neighbors returns all of v's neighbours, in ascending order.
func (g *Graph) Neighbors(v uint32) []uint32 { return g.Head[g.Start[v]:g.Start[v+1]] }

// Lower returns v's neighbours below v, in ascending order.
func (g *Graph) Lower(v uint32) []uint32 { return g.Head[g.Start[v]:g.Split[v]] }

// Higher returns v's neighbours above v, in ascending order.
func (g *Graph) Higher(v uint32) []uint32 { return g.Head[g.Split[v]:g.Start[v+1]] }

// Load makes g the union of parts, in linear time, reusing g's memory. The parts must be
// undirected, and together within the limits of one graph.
func (g *Graph) Load(parts []*graph.Graph) {
	vertices, edges := 0, 0
	g.PartStart = append(g.PartStart[:0], 0)
	for _, part := range parts {
		vertices += part.NumVertices()
		edges += part.NumEdges()
		g.PartStart = append(g.PartStart, uint32(vertices))
	}
	g.Start = pages.Resized(g.Start, vertices+1)
	g.Split = pages.Resized(g.Split, vertices)
	g.Rank = pages.Resized(g.Rank, vertices)
	g.Head = pages.Resized(g.Head, 2*edges+lanes)[:2*edges]
	g.MaxDegree, g.Start[0] = 0, 0
	for p, part := range parts {
		g.rankByDegree(part, g.PartStart[p])
	}
	copy(g.Split, g.Start[1:])
	for p, part := range parts {
		g.placeUpwardArcs(part.Edges(), g.Rank[g.PartStart[p]:])
	}
	g.sortArcs()
}

// rankByDegree fills Rank and Start for the part whose vertices begin at first. The sort
// is stable, so vertices of equal degree keep whatever locality the input gave them.
func (g *Graph) rankByDegree(part *graph.Graph, first uint32) {
	degree := g.Split[first:][:part.NumVertices()]
	clear(degree)
	for _, e := range part.Edges() {
		degree[e.From]++
		degree[e.To]++
	}
	largest := uint32(0)
	for _, d := range degree {
		largest = max(largest, d)
	}
	g.MaxDegree = max(g.MaxDegree, int(largest))

	g.cursor = pages.Resized(g.cursor, int(largest)+1)
	next := g.cursor
	clear(next)
	for _, d := range degree {
		next[d]++
	}
	v := first
	for d, vertices := range next {
		next[d] = v
		for range vertices {
			g.Start[v+1] = g.Start[v] + uint32(d)
			v++
		}
	}
	for i, d := range degree {
		g.Rank[int(first)+i] = next[d]
		next[d]++
	}
}

// placeUpwardArcs fills the lists from their ends, moving Split down to its place.
func (g *Graph) placeUpwardArcs(edges []graph.Edge, rank []uint32) {
	split, head := g.Split, g.Head
	for _, e := range edges {
		u, v := rank[e.From], rank[e.To]
		low := min(u, v)
		split[low]--
		head[split[low]] = max(u, v)
	}
}

// sortArcs transposes the upward arcs into sorted downward ones, and those back again.
// One cursor serves both, since it ends the first pass at Split.
func (g *Graph) sortArcs() {
	vertices := uint32(g.Vertices())
	g.cursor = append(g.cursor[:0], g.Start...)
	cursor, head := g.cursor, g.Head
	g.MaxHigher = 0
	for u := range vertices {
		higher := g.Higher(u)
		g.MaxHigher = max(g.MaxHigher, len(higher))
		for _, v := range higher {
			head[cursor[v]] = u
			cursor[v]++
		}
	}
	for v := range vertices {
		for _, u := range g.Lower(v) {
			head[cursor[u]] = v
			cursor[u]++
		}
	}
}

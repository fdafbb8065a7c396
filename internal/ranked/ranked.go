// Package ranked renumbers graphs by degree, which is the form that every counting
// sweep reads. A subgraph is then found once, from its lowest or its highest vertex,
// and a hub is never scanned on behalf of its many small neighbours.
package ranked

import "slices"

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

	front, back []uint32 // cursors for loading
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

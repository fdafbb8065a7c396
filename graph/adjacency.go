package graph

import (
	"slices"

	"github.com/leman-graph/leman/internal/pages"
)

// adjacency is a compressed sparse row index: v's neighbours are heads[start[v]:start[v+1]].
type adjacency struct {
	start, heads []uint32
}

type index struct{ out, in *adjacency }

// Neighbors returns the vertices that v has an edge or arc to, in ascending order.
func (g *Graph) Neighbors(v int) []uint32 {
	g.indexOnce.Do(g.index)
	return g.lists.out.row(v)
}

// InNeighbors returns the vertices that have an edge or arc to v, in ascending order.
func (g *Graph) InNeighbors(v int) []uint32 {
	g.indexOnce.Do(g.index)
	return g.lists.in.row(v)
}

// Degree returns the number of v's [Graph.Neighbors].
func (g *Graph) Degree(v int) int { return len(g.Neighbors(v)) }

// HasEdge reports whether an edge or arc leads from one vertex to the other.
func (g *Graph) HasEdge(from, to int) bool {
	_, found := slices.BinarySearch(g.Neighbors(from), uint32(to))
	return found
}

func (a *adjacency) row(v int) []uint32 {
	return a.heads[a.start[v]:a.start[v+1]:a.start[v+1]]
}

// index sorts the rows by transposing them, which takes linear time.
func (g *Graph) index() {
	unsorted := collect(int(g.vertices), func(add func(tail, head uint32)) {
		for _, e := range g.edges {
			add(e.From, e.To)
			if !g.directed {
				add(e.To, e.From)
			}
		}
	})
	in := unsorted.transposed()
	g.lists = &index{out: in, in: in}
	if g.directed {
		g.lists.out = in.transposed()
	}
}

func (a *adjacency) transposed() *adjacency {
	vertices := len(a.start) - 1
	return collect(vertices, func(add func(tail, head uint32)) {
		for v := range vertices {
			for _, w := range a.row(v) {
				add(w, uint32(v))
			}
		}
	})
}

// collect groups the arcs by tail, keeping their order. It asks for them twice.
func collect(vertices int, arcs func(add func(tail, head uint32))) *adjacency {
	start := pages.Make[uint32](vertices + 2)
	arcs(func(tail, _ uint32) { start[tail+2]++ })
	accumulate(start)
	heads := pages.Make[uint32](int(start[vertices+1]))
	arcs(func(tail, head uint32) {
		heads[start[tail+1]] = head
		start[tail+1]++
	})
	return &adjacency{start[:vertices+1], heads}
}

package kernel

import (
	"slices"

	"github.com/leman-graph/leman/graph"
)

// A Direction tells whether none of a collection's graphs are directed, all or some. An arc and
// an edge give different features, so whatever keeps features for new graphs records it.
type Direction string

// The values of a [Direction].
const (
	Undirected Direction = "undirected"
	Directed   Direction = "directed"
	Mixed      Direction = "mixed"
)

// DirectionOf returns the direction of a collection.
func DirectionOf(graphs graph.Collection) Direction {
	switch {
	case !slices.ContainsFunc(graphs, (*graph.Graph).Directed):
		return Undirected
	case slices.ContainsFunc(graphs, func(g *graph.Graph) bool { return !g.Directed() }):
		return Mixed
	}
	return Directed
}

// Valid reports whether d is one of the three values.
func (d Direction) Valid() bool { return d == Undirected || d == Directed || d == Mixed }

// Admits reports whether a collection of that direction could hold g. One without edges fits any.
func (d Direction) Admits(g *graph.Graph) bool {
	return d == Mixed || g.NumEdges() == 0 || g.Directed() == (d == Directed)
}

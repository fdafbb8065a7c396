// Package oracle counts subgraphs by plain brute force, for tests to compare with.
// It shares no code with the rest of leman, and is written to be obviously right
// rather than fast. Package bridge converts to and from leman's own types.
package oracle

import (
	"fmt"
	"slices"
)

// An Edge joins two vertices. In a directed graph it is the arc From→To.
type Edge struct {
	From, To int
	Label    string
}

// A Graph is a simple graph on the vertices 0..n-1, used as both pattern and host.
// In a pattern, the empty label matches any.
type Graph struct {
	// Labels holds the label of each vertex.
	Labels []string

	directed bool
	edges    []Edge
	// at[u][v] is the edge that leads from u to v, or nil.
	at [][]*Edge
}

// New returns an undirected graph without edges.
func New(vertices int) *Graph {
	g := &Graph{Labels: make([]string, vertices), at: make([][]*Edge, vertices)}
	for v := range g.at {
		g.at[v] = make([]*Edge, vertices)
	}
	return g
}

// NewDirected returns a directed graph without arcs.
func NewDirected(vertices int) *Graph {
	g := New(vertices)
	g.directed = true
	return g
}

// blank returns a graph without edges that is directed if g is.
func (g *Graph) blank(vertices int) *Graph {
	h := New(vertices)
	h.directed = g.directed
	return h
}

// Add adds an unlabelled edge or arc, unless it is a loop or a repeat.
func (g *Graph) Add(from, to int) { g.AddLabelled(from, to, "") }

// AddLabelled adds an edge or arc, unless it is a loop or a repeat.
func (g *Graph) AddLabelled(from, to int, label string) {
	if from == to || g.HasEdge(from, to) {
		return
	}
	e := Edge{from, to, label}
	g.edges = append(g.edges, e)
	g.at[from][to] = &e
	if !g.directed {
		g.at[to][from] = &e
	}
}

// NumVertices returns the number of vertices.
func (g *Graph) NumVertices() int { return len(g.at) }

// Directed reports whether the edges are arcs.
func (g *Graph) Directed() bool { return g.directed }

// Edges returns each edge once, in the order added. The slice must not be changed.
func (g *Graph) Edges() []Edge { return g.edges }

// HasEdge reports whether an edge or arc leads from one vertex to the other.
func (g *Graph) HasEdge(from, to int) bool { return g.at[from][to] != nil }

// String describes g for a failing test's message.
func (g *Graph) String() string {
	return fmt.Sprintf("directed=%t labels=%q edges=%v", g.directed, g.Labels, g.edges)
}

// Renumbered returns g with each vertex v renamed to[v], and its edges in the same order.
func (g *Graph) Renumbered(to []int) *Graph {
	h := g.blank(g.NumVertices())
	for v, label := range g.Labels {
		h.Labels[to[v]] = label
	}
	for _, e := range g.edges {
		h.AddLabelled(to[e.From], to[e.To], e.Label)
	}
	return h
}

// Induced returns the subgraph on some vertices, numbered in that order.
func (g *Graph) Induced(vertices []int) *Graph {
	induced := g.blank(len(vertices))
	for i, v := range vertices {
		induced.Labels[i] = g.Labels[v]
	}
	for _, e := range g.Edges() {
		if from, to := slices.Index(vertices, e.From), slices.Index(vertices, e.To); from >= 0 && to >= 0 {
			induced.AddLabelled(from, to, e.Label)
		}
	}
	return induced
}

// Layers returns the vertices at each distance from a root, up to a radius, ignoring direction.
func (g *Graph) Layers(root, radius int) [][]int {
	layers := [][]int{{root}}
	for range radius {
		var next []int
		for v := range g.NumVertices() {
			near := slices.ContainsFunc(layers[len(layers)-1], func(u int) bool { return g.HasEdge(u, v) || g.HasEdge(v, u) })
			if near && !slices.Contains(slices.Concat(layers...), v) {
				next = append(next, v)
			}
		}
		if next == nil {
			break
		}
		layers = append(layers, next)
	}
	return layers
}

// Package bridge converts between the oracle's graphs and leman's, keeping numbering,
// direction, labels and the order of edges. It serves tests, so it panics on a graph
// that does not fit.
package bridge

import (
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/pattern"
)

// Graph returns g as a host graph.
func Graph(g *oracle.Graph) *graph.Graph {
	spec := graph.Spec{Vertices: g.NumVertices(), Directed: g.Directed(), VertexLabels: labels(g.Labels)}
	var edgeLabels []string
	for _, e := range g.Edges() {
		spec.Edges = append(spec.Edges, graph.Edge{From: uint32(e.From), To: uint32(e.To)})
		edgeLabels = append(edgeLabels, e.Label)
	}
	spec.EdgeLabels = labels(edgeLabels)
	return must(graph.New(spec))
}

// Pattern returns g as a pattern.
func Pattern(g *oracle.Graph) pattern.Pattern { return must(pattern.FromGraph(Graph(g))) }

// FromGraph returns the oracle's copy of a host graph.
func FromGraph(g *graph.Graph) *oracle.Graph {
	h := withVertices(g.NumVertices(), g.Directed(), g.VertexLabels().At)
	for i, e := range g.Edges() {
		h.AddLabelled(int(e.From), int(e.To), g.EdgeLabels().At(i))
	}
	return h
}

// FromPattern returns the oracle's copy of a pattern.
func FromPattern(p pattern.Pattern) *oracle.Graph {
	h := withVertices(p.NumVertices(), p.Directed(), p.VertexLabel)
	for _, e := range p.Edges() {
		h.AddLabelled(e.From, e.To, p.EdgeLabel(e.From, e.To))
	}
	return h
}

func withVertices(n int, directed bool, label func(v int) string) *oracle.Graph {
	create := oracle.New
	if directed {
		create = oracle.NewDirected
	}
	g := create(n)
	for v := range n {
		g.Labels[v] = label(v)
	}
	return g
}

func labels(texts []string) graph.Labels {
	names := slices.Compact(slices.Sorted(slices.Values(texts)))
	if len(names) == 0 || names[len(names)-1] == "" {
		return graph.Labels{}
	}
	of := make([]uint32, len(texts))
	for i, text := range texts {
		of[i] = uint32(slices.Index(names, text))
	}
	return graph.Labels{Names: names, Of: of}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

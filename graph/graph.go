// Package graph holds the immutable simple graphs that the rest of leman works on.
//
// Vertices are numbered 0..n-1 and edges 0..m-1, both in the order of the input,
// so that results can be reported in that order and under the user's own ids.
package graph

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"sync"
)

// MaxVertices and MaxEdges bound one graph, so that a vertex, and either
// direction of an edge, has a 32-bit index.
const (
	MaxVertices = math.MaxInt32
	MaxEdges    = math.MaxInt32
)

// An Edge joins two vertices. In a directed graph it is the arc From→To; in an
// undirected one the ends are in the order in which they were first given.
type Edge struct{ From, To uint32 }

// A Spec describes a graph to [New]. Only Vertices is required.
type Spec struct {
	Name     string
	Vertices int
	// Edges may hold loops and repeats. New drops the first and merges the second.
	Edges    []Edge
	Directed bool
	// IDs names the vertices. If nil, they go by their numbers.
	IDs IDs
	// VertexLabels and EdgeLabels are empty, or parallel to the vertices and to Edges.
	VertexLabels, EdgeLabels Labels
}

// Dropped tells what was removed from an input to make a simple graph of it.
type Dropped struct {
	Loops   int
	Repeats int
	// LabelConflicts counts the repeats whose label differs from that of the first
	// occurrence, which is the one kept.
	LabelConflicts int
}

// A Graph is a simple graph, directed or not. It is safe for concurrent use.
// The slices that its methods return are its own and must not be changed.
type Graph struct {
	edges    []Edge
	ids      IDs
	vertices int32
	directed bool
	// details is apart, and is plain if it has nothing, so that a million small graphs stay small.
	*details

	// Counting renumbers the vertices and builds its own adjacency lists, so these
	// wait until somebody asks for them.
	indexOnce sync.Once
	lists     *index
}

type details struct {
	name                     string
	vertexLabels, edgeLabels Labels
	dropped                  Dropped
}

var plain = new(details)

// A draft is a graph before it is frozen.
type draft struct {
	spec    Spec
	dropped Dropped
}

func (d *draft) graph() *Graph {
	s := &d.spec
	g := &Graph{edges: s.Edges, ids: s.IDs, vertices: int32(s.Vertices), directed: s.Directed, details: plain}
	if s.Name != "" || s.VertexLabels.Names != nil || s.EdgeLabels.Names != nil || d.dropped != (Dropped{}) {
		g.details = &details{s.Name, s.VertexLabels, s.EdgeLabels, d.dropped}
	}
	return g
}

// draft shares g's slices.
func (g *Graph) draft() draft {
	spec := Spec{g.name, int(g.vertices), g.edges, g.directed, g.ids, g.vertexLabels, g.edgeLabels}
	return draft{spec, g.dropped}
}

// A Collection is a sequence of graphs, such as the molecules of a data set.
type Collection []*Graph

// Name returns the name under which results show graph i: its own, or else its position from 1.
func (c Collection) Name(i int) string {
	if name := c[i].Name(); name != "" {
		return name
	}
	return strconv.Itoa(i + 1)
}

// New builds a graph. It takes ownership of the slices in spec, which it may rewrite.
func New(spec Spec) (*Graph, error) {
	if err := spec.validate(); err != nil {
		return nil, fmt.Errorf("graph: %w", err)
	}
	if spec.IDs == nil {
		spec.IDs = Sequence(0)
	}
	d := draft{spec: spec}
	d.simplify()
	return d.graph(), nil
}

func (s *Spec) validate() error {
	if s.Vertices < 0 || s.Vertices > MaxVertices {
		return fmt.Errorf("%d vertices; a graph has 0 to %d", s.Vertices, MaxVertices)
	}
	if len(s.Edges) > MaxEdges {
		return fmt.Errorf("%d edges; a graph has at most %d", len(s.Edges), MaxEdges)
	}
	for i, e := range s.Edges {
		if end := max(e.From, e.To); end >= uint32(s.Vertices) {
			return fmt.Errorf("edge %d ends at vertex %d, but there are %d vertices, numbered from 0", i, end, s.Vertices)
		}
	}
	if s.IDs != nil && !s.IDs.covers(s.Vertices) {
		return errors.New("the number of ids differs from the number of vertices")
	}
	return cmp.Or(s.VertexLabels.validate("vertex", s.Vertices), s.EdgeLabels.validate("edge", len(s.Edges)))
}

// Name returns the graph's name, which may be empty.
func (g *Graph) Name() string { return g.name }

// NumVertices returns the number of vertices, isolated ones included.
func (g *Graph) NumVertices() int { return int(g.vertices) }

// NumEdges returns the number of edges or, in a directed graph, of arcs.
func (g *Graph) NumEdges() int { return len(g.edges) }

// Directed reports whether the edges are arcs.
func (g *Graph) Directed() bool { return g.directed }

// Edges returns each edge once, in the order of first appearance.
func (g *Graph) Edges() []Edge { return g.edges }

// ID returns the name that the input gave to vertex v.
func (g *Graph) ID(v int) string { return string(g.AppendID(nil, v)) }

// AppendID appends [Graph.ID] to dst.
func (g *Graph) AppendID(dst []byte, v int) []byte { return g.ids.appendID(dst, v) }

// VertexLabels returns the labels by vertex; they are empty if the input had none.
func (g *Graph) VertexLabels() Labels { return g.vertexLabels }

// EdgeLabels returns the labels parallel to [Graph.Edges]; they are empty if the input had none.
func (g *Graph) EdgeLabels() Labels { return g.edgeLabels }

// Dropped tells what was removed to make g simple.
func (g *Graph) Dropped() Dropped { return g.dropped }

// WithVertexLabels returns g with those labels in place of its own. It takes ownership of them.
func (g *Graph) WithVertexLabels(labels Labels) (*Graph, error) {
	if err := labels.validate("vertex", int(g.vertices)); err != nil {
		return nil, fmt.Errorf("graph: %w", err)
	}
	d := g.draft()
	d.spec.VertexLabels = labels
	return d.graph(), nil
}

// Undirected returns g with direction ignored: opposite arcs merge into one edge,
// and count as a repeat. An undirected graph is returned as it is.
func (g *Graph) Undirected() *Graph {
	if !g.directed {
		return g
	}
	d := g.draft()
	d.spec.Directed, d.dropped = false, Dropped{}
	d.spec.Edges = slices.Clone(g.edges)
	d.spec.EdgeLabels.Of = slices.Clone(g.edgeLabels.Of)
	d.simplify()
	d.dropped.Loops += g.dropped.Loops
	d.dropped.Repeats += g.dropped.Repeats
	d.dropped.LabelConflicts += g.dropped.LabelConflicts
	return d.graph()
}

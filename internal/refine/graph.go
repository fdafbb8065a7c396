// Package refine holds graphs in the form that colour refinement reads, and refines ordered
// partitions of their vertices in O((n+m) log n).
package refine

import (
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/prefetch"
)

// A Graph lists each edge or arc at both its ends, as a link. Two opposite arcs are two links
// at each end. Its methods reuse its memory, so one value can serve many graphs in turn.
type Graph struct {
	// Head[Start[v]:Start[v+1]] are the far ends of v's links, in no particular order.
	Start, Head []uint32
	// Kind is parallel to Head. It is empty if all links are undirected and unlabelled, and
	// otherwise holds Ways·label + way, where label is a position in EdgeLabels.
	Kind []uint32
	// Label holds each vertex's position in VertexLabels.
	Label []uint32
	// VertexLabels and EdgeLabels ascend, so the order of labels and kinds does not depend on
	// the input's numbering. A missing label is the empty one.
	VertexLabels, EdgeLabels []string

	edgeLabel []uint32
	codes     []uint32
	place     []uint32 // zero between calls
}

// The ways in which a link can run, seen from the vertex that lists it.
const (
	Undirected = iota
	Outward
	Inward
	Ways
)

// Vertices returns the number of vertices.
func (g *Graph) Vertices() int { return len(g.Label) }

// Links returns the far ends of v's links.
func (g *Graph) Links(v uint32) []uint32 { return g.Head[g.Start[v]:g.Start[v+1]] }

// KindOf returns the kind of the link at an index of Head, even if Kind is empty.
func (g *Graph) KindOf(link uint32) uint32 {
	if len(g.Kind) == 0 {
		return Undirected
	}
	return g.Kind[link]
}

// Load makes g a copy of a graph, with or without its labels, in linear time.
func (g *Graph) Load(from *graph.Graph, labelled bool) {
	var vertexLabels, edgeLabels graph.Labels
	if labelled {
		vertexLabels, edgeLabels = from.VertexLabels(), from.EdgeLabels()
	}
	n, edges := from.NumVertices(), from.Edges()
	g.Label = pages.Zeroed(g.Label, n) // new memory that stays zero takes no room
	g.VertexLabels = g.rank(vertexLabels, g.Label, g.VertexLabels[:0])
	g.edgeLabel = pages.Resized(g.edgeLabel, len(edgeLabels.Of))
	g.EdgeLabels = g.rank(edgeLabels, g.edgeLabel, g.EdgeLabels[:0])

	g.Start = pages.Zeroed(g.Start, n+1)
	start := g.Start
	for _, e := range edges {
		start[e.From]++
		start[e.To]++
	}
	for v := range n {
		start[v+1] += start[v]
	}
	g.Head, g.Kind = pages.Resized(g.Head, 2*len(edges)), g.Kind[:0]
	if from.Directed() || g.EdgeLabels[len(g.EdgeLabels)-1] != "" {
		g.Kind = pages.Resized(g.Kind, 2*len(edges))
	}
	forth, back := uint32(Undirected), uint32(Undirected)
	if from.Directed() {
		forth, back = Outward, Inward
	}
	large := prefetch.Worthwhile(g.Head)
	for i, e := range edges {
		if large && i%edgeBatch == 0 {
			g.prepareLinks(edges[i:min(len(edges), i+edgeBatch)])
		}
		tail, head := start[e.From]-1, start[e.To]-1
		start[e.From], start[e.To], g.Head[tail], g.Head[head] = tail, head, e.To, e.From
		if len(g.Kind) > 0 {
			label := uint32(0)
			if len(g.edgeLabel) > 0 {
				label = Ways * g.edgeLabel[i]
			}
			g.Kind[tail], g.Kind[head] = label+forth, label+back
		}
	}
}

const edgeBatch = 64

// prepareLinks starts to load the places where Load is about to write the links of some edges.
func (g *Graph) prepareLinks(edges []graph.Edge) {
	places := make([]uint32, 0, 2*edgeBatch)
	for _, e := range edges {
		places = append(places, g.Start[e.From]-1, g.Start[e.To]-1)
	}
	prefetch.Items(g.Head, places)
}

// rank appends the labels that are in use to names, in order, and writes each item's position
// over a zero. Its time does not depend on how many other names a collection shares.
func (g *Graph) rank(labels graph.Labels, positions []uint32, names []string) []string {
	if len(labels.Of) == 0 {
		return append(names, "")
	}
	g.place, g.codes = pages.Resized(g.place, len(labels.Names)), g.codes[:0]
	for _, code := range labels.Of {
		if g.place[code] == 0 {
			g.place[code], g.codes = 1, append(g.codes, code)
		}
	}
	slices.SortFunc(g.codes, func(a, b uint32) int { return strings.Compare(labels.Names[a], labels.Names[b]) })
	for _, code := range g.codes {
		if name := labels.Names[code]; len(names) == 0 || name != names[len(names)-1] {
			names = append(names, name)
		}
		g.place[code] = uint32(len(names) - 1)
	}
	for i, code := range labels.Of {
		positions[i] = g.place[code]
	}
	for _, code := range g.codes {
		g.place[code] = 0
	}
	return names
}

// Induce makes g the subgraph of another on some distinct vertices, numbered in that order.
// It shares the other's lists of labels, and must not be given to Load afterwards.
func (g *Graph) Induce(from *Graph, vertices []uint32) {
	g.VertexLabels, g.EdgeLabels = from.VertexLabels, from.EdgeLabels
	g.place, g.Label = pages.Resized(g.place, from.Vertices()), pages.Resized(g.Label, len(vertices))
	place := g.place
	for i, v := range vertices {
		place[v], g.Label[i] = uint32(i+1), from.Label[v]
	}
	g.Start, g.Head, g.Kind = append(g.Start[:0], 0), g.Head[:0], g.Kind[:0]
	for _, v := range vertices {
		for link := from.Start[v]; link < from.Start[v+1]; link++ {
			if head := place[from.Head[link]]; head != 0 {
				if g.Head = append(g.Head, head-1); len(from.Kind) > 0 {
					g.Kind = append(g.Kind, from.Kind[link])
				}
			}
		}
		g.Start = append(g.Start, uint32(len(g.Head)))
	}
	for _, v := range vertices {
		place[v] = 0
	}
}

// PrepareInduce starts to load what [Graph.Induce] keeps in g for some vertices of the other graph.
func (g *Graph) PrepareInduce(vertices []uint32) { prefetch.Items(g.place, vertices) }

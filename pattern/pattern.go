// Package pattern describes the small graphs that leman counts: their syntax and
// names, canonical forms, symmetries, quotients and treewidth.
//
// Functions that build a pattern from outside data return errors. Methods that
// take vertices expect vertices of their receiver, as a slice expects its indices.
package pattern

import (
	"errors"
	"fmt"
	"unique"

	"github.com/leman-graph/leman/graph"
)

// MaxVertices is the size of the largest pattern.
const MaxVertices = 16

// ErrTooLarge is wrapped by the error for a pattern of more than [MaxVertices] vertices.
var ErrTooLarge = errors.New("a pattern has at most 16 vertices")

// An Edge joins two vertices. In a directed pattern it is the arc From→To.
type Edge struct{ From, To int }

// A Pattern is a simple graph on the vertices 0..n-1, directed or not, whose
// vertices and edges may have labels. The empty label matches any label.
//
// It is a small immutable value that can key a map. Two patterns are == when they
// agree vertex for vertex; [Pattern.Canonical] makes isomorphic patterns equal.
// The zero value has no vertices.
type Pattern struct {
	out relation
	// The labels are interned to keep Pattern small and comparable. A handle is
	// zero exactly when all its labels are empty.
	vertexLabels unique.Handle[vertexLabels]
	edgeLabels   unique.Handle[edgeLabels]
	n            uint8
	directed     bool
}

// A Spec describes a pattern to [Build].
type Spec struct {
	Vertices int
	// Edges may hold repeats, which merge, but no loops.
	Edges    []Edge
	Directed bool
	// VertexLabels and EdgeLabels are empty, or parallel to the vertices and to Edges.
	VertexLabels, EdgeLabels []string
}

// New builds an undirected pattern without labels.
func New(vertices int, edges []Edge) (Pattern, error) {
	return Build(Spec{Vertices: vertices, Edges: edges})
}

// Build builds a pattern that may be directed or labelled.
func Build(spec Spec) (Pattern, error) {
	if err := spec.check(); err != nil {
		return Pattern{}, err
	}
	d := newDraft(spec.Vertices, spec.Directed)
	for v, label := range spec.VertexLabels {
		d.labelVertex(v, label)
	}
	for i, e := range spec.Edges {
		label := ""
		if len(spec.EdgeLabels) > 0 {
			label = spec.EdgeLabels[i]
		}
		if !d.join(e.From, e.To, label) {
			return Pattern{}, fmt.Errorf("the edge from %d to %d has two different labels", e.From, e.To)
		}
	}
	return d.finish(), nil
}

func (spec Spec) check() error {
	n := spec.Vertices
	switch {
	case n > MaxVertices:
		return tooLarge(n)
	case n < 0:
		return fmt.Errorf("a pattern cannot have %d vertices", n)
	case len(spec.VertexLabels) != 0 && len(spec.VertexLabels) != n:
		return fmt.Errorf("%d labels for %d vertices", len(spec.VertexLabels), n)
	case len(spec.EdgeLabels) != 0 && len(spec.EdgeLabels) != len(spec.Edges):
		return fmt.Errorf("%d labels for %d edges", len(spec.EdgeLabels), len(spec.Edges))
	}
	for _, e := range spec.Edges {
		if min(e.From, e.To) < 0 || max(e.From, e.To) >= n {
			return fmt.Errorf("the edge from %d to %d has an end outside 0..%d", e.From, e.To, n-1)
		}
		if e.From == e.To {
			return fmt.Errorf("vertex %d has a loop, which a pattern cannot have", e.From)
		}
	}
	return nil
}

func tooLarge(vertices int) error {
	return fmt.Errorf("%w, and this one has %d", ErrTooLarge, vertices)
}

// FromGraph returns g as a pattern, with its numbering, direction and labels.
func FromGraph(g *graph.Graph) (Pattern, error) {
	if g.NumVertices() > MaxVertices {
		return Pattern{}, tooLarge(g.NumVertices())
	}
	d := newDraft(g.NumVertices(), g.Directed())
	for v := range g.NumVertices() {
		d.labelVertex(v, g.VertexLabels().At(v))
	}
	for i, e := range g.Edges() {
		d.join(int(e.From), int(e.To), g.EdgeLabels().At(i))
	}
	return d.finish(), nil
}

// NumVertices returns the number of vertices, isolated ones included.
func (p Pattern) NumVertices() int { return int(p.n) }

// Vertices returns the set of all vertices.
func (p Pattern) Vertices() Set { return 1<<p.n - 1 }

// NumEdges returns the number of edges or, in a directed pattern, of arcs.
func (p Pattern) NumEdges() int {
	count := 0
	for v := range p.NumVertices() {
		count += p.listedFrom(v).Len()
	}
	return count
}

// Edges returns each edge once, sorted by From and then by To. An undirected edge
// has From < To.
func (p Pattern) Edges() []Edge {
	edges := make([]Edge, 0, p.NumEdges())
	for u := range p.NumVertices() {
		for v := range p.listedFrom(u).All() {
			edges = append(edges, Edge{u, v})
		}
	}
	return edges
}

// listedFrom returns the far ends of the edges that [Pattern.Edges] lists from v.
func (p Pattern) listedFrom(v int) Set {
	if p.directed {
		return p.out[v]
	}
	return p.out[v] >> v << v
}

// Directed reports whether the edges are arcs.
func (p Pattern) Directed() bool { return p.directed }

// HasEdge reports whether an edge or arc leads from u to v.
func (p Pattern) HasEdge(u, v int) bool { return p.out[u].Has(v) }

// Neighbors returns the vertices joined to v in either direction.
func (p Pattern) Neighbors(v int) Set {
	if p.directed {
		return p.Skeleton().out[v]
	}
	return p.out[v]
}

// Skeleton returns p without direction or labels.
func (p Pattern) Skeleton() Pattern {
	s := Pattern{n: p.n, out: p.out}
	if p.directed {
		for v, in := range p.out.transposed() {
			s.out[v] |= in
		}
	}
	return s
}

// WithEdge returns p with an unlabelled edge or arc from u to v, unless it already
// has one there. The two vertices must differ.
func (p Pattern) WithEdge(u, v int) Pattern {
	if u == v || max(u, v) >= p.NumVertices() {
		panic("pattern: WithEdge needs two different vertices of the pattern")
	}
	p.link(u, v)
	return p
}

func (p *Pattern) link(u, v int) {
	p.out[u] |= 1 << v
	if !p.directed {
		p.out[v] |= 1 << u
	}
}

// WithoutEdge returns p without the edge or arc from u to v.
func (p Pattern) WithoutEdge(u, v int) Pattern {
	p.out[u] &^= 1 << v
	if !p.directed {
		p.out[v] &^= 1 << u
	}
	if p.EdgeLabel(u, v) == "" {
		return p
	}
	// Induced copies only the labels of edges that are still there.
	return p.Induced(identity[:p.n])
}

var identity = [MaxVertices]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}

// Components returns the connected components of the subgraph induced by within,
// ignoring direction, in the order of their lowest vertices.
func (p Pattern) Components(within Set) []Set {
	adjacent := p.Skeleton().out
	var components []Set
	for within &= p.Vertices(); within != 0; {
		component := adjacent.reach(within.Min(), within)
		components = append(components, component)
		within &^= component
	}
	return components
}

// Connected reports whether p has exactly one component, ignoring direction.
func (p Pattern) Connected() bool {
	adjacent := p.Skeleton().out
	return adjacent.reach(0, p.Vertices()) == p.Vertices()
}

// Induced returns the subgraph induced by the given distinct vertices, in which
// vertex i is order[i].
func (p Pattern) Induced(order []int) Pattern {
	d := newDraft(len(order), p.directed)
	for i, v := range order {
		d.shape.out[i] = p.out.renumbered(v, order)
	}
	if !p.Labelled() {
		return d.shape
	}
	for i, v := range order {
		d.labelVertex(i, p.VertexLabel(v))
		for j := range d.shape.listedFrom(i).All() {
			d.join(i, j, p.EdgeLabel(v, order[j]))
		}
	}
	return d.finish()
}

// Beside returns the disjoint union of p and q, with p's vertices first. If both have edges,
// both must be directed or neither.
func (p Pattern) Beside(q Pattern) (Pattern, error) {
	if p.n+q.n > MaxVertices {
		return Pattern{}, ErrTooLarge
	}
	if p.directed != q.directed && p.NumEdges() > 0 && q.NumEdges() > 0 {
		return Pattern{}, errMixedDirection
	}
	// An undirected part with edges stays so beside a directed one that has none.
	spec := Spec{Directed: p.directed && (q.directed || q.NumEdges() == 0) || q.directed && p.NumEdges() == 0}
	for _, part := range []Pattern{p, q} {
		for _, e := range part.Edges() {
			spec.Edges = append(spec.Edges, Edge{From: spec.Vertices + e.From, To: spec.Vertices + e.To})
			spec.EdgeLabels = append(spec.EdgeLabels, part.EdgeLabel(e.From, e.To))
		}
		for v := range part.NumVertices() {
			spec.VertexLabels = append(spec.VertexLabels, part.VertexLabel(v))
		}
		spec.Vertices += part.NumVertices()
	}
	return Build(spec)
}

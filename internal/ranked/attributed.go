package ranked

import (
	"math"

	"github.com/leman-graph/leman/graph"
)

// Codes that stand for a label, or for the lack of an arc.
const (
	// NoArc is the code of the missing direction of a directed graph's edge.
	NoArc uint32 = iota
	// Unlabelled is the code of the empty label.
	Unlabelled
	// Unknown is the code of a label that the graph lacks.
	Unknown uint32 = math.MaxUint32
)

// An Attributed graph is the ranked skeleton of some graphs, with their directions and labels.
type Attributed struct {
	*Edges
	Directed bool
	// VertexCodes holds each vertex's label. It is nil if all are Unlabelled.
	VertexCodes []uint32
	// ArcCodes holds, for each arc of the skeleton, its label, or NoArc if the edge only
	// runs the other way. It is nil if all are Unlabelled.
	ArcCodes []uint32

	codes map[string]uint32
}

// Attribute gives g the directions and labels of parts, whose undirected forms it was loaded
// from. If some are directed, the edges of the others run both ways.
func Attribute(g *Edges, parts []*graph.Graph) *Attributed {
	a := &Attributed{Edges: g, codes: map[string]uint32{"": Unlabelled}}
	vertexLabels, edgeLabels := false, false
	for _, part := range parts {
		a.Directed = a.Directed || part.Directed()
		vertexLabels = vertexLabels || !part.VertexLabels().Empty()
		edgeLabels = edgeLabels || !part.EdgeLabels().Empty()
	}
	if vertexLabels {
		a.VertexCodes = make([]uint32, g.Vertices())
		for p, part := range parts {
			for v, rank := range g.Rank[g.PartStart[p]:g.PartStart[p+1]] {
				a.VertexCodes[rank] = a.intern(part.VertexLabels().At(v))
			}
		}
	}
	if a.Directed || edgeLabels {
		a.ArcCodes = make([]uint32, len(g.Head))
		for p, part := range parts {
			a.placeArcs(part, g.Rank[g.PartStart[p]:])
		}
	}
	return a
}

func (a *Attributed) placeArcs(part *graph.Graph, rank []uint32) {
	for i, e := range part.Edges() {
		from, to, code := rank[e.From], rank[e.To], a.intern(part.EdgeLabels().At(i))
		edge, _ := a.Find(from, to)
		arc := edge + a.Offset(min(from, to))
		if from > to {
			arc = a.Mates()[arc]
		}
		if a.ArcCodes[arc] = code; !part.Directed() {
			a.ArcCodes[a.Mates()[arc]] = code
		}
	}
}

func (a *Attributed) intern(label string) uint32 {
	code, known := a.codes[label]
	if !known {
		code = Unlabelled + uint32(len(a.codes))
		a.codes[label] = code
	}
	return code
}

// Code returns the code of a vertex or edge label.
func (a *Attributed) Code(label string) uint32 {
	if code, known := a.codes[label]; known {
		return code
	}
	return Unknown
}

// VertexFits reports whether v has the label with that code. Any vertex fits Unlabelled.
func (a *Attributed) VertexFits(v, code uint32) bool {
	return code == Unlabelled || a.VertexCodes != nil && a.VertexCodes[v] == code
}

// ArcFits reports whether an arc of the skeleton runs in the graph, and has the label with
// that code. Any label fits Unlabelled.
func (a *Attributed) ArcFits(arc, code uint32) bool {
	if a.ArcCodes == nil {
		return code == Unlabelled
	}
	return a.ArcCodes[arc] == code || code == Unlabelled && a.ArcCodes[arc] != NoArc
}

package graph

import "slices"

// A Summary describes a graph beyond its size.
type Summary struct {
	// Isolated counts the vertices on no edge.
	Isolated int
	// MaxDegree is the most edges at one vertex; arcs count whichever way they point.
	MaxDegree int
	// VertexLabels and EdgeLabels count the distinct labels in use.
	VertexLabels, EdgeLabels int
}

// Summarize describes g without building its adjacency lists.
func Summarize(g *Graph) Summary {
	var small [64]uint32 // spares the graphs of a large collection an allocation
	degrees := small[:min(len(small), g.NumVertices())]
	if len(degrees) < g.NumVertices() {
		degrees = make([]uint32, g.NumVertices())
	}
	for _, e := range g.Edges() {
		degrees[e.From]++
		degrees[e.To]++
	}
	s := Summary{VertexLabels: g.VertexLabels().distinct(), EdgeLabels: g.EdgeLabels().distinct()}
	for _, degree := range degrees {
		s.MaxDegree = max(s.MaxDegree, int(degree))
		if degree == 0 {
			s.Isolated++
		}
	}
	return s
}

// distinct sorts the codes instead of marking names, because a whole collection may share those.
func (l Labels) distinct() int {
	codes := slices.Clone(l.Of)
	slices.Sort(codes)
	return len(slices.Compact(codes))
}

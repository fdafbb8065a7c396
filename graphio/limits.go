package graphio

import "github.com/leman-graph/leman/graph"

// Limits on input, beside [graph.MaxVertices] and [graph.MaxEdges]. They lie well above
// real use, and keep a small file from claiming much memory or time.
const (
	// MaxLineBytes bounds a line.
	MaxLineBytes = 64 << 20
	// MaxQuotedBytes bounds a table's row once a quoted field runs over a line end.
	MaxQuotedBytes = 1 << 20
	// MaxFields bounds the fields in a table's row.
	MaxFields = 1 << 16
	// MaxImpliedVertices bounds the vertices that an edge list's header may declare
	// beyond the two for each edge that its rows could mention.
	MaxImpliedVertices = 1 << 24
	// MaxEmptyGraphs bounds the graphs of a TU data set that have no vertex, and so no line.
	MaxEmptyGraphs = 1 << 16
	// MaxExpansion bounds the ratio of text to compressed bytes, once the text passes 64 MiB.
	MaxExpansion = 500

	freeExpansionBytes = 64 << 20
	maxZstdWindowBytes = 128 << 20
)

// checkDeclaredSize refuses a header that no graph could meet.
func checkDeclaredSize(line int, vertices, edges uint64) error {
	if vertices > graph.MaxVertices || edges > graph.MaxEdges {
		return errorAt(line, "correct the header", "the header declares %d vertices and %d edges, but the limits are %d and %d",
			vertices, edges, graph.MaxVertices, graph.MaxEdges)
	}
	return nil
}

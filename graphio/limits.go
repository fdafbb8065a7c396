package graphio

import "github.com/leman-graph/leman/graph"

// The limits on input that docs/formats.md lists, beside [graph.MaxVertices] and [graph.MaxEdges].
// They lie well above real use, and keep a small file from claiming much memory or time.
const (
	// maxLineBytes bounds a line.
	maxLineBytes = 64 << 20
	// maxQuotedBytes bounds a table's row once a quoted field runs over a line end.
	maxQuotedBytes = 1 << 20
	// maxFields bounds the fields in a table's row.
	maxFields = 1 << 16
	// maxNesting bounds the depth of GML's lists and of XML's elements.
	maxNesting = 256
	// maxXMLTagBytes bounds a tag in XML.
	maxXMLTagBytes = 1 << 20
	// maxXMLTextBytes bounds a text or a comment in XML.
	maxXMLTextBytes = 16 << 20
	// maxSharedBytes bounds a text that is written once for many edges or vertices: SIF's
	// source and type, Pajek's relation, and a GraphML default that is used.
	maxSharedBytes = 4096
	// maxImpliedVertices bounds the vertices that a file may declare beyond those that its
	// edges could mention. The first 256 of each graph do not count.
	maxImpliedVertices = 1 << 24
	// maxEmptyGraphs bounds the graphs of a TU data set that have no vertex, and so no line.
	maxEmptyGraphs = 1 << 16
	// maxExpansion bounds the ratio of text to compressed bytes, once the text passes 8 MiB.
	maxExpansion = 500
	// maxGraphExpansion takes its place once the graphs need 128 MiB, since only a sparse
	// matrix compresses better.
	maxGraphExpansion = 100

	freeExpansionBytes  = 8 << 20
	freeGraphBytes      = 128 << 20
	freeImpliedVertices = 256
	maxZstdWindowBytes  = 128 << 20
	maxSIFFields        = 1 << 20
	// Incremental sparse6 may repeat that many edges for each byte, beyond the free ones.
	maxCopiedEdges, freeCopiedEdges = 64, 1 << 24

	// graphBytes and edgeBytes are about the memory that each takes.
	graphBytes, edgeBytes = 256, 8
)

// A budget counts what an input has claimed, where little text can claim much.
type budget struct {
	implied uint64
	claimed int
	// inflated returns an error if the text so far has expanded more than that many times.
	inflated func(limit int) error
}

// afford is called before that much memory is taken for graphs.
func (b *budget) afford(bytes int) error {
	if b.claimed += bytes; b.claimed > freeGraphBytes {
		return b.inflated(maxGraphExpansion)
	}
	return nil
}

// admitVertices refuses a graph whose vertices are out of all proportion to the items that
// the file must list for it.
func (b *budget) admitVertices(line int, vertices, items uint64) error {
	if err := checkDeclaredSize(line, vertices, 0); err != nil {
		return err
	}
	if b.implied += vertices - min(vertices, 2*min(items, vertices)+freeImpliedVertices); b.implied > maxImpliedVertices {
		return errorAt(line, "correct the number of vertices", "%d vertices are declared, which leaves more than the limit of %d isolated", vertices, maxImpliedVertices)
	}
	return nil
}

// admitSize is admitVertices for a header that also declares the edges.
func (b *budget) admitSize(line int, vertices, edges uint64) error {
	if err := checkDeclaredSize(line, vertices, edges); err != nil {
		return err
	}
	return b.admitVertices(line, vertices, edges)
}

// checkDeclaredSize refuses a header that no graph could meet.
func checkDeclaredSize(line int, vertices, edges uint64) error {
	if vertices > graph.MaxVertices && edges == 0 {
		return errorAt(line, "correct the header", "the header declares %d vertices, but the limit is %d", vertices, graph.MaxVertices)
	}
	if vertices > graph.MaxVertices || edges > graph.MaxEdges {
		return errorAt(line, "correct the header", "the header declares %d vertices and %d edges, but the limits are %d and %d",
			vertices, edges, graph.MaxVertices, graph.MaxEdges)
	}
	return nil
}

func checkShared(line int, text []byte) error {
	if len(text) > maxSharedBytes {
		return errorAt(line, "shorten it", "the name %s is longer than %d bytes", excerpt(text), maxSharedBytes)
	}
	return nil
}

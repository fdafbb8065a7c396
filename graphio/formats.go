package graphio

import (
	"path/filepath"
	"slices"
	"strings"
)

// A Format is a kind of graph file.
type Format string

// The formats that can be read.
const (
	// EdgeList is any table with a row for each edge.
	EdgeList Format = "edges"
	// Matrix is an adjacency matrix as a table, with or without names.
	Matrix Format = "matrix"
	// Biadjacency is a matrix whose rows are one side of a bipartite graph, and whose columns the other.
	Biadjacency Format = "biadjacency"
	// MatrixMarket is NIST's format for sparse and dense matrices.
	MatrixMarket Format = "mtx"
	// GraphML is XML with attributes.
	GraphML Format = "graphml"
	// GML is nested lists of keys and values.
	GML Format = "gml"
	// Pajek has sections such as *Vertices and *Arcs.
	Pajek Format = "pajek"
	// SIF is Cytoscape's lines of a source, a kind of interaction and targets.
	SIF Format = "sif"
	// LGL has a line "# vertex" above the lines of that vertex's neighbours.
	LGL Format = "lgl"
	// DIMACS has a line "p kind n m", and then e, a and n lines.
	DIMACS Format = "dimacs"
	// METIS lists the neighbours of each vertex on a line.
	METIS Format = "metis"
	// LEDA is the native format of that library.
	LEDA Format = "leda"
	// TVE has t, v and e lines for graphs, vertices and edges, with labels.
	TVE Format = "tve"
	// Graph6, Sparse6 and Digraph6 are nauty's encodings of one graph a line. A file may mix
	// them, and goes by its first.
	Graph6   Format = "graph6"
	Sparse6  Format = "sparse6"
	Digraph6 Format = "digraph6"
	// TU is a folder or a zip archive with a collection's edges, labels and classes in a file each.
	TU Format = "tu"
	// OGB is the like for a data set of the Open Graph Benchmark.
	OGB Format = "ogb"
)

// A formatInfo is all that the rest of the package knows of a format.
type formatInfo struct {
	name Format
	// A format is one text, which read parses, or a set of files.
	read func(*input) error
	set  *setLayout
	// matches knows a text by its start. Failing that, it goes by one of the extensions, and
	// does so at once if the format's content may look like anything.
	matches    func(*opening) bool
	extensions string
	formless   bool
	features   features
}

// formats is in the order of the documentation. No text matches two of them.
var formats = [...]formatInfo{
	{name: EdgeList, read: readTable, features: hasDelimiter | hasHeader | hasEndColumns | hasEdgeAttributes},
	{name: Matrix, read: readTable, features: hasDelimiter | hasHeader | hasEdgeAttributes},
	{name: Biadjacency, read: readTable, features: hasDelimiter | hasHeader | hasEdgeAttributes},
	{name: MatrixMarket, read: readMatrixMarket, matches: isMatrixMarket, extensions: ".mtx .mm", features: hasEdgeAttributes},
	{name: GraphML, read: readGraphML, matches: isGraphML, extensions: ".graphml .graphmlz", features: hasEdgeAttributes | hasVertexAttributes},
	{name: GML, read: readGML, matches: isGML, extensions: ".gml", features: hasEdgeAttributes | hasVertexAttributes},
	{name: Pajek, read: readPajek, matches: isPajek, extensions: ".paj", features: hasEdgeAttributes | hasVertexAttributes},
	{name: SIF, read: readSIF, extensions: ".sif", formless: true, features: hasDelimiter | hasEdgeAttributes},
	{name: LGL, read: readLGL, matches: isLGL, extensions: ".lgl", features: hasEdgeAttributes},
	{name: DIMACS, read: readDIMACS, matches: isDIMACS, extensions: ".col .clq .dimacs", features: hasEdgeAttributes | hasVertexLabels},
	{name: METIS, read: readMETIS, extensions: ".graph .metis", features: hasEdgeAttributes},
	{name: LEDA, read: readLEDA, matches: isLEDA, extensions: ".gw .lgr .leda", features: hasEdgeAttributes | hasVertexAttributes},
	{name: TVE, read: readTVE, matches: isTVE, features: hasFixedLabels},
	{name: Graph6, read: readNauty, matches: isGraph6, extensions: ".g6 .graph6"},
	{name: Sparse6, read: readNauty, matches: isSparse6, extensions: ".s6 .sparse6"},
	{name: Digraph6, read: readNauty, matches: isDigraph6, extensions: ".d6 .digraph6"},
	{name: TU, set: &tuLayout, features: hasFixedLabels},
	{name: OGB, set: &ogbLayout, features: hasEdgeLabels | hasVertexLabels},
}

// Formats returns the formats that can be read.
func Formats() []Format {
	names := make([]Format, len(formats))
	for i := range formats {
		names[i] = formats[i].name
	}
	return names
}

func firstFormat(test func(*formatInfo) bool) *formatInfo {
	for i := range formats {
		if test(&formats[i]) {
			return &formats[i]
		}
	}
	return nil
}

func findFormat(name Format) *formatInfo {
	return firstFormat(func(f *formatInfo) bool { return f.name == name })
}

func formatByExtension(path string) *formatInfo {
	return firstFormat(func(f *formatInfo) bool { return slices.Contains(strings.Fields(f.extensions), extension(path)) })
}

var compressorExtensions = []string{".gz", ".zst", ".zstd"}

func uncompressedName(name string) string {
	for _, suffix := range compressorExtensions {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// extension returns a file's extension in lower case, passing over that of a compressor.
func extension(path string) string { return filepath.Ext(uncompressedName(strings.ToLower(path))) }

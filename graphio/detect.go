package graphio

import (
	"bytes"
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
	// METIS lists the neighbours of each vertex on a line.
	METIS Format = "metis"
	// TVE has t, v and e lines for graphs, vertices and edges, with labels.
	TVE Format = "tve"
	// Graph6 is nauty's encoding of one graph a line.
	Graph6 Format = "graph6"
)

// Formats returns the formats that can be read.
func Formats() []Format { return []Format{EdgeList, METIS, TVE, Graph6} }

// plainName returns a file's base name in lower case, without the extension of a compressor.
func plainName(path string) string {
	name := strings.ToLower(filepath.Base(path))
	for _, suffix := range []string{".gz", ".zst", ".zstd"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

func (in *input) extension() string { return filepath.Ext(plainName(in.name)) }

// detectFormat goes by the content, and by the name where that does not tell.
func (in *input) detectFormat() (Format, error) {
	head := in.lines.block()
	if what := binaryKind(head); what != "" {
		return "", unsupported(what)
	}
	if in.options.Format != "" {
		return in.options.Format, nil
	}
	words := leadingWords(head)
	if what := foreignKind(in.name, head, words); what != "" {
		err := unsupported(what)
		err.Remedy += ", or give --input-format if it is one of those"
		return "", err
	}
	switch extension := in.extension(); {
	case looksLikeTVE(words):
		return TVE, nil
	case extension == ".g6" || extension == ".graph6" || len(words) > 0 && looksLikeGraph6(words[0]):
		return Graph6, nil
	case extension == ".graph" || extension == ".metis":
		return METIS, nil
	}
	return EdgeList, nil
}

// leadingWords returns the first few words of the first lines that are not comments.
func leadingWords(head []byte) (rows [][]string) {
	const mostRows, mostWords = 100, 6
	for line := range bytes.Lines(head) {
		if line = bytes.TrimSpace(line); len(line) == 0 || isComment(line) {
			continue
		}
		words := make([]string, 0, mostWords)
		for word, rest := cutWord(line); len(word) > 0 && len(words) < mostWords; word, rest = cutWord(rest) {
			words = append(words, string(word))
		}
		if rows = append(rows, words); len(rows) == mostRows {
			break
		}
	}
	return rows
}

func binaryKind(head []byte) string {
	for _, known := range [...]struct{ magic, what string }{
		{"PK\x03\x04", "a zip archive or an Excel workbook"},
		{"\xd0\xcf\x11\xe0", "an Excel workbook"},
		{"\xfd7zXZ", "an xz file"},
		{"\x93NUMPY", "a NumPy array"},
		{"\x1f\x8b", "a file that was compressed twice"},
	} {
		if bytes.HasPrefix(head, []byte(known.magic)) {
			return known.what
		}
	}
	switch {
	case len(head) > 10 && string(head[:3]) == "BZh" && string(head[4:10]) == "1AY&SY":
		return "a bzip2 file"
	case len(head) > 262 && string(head[257:262]) == "ustar":
		return "a tar archive"
	case bytes.IndexByte(head, 0) >= 0:
		return "binary data, or UTF-16 without a byte order mark"
	}
	return ""
}

// foreignKind names a text format that has no reader, and that might pass for a table.
func foreignKind(path string, head []byte, words [][]string) string {
	extension := filepath.Ext(plainName(path))
	opening := strings.ToLower(string(bytes.TrimSpace(head[:min(len(head), 200)])))
	opens := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(opening, prefix) })
	}
	first := []string{""}
	if len(words) > 0 {
		first = words[0]
	}
	keyword := strings.ToLower(first[0])
	named := func(extensions ...string) bool { return slices.Contains(extensions, extension) }
	switch {
	case named(".mtx", ".mm") || opens("%%matrixmarket", "%matrixmarket"):
		return "a Matrix Market file"
	case opens("<!doctype html", "<html"):
		return "a web page (perhaps a failed download)"
	case opens("version https://git-lfs"):
		return "a Git LFS pointer"
	case named(".graphml", ".gexf", ".xml", ".xgmml") || opens("<?xml", "<graphml", "<gexf", "<!--"):
		return "GraphML or other XML"
	case named(".gml") || opensBlock(words, "[", "graph"):
		return "a GML file"
	case named(".dot", ".gv") || opensBlock(words, "{", "graph", "digraph", "strict"):
		return "a Graphviz file"
	case named(".json", ".jsonl", ".cyjs") || opens(`{"`, "{\n", "{\r", "{ ", "[[", "[{", "[(", "[\n", "[\r"):
		return "JSON or a program's printed list"
	case named(".paj") || keyword == "*vertices" || keyword == "*network":
		return "a Pajek file"
	case keyword == "leda.graph":
		return "a LEDA file"
	case named(".col", ".clq", ".dimacs") || hasDIMACSProblem(words):
		return "a DIMACS file"
	case named(".s6") || opens(">>sparse6<<") || hasNautyPrefix(first, ":"):
		return "a sparse6 file"
	case named(".d6") || opens(">>digraph6<<") || hasNautyPrefix(first, "&"):
		return "a digraph6 file"
	case named(".sif"):
		return "a SIF file"
	case named(".adjlist", ".lgl"):
		return "an adjacency list"
	case named(".smi", ".smiles", ".sdf", ".mol", ".mol2"):
		return "a file of molecules"
	}
	return ""
}

// opensBlock reports whether a line starts with one of the keywords, and a bracket ends
// that line or begins the next.
func opensBlock(words [][]string, bracket string, keywords ...string) bool {
	for i, row := range words[:min(len(words), 5)] {
		keyword, _, attached := strings.Cut(strings.ToLower(row[0]), bracket)
		if slices.Contains(keywords, keyword) && (attached || slices.Contains(row, bracket) ||
			strings.HasSuffix(row[len(row)-1], bracket) || i+1 < len(words) && words[i+1][0] == bracket) {
			return true
		}
	}
	return false
}

func hasDIMACSProblem(words [][]string) bool {
	for _, row := range words {
		if row[0] != "c" {
			return row[0] == "p" && len(row) == 4 && !isNumber(row[1]) && isNumber(row[2]) && isNumber(row[3])
		}
	}
	return false
}

func hasNautyPrefix(row []string, prefix string) bool {
	rest, found := strings.CutPrefix(row[0], prefix)
	return found && len(row) == 1 && firstNonGraph6([]byte(rest)) < 0
}

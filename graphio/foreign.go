package graphio

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// isOGBEdges recognises the edges of a whole collection, which look like those of one
// graph, by the file beside them that tells the graphs apart.
func isOGBEdges(path string) bool {
	exists := func(path string) bool { _, err := os.Stat(path); return err == nil }
	dir, name := filepath.Split(path)
	return strings.HasPrefix(name, "edge.csv") && (exists(dir+"num-edge-list.csv") || exists(dir+"num-edge-list.csv.gz"))
}

func binaryKind(head []byte) string {
	for _, known := range [...]struct{ magic, what string }{
		{"PK\x03\x04", "a zip archive or an Excel workbook"},
		{"\xd0\xcf\x11\xe0", "an Excel workbook"},
		{"\xfd7zXZ", "an xz file"},
		{"PAR1\x15", "a Parquet file"},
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
	case named(".tgf"):
		return "a Trivial Graph Format file"
	case named(".gdf") || opens("nodedef>"):
		return "a GDF file"
	case named(".dl", ".vna") || opens("dl n=", "dl n =", "dl\n", "dl\r", "*node data"):
		return "a UCINET file"
	case named(".nt", ".nq", ".ttl") || opens("@prefix "):
		return "an RDF file"
	case named(".hgr"):
		return "a hypergraph"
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

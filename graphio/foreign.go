package graphio

import (
	"bytes"
	"slices"

	"github.com/leman-graph/leman/internal/spelling"
)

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

func isGraphviz(o *opening) bool { return o.opensBlock("{", "graph", "digraph", "strict") }

// moleculesRemedy is for input that needs a chemistry toolkit to become graphs.
const moleculesRemedy = "pass them as RDKit molecules to leman's Python package (docs/python.md)"

// refuseForeign names a text format that has no reader, and that might pass for a table.
func refuseForeign(extension string, o *opening) error {
	named := func(extensions ...string) bool { return slices.Contains(extensions, extension) }
	var what string
	switch {
	case o.opens("<!doctype html", "<html"):
		return errorAt(0, "download the file itself", "this is a web page (perhaps a failed download)")
	case o.opens("version https://git-lfs"):
		return errorAt(0, "fetch the file with git lfs pull", "this is a Git LFS pointer")
	case named(".smi", ".smiles", ".sdf", ".mol", ".mol2"):
		return errorAt(0, moleculesRemedy, "this is a file of molecules, not of edges")
	case named(".graphml"):
		return nil
	case named(".gexf", ".xml", ".xgmml") || o.opens("<?xml", "<gexf", "<!--"):
		what = "XML other than GraphML"
	case named(".dot", ".gv") || isGraphviz(o):
		what = "a Graphviz file"
	case named(".json", ".jsonl", ".cyjs") || o.opens(`{"`, "{\n", "{\r", "{ ", "[[", "[{", "[(", "[\n", "[\r"):
		what = "JSON or a program's printed list"
	case named(".tgf"):
		what = "a Trivial Graph Format file"
	case named(".gdf") || o.opens("nodedef>"):
		what = "a GDF file"
	case named(".dl", ".vna") || o.opens("dl n=", "dl n =", "dl\n", "dl\r", "*node data"):
		what = "a UCINET file"
	case named(".nt", ".nq", ".ttl") || o.opens("@prefix "):
		what = "an RDF file"
	case named(".hgr"):
		what = "a hypergraph"
	case named(".adjlist"):
		what = "an adjacency list"
	default:
		return nil
	}
	err := unsupported(what)
	err.Remedy += spelling.ForCaller(", or give --input-format if it is one of those")
	return err
}

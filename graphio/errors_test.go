package graphio_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graphio"
)

func TestBadInput(t *testing.T) {
	packed := gzipped("1 2\n2 3\n")
	for _, c := range []struct {
		name, text string
		line       int
		message    string
	}{
		{"g", "", 0, "no graph"},
		{"g", "# only a comment\n", 0, "no graph"},
		{"g", "1 2\n\n# c\n3\n4 5\n", 4, `2 fields expected, 1 found in "3"`},
		{"g", "1 2\n2 3\n3", 3, "cut short"},
		{"g", "1,2\n,3\n", 2, "column 1, an end of the edge, is empty"},
		{"g", "Friends,\nada,bob\nbob,cy\n", 1, "if line 1 is a title"},
		{"g", "All my friends\nada bob\nbob cy\n", 2, "if line 1 is a title"},
		{"g", "a,b\n\"c\"d,e\n", 2, "closes within a field"},
		{"g", "from,to\na,b\nfrom,to\n", 1, "may be a header or an edge"},
		{"g", "1 7.20575940612345e+17\n", 1, "rounded"},
		{"g", strings.Repeat("1 2\n", 20000) + "1 2\x00\x00", 20001, "zero byte"},
		{"g", "a,b,x;y\nb,c,x;z\n", 1, "--delimiter"},
		{"g", "id,buyer,seller\n1,a,b\n", 1, "--source"},
		{"g", "3 3\n0 1\n1 2\n2 0\n", 1, "--header or --no-header"},
		{"g", "20 30\n" + strings.Repeat("1 2\n", 29), 1, "declares 30 edges, 29 found"},
		{"g.in", "a b\n", 1, "must start with"},
		{"g.in", "2 1\n0 5\n", 1, "declares 2 vertices"},
		{"g.gz", packed[:len(packed)-3], 0, "ends early"},
		{"g.gz", packed[:len(packed)-8] + "\x00\x00\x00\x00\x08\x00\x00\x00", 0, "damaged"},

		{"g.graph", "3 x\n", 1, "METIS header"},
		{"g.graph", "2 1\n3\n1\n", 2, `neighbour "3"`},
		{"g.graph", "2 1\n1\n2\n", 2, "its own neighbour"},
		{"g.graph", "3 1\n2\n\n1\n", 0, "does not name it"},
		{"g.graph", "3 2\n2\n1 3\n", 1, "declares 3 vertices, 2 found"},
		{"g.graph", "2 2\n2\n1\n", 1, "declares 2 edges"},
		{"g.graph", "2 1\n2\n1\n1\n", 4, "a line follows"},
		{"g.graph", "2 1 1\n2\n1 1\n", 2, "weight"},

		{"g", "t 2 1\nv 0 a\nv 1 a\n", 1, "2 and 0 found"},
		{"g", "t # 0\nv 0 a\ne 0 1\n", 3, "not a vertex"},
		{"g", "t # 0\nv 0 a\nv 0 b\n", 3, "declared twice"},
		{"g", "t # 0\nv 0 a\nv 1\n", 3, "only some"},
		{"g", "t # 0\nv 0 New York\n", 2, "more than one word"},
		{"g", "t # 0\nv 0 a\nt # -1\nt # 1\n", 4, "end mark"},

		{"g.g6", "A_\nA!\n", 2, "not a graph6 character"},
		{"g.g6", "A~\n", 1, "unused bits"},
		{"g.g6", "~?\n", 1, "number of vertices"},
	} {
		_, err := read(t, c.name, c.text, graphio.Options{})
		wantError(t, err, c.line, c.message)
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		name, text string
		line       int
		message    string
	}{
		{"g.in", "2000000000 1\n0 1\n", 1, "isolated"},
		{"g.graph", "3000000000 1\n", 1, "limits"},
		{"g.graph", "2000000000 0\n\n", 1, "declares 2000000000 vertices"},
		{"g", "t 1 3000000000\nv 0 a\n", 1, "limits"},
		{"g.zst", "\x28\xb5\x2f\xfd\x00\xa0\x21\x00\x001 2\n", 0, "limit of 128 MiB"},
		{"g.g6", "~~~~~~~~\n", 1, "limit for graph6"},
		{"g", "a,b\n" + strings.Repeat("a,", graphio.MaxFields+1), 2, "more than 65536 fields"},
		{"g", "a,b\n\"" + strings.Repeat("abc\n", graphio.MaxQuotedBytes) + "\",b\n", 2, "never closed"},
		{"g", "1 2\n" + strings.Repeat("a", graphio.MaxLineBytes), 2, "longer than 64 MiB"},
		{"g.gz", strings.Repeat(gzipped("#"+strings.Repeat(" ", 1<<20)+"\n"), 100), 0, "expands more than"},
	} {
		_, err := read(t, c.name, c.text, graphio.Options{})
		wantError(t, err, c.line, c.message)
	}
}

func TestOtherFormatsAreRefusedByContent(t *testing.T) {
	for text, want := range map[string]string{
		"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 1\n": "Matrix Market",
		"<?xml version=\"1.0\"?>\n<graphml>":                            "GraphML",
		"Creator \"x\"\ngraph\n[\nnode [ id 1 ]\n]\n":                   "GML",
		"digraph G {\na -> b\n}\n":                                      "Graphviz",
		"*Vertices 2\n1 a\n2 b\n*Edges\n1 2\n":                          "Pajek",
		"c hello\np edge 2 1\ne 1 2\n":                                  "DIMACS",
		":Fa@x^\n":                                                      "sparse6",
		"[[1, 2],\n[2, 3]]\n":                                           "JSON",
		"<!DOCTYPE html>\n<p>Not found":                                 "web page",
		"PK\x03\x04":                                                    "zip",
		"1\x00 \x002\x00\n\x00":                                         "UTF-16",
		"0 1 1\n1 0 1\n1 1 0\n":                                         "adjacency matrix",
		",a,b\na,0,1\nb,1,0\n":                                          "adjacency matrix",
		"1: 2 3\n2: 1 3\n3: 1 2\n":                                      "adjacency list",
		"(1, 2)\n(2, 3)\n":                                              "bracket",
		"1 -> 2\n3 -> 4\n":                                              "arrow",
		"1 pp 2\n2 pp 3\n":                                              "SIF",
		"a binds b\nb blocks c\n":                                       "SIF",
		"e 1 2\ne 2 3\n":                                                "kind of each line",
		"t,2,1\nv,0,1\nv,1,1\ne,0,1\n":                                  "kind of each line",
		"4 6 0\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n":                           "METIS",
		"smiles,active\nCCO,1\n":                                        "molecules",
	} {
		if _, err := read(t, "g.txt", text, graphio.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestOGBDataSetIsRefused(t *testing.T) {
	dir := writeFolder(t, map[string]string{"edge.csv": "1, 2\n", "num-edge-list.csv": "1\n"})
	paths := []string{filepath.Join(dir, "edge.csv")}
	for _, path := range []string{dir, paths[0]} {
		_, err := graphio.ReadFiles(t.Context(), []string{path}, graphio.Options{})
		wantError(t, err, 0, "data set")
	}
	if _, err := graphio.ReadFiles(t.Context(), paths, graphio.Options{Format: graphio.EdgeList}); err != nil {
		t.Error(err)
	}
}

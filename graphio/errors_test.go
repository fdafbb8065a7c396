package graphio_test

import (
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

		{"g", "# Nodes: 3 Edges: 3\n1 2\n", 1, "promises 3 edges, 1 found"},
		{"g", "% sym unweighted\n% 3 3 3\n1 2\n", 2, "promises 3 edges, 1 found"},

		{"g", ",a,b,c\na,0,1,0\nb,1,0,0\n", 3, "3 columns, but ends after 2 rows"},
		{"g", ",a,b,c,d,e\n", 1, "ends after 0 rows"},
		{"g", ",a,b,c,d,e\na,0,0,0,0,0\nTotal,0,0,0,0,0\n", 3, `"Total" has no column`},
		{"g", "0.5,a,b\n0.25,b,c\n1,c,a\n", 1, "seems to hold weights"},
		{"g", ",a,b\na,0,1\nb,1\n", 3, "3 fields, 2 found"},
		{"g", ",a,b\na,0,1\na,1,0\n", 3, "second row"},
		{"g", ",a,b\na,0,x\nb,1,0\n", 2, "not a number"},

		{"g", market + "coordinate real diagonal\n", 1, "banner"},
		{"g", market + "coordinate real general\n2 2\n", 2, "size line"},
		{"g", market + "coordinate real symmetric\n2 3 0\n", 2, "is square"},
		{"g", market + "coordinate real general\n2 2 1\n1 3 1\n", 3, "index 3"},
		{"g", market + "coordinate real general\n2 2 1\n1 2\n", 3, "calls for 1 value"},
		{"g", market + "coordinate pattern general\n2 2 1\n1 2\n2 1\n", 4, "an entry follows"},
		{"g", market + "array real general\n2 2\n0 1\n1 0\n", 3, "a line of its own"},

		{"g", graphML("<graph>\n<hyperedge/></graph>"), 2, "hyperedge"},
		{"g", graphML("<graph><node id='a'><locator/></node></graph>"), 1, "locator"},
		{"g", graphML("<graph><Node id='a'/></graph>"), 1, `no element "Node"`},
		{"g", graphML("<graph><node id='a'/>\n<node id='a'/></graph>"), 2, "declared twice"},
		{"g", graphML("<graph>\n<edge source='a' target='b'/>\n<node id='a'/></graph>"), 2, `target "b" is not a declared node`},
		{"g", graphML("<graph><node\nid='a&amp;'/>\n<node id='a&#38;'/></graph>"), 3, "declared twice"},
		{"g", graphML("<graph><edge source='a'/></graph>"), 1, "no target"},
		{"g", graphML("<graph edgedefault='both'/>"), 1, "edgedefault"},
		{"g", graphML("<graph>\n<node id='a'>\n</graph>"), 3, "does not match"},
		{"g", graphML("<graph>\n\n<node id='R&D'/></graph>"), 3, "not well formed"},
		{"g", "<!DOCTYPE g [<!ENTITY a 'b'>]>" + graphML("<graph><node id='&a;'/></graph>"), 1, "not well formed"},
		{"g", "<?xml version='1.0' encoding='other'?>" + graphML(""), 1, "encoding"},
		{"g.graphml", "<gexf/>", 1, "root"},

		{"g", "graph [\nnode [ id 1 ]\nnode [ id 1 ] ]", 3, "declared twice"},
		{"g", "graph [ node [ id 1 ]\nedge [ source 1 ] ]", 2, "1 source and 0 targets"},
		{"g", "graph [ ]\nnode [ id 1 ] ]", 2, "outside any graph"},
		{"g", "graph [ x [\nnode [ id 1 ] ] ]", 2, "within another list"},
		{"g", "graph [\nnode [ id 1 label \"a ]\n]", 2, "never closed"},
		{"g", "graph [ node [ id 1 label two words ] ]", 1, "no value"},
		{"g", "graph [ directed 2 ]", 1, "0 or 1"},

		{"g", "*Vertices 2\n*Edges\n0 1\n", 3, "counts from 0"},
		{"g", "*Vertices 2\n1 a\n2 b\n1 2\n", 4, "described twice"},
		{"g", "*Vertices 3\n1 a\n", 1, "cut short"},
		{"g", "*Vertices 2\n1 \"a\n", 2, "never closed"},
		{"g", "*Vertices 2\n*Matrix\n0 1\n1\n", 2, "2 by 2 entries, 3 found"},
		{"g", "*Vertices 2\n*Events\n", 2, "not a section"},
		{"g", "*Network a\n*Edges\n", 2, "before"},

		{"g.sif", "a pp b\nb c\n", 2, "2 fields"},
		{"g.sif", "a\t\tb\n", 1, "type of interaction is empty"},
		{"g.sif", strings.Repeat("a pp b\n", 20000) + "a b\tpp\tc\n", 20001, "--delimiter"},

		{"g", "# 0\n1 5\n2 1\n# 1\n2 3\n", 4, "--input-format lgl"},
		{"g", "# hub\n" + strings.Repeat("leaf 1\n", 20000) + "# b\nc 3\n", 20002, "--input-format lgl"},
		{"g", "# 0\n1\n2\n", 1, "--input-format lgl"},
		{"g.lgl", "# a\nb c\n", 2, "neighbour [weight]"},
		{"g.lgl", "b 1\n", 1, "# vertex"},

		{"g", ",0,1\n0,0,1\n1,1,2\n", 2, "may be an adjacency matrix"},
		{"g", ",0,1,2\n0,0,1,5\n1,1,2,3\n2,2,0,4\n", 2, "may be an adjacency matrix"},

		{"g", "p edge 2 2\ne 1 2\n", 1, "declares 2 edges, 1 found"},
		{"g", "p edge 2 1\ne 1 3\n", 2, "3 is not one of the vertices 1..2"},
		{"g", "p edge 2 0\np edge 2 0\n", 2, "second p line"},
		{"g.col", "e 1 2\n", 1, "p edge n m"},

		{"g", "LEDA.GRAPH\nvoid\nvoid\n-2\n2\n|{}|\n0\n", 7, "expected |{...}|"},
		{"g", "LEDA.GRAPH\nvoid\nvoid\n-2\n1\n|{}|\n0\n1 1 0 |{}|\n", 8, "end of the file"},

		{"g.s6", ";f\n", 1, "no earlier graph"},
		{"g", "&AO\n;f\n", 2, "cannot follow digraph6"},
		{"g", ":~?@?_?A\n", 1, "ends within an edge"},
		{"g", "&DI?A\n", 1, "5 data bytes, 3 found"},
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
		{"g", market + "coordinate pattern general\n1000000000000 1000000000000 1\n", 2, "limits"},
		{"g", market + "coordinate pattern general\n2000000000 2000000000 1\n1 2\n", 2, "isolated"},
		{"g", market + "array real general\n0 2000000000\n", 2, "isolated"},
		{"g", "*Vertices 1000000000000\n", 1, "limit"},
		{"g", "*Vertices 2000000000\n2000000000 a\n*Edges\n", 1, "isolated"},
		{"g", "*Vertices 2000000000\n*Edges\n", 1, "isolated"},
		{"g", "p edge 2000000000 1000000000\nn 2000000000 1\n", 1, "0 found"},
		{"g.sif", "a " + strings.Repeat("p", 4096+1) + " b c\n", 1, "longer than"},
		{"g", "p edge 2000000000 0\n", 1, "isolated"},
		{"g", "LEDA.GRAPH\nvoid\nvoid\n-2\n1000000000000\n", 5, "limit"},
		{"g", ":~~~~~~~~\n", 1, "limit"},
		{"g", strings.Repeat(":~~??@???\n", 100), 65, "isolated"},
		{"g", "graph [" + strings.Repeat(" a [", 1000), 1, "nested"},
		{"g", "<graphml>" + strings.Repeat("<data>", 1000), 1, "nested"},
		{"g", "<graphml><!--" + strings.Repeat("a", 16<<20), 1, "longer than"},
		{"g", "<graphml " + strings.Repeat("a='' ", 1<<18) + "/>", 1, "longer than"},
		{"g", strings.Repeat("a,", 65536+1), 1, "more than 65536 fields"},
		{"g", gzipped(strings.Repeat("A_\n", 1<<20)), 0, "expands more than"},
		{"g.g6", "~~~~~~~~\n", 1, "limit for graph6"},
		{"g", "a,b\n" + strings.Repeat("a,", 65536+1), 2, "more than 65536 fields"},
		{"g", "a,b\n\"" + strings.Repeat("abc\n", 1<<20) + "\",b\n", 2, "never closed"},
		{"g", "1 2\n" + strings.Repeat("a", 64<<20), 2, "longer than 64 MiB"},
		{"g.gz", strings.Repeat(gzipped("#"+strings.Repeat(" ", 1<<20)+"\n"), 100), 0, "expands more than"},
	} {
		_, err := read(t, c.name, c.text, graphio.Options{})
		wantError(t, err, c.line, c.message)
	}
}

func TestOtherFormatsAreRefusedByContent(t *testing.T) {
	for text, want := range map[string]string{
		"digraph G {\na -> b\n}\n":                        "Graphviz",
		"[[1, 2],\n[2, 3]]\n":                             "JSON",
		"<!DOCTYPE html>\n<p>Not found":                   "web page",
		"PK\x03\x04":                                      "zip",
		"1\x00 \x002\x00\n\x00":                           "UTF-16",
		"1: 2 3\n2: 1 3\n3: 1 2\n":                        "adjacency list",
		"(1, 2)\n(2, 3)\n":                                "bracket",
		"1 -> 2\n3 -> 4\n":                                "arrow",
		"New York -> San Jose\nSan Jose -> Los Angeles\n": "arrow",
		"a b\n// more\nb c\n":                             "comment",
		"1 pp 2\n2 pp 3\n":                                "SIF",
		"a binds b\nb blocks c\n":                         "SIF",
		"e 1 2\ne 2 3\n":                                  "kind of each line",
		"t,2,1\nv,0,1\nv,1,1\ne,0,1\n":                    "kind of each line",
		"4 6 0\n2 3 4\n1 3 4\n1 2 4\n1 2 3\n":             "METIS",
		"<?xml version=\"1.0\"?>\n<gexf>":                 "XML other than GraphML",
		"p cnf 2 1\n1 -2 0\n":                             "formula",
		"0 1 5\n2 0 3\n1 2 0\n":                           "may be an adjacency matrix",
		"0 1 1 0 1 0\n1 0 0 0 1 1\n":                      "cut short",
		"0 1 1 0\n1 0 0 1\n1 0 0 1\n":                     "cut short",
		"gene,a,b,c\na,0,5,1\nb,5,0,2\nother,1,2,0\n":     "may be an adjacency matrix",
		"species,x,y,z\na,1,0,0\nb,0,1,1\n":               "biadjacency",
		",x,y\na,1,0\nb,0,2\n":                            "biadjacency",
		"source,target,SMILES\nchembl,P123,CCO\n":         "docs/python.md",
		"CC(=O)O,1\nc1ccccc1,0\n":                         "molecules",
		"smiles,active\nCCO,1\n":                          "molecules",
	} {
		if _, err := read(t, "g.txt", text, graphio.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

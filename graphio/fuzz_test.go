package graphio_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
)

// fuzzOptions makes options of the bits of a byte.
func fuzzOptions(bits byte) graphio.Options {
	options := graphio.Options{Directed: bits&1 != 0, KeepDirection: bits&2 != 0, SuggestLabels: true, Threads: 1}
	switch bits >> 2 {
	case 1:
		options.MinWeight = new(1.0)
	case 2:
		options.EdgeLabel, options.VertexLabel = "label", "label"
	case 3:
		options.Where, options.EdgeLabel = []graphio.Condition{{Column: "weight", Value: "1"}}, "weight"
	case 4:
		options.VertexID = "label"
	case 5:
		options.Header = graphio.WithHeader
	case 6:
		options.Header = graphio.WithoutHeader
	case 7:
		options.Source, options.Target, options.EdgeLabel = "3", "1", "2"
	case 8:
		options.EdgeLabel, options.VertexLabel = "1", "2"
	}
	return options
}

// checkOutcome wants graphs whose vertices have distinct ids, or an error that tells what to do.
func checkOutcome(t *testing.T, result *graphio.Result, err error) {
	if located, ok := errors.AsType[*graphio.Error](err); err != nil && (!ok || located.Remedy == "") {
		t.Fatalf("no remedy for: %v", err)
	} else if err != nil {
		return
	}
	for _, g := range result.Graphs {
		seen := map[string]bool{}
		for v := range min(g.NumVertices(), 1000) {
			if seen[g.ID(v)] {
				t.Fatalf("two vertices have the id %q", g.ID(v))
			}
			seen[g.ID(v)] = true
		}
		if slices.ContainsFunc(g.Edges(), func(e graph.Edge) bool { return e.From == e.To }) {
			t.Fatal("a loop is left")
		}
	}
}

// fuzzText starts from the forms and the dialects of those formats. With none, it fuzzes detection.
func fuzzText(f *testing.F, formats ...graphio.Format) {
	seed := func(format graphio.Format, text string) {
		for bits := byte(2); bits < 40 && (len(formats) == 0 || slices.Contains(formats, format)); bits += 4 {
			f.Add([]byte(text), bits, byte(max(0, slices.Index(formats, format))))
		}
	}
	for _, form := range forms {
		seed(form.format, form.saved(f, randomGraph(f, 5, 4, form.has(arcs)), asIs))
	}
	for _, d := range dialects {
		seed(d.format, d.text)
	}
	f.Fuzz(func(t *testing.T, text []byte, bits, choice byte) {
		options := fuzzOptions(bits)
		if len(formats) > 0 {
			options.Format = formats[int(choice)%len(formats)]
		}
		if options.Check() == nil {
			result, err := read(t, "g", string(text), options)
			checkOutcome(t, result, err)
		}
	})
}

func FuzzDetection(f *testing.F)    { fuzzText(f) }
func FuzzEdgeList(f *testing.F)     { fuzzText(f, graphio.EdgeList) }
func FuzzMatrix(f *testing.F)       { fuzzText(f, graphio.Matrix, graphio.Biadjacency) }
func FuzzMatrixMarket(f *testing.F) { fuzzText(f, graphio.MatrixMarket) }
func FuzzGraphML(f *testing.F)      { fuzzText(f, graphio.GraphML) }
func FuzzGML(f *testing.F)          { fuzzText(f, graphio.GML) }
func FuzzPajek(f *testing.F)        { fuzzText(f, graphio.Pajek) }
func FuzzSIF(f *testing.F)          { fuzzText(f, graphio.SIF) }
func FuzzLGL(f *testing.F)          { fuzzText(f, graphio.LGL) }
func FuzzDIMACS(f *testing.F)       { fuzzText(f, graphio.DIMACS) }
func FuzzMETIS(f *testing.F)        { fuzzText(f, graphio.METIS) }
func FuzzLEDA(f *testing.F)         { fuzzText(f, graphio.LEDA) }
func FuzzTVE(f *testing.F)          { fuzzText(f, graphio.TVE) }
func FuzzNauty(f *testing.F)        { fuzzText(f, graphio.Graph6, graphio.Sparse6, graphio.Digraph6) }

// fuzzSet takes the parts of a data set as one text, with ! between them.
func fuzzSet(f *testing.F, seed string, names ...string) {
	f.Add(seed, byte(0))
	f.Add(seed, byte(33))
	f.Fuzz(func(t *testing.T, text string, bits byte) {
		files := map[string]string{}
		for i, part := range strings.SplitN(text, "!", len(names)) {
			files[names[i]] = part
		}
		result, err := read(t, "s.zip", zipped(t, files), fuzzOptions(bits))
		checkOutcome(t, result, err)
	})
}

func FuzzTU(f *testing.F) {
	fuzzSet(f, "1, 2\n2, 1\n3, 4\n!1\n1\n2\n2\n!0\n1\n0\n1\n!5\n5\n6\n!1\n-1\n",
		"S_A.txt", "S_graph_indicator.txt", "S_node_labels.txt", "S_edge_labels.txt", "S_graph_labels.txt")
}

func FuzzOGB(f *testing.F) {
	fuzzSet(f, "0,1\n1,0\n!2\n2\n!1\n1\n!5,0\n6,1\n5,0\n7,1\n!1\n2\n!0\n1\n!1\n2\n3\n4\n",
		"edge.csv", "num-node-list.csv", "num-edge-list.csv", "node-feat.csv", "edge-feat.csv", "graph-label.csv", "node-label.csv")
}

// FuzzSideTables covers the files of --labels and --classes.
func FuzzSideTables(f *testing.F) {
	for _, seed := range []string{"id,label\n0,a\n1,b\n", "graph\tvertex\ttype\n1\t0\tx\n", "*Vertices 5\n1\n1\n2\n2\n2\n", "Title\ngraph;class\n1;x\n2;y\n", "a\nb\n"} {
		f.Add(seed, "")
	}
	f.Fuzz(func(t *testing.T, text, column string) {
		result, err := read(t, "g.g6", "A_\nBw\n", graphio.Options{Labels: "-", VertexLabel: column, Stdin: strings.NewReader(text)})
		checkOutcome(t, result, err)
		result = mustRead(t, "g.g6", "A_\nBw\n", graphio.Options{})
		_, err = graphio.ReadClasses(t.Context(), "-", result.Graphs, graphio.Options{Stdin: strings.NewReader(text)})
		checkOutcome(t, result, err)
	})
}

package graphio_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
)

// A form is a way to write a graph in some format. These writers follow the formats'
// specifications, and share no code with the readers.
type form struct {
	name   string
	format graphio.Format
	file   string
	id     string // the id of vertex v, as a format for v+base
	base   int
	traits traits
	// write writes a text, and parts the files of a data set.
	write func(w io.Writer, g *graph.Graph)
	parts func(g *graph.Graph) map[string]string
}

type traits uint

const (
	arcs         traits = 1 << iota // it can declare a graph directed
	onlyArcs                        // it cannot declare one undirected
	dense                           // its size grows with the square of the vertices
	repeatable                      // two files, one after the other, are a collection
	needsName                       // the content does not tell the format
	dropsLoners                     // isolated vertices are not written
	showsCuts                       // any cut that loses something is an error
	showsLineCut                    // so is any cut above the last line
)

func (f form) has(t traits) bool { return f.traits&t != 0 }

// pick returns one text for a directed graph, and another otherwise.
func pick(g *graph.Graph, directed, undirected string) string {
	if g.Directed() {
		return directed
	}
	return undirected
}

func printEdges(w io.Writer, g *graph.Graph, format string, base uint32) {
	for _, e := range g.Edges() {
		fmt.Fprintf(w, format, e.From+base, e.To+base)
	}
}

func printVertices(w io.Writer, g *graph.Graph, format string, base int) {
	for v := range g.NumVertices() {
		fmt.Fprintf(w, format, v+base)
	}
}

// printLists writes a line for each vertex: a head and then its neighbours.
func printLists(w io.Writer, g *graph.Graph, head func(v int) string, neighbor string, base uint32) {
	for v := range g.NumVertices() {
		fmt.Fprint(w, head(v))
		for _, u := range g.Neighbors(v) {
			fmt.Fprintf(w, neighbor, u+base)
		}
		fmt.Fprintln(w)
	}
}

// printMatrix writes the rows with that separator, each after its head.
func printMatrix(w io.Writer, g *graph.Graph, head func(v int) string, separator string, neighbors func(int) []uint32) {
	for v := range g.NumVertices() {
		row := bytes.Repeat([]byte("0"+separator), g.NumVertices())
		for _, u := range neighbors(v) {
			row[2*u] = '1'
		}
		fmt.Fprintf(w, "%s%s\n", head(v), row[:len(row)-1])
	}
}

func nothing(int) string { return "" }

// printBits writes a string of 0 and 1, padded with that digit, in nauty's characters.
func printBits(w io.Writer, digits []byte, padding string) {
	var line []byte
	for group := range slices.Chunk(append(digits, strings.Repeat(padding, (6-len(digits)%6)%6)...), 6) {
		c := byte(0)
		for _, digit := range group {
			c = 2*c + digit - '0'
		}
		line = append(line, c+63)
	}
	fmt.Fprintf(w, "%s\n", line)
}

func nautySize(n int) []byte {
	switch {
	case n < 63:
		return fmt.Appendf(nil, "%06b", n)
	case n < 258048:
		return fmt.Appendf(nil, "111111%018b", n)
	}
	return fmt.Appendf(nil, "111111111111%036b", n)
}

func printSparse6(w io.Writer, g *graph.Graph) {
	n, current := g.NumVertices(), 0
	digits, k := nautySize(n), bits.Len(uint(max(n, 1)-1))
	for v := range n {
		for _, u := range g.Neighbors(v) {
			if int(u) > v {
				break
			}
			if v > current+1 {
				digits, current = fmt.Appendf(digits, "1%0*b", k, v), v
			}
			digits, current = fmt.Appendf(digits, "%d%0*b", v-current, k, u), v
		}
	}
	if n == 1<<k && current == n-2 && (6-len(digits)%6)%6 > k { // ones would be read as a loop
		digits = append(digits, '0')
	}
	fmt.Fprint(w, ":")
	printBits(w, digits, "1")
}

func textOf(write func(io.Writer)) string {
	var text strings.Builder
	write(&text)
	return text.String()
}

var forms = []form{
	{"numbers", graphio.EdgeList, "g.txt", "%d", 1000, dropsLoners, func(w io.Writer, g *graph.Graph) { printEdges(w, g, "%d %d\n", 1000) }, nil},
	{"names", graphio.EdgeList, "g.csv", "gene%d", 0, dropsLoners, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintln(w, "source,target,weight")
		printEdges(w, g, "gene%d,gene%d,0.5\n", 0)
	}, nil},
	{"gephi", graphio.EdgeList, "g.csv", "%d", 0, dropsLoners | arcs, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintln(w, "Source,Target,Type")
		printEdges(w, g, "%d,%d,"+pick(g, "Directed", "Undirected")+"\n", 0)
	}, nil},
	{"konect", graphio.EdgeList, "out.g", "%d", 1, dropsLoners | arcs, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintf(w, "%% %s unweighted\n%% %d %d %[3]d\n", pick(g, "asym", "sym"), g.NumEdges(), g.NumVertices())
		printEdges(w, g, "%d %d\n", 1)
	}, nil},
	{"orca", graphio.EdgeList, "g.in", "%d", 0, needsName | showsLineCut, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintln(w, g.NumVertices(), g.NumEdges())
		printEdges(w, g, "%d %d\n", 0)
	}, nil},
	{"matrix", graphio.Matrix, "g.csv", "p%d", 0, arcs | dense | showsCuts, func(w io.Writer, g *graph.Graph) {
		printVertices(w, g, ",p%d", 0)
		fmt.Fprintln(w)
		printMatrix(w, g, func(v int) string { return fmt.Sprintf("p%d,", v) }, ",", g.Neighbors)
	}, nil},
	{"bare matrix", graphio.Matrix, "g.txt", "%d", 0, arcs | dense | showsLineCut, func(w io.Writer, g *graph.Graph) { printMatrix(w, g, nothing, " ", g.Neighbors) }, nil},
	{"mtx", graphio.MatrixMarket, "g.mtx", "%d", 1, arcs | showsCuts, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintf(w, "%%%%MatrixMarket matrix coordinate real %s\n%d %[2]d %d\n", pick(g, "general", "symmetric"), g.NumVertices(), g.NumEdges())
		printEdges(w, g, "%d %d 2.5e-01\n", 1)
	}, nil},
	{"mtx array", graphio.MatrixMarket, "g.mtx", "%d", 1, arcs | dense | showsCuts, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintf(w, "%%%%MatrixMarket matrix array integer general\n%d %[1]d\n", g.NumVertices())
		printMatrix(w, g, nothing, "\n", g.InNeighbors)
	}, nil},
	{"graphml", graphio.GraphML, "g.graphml", "n%d", 0, arcs | repeatable | showsCuts, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintf(w, "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n  <graph edgedefault=%q>\n", pick(g, "directed", "undirected"))
		printVertices(w, g, "    <node id=\"n%d\" />\n", 0)
		printEdges(w, g, "    <edge source=\"n%d\" target=\"n%d\" />\n", 0)
		fmt.Fprintln(w, "  </graph>\n</graphml>")
	}, nil},
	{"graphml entities", graphio.GraphML, "g.xml", "é&%d", 0, arcs | showsCuts, func(w io.Writer, g *graph.Graph) {
		fmt.Fprint(w, "<?xml version='1.0' encoding='utf-8'?><graphml><graph edgedefault='directed'>")
		printEdges(w, g, "<edge source='é&amp;%d' target='&#233;&amp;%d' directed='"+pick(g, "true", "false")+"'></edge>", 0)
		printVertices(w, g, "<node id='é&amp;%d'/>", 0)
		fmt.Fprint(w, "</graph></graphml>")
	}, nil},
	{"gml", graphio.GML, "g.gml", "%d", 0, arcs | repeatable | showsCuts, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintf(w, "graph [\n  directed %s\n", pick(g, "1", "0"))
		printVertices(w, g, "  node [\n    id %d\n    label \"v%[1]d\"\n  ]\n", 0)
		printEdges(w, g, "  edge [\n    source %d\n    target %d\n  ]\n", 0)
		fmt.Fprintln(w, "]")
	}, nil},
	{"pajek", graphio.Pajek, "g.net", "v %d", 1, arcs | repeatable, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintln(w, "*Vertices", g.NumVertices())
		printVertices(w, g, "%d \"v %[1]d\" 0.5 0.5\n", 1)
		fmt.Fprintln(w, pick(g, "*Arcs", "*Edges"))
		printEdges(w, g, "%d %d 1\n", 1)
	}, nil},
	{"pajek lists", graphio.Pajek, "g.net", "%d", 1, arcs, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintf(w, "*vertices %d\n%s\n", g.NumVertices(), pick(g, "*arcslist", "*edgeslist"))
		printLists(w, g, func(v int) string { return fmt.Sprint(v + 1) }, " %d", 1)
	}, nil},
	{"pajek matrix", graphio.Pajek, "g.net", "%d", 1, arcs | dense, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintf(w, "*Vertices %d\n*Matrix\n", g.NumVertices())
		printMatrix(w, g, nothing, " ", g.Neighbors)
	}, nil},
	{"sif", graphio.SIF, "g.sif", "p %d", 0, needsName, func(w io.Writer, g *graph.Graph) {
		printEdges(w, g, "p %d\tpp\tp %d\n", 0)
		printVertices(w, g, "p %d\n", 0)
	}, nil},
	{"lgl", graphio.LGL, "g.lgl", "v%d", 0, needsName, func(w io.Writer, g *graph.Graph) {
		printLists(w, g, func(v int) string { return fmt.Sprint("# v", v) }, "\nv%d 3", 0)
	}, nil},
	{"dimacs", graphio.DIMACS, "g.col", "%d", 1, arcs | showsLineCut, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintln(w, "c random\np", pick(g, "sp", "edge"), g.NumVertices(), g.NumEdges())
		printEdges(w, g, pick(g, "a %d %d 7\n", "e %d %d\n"), 1)
	}, nil},
	{"metis", graphio.METIS, "g.graph", "%d", 1, needsName | showsCuts, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintln(w, g.NumVertices(), g.NumEdges())
		printLists(w, g, nothing, " %d", 1)
	}, nil},
	{"leda", graphio.LEDA, "g.gw", "v%d", 1, arcs | repeatable | showsCuts, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintf(w, "LEDA.GRAPH\nstring\nvoid\n%s\n%d\n", pick(g, "-1", "-2"), g.NumVertices())
		printVertices(w, g, "|{v%d}|\n", 1)
		fmt.Fprintln(w, g.NumEdges())
		printEdges(w, g, "%d %d 0 |{}|\n", 1)
	}, nil},
	{"tve", graphio.TVE, "g.graph", "%d", 0, repeatable, func(w io.Writer, g *graph.Graph) {
		fmt.Fprintln(w, "t", g.NumVertices(), g.NumEdges())
		printVertices(w, g, "v %d 0\n", 0)
		printEdges(w, g, "e %d %d\n", 0)
	}, nil},
	{"graph6", graphio.Graph6, "g.g6", "%d", 0, dense | repeatable | showsCuts, func(w io.Writer, g *graph.Graph) {
		_ = graphio.WriteGraph6(context.Background(), w, g) // the reader would miss the graph
	}, nil},
	{"sparse6", graphio.Sparse6, "g.s6", "%d", 0, repeatable, printSparse6, nil},
	{"digraph6", graphio.Digraph6, "g.d6", "%d", 0, arcs | onlyArcs | dense | repeatable | showsCuts, func(w io.Writer, g *graph.Graph) {
		n := g.NumVertices()
		matrix := bytes.Repeat([]byte{'0'}, n*n)
		for _, e := range g.Edges() {
			matrix[int(e.From)*n+int(e.To)] = '1'
		}
		fmt.Fprint(w, "&")
		printBits(w, append(nautySize(n), matrix...), "0")
	}, nil},
	{"tu", graphio.TU, "g.zip", "%d", 1, showsCuts, nil, func(g *graph.Graph) map[string]string {
		return map[string]string{
			"S_A.txt":               textOf(func(w io.Writer) { printEdges(w, g, "%d, %d\n", 1) }),
			"S_graph_indicator.txt": strings.Repeat("1\n", g.NumVertices()),
		}
	}},
	{"ogb", graphio.OGB, "g.zip", "%d", 0, showsCuts, nil, func(g *graph.Graph) map[string]string {
		return map[string]string{
			"set/raw/edge.csv":          textOf(func(w io.Writer) { printEdges(w, g, "%d,%d\n", 0) }),
			"set/raw/num-node-list.csv": fmt.Sprintln(g.NumVertices()),
			"set/raw/num-edge-list.csv": fmt.Sprintln(g.NumEdges()),
		}
	}},
}

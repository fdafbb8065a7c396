package graphio_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
)

func edgeList(t testing.TB, g *graph.Graph, options graphio.WriteOptions) string {
	var text strings.Builder
	if err := graphio.WriteEdgeList(t.Context(), &text, g, options); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func sameEdges(a, b *graph.Graph) bool {
	return a.NumVertices() == b.NumVertices() && a.NumEdges() == b.NumEdges() &&
		!slices.ContainsFunc(a.Edges(), func(e graph.Edge) bool { return !b.HasEdge(int(e.From), int(e.To)) })
}

func TestRandomGraphsRoundTrip(t *testing.T) {
	for _, n := range []int{0, 1, 2, 3, 5, 11, 12, 62, 63, 64, 65, 300} {
		for _, p := range []float64{0, 0.02, 0.5, 1} {
			g, err := generate.GNP(n, p).Graph(t.Context(), 1)
			if err != nil {
				t.Fatal(err)
			}
			var graph6 strings.Builder
			if err := graphio.WriteGraph6(t.Context(), &graph6, g); err != nil {
				t.Fatal(err)
			}
			metis := fmt.Appendln(nil, n, g.NumEdges())
			for v := range n {
				for _, w := range g.Neighbors(v) {
					metis = fmt.Append(metis, " ", w+1)
				}
				metis = append(metis, '\n')
			}
			for name, text := range map[string]string{
				"graph6":  graph6.String(),
				"edges":   edgeList(t, g, graphio.WriteOptions{}),
				"g.in":    edgeList(t, g, graphio.WriteOptions{SizeLine: true}),
				"g.metis": string(metis),
			} {
				if back := mustRead(t, name, text, graphio.Options{}).Graphs[0]; !sameEdges(g, back) {
					t.Errorf("G(%d, %v) changed as %s", n, p, name)
				}
			}
		}
	}
}

func TestAwkwardNamesRoundTrip(t *testing.T) {
	names := graph.Strings{"source", "target", "#1", "%", "a b", " a", `"`, "a\nb", "a\tb", "a,b", "1", "01", "(", "->", "é", "t", "graph", "[", "*vertices"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		edges := make([]graph.Edge, random.IntN(6))
		for i := range edges {
			edges[i] = graph.Edge{From: random.Uint32N(uint32(len(names))), To: random.Uint32N(uint32(len(names)))}
		}
		g, err := graph.New(graph.Spec{Vertices: len(names), Edges: edges, IDs: names})
		if err != nil {
			t.Fatal(err)
		}
		if back := mustRead(t, "g", edgeList(t, g, graphio.WriteOptions{}), graphio.Options{}).Graphs[0]; describe(back) != describe(g) {
			t.Fatalf("got %q, want %q", describe(back), describe(g))
		}
	}
}

func TestGraph6RefusesWhatItCannotHold(t *testing.T) {
	for _, spec := range []graph.Spec{{Directed: true}, {Vertices: graphio.MaxGraph6Vertices + 1}} {
		g, _ := graph.New(spec)
		if err := graphio.WriteGraph6(t.Context(), &strings.Builder{}, g); err == nil {
			t.Errorf("wrote %+v", spec)
		}
	}
}

// The rows mix what the fast scanner takes with what it leaves, over enough text to start threads.
func TestLargeTableOnAnyThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var text []byte
	var want [][2]string
	for row := range 500_000 {
		from, to := fmt.Sprint(row+1), fmt.Sprint(1_000_000+random.Uint64N(1<<(1+random.IntN(30)))%900_000_000)
		if row < 1000 || row > 400_000 && row%40_000 == 0 {
			from, text = "0"+from, append(text, "# a comment\n\n"...)
		}
		text, want = append(text, from+"\t"+to+"\n"...), append(want, [2]string{from, to})
	}
	for _, threads := range []int{1, 3} {
		g := mustRead(t, "g", string(text), graphio.Options{Threads: threads}).Graphs[0]
		if !slices.EqualFunc(g.Edges(), want, func(e graph.Edge, ids [2]string) bool {
			return ids == [2]string{g.ID(int(e.From)), g.ID(int(e.To))}
		}) {
			t.Errorf("wrong edges on %d threads", threads)
		}
		_, err := read(t, "g", string(text)+"1\n2\t3\n", graphio.Options{Threads: threads})
		wantError(t, err, strings.Count(string(text), "\n")+1, "1 found")
	}
}

// Text ids take another path through the threads, as does text that is compressed.
func TestLargeTableOfNamesOnAnyThreads(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	name := func() string {
		n := random.Uint64N(4000)
		return fmt.Sprintf([...]string{"%d", "%d00000", "g%d", "protein number %d", "%018d", "7205759400000%d", "é,%d"}[n%7], n)
	}
	text := []byte("year;to;from\n")
	var rows [][2]string
	for row := range 120_000 {
		from, to := name(), fmt.Sprint(name(), "/", row/20_000)
		if row%50_000 == 49_999 {
			from, text = "two\nlines", append(text, "# a comment\n\n"...)
		}
		text, rows = fmt.Appendf(text, "%060d;%s;\"%s\"\r\n", random.Uint64(), to, from), append(rows, [2]string{from, to})
	}
	seen := map[[2]string]bool{}
	want := slices.DeleteFunc(rows, func(ids [2]string) bool { defer func() { seen[ids] = true }(); return seen[ids] })
	folder := writeFolder(t, map[string]string{"g.csv.gz": gzipped(string(text) + ";120000;Total\n")})
	for _, threads := range []int{1, 3} {
		result, err := graphio.ReadFiles(t.Context(), []string{filepath.Join(folder, "g.csv.gz")}, graphio.Options{Threads: threads})
		if err != nil {
			t.Fatal(err)
		}
		if g := result.Graphs[0]; !slices.EqualFunc(g.Edges(), want, func(e graph.Edge, ids [2]string) bool {
			return ids == [2]string{g.ID(int(e.From)), g.ID(int(e.To))}
		}) {
			t.Errorf("wrong edges on %d threads", threads)
		}
		_, err = read(t, "g", string(text)+"1;a;7.20576E+17\n1;a\n", graphio.Options{Threads: threads})
		wantError(t, err, strings.Count(string(text), "\n")+1, "rounded")
	}
}

func TestFirstFaultOfCutFileOnAnyThreads(t *testing.T) {
	const rows, faulty = 90_000, 80_000
	var text []byte
	for row := 1; row <= rows; row++ {
		if text = fmt.Appendf(text, "a%d b%d %060d", row, row+1, row); row == faulty {
			text = append(text, " more"...)
		}
		text = append(text, '\n')
	}
	packed := gzipped(string(text))
	path := filepath.Join(writeFolder(t, map[string]string{"g.gz": packed[:len(packed)-100]}), "g.gz")
	for _, threads := range []int{1, 8} {
		_, err := graphio.ReadFiles(t.Context(), []string{path}, graphio.Options{Threads: threads})
		wantError(t, err, faulty, "3 fields expected")
	}
}

// FuzzRead checks that any input gives an error or graphs that survive being written.
func FuzzRead(f *testing.F) {
	names := []string{"g.txt", "g.in", "g.graph", "g.g6"}
	for _, sample := range samples {
		f.Add([]byte(sample.text), uint8(max(0, slices.Index(names, sample.name))))
	}
	f.Add([]byte(gzipped("Title of it\n,a,b\n1;2;\"3\n")), uint8(4))
	f.Fuzz(func(t *testing.T, text []byte, choice uint8) {
		options := graphio.Options{Directed: choice&4 != 0, Header: graphio.Header(choice >> 4 % 3)}
		if choice&8 != 0 {
			options.Source, options.Target = "3", "1"
		}
		result, err := read(t, names[choice%4], string(text), options)
		if err != nil {
			if !strings.HasPrefix(err.Error(), names[choice%4]+":") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		for _, g := range result.Graphs {
			// A CR before a quoted line end belongs to that end, and is dropped.
			if g.NumVertices() > 1000 || strings.Contains(describe(g), "\r\n") {
				continue
			}
			back, err := read(t, "back", edgeList(t, g, graphio.WriteOptions{}), graphio.Options{Directed: options.Directed})
			if result.Files[0].Format == graphio.TVE && err != nil { // its ids are not checked as a table's are
				continue
			}
			if err != nil || describe(back.Graphs...) != describe(g) {
				t.Fatalf("%q did not survive writing: %v", describe(g), err)
			}
		}
	})
}

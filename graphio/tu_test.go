package graphio_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/reference"
)

// tuFiles returns a set of two graphs under that prefix. Each pair of changes replaces a part or, with "-", removes it.
func tuFiles(prefix string, changes ...string) map[string]string {
	parts := map[string]string{
		"A":               "2, 1\n1, 2\n4, 5\n5, 4\n5, 6\n6, 5\n",
		"graph_indicator": "1\n1\n1\n2\n2\n2\n",
		"node_labels":     "0\n1\n0\n2\n2\n-1\n",
		"edge_labels":     "7\n7\n8\n8\n7\n7\n",
		"graph_labels":    "1\n-1\n",
	}
	for change := range slices.Chunk(changes, 2) {
		parts[change[0]] = change[1]
	}
	files := map[string]string{}
	for part, text := range parts {
		if text != "-" {
			files[prefix+"_"+part+".txt"] = text
		}
	}
	return files
}

const wantTU = "3: 2-1 [0 1 0] [7]; 3: 4-5 5-6 [2 2 -1] [8 7]; [1 -1]"

func TestMessagesSpareNamesThatLookLikeFlags(t *testing.T) {
	folder := writeFolder(t, tuFiles("run -k 3", "graph_indicator", "-"))
	_, err := graphio.ReadFiles(t.Context(), []string{folder}, graphio.Options{})
	if err == nil || !strings.Contains(err.Error(), "run -k 3_graph_indicator.txt is missing") {
		t.Errorf("got %v", err)
	}
}

func describeTU(result *graphio.Result) (text string) {
	spell := func(labels graph.Labels) (all []string) {
		for i := range labels.Of {
			all = append(all, labels.At(i))
		}
		return all
	}
	for _, g := range result.Graphs {
		text += fmt.Sprintf("%s%s %v %v; ", g.Name(), describe(g), spell(g.VertexLabels()), spell(g.EdgeLabels()))
	}
	return text + fmt.Sprint(result.Classes)
}

func zipped(t testing.TB, files map[string]string) string {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		member, err := w.Create(name)
		if err == nil {
			_, err = member.Write([]byte(files[name]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func TestTUContainers(t *testing.T) {
	cluttered := tuFiles("top/my_A set")
	maps.Copy(cluttered, map[string]string{"__MACOSX/top/._my_A set_A.txt": "\x00", "top/._my_A set_A.txt": "\x00", "top/README.txt": "text"})
	packed := map[string]string{}
	for name, text := range tuFiles("S") {
		packed[name+".gz"] = gzipped(text)
	}
	for _, files := range []map[string]string{tuFiles("S"), tuFiles("S/raw/S"), cluttered, packed} {
		archive := zipped(t, files)
		for _, path := range []string{writeFolder(t, files), filepath.Join(writeFolder(t, map[string]string{"s.zip": archive}), "s.zip"), "-"} {
			result, err := graphio.ReadFiles(t.Context(), []string{path}, graphio.Options{Stdin: strings.NewReader(archive)})
			if err != nil {
				t.Fatal(err)
			}
			if got := describeTU(result); got != wantTU || result.Files[0].Format != graphio.TU {
				t.Errorf("%s: got %s in %v", path, got, result.Files)
			}
		}
	}
}

func TestTUSpellings(t *testing.T) {
	for _, c := range []struct {
		changes      []string
		want, notice string
	}{
		{nil, wantTU, ""},
		{[]string{"A", "2,1\r\n1,2\r\n4,5\r\n5,4\r\n5,6\r\n6,5", "graph_labels", "\ufeff1\r\n-1"}, wantTU, ""},
		{[]string{"A", "# arcs\n2 1\n1 2\n\n4 5\n5 4\n5 6\n6 5\n\n", "graph_indicator", "1.000000e+00\n1\n 1\n2\n2 \n2.0\n\n"}, wantTU, ""},
		{[]string{"A", "4, 5\n2, 1\n5, 4\n5, 6\n1, 2\n6, 5\n", "edge_labels", "8\n7\n8\n7\n7\n7\n"}, wantTU, ""},
		{[]string{"A", "2, 1\n4, 5\n5, 6\n", "edge_labels", "7\n8\n7\n"}, wantTU, ""},
		{[]string{"A", "2, 1\n1, 2\n1, 2\n2, 1\n3, 3\n4, 5\n5, 4\n5, 6\n6, 5\n", "edge_labels", "7\n7\n7\n7\n7\n8\n8\n7\n7\n"}, wantTU, "merged 1 repeated edge,"},
		{[]string{"edge_labels", "7\n9\n8\n8\n7\n7\n"}, wantTU, "kept the first label"},
		{[]string{"node_attributes", "0.5\n"}, wantTU, "ignored the attributes in S_node_attributes.txt"},
		{[]string{"node_labels", "0, 1\n0,1\na long label\n2\n2\n2\n", "edge_labels", "-", "graph_labels", "-"}, "3: 2-1 [0,1 0,1 a long label] []; 3: 4-5 5-6 [2 2 2] []; []", ""},
		{[]string{"graph_indicator", "1\n1\n1\n3\n3\n3\n", "graph_labels", "a\nb\nc\n"}, "3: 2-1 [0 1 0] [7]; 0: [] []; 3: 4-5 5-6 [2 2 -1] [8 7]; [a b c]", "1 graph, read as empty"},
		{[]string{"A", "", "edge_labels", "", "graph_indicator", "1\n2\n", "node_labels", "a\nb\n"}, "1: [a] []; 1: [b] []; [1 -1]", ""},
		{[]string{"A", "", "edge_labels", "-"}, "3: [0 1 0] []; 3: [2 2 -1] []; [1 -1]", "no edges from graph 1 on"},
		{[]string{"A", "2, 1\n1, 2\n", "edge_labels", "-"}, "3: 2-1 [0 1 0] []; 3: [2 2 -1] []; [1 -1]", "no edges from graph 2 on"},
		{[]string{"A", "2, 1\n1, 2\n4, 5\n", "edge_labels", "-"}, "3: 2-1 [0 1 0] []; 3: 4-5 [2 2 -1] []; [1 -1]", "only graph 2"},
	} {
		result, err := readFile(t, writeFolder(t, tuFiles("S", c.changes...)))
		if err != nil {
			t.Fatalf("%q: %v", c.changes, err)
		}
		if got := describeTU(result); got != c.want || !strings.Contains(fmt.Sprint(result.Notices), c.notice) || c.notice == "" && result.Notices != nil {
			t.Errorf("%q: got %s with %v", c.changes, got, result.Notices)
		}
	}
}

func TestTUErrors(t *testing.T) {
	for _, c := range []struct {
		changes []string
		line    int
		message string
	}{
		{[]string{"graph_indicator", "-"}, 0, "S_graph_indicator.txt is missing"},
		{[]string{"graph_indicator", ""}, 0, "S_graph_indicator.txt: there is no vertex"},
		{[]string{"graph_indicator", "0\n1\n"}, 1, `expected a number from 1, found "0"`},
		{[]string{"graph_indicator", "1\n\n2\n1\n"}, 4, "graph 1 follows graph 2"},
		{[]string{"graph_indicator", "1\n2000000000\n"}, 2, "without a vertex"},
		{[]string{"graph_indicator", "1\n1\n1\n2\n2\n"}, 5, "S_A.txt:5: there is no vertex 6"},
		{[]string{"A", ""}, 1, "6 labels for the 0 rows"},
		{[]string{"A", "1, 0\n"}, 1, "there is no vertex 0"},
		{[]string{"A", "1, 2\n\n3, 4\n"}, 3, "joins vertex 3 of graph 1 to vertex 4 of graph 2"},
		{[]string{"A", "1, 2\n2, 1\n4,"}, 3, "cut short"},
		{[]string{"A", "from, to\n1, 2\n"}, 1, "no headers"},
		{[]string{"A", "1, 2\n2, 1\n4, 5\n", "graph_indicator", "1\n1\n1\n2\n2\n3\n3\n", "node_labels", "-", "edge_labels", "-", "graph_labels", "-"}, 0, "S_A.txt: the edges end within graph 2 of 3"},
		{[]string{"node_labels", "1\n"}, 0, "S_node_labels.txt: 1 label for the 6 vertices"},
		{[]string{"edge_labels", "1\n1\n1\n"}, 0, "3 labels for the 6 rows in S_A.txt"},
		{[]string{"graph_labels", "class\n1\n2\n"}, 3, "3 labels for the 2 graphs"},
	} {
		_, err := readFile(t, writeFolder(t, tuFiles("S", c.changes...)))
		wantError(t, err, c.line, c.message)
	}
}

func TestBadArchives(t *testing.T) {
	good, two := zipped(t, tuFiles("S")), tuFiles("S")
	maps.Copy(two, tuFiles("T"))
	flood := strings.Repeat(gzipped("#"+strings.Repeat(" ", 1<<20)+"\n"), 100)
	const firstChecksum = 16 // in the table of contents
	damaged := []byte(good)
	damaged[strings.Index(good, "PK\x01\x02")+firstChecksum]++
	for text, message := range map[string]string{
		good[:len(good)/2]: "cut short",
		string(damaged):    "S_A.txt: the zip stream is damaged",
		zipped(t, two):     "2 data sets",
		zipped(t, nil):     "without the NAME_A.txt",
		zipped(t, map[string]string{"xl/workbook.xml": ""}): "Excel",
		zipped(t, tuFiles("S", "A", flood)):                 "expands more than",
	} {
		_, err := read(t, "s.zip", text, graphio.Options{})
		wantError(t, err, 0, message)
	}
}

func TestTUOptionsAndSeveralInputs(t *testing.T) {
	files := tuFiles("S")
	maps.Copy(files, tuFiles("T", "graph_labels", "-"))
	folder := writeFolder(t, files)
	with, without := filepath.Join(folder, "S_A.txt"), filepath.Join(folder, "T_A.txt")
	for _, c := range []struct {
		paths   []string
		options graphio.Options
		want    string
	}{
		{[]string{with}, graphio.Options{KeepDirection: true}, "3: 2-1 []string{\"1\", \"-1\"}"},
		{[]string{with}, graphio.Options{Directed: true}, "3: 2-1 1-2 []string{\"1\", \"-1\"}"},
		{[]string{with}, graphio.Options{Format: graphio.EdgeList}, "5: 2-1 4-5 5-6 []string(nil)"},
		{[]string{with, with}, graphio.Options{}, "3: 2-1 []string{\"1\", \"-1\", \"1\", \"-1\"}"},
		{[]string{without, with}, graphio.Options{}, "3: 2-1 []string(nil)"},
	} {
		result, err := graphio.ReadFiles(t.Context(), c.paths, c.options)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprintf("%s %#v", describe(result.Graphs[0]), result.Classes); got != c.want {
			t.Errorf("%+v: got %s, want %s", c.options, got, c.want)
		}
	}
}

// The labels outnumber the places of the reader's cache, and the lines fill several buffers.
func TestTULabelsOfAnyLength(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	labels := make([]string, 50_000)
	for v := range labels {
		labels[v] = fmt.Sprint(random.Uint64() >> (28 + random.IntN(36)))
	}
	result, err := readFile(t, writeFolder(t, map[string]string{
		"S_A.txt": "1, 2", "S_graph_indicator.txt": strings.Repeat("1\n", len(labels)), "S_node_labels.txt": strings.Join(labels, "\n"),
	}))
	for v := 0; err == nil && v < len(labels); v++ {
		if got := result.Graphs[0].VertexLabels().At(v); got != labels[v] {
			err = errors.New(got + " for " + labels[v])
		}
	}
	if err != nil {
		t.Error(err)
	}
}

func TestPublicDataSets(t *testing.T) {
	for file, want := range map[string]string{
		"MUTAG": "188 3371 3721", "PTC_MR.zip": "344 4915 5054", "ENZYMES.zip": "600 19580 37282",
		"PROTEINS.zip": "1113 43471 81044", "NCI1.zip": "4110 122747 132753", "IMDB-BINARY.zip": "1000 19773 96531",
	} {
		result, err := readFile(t, reference.Path(t, "data/tu/"+file))
		if err != nil {
			t.Fatal(err)
		}
		vertices, edges := 0, 0
		for _, g := range result.Graphs {
			vertices, edges = vertices+g.NumVertices(), edges+g.NumEdges()
		}
		if got := fmt.Sprint(len(result.Classes), vertices, edges); got != want {
			t.Errorf("%s: got %s, want %s", file, got, want)
		}
	}
}

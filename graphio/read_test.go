package graphio_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
)

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"spaces":                   "1 2\n2 3\n3 1\n",
		"tabs":                     "1\t2\n2\t3\n3\t1\n",
		"tabs among spaces":        "1\t2\n2 3\n3\t1\n",
		"padded":                   "   1    2  \n   2    3\n   3    1\n",
		"indented by a tab":        "\t1 2\n\t2 3\n\t3 1\n",
		"comma and space":          "1, 2\n2, 3\n3, 1\n",
		"pipes":                    "1|2\n2|3\n3|1\n",
		"quoted":                   "\"1\",\"2\"\n\"2\",\"3\"\n\"3\",\"1\"\n",
		"decimal commas":           "1;2;0,5\n2;3;1,5\n3;1;2,5\n",
		"spaced decimal commas":    "1 2 0,5\n2 3 1,5\n3 1 2,5\n",
		"networkx data":            "1 2 {'a': 1, 'b': 2}\n2 3 {}\n3 1 {'a': 3}\n",
		"empty rows":               "\n1,2\n,\n\n2,3\n  \n3,1\n,\n",
		"empty first column":       ",1,2\n,2,3\n,3,1\n",
		"empty last column":        "1,2,\n2,3,\n3,1,\n",
		"comments":                 "# a\n% b\n1 2\n  # c\n2 3\n3 1\n",
		"header":                   "SOURCE,TARGET\n1,2\n2,3\n3,1\n",
		"unknown header":           "von;nach\n1;2\n2;3\n3;1\n",
		"ends in later columns":    "weight,to,from\n9,2,1\n9,3,2\n9,1,3\n",
		"pandas index":             ",source,target\n0,1,2\n1,2,3\n2,3,1\n",
		"R row names":              "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 2 3\n\"3\" 3 1\n",
		"title":                    "Edges of my network\n\n1 2\n2 3\n3 1\n",
		"title of two words":       "My network\nsource target\n1 2\n2 3\n3 1\n",
		"two header rows":          "Ends,,Data\nfrom,to,weight\n1,2,9\n2,3,9\n3,1,9\n",
		"ends named in a comment":  "#id\tto\tfrom\n#--\n7\t2\t1\t\n8\t3\t2\t\n9\t1\t3\t\n",
		"title above that comment": "Report,,\n#id,to,from\n7,2,1\n8,3,2\n9,1,3\n",
		"SNAP from a spreadsheet":  "# Nodes: 3 Edges: 3\n\"# FromNodeId\"\t\"ToNodeId\"\n1\t2\n2\t3\n3\t1\n",
		"ids after synonyms":       "Synonyms Interactor A,Synonyms Interactor B,Entrez Gene Interactor A,Entrez Gene Interactor B\n-,-,1,2\n-,-,2,3\n-,-,3,1\n",
		"German header":            "Gewicht;Ziel;Quelle\n0,5;2;1\n0,5;3;2\n0,5;1;3\n",
		"stated separator":         "sep=;\r\n1;2\r\n2;3\r\n3;1\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			if got := describe(mustRead(t, "g.txt", text, graphio.Options{}).Graphs...); got != "3: 1-2 2-3 3-1" {
				t.Error(got)
			}
		})
	}
}

// samples are files in each format, with their graphs.
var samples = []struct{ name, text, want string }{
	{"g.txt", "a b\nb é\n", "3: a-b b-é"},
	{"g.txt", "1 2\n2 3", "3: 1-2 2-3"},
	{"g.txt", "7 007\n1234567890 123456789\n18446744073709551616 7\n", "5: 7-007 1234567890-123456789 18446744073709551616-7"},
	{"g.csv", "from,to\n\"a, \"\"b\"\"\",c\n#1,c\n", `3: a, "b"-c #1-c`},
	{"g.tsv", "New York\tSan José\nSan José\tOslo\n", "3: New York-San José San José-Oslo"},
	{"g.in", "4 2\n0 1\n1 2\n", "4: 0-1 1-2"},
	{"g.in", "4 2\n1 4\n1 2\n", "4: 1-4 1-2"},
	{"g.txt", "5 6\n0 1\n0 2\n0 3\n1 2\n1 3\n2 3\n", "5: 0-1 0-2 0-3 1-2 1-3 2-3"},
	{"g.txt", "% bip unweighted\n1 1\n1 2\n", "3: L1-R1 L1-R2"},
	{"g.graph", "% comment\n4 2\n2 4\n1\n\n1\n", "4: 1-2 1-4"},
	{"g.sif", "EGFR\n", "1:"},
	{"g.metis", "3 1 111 2\n1 5 5 2 9\n1 5 5 1 9\n1 5 5\n", "3: 1-2"},
	{"g.graph", "t 3 1\nv 0 5 1\nv 1 5 0\nv 2 6 1\ne 0 2\n", "3: 0-2"},
	{"g.txt", "T # 0\nV 9 C\nV 4 N\nE 4 9 1\nT # 1\nV 0 C\nT # -1\n", "2: 4-9 / 1:"},
	{"g", ">>graph6<<DQc\n\n?\nA_\n", "5: 0-2 1-3 0-4 3-4 / 0: / 2: 0-1"},
}

func TestEncodingsAndLineEnds(t *testing.T) {
	for name, save := range savings {
		for _, sample := range samples {
			result, err := graphio.Read(t.Context(), iotest.OneByteReader(strings.NewReader(save(sample.text))), sample.name, graphio.Options{})
			if err != nil {
				t.Errorf("%q as %s: %v", sample.text, name, err)
			} else if got := describe(result.Graphs...); got != sample.want {
				t.Errorf("%q as %s: got %s, want %s", sample.text, name, got, sample.want)
			}
		}
	}
}

func TestQuotedLineFeedInFileOfCRs(t *testing.T) {
	got := describe(mustRead(t, "g.csv", "from,to\r\"a\nb\",c\rc,d\r", graphio.Options{}).Graphs...)
	if got != "3: a\nb-c c-d" {
		t.Errorf("%q", got)
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		text    string
		options graphio.Options
		want    string
	}{
		{"3 2\n0 1\n1 2\n", graphio.Options{Header: graphio.WithHeader}, "3: 0-1 1-2"},
		{"3 2\n0 1\n1 2\n", graphio.Options{Header: graphio.WithoutHeader}, "4: 3-2 0-1 1-2"},
		{"x,y\na,b\n", graphio.Options{Header: graphio.WithHeader}, "2: a-b"},
		{"n,Buyer,Seller\n1,a,b\n", graphio.Options{Source: "seller", Target: "Buyer"}, "2: b-a"},
		{"a -> b\nb -> c extra\n", graphio.Options{Source: "1", Target: "3"}, "3: a-b b-c"},
		{"a,b c,d\n", graphio.Options{Delimiter: ' '}, "2: a,b-c,d"},
		{"2 1\n2\n1\n", graphio.Options{Format: graphio.METIS}, "2: 1-2"},
		{"a b\nb a\na b\n", graphio.Options{Directed: true}, "2: a-b b-a"},
		{"A_\n", graphio.Options{Directed: true}, "2: 0-1 1-0"},
	} {
		if got := describe(mustRead(t, "g", c.text, c.options).Graphs...); got != c.want {
			t.Errorf("%q with %+v: got %s, want %s", c.text, c.options, got, c.want)
		}
	}
}

func TestLabels(t *testing.T) {
	result := mustRead(t, "g", "t # first\nv 0 C\nv 1 N\ne 0 1 double\ne 1 0 single\nt # second\nv 0 O\n", graphio.Options{})
	a, b := result.Graphs[0], result.Graphs[1]
	got := fmt.Sprintln(a.Name(), a.VertexLabels().At(1), a.EdgeLabels().At(0), a.Dropped(), b.Name(), b.VertexLabels().At(0))
	if got != "first N double {0 1 1} second O\n" {
		t.Error(got)
	}
}

func TestNotices(t *testing.T) {
	for text, want := range map[string]string{
		"1 2\n2 3\n3 1\n":                     "",
		"#source target\na b\n":               "",
		"a b\nb b\n":                          "g: dropped 1 self-loop",
		"a b\nb a\na b\n":                     "merged 2 repeated edges, ignoring direction",
		"from to\n1 2\n":                      `g:1: skipped the header; edges join the columns "from" and "to"`,
		"A list of edges\n1 2\n":              "g:1: skipped the title",
		"buyer seller\na b\nb c\n":            "g:1: read the line as an edge",
		"0,1\n0,2\n":                          "g:1: read the line as an edge; if it is the header that pandas",
		"0\t1\n0\t2\n":                        "",
		"# hub\na 1\nb 2\n":                   "a vertex above its neighbours",
		"#tag a\na b\n":                       "g:1: skipped this and any other comment",
		"a b\n#tag a\n":                       "g:2: skipped this and any other comment",
		"4 5\n0 1\n1 2\n2 3\n":                `g:1: read "4 5" as an edge`,
		"1,2.0\n2,3.0\n":                      `"2.0" and "2" are different vertices`,
		"ada bob\nbob Ada\n":                  `"ada" and "Ada" are different vertices`,
		"\u00e9 b\nb e\u0301\n":               `"\u00e9" and "e\u0301" are different vertices`,
		"1 2\n2 NA\n":                         `read "NA" as a vertex; if it marks a missing value`,
		"1 2\n2 3\n3 x4\n":                    `read "x4" as a vertex, though most ids are numbers`,
		"t # 0\nv 0\nv 1\ne 0 1 a\ne 0 1 b\n": "kept the first label for 1 repeat",
	} {
		notices := mustRead(t, "g", text, graphio.Options{}).Notices
		if !strings.Contains(fmt.Sprint(notices), want) || want == "" && len(notices) > 0 {
			t.Errorf("%q: got %v, want %q", text, notices, want)
		}
	}
}

func TestSeveralFilesFormOneCollection(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{"a/g.txt": "a b\n", "b/g.txt": "a b\n", "b/h.txt": "a b\n", "a/two.g6": "A_\nBw\n"}
	for path, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	paths := []string{"a/g.txt", "a/two.g6", "-", "b/g.txt", "b/h.txt"}
	result, err := graphio.ReadFiles(t.Context(), paths, graphio.Options{Stdin: strings.NewReader("x y\n")})
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, g := range result.Graphs {
		names = append(names, g.Name())
	}
	if got := strings.Join(names, ","); got != "a/g.txt,,,stdin,b/g.txt,h.txt" {
		t.Error(got)
	}
	if want := (graphio.File{Name: "a/two.g6", Format: graphio.Graph6, First: 1, Graphs: 2}); result.Files[1] != want {
		t.Errorf("got %v, want %v", result.Files[1], want)
	}
	if _, err := graphio.ReadFiles(t.Context(), []string{"absent"}, graphio.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v for a missing file", err)
	}
}

func TestCancellationAndProgress(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	text, reached := strings.Repeat("1 2\n", 1<<20), 0
	progress := func(_ string, done, _ int) {
		if reached = done; done > 1<<17 {
			cancel()
		}
	}
	_, err := graphio.Read(ctx, strings.NewReader(text), "g", graphio.Options{Progress: progress})
	if !errors.Is(err, context.Canceled) || reached == len(text) {
		t.Errorf("got %v after %d bytes", err, reached)
	}
}

func TestCollectionNeedsOneAllocationAGraph(t *testing.T) {
	const count = 2000
	text := string(smallGraphs(t, count))
	allocations := testing.AllocsPerRun(1, func() {
		for _, g := range mustRead(t, "g.g6", text, graphio.Options{}).Graphs {
			graph.Summarize(g)
		}
	})
	if allocations > count+500 {
		t.Errorf("%v allocations for %d graphs", allocations, count)
	}
}

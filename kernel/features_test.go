package kernel

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/wl"
)

func product(t *testing.T, a, b *Sparse) *Matrix {
	t.Helper()
	m := &Matrix{Rows: a.Rows(), Columns: b.Rows()}
	for i := range a.Rows() {
		dense := make([]float64, b.Columns())
		columns, values := a.Row(i)
		if !slices.IsSorted(columns) || slices.Contains(values, 0) {
			t.Errorf("row %d has %v at %v", i, values, columns)
		}
		for k, column := range columns {
			dense[column] = values[k]
		}
		for j := range b.Rows() {
			sum := 0.0
			columns, values := b.Row(j)
			for k, column := range columns {
				sum += dense[column] * values[k]
			}
			m.Values = append(m.Values, sum)
		}
	}
	return m
}

func vocabularyOf(t *testing.T, f *FeatureSet) string {
	t.Helper()
	var text strings.Builder
	must(0, f.WriteVocabulary(t.Context(), &text))
	return text.String()
}

func TestFeaturesMultiplyToTheKernel(t *testing.T) {
	rng := oracle.Seeded(9)
	train, fresh := collection(randomGraphs(rng, 20, 7, 0.2, "a", "b\t\"")), collection(randomGraphs(rng, 10, 7, 0, "a", "unseen"))
	for _, base := range []Base{Vertex, Edge, EdgeLabel, ShortestPath, Assignment, Graphlet, hidden(Graphlet)} {
		for _, normalize := range []bool{false, true} {
			options := Options{Base: base, Rounds: new(2), Normalize: normalize, UseEdgeLabels: normalize}
			old, now := must(Features(t.Context(), train, options)), must(Features(t.Context(), fresh, options))
			wantMatrix(t, options, product(t, &old.Sparse, &old.Sparse), must(Gram(t.Context(), train, options)), 1e-14)
			projected := must(now.Project(must(ReadVocabulary(t.Context(), strings.NewReader(vocabularyOf(t, old))))))
			wantMatrix(t, options, product(t, &projected.Sparse, &old.Sparse), must(Against(t.Context(), fresh, train, options)), 1e-14)
			for _, column := range projected.column {
				if got, want := projected.Describe(int(column)), old.Describe(int(column)); got != want {
					t.Errorf("%v: %q in one collection is %q in another", options, got, want)
				}
			}
		}
	}
	if _, err := Features(t.Context(), train, Options{Base: RandomWalk{}}); err == nil {
		t.Error("a pairwise kernel gave features")
	}
}

func TestDescriptionsDifferAndStayShort(t *testing.T) {
	graphs := collection(randomGraphs(oracle.Seeded(10), 10, 9, 0.5, "a", "b"))
	for _, coloring := range []wl.Options{{}, {Method: wl.Local}} {
		f, seen := must(Features(t.Context(), graphs, Options{Rounds: new(30), Coloring: coloring})), map[[2]any]bool{}
		for column := range f.Columns() {
			text := f.Describe(column)
			if name := [2]any{f.Round(column), text}; seen[name] || len(text) > maxTree+30 {
				t.Fatalf("%v is repeated or too long", name)
			} else {
				seen[name] = true
			}
		}
		if byMethod := strings.Contains(vocabularyOf(t, f), " under local k=1 r=2\t"); byMethod != (coloring.Method == wl.Local) {
			t.Errorf("%v: the vocabulary names the wrong method", coloring)
		}
	}
}

// Saved vocabularies and models rest on these keys: if they must change, so must the version.
func TestVocabularyIsAsItWas(t *testing.T) {
	molecule := func(directed bool) *graph.Graph {
		return must(graph.New(graph.Spec{
			Vertices: 4, Directed: directed, Edges: []graph.Edge{{From: 0, To: 1}, {From: 1, To: 2}, {From: 2, To: 0}, {From: 2, To: 3}},
			VertexLabels: graph.Labels{Names: []string{"C", "O-"}, Of: []uint32{0, 0, 0, 1}},
			EdgeLabels:   graph.Labels{Names: []string{"1", "2"}, Of: []uint32{0, 0, 0, 1}},
		}))
	}
	var got bytes.Buffer
	for _, options := range []Options{
		{Rounds: new(2), UseEdgeLabels: true},
		{Base: Edge}, {Base: EdgeLabel}, {Base: ShortestPath}, {Base: Assignment}, {Base: Graphlet},
	} {
		if options.Rounds == nil {
			options.Rounds = new(0)
		}
		got.WriteString(vocabularyOf(t, must(Features(t.Context(), graph.Collection{molecule(false), molecule(true)}, options))))
	}
	if want, err := os.ReadFile("testdata/vocabularies.tsv"); err != nil || !bytes.Equal(got.Bytes(), want) {
		t.Errorf("the vocabularies changed (%v):\n%s", err, &got)
	}
}

func TestDamagedVocabulariesAreErrors(t *testing.T) {
	good := vocabularyOf(t, must(Features(t.Context(), graph.Collection{star(3)}, Options{Rounds: new(1)})))
	last := strings.LastIndex(good, "column\t")
	for message, text := range map[string]string{
		"not a vocabulary":     "a\tb\n",
		`version "0"`:          strings.Replace(good, "version\t\t\t1", "version\t\t\t0", 1),
		"settings are damaged": strings.Replace(good, "setting\tkernel", "setting\tother", 1),
		"2 of its 3 columns":   good[:last],
		"not a whole row":      good[:last+20],
		"expected column 2":    strings.Replace(good, "column\t2", "column\t9", 1),
	} {
		if _, err := ReadVocabulary(t.Context(), strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
	if _, err := must(Features(t.Context(), nil, Options{})).Project(must(ReadVocabulary(t.Context(), strings.NewReader(good)))); err == nil {
		t.Error("a vocabulary served another kernel")
	}
}

package kernel

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/reference"
)

func dataSet(t testing.TB, name string) graph.Collection {
	t.Helper()
	if name != "MUTAG" {
		name += ".zip"
	}
	return must(graphio.ReadFiles(t.Context(), []string{reference.Path(t, "data/tu/"+name)}, graphio.Options{})).Graphs
}

func TestPublishedSummaries(t *testing.T) {
	sets := map[string]graph.Collection{}
	for _, row := range reference.Rows(t, "expected/gram.tsv") {
		if sets[row["dataset"]] == nil {
			sets[row["dataset"]] = dataSet(t, row["dataset"])
		}
		graphs := sets[row["dataset"]]
		options := Options{Base: must(Named(row["base"])), Rounds: new(must(strconv.Atoi(row["rounds"]))), Normalize: row["normalized"] == "1"}
		cells := map[int]string{1: "K_1_2", 0: "K_0_1", len(graphs) - 2: "K_n-2_n-1"}
		got := map[string]float64{}
		must(0, Stream(t.Context(), graphs, nil, options, func(first int, block *Matrix) error {
			for i := range block.Rows {
				sum := 0.0
				for _, x := range block.Row(i) {
					sum += x
				}
				got["sum"] += sum
				got["trace"] += block.At(i, first+i)
				if name, ok := cells[first+i]; ok {
					got[name] = block.At(i, first+i+1)
				}
			}
			if first == 0 {
				got["K_0_0"] = block.At(0, 0)
			}
			return nil
		}))
		for _, name := range []string{"trace", "sum", "K_0_0", "K_0_1", "K_1_2", "K_n-2_n-1"} {
			want := must(strconv.ParseFloat(row[name], 64))
			if near := options.Normalize && math.Abs(got[name]-want) <= 1e-12*want; !near && got[name] != want {
				t.Errorf("%s, %v, normalised %t: %s is %v, want %v", row["dataset"], options, options.Normalize, name, got[name], want)
			}
		}
	}
}

func TestWholeMUTAGMatrix(t *testing.T) {
	want := &Matrix{Rows: 188, Columns: 188}
	for field := range strings.FieldsSeq(string(must(os.ReadFile(reference.Path(t, "expected/gram-MUTAG-vertex-5.tsv"))))) {
		want.Values = append(want.Values, must(strconv.ParseFloat(field, 64)))
	}
	wantMatrix(t, "MUTAG", must(Gram(t.Context(), dataSet(t, "MUTAG"), Options{})), want, 0)
}

func BenchmarkStream(b *testing.B) {
	graphs := dataSet(b, "NCI1")
	for _, base := range builtins() {
		b.Run(base.String(), func(b *testing.B) {
			for b.Loop() {
				must(0, Stream(b.Context(), graphs, nil, Options{Base: base}, func(int, *Matrix) error { return nil }))
			}
		})
	}
}

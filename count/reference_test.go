package count_test

import (
	"context"
	"slices"
	"testing"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/reference"
	"github.com/leman-graph/leman/pattern"
)

func readReference(t testing.TB, name string) graph.Collection {
	t.Helper()
	return must(graphio.ReadFiles(context.Background(), []string{reference.Path(t, name)}, graphio.Options{})).Graphs
}

// eachReferenceGraph runs check on each graph that a table of answers names, with its rows.
func eachReferenceGraph(t *testing.T, table string, check func(t *testing.T, g graph.Collection, rows []map[string]string)) {
	byFile := map[string][]map[string]string{}
	for _, row := range reference.Rows(t, "expected/"+table) {
		byFile[row["file"]] = append(byFile[row["file"]], row)
	}
	for file, rows := range byFile {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			check(t, readReference(t, "data/graphs/"+file), rows)
		})
	}
}

func TestReferenceCensus(t *testing.T) {
	eachReferenceGraph(t, "census.tsv", func(t *testing.T, g graph.Collection, rows []map[string]string) {
		got := must(count.Census(t.Context(), g, count.CensusOptions{Size: 5}))
		for _, row := range rows {
			i := slices.IndexFunc(got.Patterns, pattern.MustParse(row["edges"]).Isomorphic)
			if induced, all := got.Induced(0, i), got.NonInduced(0, i); induced.String() != row["induced"] || all.String() != row["non_induced"] {
				t.Errorf("got %v and %v, want %v", induced, all, row)
			}
		}
	})
}

var benchmarkGraphs = []string{"ca-AstroPh.edges", "email-Enron.txt.gz", "wiki-Vote.txt", "facebook_combined.txt", "ca-HepPh.txt"}

func benchmark(b *testing.B, files []string, run func(graph.Collection, count.Options)) {
	for _, file := range files {
		b.Run(file, func(b *testing.B) {
			g := readReference(b, "data/graphs/"+file)
			for b.Loop() {
				run(g, count.Options{Threads: 1})
			}
		})
	}
}

func benchmarkCensus(b *testing.B, size int) {
	benchmark(b, append(benchmarkGraphs, "coliInterNoAutoRegVec.txt"), func(g graph.Collection, options count.Options) {
		must(count.Census(b.Context(), g, count.CensusOptions{Size: size, Options: options}))
	})
}

func BenchmarkCensus4(b *testing.B) { benchmarkCensus(b, 4) }
func BenchmarkCensus5(b *testing.B) { benchmarkCensus(b, 5) }

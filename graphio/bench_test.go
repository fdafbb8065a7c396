package graphio_test

import (
	"bytes"
	"os"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/reference"
)

func benchmarkRead(b *testing.B, path string) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := graphio.ReadFiles(b.Context(), []string{path}, graphio.Options{Threads: 1}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkReadPublic(b *testing.B) {
	for _, file := range []string{"ca-AstroPh.edges", "ca-HepPh.txt", "email-Enron.txt.gz", "HPRD.graph"} {
		b.Run(file, func(b *testing.B) { benchmarkRead(b, reference.Path(b, "data/graphs/"+file)) })
	}
}

func BenchmarkReadCollection(b *testing.B) {
	path := b.TempDir() + "/small.g6"
	if err := os.WriteFile(path, smallGraphs(b, 100_000), 0o600); err != nil {
		b.Fatal(err)
	}
	benchmarkRead(b, path)
}

// smallGraphs returns that many random graphs of 20 vertices as graph6.
func smallGraphs(t testing.TB, count int) []byte {
	var text bytes.Buffer
	for g, err := range generate.GNP(20, 0.3).Graphs(t.Context(), 1, count) {
		if err == nil {
			err = graphio.WriteGraph6(t.Context(), &text, g)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return text.Bytes()
}

func BenchmarkReadTU(b *testing.B) {
	for _, file := range []string{"MUTAG", "NCI1.zip", "DD.zip", "REDDIT-BINARY.zip"} {
		b.Run(file, func(b *testing.B) { benchmarkRead(b, reference.Path(b, "data/tu/"+file)) })
	}
}

package count_test

import (
	"testing"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/pattern"
)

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

func benchmarkOrbits(b *testing.B, files []string, size int, edges bool) {
	benchmark(b, files, func(g graph.Collection, options count.Options) {
		must(count.Orbits(b.Context(), g, count.OrbitOptions{Size: size, Edges: edges, Options: options}))
	})
}

func BenchmarkOrbits15(b *testing.B) { benchmarkOrbits(b, benchmarkGraphs, 4, false) }
func BenchmarkOrbits73(b *testing.B) { benchmarkOrbits(b, benchmarkGraphs, 5, false) }
func BenchmarkOrbits68(b *testing.B) {
	benchmarkOrbits(b, []string{"HPRD.graph", "email-Eu-core.txt"}, 5, true)
}

func benchmarkPattern(b *testing.B, files []string, name string) {
	benchmark(b, files, func(g graph.Collection, options count.Options) {
		must(count.Total(b.Context(), g, []pattern.Pattern{pattern.MustParse(name)}, count.PatternOptions{Options: options}))
	})
}

func BenchmarkHouse(b *testing.B)  { benchmarkPattern(b, benchmarkGraphs[:3], "house") }
func BenchmarkCycle6(b *testing.B) { benchmarkPattern(b, benchmarkGraphs[:3], "cycle:6") }
func BenchmarkPrism(b *testing.B)  { benchmarkPattern(b, []string{"HPRD.graph"}, "prism") }

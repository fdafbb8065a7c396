package bridge

import (
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
)

func TestRoundTripsKeepEverything(t *testing.T) {
	rng := oracle.Seeded(1)
	for _, plain := range []*oracle.Graph{oracle.New(0), oracle.Random(rng, 7, 0.5), oracle.RandomDirected(rng, 7, 0.5)} {
		for _, g := range []*oracle.Graph{plain, plain.WithRandomLabels(rng, []string{"", "C"}, []string{"a", "b"})} {
			for _, back := range []*oracle.Graph{FromGraph(Graph(g)), FromPattern(Pattern(g))} {
				if back.String() != g.String() {
					t.Errorf("%v came back as %v", g, back)
				}
			}
		}
	}
}

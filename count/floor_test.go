package count_test

import (
	"math/big"
	"testing"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/pattern"
)

func TestFloorIsACountOfTheCensus(t *testing.T) {
	graphs := graph.Collection{biclique(1, 9), wheel(20)}
	for _, c := range []struct {
		options count.CensusOptions
		want    *big.Int
	}{{count.CensusOptions{}, choose(20, 3)}, {count.CensusOptions{Size: 5, Disconnected: true}, choose(21, 5)}} {
		if got := c.options.Floor(graphs); got.Big().Cmp(c.want) != 0 {
			t.Errorf("%+v: got %v, want %v", c.options, got, c.want)
		}
	}
}

func TestFloorOfARoleIsNeverAboveItsLargestCount(t *testing.T) {
	graphs := graph.Collection{biclique(1, 9), wheel(8)}
	for _, text := range []string{"0-1", "wedge", "star:4", "star:12", "path:4", "paw", "triangle"} {
		p := pattern.MustParse(text)
		for mode := range count.Homomorphisms + 1 {
			options := count.PatternOptions{Mode: mode}
			check := func(role pattern.Orbit, counts *count.Matrix) {
				var largest exact.Int
				for row, _ := counts.Dims(); row > 0; row-- {
					if counts.At(row-1, 0).Cmp(largest) > 0 {
						largest = counts.At(row-1, 0)
					}
				}
				floor, tight := options.Floor(graphs, []pattern.Orbit{role}), text == "star:4" && mode == count.NonInduced
				if order := floor.Cmp(largest); order > 0 || tight && order != 0 {
					t.Errorf("%s at %v, %v: the floor is %v, and the largest count %v", text, role.Roots, mode, floor, largest)
				}
			}
			check(pattern.Orbit{Pattern: p}, must(count.Total(t.Context(), graphs, []pattern.Pattern{p}, options)))
			for _, role := range p.VertexRoles() {
				check(role, must(count.PerVertex(t.Context(), graphs, []pattern.Orbit{role}, options)))
			}
			for _, role := range p.EdgeRoles() {
				check(role, must(count.PerEdge(t.Context(), graphs, []pattern.Orbit{role}, options)))
			}
		}
	}
}

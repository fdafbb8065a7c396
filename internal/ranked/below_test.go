package ranked

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
)

func TestBelowListsEveryWedgeFromATop(t *testing.T) {
	var g Graph
	for _, density := range []float64{0.02, 0.2, 0.9} {
		g.Load([]*graph.Graph{bridge.Graph(oracle.Random(oracle.Seeded(1), 120, density))})
		for top := range uint32(g.Vertices()) {
			var got, want []uint32
			for _, middle := range g.Lower(top) {
				want = append(want, g.Neighbors(middle)[:slices.Index(g.Neighbors(middle), top)]...)
			}
			for middles := g.Lower(top); len(middles) > 0; {
				fars, rest := g.Below(g.RoomBelow(), middles, top)
				room := g.RoomBelow()
				if found, taken := g.belowPortable(room, middles, top); !slices.Equal(fars, room[:found]) || taken+len(rest) != len(middles) {
					t.Fatalf("top %d: got %v, and the portable form %v", top, fars, room[:found])
				}
				got, middles = append(got, fars...), rest
			}
			if !slices.Equal(got, want) {
				t.Fatalf("top %d: got %v, want %v", top, got, want)
			}
		}
	}
}

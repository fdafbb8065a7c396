package explain

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/planarity"
)

func ballsOf(ctx context.Context, graphs graph.Collection, radius int) (Balls, error) {
	host := hostOf(graphs, false)
	return (&survey{graphs: graphs, host: &host}).balls(ctx, radius)
}

func TestWhatIsSaidOfBallsIsTrue(t *testing.T) {
	rng := oracle.Seeded(3)
	for range 200 {
		radius, width, planar := 1+rng.IntN(3), 0, Yes
		var graphs graph.Collection
		var wholes []whole
		for range 2 {
			host := oracle.Random(rng, rng.IntN(14), 0.7*rng.Float64())
			g := bridge.Graph(host)
			graphs, wholes = append(graphs, g), append(wholes, whole{g, false, NoBound})
			for centre := range g.NumVertices() {
				members := distances(g, centre, radius)
				delete(members, centre)
				ball := bridge.Pattern(host).Induced(slices.Sorted(maps.Keys(members)))
				width = max(width, ball.Treewidth())
				if is, _ := planarity.Planar(t.Context(), bridge.Graph(bridge.FromPattern(ball))); !is {
					planar = No
				}
			}
		}
		got, err := ballsOf(t.Context(), graphs, radius)
		if err != nil || got.GaveUp || got.Planar != planar || got.Treewidth < width || width <= 2 && got.Treewidth != width {
			t.Fatalf("got %+v and %v, want planarity %d and treewidth %d", got, err, planar, width)
		}
		got, err = examine(wholes, radius, &budget{ctx: t.Context(), left: rng.IntN(3000)})
		if err != nil || got.Treewidth < width || got.Planar != planar && (got.Planar != Unknown || !got.GaveUp) {
			t.Fatalf("with little work got %+v and %v, want planarity %d and treewidth %d", got, err, planar, width)
		}
	}
}

func TestHubsCostLinearWork(t *testing.T) {
	g := generated(t, generate.CompleteBipartite(3, 20_000))[0]
	work := &budget{ctx: t.Context(), left: math.MaxInt32}
	got, err := examine([]whole{{g, false, widthBound(g, work)}}, 1, work)
	if want := (Balls{Radius: 1, Planar: Yes}); got != want || err != nil {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
	if spent := math.MaxInt32 - work.left; spent > 40*g.NumEdges() {
		t.Errorf("%d steps for %d edges", spent, g.NumEdges())
	}
}

func TestGivingUpKeepsTheBoundOfTheWholeGraph(t *testing.T) {
	g := generated(t, generate.CompleteBipartite(3, 2000))[0]
	got, err := examine([]whole{{g, false, 3}}, 1, &budget{ctx: t.Context(), left: 1000})
	if want := (Balls{Radius: 1, Planar: Unknown, Treewidth: 3, GaveUp: true}); got != want || err != nil {
		t.Errorf("got %+v and %v, want %+v", got, err, want)
	}
}

func TestCancellationStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := generated(t, generate.Grid(100, 100))[0]
	work := &budget{ctx: ctx, left: math.MaxInt32}
	if _, err := examine([]whole{{g, true, NoBound}}, 3, work); !errors.Is(err, context.Canceled) || work.left >= 0 {
		t.Errorf("got %v with %d steps left", err, work.left)
	}
}

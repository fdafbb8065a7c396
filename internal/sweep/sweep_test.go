package sweep

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// A fixture is a ranked graph beside its copy, in the same numbering, for the oracle.
type fixture struct {
	*ranked.Edges
	naive *oracle.Graph
}

func newFixture(host *oracle.Graph) fixture {
	g := new(ranked.Graph)
	g.Load([]*graph.Graph{bridge.Graph(host)})
	to := make([]int, len(g.Rank))
	for v, rank := range g.Rank {
		to[v] = int(rank)
	}
	return fixture{ranked.NumberEdges(g), host.Renumbered(to)}
}

func (f fixture) randomRequest(rng *rand.Rand, kind *Kind) *Request {
	r := &Request{Kind: kind, Limbs: 1}
	for _, slot := range kind.Slots {
		rows := tally.Level(len(slot)).Rows(f.Edges)
		weights := tally.Table{Up: wide.Make(1, rows), Down: wide.Make(1, rows)}
		for i := range rows {
			weights.Up.Words[i], weights.Down.Words[i] = rng.Uint64N(9), rng.Uint64N(9)
		}
		r.Weights = append(r.Weights, weights)
	}
	return r
}

// cell returns the cell of a table for the image of a vertex or an arc.
func (f fixture) cell(t tally.Table, image []int, at ...int) *uint64 {
	switch len(at) {
	case 0:
		return &t.Up.Words[0]
	case 1:
		return &t.Up.Words[image[at[0]]]
	}
	from, to := uint32(image[at[0]]), uint32(image[at[1]])
	edge, _ := f.Find(from, to)
	along, _ := t.Directions(from < to)
	return &along.Words[edge]
}

// expected follows the definition of a kind to the letter.
func (f fixture) expected(r *Request) tally.Table {
	rows, mode := tally.Level(r.Kind.Roots).Rows(f.Edges), oracle.Homomorphisms
	if r.Kind.Injective {
		mode = oracle.Mappings
	}
	want := tally.Table{Up: wide.Make(1, rows), Down: wide.Make(1, rows)}
	oracle.Each(bridge.FromPattern(r.Kind.Core), f.naive, mode, func(image []int) {
		weight := uint64(1)
		for i, slot := range r.Kind.Slots {
			weight *= *f.cell(r.Weights[i], image, slot...)
		}
		*f.cell(want, image, []int{0, 1}[:r.Kind.Roots]...) += weight
	})
	if r.Kind.Roots < 2 {
		want.Down = want.Up
	}
	return want
}

func scaled(kind *Kind, c wide.Column) []uint64 {
	result := wide.Make(1, c.Rows())
	result.AddScaled(c, kind.Scale)
	return result.Words
}

var tunings = []tuning{
	{}, {alwaysMatrix: true}, {alwaysLists: true},
	{hubDegree: 1}, {hubDegree: 4, alwaysMatrix: true}, {hubDegree: 6},
}

// check runs the kinds together and one by one, under every tuning.
func (f fixture) check(t *testing.T, rng *rand.Rand, kinds []*Kind) {
	t.Helper()
	var requests []*Request
	var wants []tally.Table
	for _, kind := range kinds {
		requests = append(requests, f.randomRequest(rng, kind))
		wants = append(wants, f.expected(requests[len(requests)-1]))
	}
	byFamily := map[*Family][]*Request{}
	for _, r := range requests {
		byFamily[r.Kind.Family] = append(byFamily[r.Kind.Family], r)
	}
	for i, tuning := range tunings {
		for _, batch := range []int{len(requests), 1} {
			err := parallel.Run(context.Background(), 1+i%3, nil, func(job *parallel.Job) {
				for family, all := range byFamily {
					for some := range slices.Chunk(all, batch) {
						family.run(job, ranked.Attribute(f.Edges, nil), some, tuning)
					}
				}
			})
			if err != nil {
				t.Fatal(err)
			}
			for j, r := range requests {
				got := [][]uint64{scaled(r.Kind, r.Result.Up), scaled(r.Kind, r.Result.Down)}
				if want := [][]uint64{wants[j].Up.Words, wants[j].Down.Words}; fmt.Sprint(got) != fmt.Sprint(want) {
					t.Fatalf("%s with %d roots and slots %v, %+v, in %v:\ngot  %v\nwant %v",
						r.Kind.Core, r.Kind.Roots, r.Kind.Slots, tuning, f.naive, got, want)
				}
			}
		}
	}
}

func kindsWhere(keep func(*Kind) bool) []*Kind {
	return slices.DeleteFunc(Catalog(10), func(k *Kind) bool { return !keep(k) })
}

func TestSmallKindsMatchTheirDefinition(t *testing.T) {
	rng := oracle.Seeded(1)
	kinds := kindsWhere(func(k *Kind) bool { return k.Core.NumVertices() <= 5 })
	for range 40 {
		newFixture(oracle.Random(rng, rng.IntN(13), 0.1+0.8*rng.Float64())).check(t, rng, kinds)
	}
}

func TestLargeKindsMatchTheirDefinition(t *testing.T) {
	rng := oracle.Seeded(2)
	kinds := kindsWhere(func(k *Kind) bool { return k.Core.NumVertices() > 5 })
	for range 6 {
		newFixture(oracle.Random(rng, 7, 0.6)).check(t, rng, kinds)
		newFixture(oracle.Random(rng, 20, 0.13)).check(t, rng, kinds)
	}
}

// Neighbourhoods of more than 64 vertices take several words a row.
func TestWideNeighborhoods(t *testing.T) {
	rng := oracle.Seeded(3)
	host := oracle.Random(rng, 75, 0.04)
	for v := range 75 {
		host.Add(0, v)
		host.Add(1, v)
	}
	newFixture(host).check(t, rng, kindsWhere(func(k *Kind) bool { return k.Injective && k.Core.NumEdges() > 6 }))
}

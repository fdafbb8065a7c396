package count_test

import (
	"context"
	"errors"
	"math/big"
	"testing"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/pattern"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func collection(hosts ...*oracle.Graph) (graphs graph.Collection) {
	for _, host := range hosts {
		graphs = append(graphs, bridge.Graph(host))
	}
	return graphs
}

func equal(got exact.Int, want uint64) bool {
	small, ok := got.Uint64()
	return ok && small == want
}

func fullCensus(t *testing.T, graphs graph.Collection, size, threads int) *count.CensusCounts {
	options := count.CensusOptions{Size: size, Disconnected: true, Options: count.Options{Threads: threads}}
	return must(count.Census(t.Context(), graphs, options))
}

func checkCensus(t *testing.T, got *count.CensusCounts, at int, host *oracle.Graph) {
	t.Helper()
	induced := map[int]map[oracle.Shape]uint64{}
	for i, p := range got.Patterns {
		naive, size := bridge.FromPattern(p), p.NumVertices()
		if induced[size] == nil {
			induced[size] = oracle.Census(host, size)
		}
		if want := induced[size][oracle.ShapeOf(naive)]; !equal(got.Induced(at, i), want) {
			t.Fatalf("%v induced in %v: got %v, want %d", p, host, got.Induced(at, i), want)
		}
		if want := oracle.Count(naive, host, oracle.Copies); !equal(got.NonInduced(at, i), want) {
			t.Fatalf("%v in %v: got %v, want %d", p, host, got.NonInduced(at, i), want)
		}
	}
}

func TestCensusOfAllSmallGraphs(t *testing.T) {
	t.Parallel()
	hosts := oracle.AllGraphs(7)
	got := fullCensus(t, collection(hosts...), 5, 0)
	for i, host := range hosts {
		checkCensus(t, got, i, host)
	}
}

func TestCensusOfRandomGraphs(t *testing.T) {
	t.Parallel()
	rng := oracle.Seeded(1)
	for round := range 24 {
		host := oracle.Random(rng, 8+rng.IntN(7), 0.1+0.8*rng.Float64())
		shuffled, _ := host.Shuffled(rng)
		checkCensus(t, fullCensus(t, collection(shuffled), 2+round%4, 1+round%5), 0, host)
	}
}

// hubGraph has a sparse background and a few vertices that are adjacent to much of it.
func hubGraph(seed uint64, vertices, hubs int) *oracle.Graph {
	rng := oracle.Seeded(seed)
	host := oracle.Random(rng, vertices, 6/float64(vertices))
	for hub := range hubs {
		for v := range vertices {
			if rng.IntN(3) > 0 {
				host.Add(hub, v)
			}
		}
	}
	return host
}

func TestCensusIgnoresNumberingThreadsAndCompany(t *testing.T) {
	t.Parallel()
	rng := oracle.Seeded(2)
	hosts := []*oracle.Graph{hubGraph(1, 900, 5), oracle.Random(rng, 150, 0.6), oracle.New(0), oracle.Random(rng, 500, 0.02)}
	for range 1500 {
		hosts = append(hosts, oracle.Random(rng, rng.IntN(30), 0.3))
	}
	var shuffled []*oracle.Graph
	for _, host := range hosts {
		other, _ := host.Shuffled(rng)
		shuffled = append(shuffled, other)
	}
	for _, threads := range []int{1, 2, 7} {
		together := fullCensus(t, collection(shuffled...), 5, threads)
		for _, at := range []int{0, 1, 2, 3, 700, len(hosts) - 1} {
			alone := fullCensus(t, collection(hosts[at]), 5, 3)
			for i, p := range alone.Patterns {
				if alone.Induced(0, i).Cmp(together.Induced(at, i)) != 0 || alone.NonInduced(0, i).Cmp(together.NonInduced(at, i)) != 0 {
					t.Fatalf("graph %d on %d threads: the counts of %v differ", at, threads, p)
				}
			}
		}
	}
}

func choose(n, k int) *big.Int { return new(big.Int).Binomial(int64(n), int64(k)) }

func biclique(left, right int) *graph.Graph {
	var edges []graph.Edge
	for u := range uint32(left) {
		for v := range uint32(right) {
			edges = append(edges, graph.Edge{From: u, To: uint32(left) + v})
		}
	}
	return must(graph.New(graph.Spec{Vertices: left + right, Edges: edges}))
}

// Each vertex set of a complete bipartite graph induces another, or no edge. With one hub
// this is the star with a million leaves, whose counts pass 64 bits.
func TestCensusOfHubs(t *testing.T) {
	t.Parallel()
	for hubs, leaves := range map[int]int{1: 1_000_000, 2: 200_000, 5: 50_000} {
		got := fullCensus(t, graph.Collection{biclique(hubs, leaves)}, 5, 0)
		for i, p := range got.Patterns {
			want, size := new(big.Int), p.NumVertices()
			for left := range size + 1 {
				if must(pattern.FromGraph(biclique(left, size-left))).Isomorphic(p) {
					want.Add(want, new(big.Int).Mul(choose(hubs, left), choose(leaves, size-left)))
				}
			}
			if got.Induced(0, i).Big().Cmp(want) != 0 {
				t.Errorf("%v in K%d,%d: got %v, want %v", p, hubs, leaves, got.Induced(0, i), want)
			}
		}
	}
}

func wheel(spokes int) *graph.Graph {
	var edges []graph.Edge
	for v := range uint32(spokes) {
		edges = append(edges, graph.Edge{From: 0, To: v + 1}, graph.Edge{From: v + 1, To: (v+1)%uint32(spokes) + 1})
	}
	return must(graph.New(graph.Spec{Vertices: spokes + 1, Edges: edges}))
}

// A wheel's count of a pattern on k vertices is a polynomial of degree at most k in its
// spokes, so brute force on small wheels determines it for any.
func TestCensusOfLargeWheel(t *testing.T) {
	t.Parallel()
	const smallest, spokes = 6, 1_000_000
	got := fullCensus(t, graph.Collection{wheel(spokes)}, 5, 0)
	for i, p := range got.Patterns {
		for mode, got := range map[oracle.Mode]exact.Int{oracle.InducedCopies: got.Induced(0, i), oracle.Copies: got.NonInduced(0, i)} {
			var differences []int64
			for extra := range p.NumVertices() + 1 {
				differences = append(differences, int64(oracle.Count(bridge.FromPattern(p), bridge.FromGraph(wheel(smallest+extra)), mode)))
			}
			want := new(big.Int)
			for order := range differences {
				want.Add(want, new(big.Int).Mul(choose(spokes-smallest, order), big.NewInt(differences[order])))
				for j := len(differences) - 1; j > order; j-- {
					differences[j] -= differences[j-1]
				}
			}
			if got.Big().Cmp(want) != 0 {
				t.Errorf("%v, mode %d: got %v, want %v", p, mode, got, want)
			}
		}
	}
}

func TestCensusRefusesBadSizes(t *testing.T) {
	for _, size := range []int{-1, 1, count.MaxSize + 1} {
		if _, err := count.Census(t.Context(), nil, count.CensusOptions{Size: size}); err == nil {
			t.Errorf("size %d was accepted", size)
		}
	}
}

func TestCensusReportsProgressAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := count.CensusOptions{Size: 5}
	options.Progress = func(stage string, done, total int) {
		if done < 0 || done > total {
			t.Errorf("%s: %d of %d", stage, done, total)
		}
		cancel()
	}
	if got, err := count.Census(ctx, collection(hubGraph(1, 300, 3)), options); got != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", got, err)
	}
}

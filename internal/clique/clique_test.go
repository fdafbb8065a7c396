package clique

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// build returns the graph on n vertices with the pairs u < v that are adjacent.
func build(t testing.TB, n int, adjacent func(u, v int) bool) *graph.Graph {
	t.Helper()
	var edges []graph.Edge
	for v := range n {
		for u := range v {
			if adjacent(u, v) {
				edges = append(edges, graph.Edge{From: uint32(u), To: uint32(v)})
			}
		}
	}
	return fromEdges(t, n, edges)
}

func fromEdges(t testing.TB, n int, edges []graph.Edge) *graph.Graph {
	t.Helper()
	g, err := graph.New(graph.Spec{Vertices: n, Edges: edges})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func random(t testing.TB, n int, density float64, seed uint64) *graph.Graph {
	t.Helper()
	source := rand.New(rand.NewPCG(seed, uint64(n)))
	return build(t, n, func(_, _ int) bool { return source.Float64() < density })
}

func union(parts ...*graph.Graph) *ranked.Graph {
	var g ranked.Graph
	g.Load(parts)
	return &g
}

func run(t testing.TB, threads int, work func(*parallel.Job)) {
	t.Helper()
	if err := parallel.Run(t.Context(), threads, nil, work); err != nil {
		t.Fatal(err)
	}
}

// listed counts the cliques of g one by one, by size-1, as far as the largest size.
func listed(g *graph.Graph, largest int) []uint64 {
	n := g.NumVertices()
	adjacent, all := make([]bool, n*n), make([]int, n)
	for _, e := range g.Edges() {
		adjacent[int(min(e.From, e.To))*n+int(max(e.From, e.To))] = true
	}
	for v := range all {
		all[v] = v
	}
	var counts []uint64
	var grow func(candidates []int, size int)
	grow = func(candidates []int, size int) {
		if len(candidates) == 0 {
			return
		}
		if size == len(counts) {
			counts = append(counts, 0)
		}
		counts[size] += uint64(len(candidates))
		if size+1 == largest {
			return
		}
		common := make([]int, 0, len(candidates))
		for i, u := range candidates {
			common = common[:0]
			for _, v := range candidates[i+1:] {
				if adjacent[u*n+v] {
					common = append(common, v)
				}
			}
			grow(common, size+1)
		}
	}
	grow(all, 0)
	return counts
}

func checkSize(t *testing.T, how string, size int, got []exact.Int, want [][]uint64) {
	t.Helper()
	for part, bySize := range want {
		var count uint64
		if size <= len(bySize) {
			count = bySize[size-1]
		}
		if got[part].Cmp(exact.FromUint64(count)) != 0 {
			t.Fatalf("%s: part %d has %v cliques of size %d, want %d", how, part, got[part], size, count)
		}
	}
}

func countBy(job *parallel.Job, g *ranked.Graph, size int, m method) []exact.Int {
	counts := make([]exact.Int, g.Parts())
	sweep(job, g, size, func() counter { return newSearch(job, g, size, size, m) }, addTo(counts, size))
	return counts
}

// checkAgainstListing tries every size and every method.
func checkAgainstListing(t *testing.T, threads int, parts ...*graph.Graph) {
	t.Helper()
	g, want, largest := union(parts...), make([][]uint64, len(parts)), 0
	for p, part := range parts {
		want[p] = listed(part, part.NumVertices())
		largest = max(largest, len(want[p]))
	}
	run(t, threads, func(job *parallel.Job) {
		for part, got := range CountAll(job, g) {
			if fmt.Sprint(got) != fmt.Sprint(want[part]) {
				t.Fatalf("part %d has cliques %v, want %v", part, got, want[part])
			}
		}
		for size := 1; size <= largest+1; size++ {
			checkSize(t, "Count", size, Count(job, g, size), want)
			for m := byEdges; m <= byPivots && size > 1; m++ {
				checkSize(t, fmt.Sprint("method ", m), size, countBy(job, g, size, m), want)
			}
		}
	})
}

func TestEverySmallGraph(t *testing.T) {
	var parts []*graph.Graph
	for n := range 7 {
		for edges := range 1 << pairs(n) {
			parts = append(parts, build(t, n, func(u, v int) bool { return edges>>(int(pairs(v))+u)&1 != 0 }))
		}
	}
	checkAgainstListing(t, 3, parts...)
}

func TestRandomGraphs(t *testing.T) {
	parts := []*graph.Graph{random(t, 300, 0.1, 1), random(t, 0, 0, 1), random(t, 130, 0.5, 1), random(t, 60, 0.7, 1)}
	for seed := range uint64(60) {
		parts = append(parts, random(t, 7+int(seed%16), 0.5+float64(seed)/120, seed))
	}
	for _, threads := range []int{1, 2, 7} {
		checkAgainstListing(t, threads, parts...)
	}
}

// Joining a graph to a larger independent set gives each of the set's vertices the whole
// graph as its higher neighbours, so the width of the matrices can be chosen.
func TestWideNeighborhoods(t *testing.T) {
	for _, n := range []int{63, 64, 65, 128, 129, 256, 257, 700} {
		source := rand.New(rand.NewPCG(2, uint64(n)))
		core := build(t, n, func(u, _ int) bool { return source.Float64() < 0.03 || u < 3 && source.Float64() < 0.2+0.3*float64(u) })
		bySize := append(slices.Insert(listed(core, n), 0, 1), 0)
		edges := slices.Clone(core.Edges())
		for i := range n * (n + 1) {
			edges = append(edges, graph.Edge{From: uint32(i % n), To: uint32(n + i/n)})
		}
		g := union(fromEdges(t, 2*n+1, edges))
		run(t, 1, func(job *parallel.Job) {
			for size := 2; size <= len(bySize); size++ {
				for m := byDensity; m <= byPivots; m++ {
					s := newSearch(job, g, size, size, m)
					s.visit(0)
					got := make([]exact.Int, 1)
					addTo(got, size)(0, s.drain())
					if got[0].Cmp(exact.FromUint64(bySize[size-1])) != 0 {
						t.Fatalf("%d neighbours, method %d: %v cliques of size %d, want %d", n, m, got[0], size, bySize[size-1])
					}
				}
			}
		})
	}
}

// A complete graph less a matching has the polynomial (1+2x)^missing·(1+x)^(n-2·missing).
func TestCountsPast128Bits(t *testing.T) {
	const n, missing = 300, 4
	g := union(build(t, n, func(u, v int) bool { return v >= 2*missing || u/2 != v/2 }))
	run(t, 2, func(job *parallel.Job) {
		all := CountAll(job, g)[0]
		if len(all) != n-missing {
			t.Fatalf("the largest clique has %d vertices, want %d", len(all), n-missing)
		}
		for _, size := range []int64{3, 4, 5, 12, 150, n - missing} {
			want := new(big.Int)
			for matched := range min(missing, size) + 1 {
				ways := new(big.Int).Binomial(n-2*missing, size-matched)
				ways.Mul(ways, new(big.Int).Binomial(missing, matched))
				want.Add(want, ways.Lsh(ways, uint(matched)))
			}
			if one := Count(job, g, int(size))[0]; one.Big().Cmp(want) != 0 || all[size-1].Cmp(one) != 0 {
				t.Errorf("size %d: Count gives %v and CountAll %v, want %v", size, one, all[size-1], want)
			}
		}
	})
}

func TestTallyCarriesPastOneWord(t *testing.T) {
	var counts tally
	for range 4 {
		counts.add(1, 1, 1<<63)
	}
	if got, want := fmt.Sprint(counts.expand(2)), "[36893488147419103232 36893488147419103232]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLargeWheel(t *testing.T) {
	const rim = 200_000
	var edges []graph.Edge
	for v := range uint32(rim) {
		edges = append(edges, graph.Edge{From: v, To: rim}, graph.Edge{From: v, To: (v + 1) % rim})
	}
	g := union(fromEdges(t, rim+1, edges))
	run(t, 2, func(job *parallel.Job) {
		if got, want := fmt.Sprint(CountAll(job, g), Count(job, g, 3)), "[[200001 400000 200000]] [200000]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestPartsAllocateOnlyTheirResults(t *testing.T) {
	const parts, setUp = 2000, 100
	g := union(slices.Repeat([]*graph.Graph{random(t, 12, 0.7, 3)}, parts)...)
	run(t, 1, func(job *parallel.Job) {
		for _, size := range []int{3, 5} {
			if got := testing.AllocsPerRun(1, func() { Count(job, g, size) }); got > setUp {
				t.Errorf("size %d: %v allocations", size, got)
			}
		}
		if got := testing.AllocsPerRun(1, func() { CountAll(job, g) }); got > parts+setUp {
			t.Errorf("all sizes: %v allocations", got)
		}
	})
}

// The root has more cliques than could ever be searched, so only cancellation ends it.
func TestCancellationReachesInsideARoot(t *testing.T) {
	g := union(random(t, 500, 0.9, 4))
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	err := parallel.Run(ctx, 1, nil, func(job *parallel.Job) { newSearch(job, g, 20, 20, byDensity).visit(0) })
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}

package count_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/pattern"
)

var modes = map[count.Mode]oracle.Mode{
	count.NonInduced: oracle.Copies, count.Induced: oracle.InducedCopies, count.Mappings: oracle.Mappings,
	count.InducedMappings: oracle.InducedMappings, count.Homomorphisms: oracle.Homomorphisms,
}

func column(m *count.Matrix, j int) []uint64 {
	rows, _ := m.Dims()
	cells := make([]uint64, rows)
	for i := range cells {
		cells[i], _ = m.At(i, j).Uint64()
	}
	return cells
}

func sum(cells []uint64) (total uint64) {
	for _, cell := range cells {
		total += cell
	}
	return total
}

// randomCase returns a few hosts, one of them empty, and patterns that are like them.
func randomCase(seed uint64) (hosts []*oracle.Graph, patterns []pattern.Pattern) {
	rng, random := oracle.Seeded(seed), oracle.Random
	if seed%2 == 0 {
		random = oracle.RandomDirected
	}
	for _, size := range []int{7, 0, 8, 3} {
		hosts = append(hosts, random(rng, size, 0.6).WithRandomLabels(rng, []string{"C", "C", "N"}, []string{"1", "1", "2"}))
	}
	for i := range 3 {
		p := random(rng, 2+rng.IntN(5), 0.5)
		if i == 1 {
			p = p.WithRandomLabels(rng, []string{"C", "N", "", ""}, []string{"1", "", "", ""})
		}
		patterns = append(patterns, bridge.Pattern(p))
	}
	return hosts, patterns
}

func TestCountsFollowTheOrderOfTheInput(t *testing.T) {
	t.Parallel()
	for seed := range uint64(40) {
		hosts, patterns := randomCase(seed)
		graphs, options := collection(hosts...), count.PatternOptions{Mode: count.Mode(seed % 5)}
		var vertexRoles, edgeRoles []pattern.Orbit
		for _, p := range patterns {
			vertexRoles, edgeRoles = append(vertexRoles, p.VertexRoles()...), append(edgeRoles, p.EdgeRoles()...)
		}
		check := func(got *count.Matrix, j int, p pattern.Pattern, expected func(p, host *oracle.Graph, mode oracle.Mode) []uint64) {
			var want []uint64
			for _, host := range hosts {
				want = append(want, expected(bridge.FromPattern(p), host, modes[options.Mode])...)
			}
			if !slices.Equal(column(got, j), want) {
				t.Fatalf("seed %d, %v %v: got %v, want %v", seed, options.Mode, p, column(got, j), want)
			}
		}
		totals := must(count.Total(t.Context(), graphs, patterns, options))
		for j, p := range patterns {
			check(totals, j, p, func(p, host *oracle.Graph, mode oracle.Mode) []uint64 { return []uint64{oracle.Count(p, host, mode)} })
		}
		byVertex := must(count.PerVertex(t.Context(), graphs, vertexRoles, options))
		for j, role := range vertexRoles {
			check(byVertex, j, role.Pattern, func(p, host *oracle.Graph, mode oracle.Mode) []uint64 {
				return oracle.PerVertex(p, host, mode, role.Roots[0])
			})
		}
		byEdge := must(count.PerEdge(t.Context(), graphs, edgeRoles, options))
		for j, role := range edgeRoles {
			check(byEdge, j, role.Pattern, func(p, host *oracle.Graph, mode oracle.Mode) []uint64 {
				return oracle.PerEdge(p, host, mode, role.Roots[0], role.Roots[1])
			})
		}
	}
}

func TestOneCountAtATimeInForests(t *testing.T) {
	host := oracle.New(9)
	for _, e := range [][2]int{{0, 1}, {1, 2}, {2, 0}, {3, 4}} {
		host.Add(e[0], e[1])
	}
	for size := 1; size <= 4; size++ {
		for _, p := range slices.Concat(pattern.Connected(size), pattern.Disconnected(size)) {
			for mode, naive := range modes {
				for _, role := range p.VertexRoles() {
					got := column(must(count.PerVertex(t.Context(), collection(host), []pattern.Orbit{role}, count.PatternOptions{Mode: mode})), 0)
					if want := oracle.PerVertex(bridge.FromPattern(p), host, naive, role.Roots[0]); !slices.Equal(got, want) {
						t.Errorf("%v %v: got %v, want %v", mode, role, got, want)
					}
				}
			}
		}
	}
}

func TestLargeDisconnectedPatterns(t *testing.T) {
	t.Parallel()
	const side = 40
	host := graph.Collection{biclique(side, side)}
	matchings := func(edges int) *big.Int {
		ways := new(big.Int).MulRange(1, int64(edges))
		return ways.Mul(ways, choose(side, edges)).Mul(ways, choose(side, edges))
	}
	for text, want := range map[string]*big.Int{
		"6K2": matchings(6), "empty:16": choose(2*side, 16), "3K2+10K1": new(big.Int).Mul(matchings(3), choose(2*side-6, 10)),
	} {
		got := must(count.Total(t.Context(), host, []pattern.Pattern{pattern.MustParse(text)}, count.PatternOptions{}))
		if got.At(0, 0).Big().Cmp(want) != 0 {
			t.Errorf("%s: got %v, want %v", text, got.At(0, 0), want)
		}
	}
}

func TestUndirectedPatternIgnoresDirection(t *testing.T) {
	g := bridge.Graph(oracle.RandomDirected(oracle.Seeded(1), 9, 0.4))
	skeleton, paw, loop := bridge.FromGraph(g.Undirected()), pattern.MustParse("paw"), pattern.MustParse("feed-forward")
	role := paw.EdgeRoles()[0]
	got := must(count.PerEdge(t.Context(), graph.Collection{g}, []pattern.Orbit{loop.EdgeRoles()[0], role}, count.PatternOptions{}))
	want := oracle.PerEdge(bridge.FromPattern(paw), skeleton, oracle.Copies, role.Roots[0], role.Roots[1])
	for i, arc := range g.Edges() {
		edge := slices.IndexFunc(skeleton.Edges(), func(e oracle.Edge) bool {
			return min(e.From, e.To) == int(min(arc.From, arc.To)) && max(e.From, e.To) == int(max(arc.From, arc.To))
		})
		if !equal(got.At(i, 1), want[edge]) {
			t.Errorf("arc %v: got %v, want %d", arc, got.At(i, 1), want[edge])
		}
	}
}

// The hosts are too large for brute force, so that the choices made by cost differ by level.
func TestLocalCountsAndListsAddUpOnAnyThreads(t *testing.T) {
	t.Parallel()
	graphs := collection(hubGraph(1, 60, 2), oracle.Random(oracle.Seeded(2), 90, 0.08))
	for _, text := range []string{"house", "prism", "cycle:7", "biclique:3x3", "net", "triangle+edge", "wheel:6"} {
		for _, mode := range []count.Mode{count.NonInduced, count.Induced} {
			p, options := pattern.MustParse(text), count.PatternOptions{Mode: mode}
			total := sum(column(must(count.Total(t.Context(), graphs, []pattern.Pattern{p}, options)), 0))
			options.Threads = 3
			byVertex := must(count.PerVertex(t.Context(), graphs, p.VertexRoles(), options))
			for j, orbit := range p.VertexOrbits() {
				if got := sum(column(byVertex, j)); got != total*uint64(orbit.Len()) {
					t.Errorf("%s %v, vertex orbit %d: the sum is %d for %d copies", text, mode, j, got, total)
				}
			}
			byEdge := must(count.PerEdge(t.Context(), graphs, p.EdgeRoles(), options))
			for j, orbit := range p.EdgeOrbits() {
				if got := sum(column(byEdge, j)); got != total*uint64(len(orbit)) {
					t.Errorf("%s %v, edge orbit %d: the sum is %d for %d copies", text, mode, j, got, total)
				}
			}
			listed := uint64(0)
			err := count.Find(t.Context(), graphs, p, count.FindOptions{Induced: mode == count.Induced}, func(int, []int) bool {
				listed++
				return true
			})
			if err != nil || listed != total {
				t.Errorf("%s %v: listed %d of %d copies (%v)", text, mode, listed, total, err)
			}
		}
	}
}

func TestFindListsEachCopyOnce(t *testing.T) {
	t.Parallel()
	for seed := range uint64(40) {
		hosts, patterns := randomCase(seed)
		for _, p := range patterns {
			mode, naive := count.Mode(seed/2%2), bridge.FromPattern(p)
			unlisted, symmetries := map[string]bool{}, oracle.Automorphisms(naive)
			for g, host := range hosts {
				oracle.Each(naive, host, modes[mode], func(image []int) { unlisted[fmt.Sprint(g, image)] = true })
			}
			err := count.Find(t.Context(), collection(hosts...), p, count.FindOptions{Induced: mode == count.Induced}, func(g int, image []int) bool {
				for _, symmetry := range symmetries {
					same := make([]int, len(image))
					for v, to := range symmetry {
						same[v] = image[to]
					}
					if !unlisted[fmt.Sprint(g, same)] {
						t.Fatalf("seed %d, %v: %v in graph %d is a repeat or no copy", seed, p, image, g)
					}
					delete(unlisted, fmt.Sprint(g, same))
				}
				return true
			})
			if err != nil || len(unlisted) > 0 {
				t.Fatalf("seed %d, %v: missed %v (%v)", seed, p, unlisted, err)
			}
		}
	}
}

// A search that paired the leaves of the large graph would never reach the small one.
func TestFindSkipsGraphsThatCannotHoldThePattern(t *testing.T) {
	t.Parallel()
	for text, hubs := range map[string]int{"cycle:11": 12, "path:12": 5} {
		p, found := pattern.MustParse(text), []int{}
		hosts := graph.Collection{biclique(hubs, 50_000), bridge.Graph(bridge.FromPattern(p))}
		err := count.Find(t.Context(), hosts, p, count.FindOptions{}, func(g int, _ []int) bool {
			found = append(found, g)
			return g == 1
		})
		if err != nil || !slices.Equal(found, []int{1}) {
			t.Errorf("%s: got copies in the graphs %v and %v, want one in the second", text, found, err)
		}
	}
}

func TestLargePatternsPass64BitsAtHubs(t *testing.T) {
	t.Parallel()
	const leaves = 30_000
	times := func(factor int64, x *big.Int) *big.Int { return x.Mul(x, big.NewInt(factor)) }
	for text, want := range map[string]*big.Int{
		"star:15":      times(3, choose(leaves, 15)),
		"biclique:2x9": times(3, choose(leaves, 9)),
		"biclique:3x6": choose(leaves, 6),
		"cycle:6":      times(6, choose(leaves, 3)),
		"path:7":       times(3*24, choose(leaves, 4)),
	} {
		p, host := pattern.MustParse(text), graph.Collection{biclique(3, leaves)}
		if got := must(count.Total(t.Context(), host, []pattern.Pattern{p}, count.PatternOptions{})).At(0, 0); got.Big().Cmp(want) != 0 {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
	centres := []pattern.Orbit{{Pattern: pattern.MustParse("star:8"), Roots: []int{0}}}
	got := must(count.PerVertex(t.Context(), graph.Collection{biclique(1, leaves)}, centres, count.PatternOptions{}))
	if got.Uint64s(0, make([]uint64, 1)) || got.At(0, 0).Big().Cmp(choose(leaves, 8)) != 0 || !got.At(1, 0).IsZero() {
		t.Errorf("got %v at the hub and %v at a leaf", got.At(0, 0), got.At(1, 0))
	}
}

func TestBadRequestsAreErrors(t *testing.T) {
	graphs, wedge := collection(oracle.New(3)), pattern.MustParse("0-1 1-2")
	for name, role := range map[string]pattern.Orbit{
		"no vertices":      {Roots: []int{0, 1}},
		"one root":         {Pattern: wedge, Roots: []int{0}},
		"a root beyond it": {Pattern: wedge, Roots: []int{0, 3}},
		"a non-edge":       {Pattern: wedge, Roots: []int{0, 2}},
		"arcs":             {Pattern: pattern.MustParse("0>1"), Roots: []int{0, 1}},
	} {
		if _, err := count.PerEdge(t.Context(), graphs, []pattern.Orbit{role}, count.PatternOptions{}); err == nil {
			t.Errorf("a role with %s was accepted", name)
		}
	}
	if _, err := count.Total(t.Context(), graphs, nil, count.PatternOptions{Mode: 9}); err == nil {
		t.Error("mode 9 was accepted")
	}
}

func TestEndlessWorkStopsWhenCancelled(t *testing.T) {
	graphs := collection(oracle.Random(oracle.Seeded(1), 300, 0.3))
	ctx, cancel := context.WithCancel(t.Context())
	err := count.Find(ctx, graphs, pattern.MustParse("cycle:12"), count.FindOptions{}, func(int, []int) bool {
		cancel()
		return true
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Find returned %v", err)
	}
	for mode := range modes {
		got, err := count.Total(ctx, graphs, []pattern.Pattern{pattern.MustParse("petersen")}, count.PatternOptions{Mode: mode})
		if got != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("%v: got %v, %v", mode, got, err)
		}
	}
}

func TestOrbitsAndCensusOfSixVertices(t *testing.T) {
	t.Parallel()
	hosts := []*oracle.Graph{oracle.Random(oracle.Seeded(1), 9, 0.45), oracle.Random(oracle.Seeded(2), 9, 0.75)}
	census := fullCensus(t, collection(hosts...), 6, 2)
	for at, host := range hosts {
		checkCensus(t, census, at, host)
	}
	for _, edges := range []bool{false, true} {
		options := count.OrbitOptions{Size: 6, Edges: edges}
		got := must(count.Orbits(t.Context(), collection(hosts...), options))
		for j, role := range must(options.Roles()) {
			var want []uint64
			for _, host := range hosts {
				if p := bridge.FromPattern(role.Pattern); edges {
					want = append(want, oracle.PerEdge(p, host, oracle.InducedCopies, role.Roots[0], role.Roots[1])...)
				} else {
					want = append(want, oracle.PerVertex(p, host, oracle.InducedCopies, role.Roots[0])...)
				}
			}
			if !slices.Equal(column(got, j), want) {
				t.Fatalf("orbit %d, %v: got %v, want %v", j, role, column(got, j), want)
			}
		}
	}
}

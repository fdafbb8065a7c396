package plan

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

var strategies = map[string]Strategy{
	"by cost": ByCost, "by fragments": ByFragments, "searches": onlySearches,
	"decompositions": onlyDecompositions, "searches for fragments": onlyFragmentSearches,
}

var allMaps = map[oracle.Mode]Maps{
	oracle.Copies:          {Injective: true, UpToSymmetry: true},
	oracle.InducedCopies:   {Injective: true, Induced: true, UpToSymmetry: true},
	oracle.Mappings:        {Injective: true},
	oracle.InducedMappings: {Injective: true, Induced: true},
	oracle.Homomorphisms:   {},
}

// A fixture is a ranked graph beside its copy, in the same numbering, for the oracle.
type fixture struct {
	*ranked.Attributed
	naive *oracle.Graph
}

func newFixture(host *oracle.Graph) fixture {
	original, g := bridge.Graph(host), new(ranked.Graph)
	g.Load([]*graph.Graph{original.Undirected()})
	to := make([]int, len(g.Rank))
	for v, rank := range g.Rank {
		to[v] = int(rank)
	}
	return fixture{ranked.Attribute(ranked.NumberEdges(g), []*graph.Graph{original}), host.Renumbered(to)}
}

func (f fixture) expected(q Query, mode oracle.Mode) []uint64 {
	p := bridge.FromPattern(q.Pattern)
	switch len(q.Roots) {
	case 0:
		return []uint64{oracle.Count(p, f.naive, mode)}
	case 1:
		return oracle.PerVertex(p, f.naive, mode, q.Roots[0])
	}
	rows := make([]uint64, f.Count())
	for i, count := range oracle.PerEdge(p, f.naive, mode, q.Roots[0], q.Roots[1]) {
		if e := f.naive.Edges()[i]; !f.Directed || q.Reversed == (e.From > e.To) {
			edge, _ := f.Find(uint32(e.From), uint32(e.To))
			rows[edge] = count
		}
	}
	return rows
}

func (f fixture) run(t *testing.T, queries []Query, strategy Strategy) [][]uint64 {
	got := make([][]uint64, len(queries))
	for i := range got {
		got[i] = make([]uint64, tally.Level(len(queries[0].Roots)).Rows(f.Edges))
	}
	err := parallel.Run(t.Context(), 2, nil, func(job *parallel.Job) {
		NewBook(queries, strategy).For(f.Attributed, 1).Run(job, f.Attributed, func(first int, columns []wide.Column) {
			for i, c := range columns {
				for row := range c.Rows() {
					if got[i][first+row] = c.Row(row)[0]; !c.Row(row).Small() {
						t.Errorf("%+v: row %d is %v", queries[i], first+row, c.Row(row))
					}
				}
			}
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	return got
}

func (f fixture) outline(t *testing.T, queries ...Query) (o *Outline) {
	err := parallel.Run(t.Context(), 1, nil, func(job *parallel.Job) { o = NewBook(queries, ByCost).Outline(job, f.Attributed, 1) })
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func queriesFor(patterns []pattern.Pattern, level tally.Level, maps Maps) (queries []Query) {
	for _, p := range patterns {
		for _, role := range [...][]pattern.Orbit{{{Pattern: p}}, p.VertexRoles(), p.EdgeRoles()}[level] {
			queries = append(queries, Query{Pattern: p, Roots: role.Roots, Maps: maps})
			if level == tally.Edge && p.Directed() {
				queries = append(queries, Query{Pattern: p, Roots: role.Roots, Reversed: true, Maps: maps})
			}
		}
	}
	return queries
}

// check compares every strategy with brute force, at every level.
func (f fixture) check(t *testing.T, patterns []pattern.Pattern, mode oracle.Mode) {
	t.Helper()
	f.checkBy(t, patterns, mode, func(queries []Query, strategy Strategy) [][]uint64 { return f.run(t, queries, strategy) })
}

func (f fixture) checkBy(t *testing.T, patterns []pattern.Pattern, mode oracle.Mode, run func([]Query, Strategy) [][]uint64) {
	t.Helper()
	for level := range tally.Edge + 1 {
		queries := queriesFor(patterns, level, allMaps[mode])
		if len(queries) == 0 {
			continue
		}
		want := make([][]uint64, len(queries))
		for i, q := range queries {
			want[i] = f.expected(q, mode)
		}
		tooWide := slices.ContainsFunc(queries, func(q Query) bool {
			return q.Induced && supergraphsOf(fragmentOf(q.Pattern, q.Roots...)) > 300 && !fragment{Pattern: q.Pattern}.plain()
		})
		for name, strategy := range strategies {
			if tooWide && strategy != ByCost && strategy != onlySearches {
				continue
			}
			for i, got := range run(queries, strategy) {
				if !slices.Equal(got, want[i]) {
					t.Fatalf("%s, %+v in %v:\ngot  %v\nwant %v", name, queries[i], f.naive, got, want[i])
				}
			}
		}
	}
}

func TestEveryStrategyOnAllPatternsOfSixVertices(t *testing.T) {
	var patterns []pattern.Pattern
	for size := 1; size <= 6; size++ {
		patterns = slices.Concat(patterns, pattern.Connected(size), pattern.Disconnected(size))
	}
	for mode := range allMaps {
		t.Run(fmt.Sprint("mode ", mode), func(t *testing.T) {
			t.Parallel()
			vertices := 8
			if mode == oracle.Homomorphisms {
				vertices = 7 // brute force lists them all, and they need no room to be distinct
			}
			newFixture(oracle.Random(oracle.Seeded(uint64(mode)), vertices, 0.65)).check(t, patterns, mode)
		})
	}
}

// withoutShortOddCycles returns a random graph that wraps around a cycle of some length.
func withoutShortOddCycles(rng *rand.Rand, vertices, length int) *oracle.Graph {
	g := oracle.New(vertices)
	for u := range vertices {
		for v := range vertices {
			if (u+1)%length == v%length && (v == u+1 || rng.IntN(4) > 0) {
				g.Add(u, v)
			}
		}
	}
	return g
}

func TestGraphsThatLackOddCycles(t *testing.T) {
	t.Parallel()
	patterns := slices.Concat(pattern.Connected(4), pattern.Connected(5), pattern.Disconnected(5))
	patterns = append(patterns, pattern.MustParse("cycle:6"), pattern.MustParse("a-b b-c c-d d-e e-a a-x x-c"))
	for length, want := range map[int]oddGirth{2: bipartite, 3: withTriangles, 5: triangleFree} {
		f := newFixture(withoutShortOddCycles(oracle.Seeded(1), 9, length))
		_ = parallel.Run(t.Context(), 2, nil, func(job *parallel.Job) {
			if got := leastOddGirth(job, f.Graph); got != want {
				t.Errorf("got the odd girth %d, want %d", got, want)
			}
		})
		f.check(t, patterns, oracle.InducedCopies)
		f.checkShares(t, patterns, oracle.Copies, 3)
	}
}

func labelledCase(seed uint64) (host, p *oracle.Graph) {
	rng := oracle.Seeded(seed)
	random, size := oracle.Random, 1+rng.IntN(6)
	if seed%2 == 0 {
		random = oracle.RandomDirected
	}
	host, p = random(rng, 8, 0.7), random(rng, size, 0.3+0.4*rng.Float64())
	if seed%3 > 0 {
		edgeLabels := []string{"x", "x", "x", "y"}[:4*rng.IntN(2)]
		host = host.WithRandomLabels(rng, []string{"a", "a", "b"}, edgeLabels)
		p = p.WithRandomLabels(rng, []string{"a", "b", "", "", ""}, append(edgeLabels, "", "", "", ""))
	}
	return host, p
}

func TestEveryStrategyOnLabelledAndDirectedPatterns(t *testing.T) {
	t.Parallel()
	for seed := range uint64(90) {
		host, p := labelledCase(seed)
		newFixture(host).check(t, []pattern.Pattern{bridge.Pattern(p)}, oracle.Mode(seed%5))
	}
}

// plantedIn returns a pattern that occurs in the host, and lacks a few of the edges there.
func plantedIn(rng *rand.Rand, host *oracle.Graph, size int, keep float64) pattern.Pattern {
	p := bridge.Pattern(host).Induced(rng.Perm(host.NumVertices())[:size])
	for _, e := range p.Edges() {
		if rng.Float64() > keep {
			p = p.WithoutEdge(e.From, e.To)
		}
	}
	return p
}

func TestEveryStrategyOnLargerPatterns(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		rng := oracle.Seeded(seed)
		host := oracle.Random(rng, 8, 0.6)
		mode := []oracle.Mode{oracle.Copies, oracle.Mappings, oracle.Homomorphisms}[seed%3]
		newFixture(host).check(t, []pattern.Pattern{plantedIn(rng, host, 7+int(seed%2), 0.9)}, mode)
	}
}

func TestLargePatternsAreNeverExpanded(t *testing.T) {
	f := newFixture(oracle.Random(oracle.Seeded(1), 400, 0.3))
	for _, q := range []Query{
		{Pattern: pattern.MustParse("path:16"), Maps: allMaps[oracle.Copies]},
		{Pattern: pattern.MustParse("cycle:12"), Maps: allMaps[oracle.Mappings]},
		{Pattern: pattern.MustParse("cycle:9"), Maps: allMaps[oracle.InducedCopies]},
	} {
		if o := f.outline(t, q); !o.Formulas[0].Searched || len(o.Steps) != 1 {
			t.Errorf("%v: got %+v, want one search", q.Pattern, o)
		}
	}
}

func TestACancelledPlanIsNotKept(t *testing.T) {
	f := newFixture(oracle.Random(oracle.Seeded(1), 8, 0.6))
	q := Query{Pattern: pattern.MustParse("domino"), Maps: allMaps[oracle.Copies]}
	page := NewBook([]Query{q}, ByCost).For(f.Attributed, 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_ = parallel.Run(ctx, 1, nil, func(job *parallel.Job) {
		for cancel(); !job.Stopped(); {
			runtime.Gosched()
		}
		page.Run(job, f.Attributed, func(int, []wide.Column) { t.Error("a stopped job gave a result") })
	})
	var got []uint64
	err := parallel.Run(t.Context(), 1, nil, func(job *parallel.Job) {
		page.Run(job, f.Attributed, func(_ int, columns []wide.Column) { got = slices.Clone(columns[0].Words) })
	})
	if want := f.expected(q, oracle.Copies); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
}

func TestSmallPatternsNeedOnlyTunedSweeps(t *testing.T) {
	f := newFixture(oracle.Random(oracle.Seeded(1), 20, 0.3))
	patterns := slices.Concat(pattern.Connected(5), pattern.Disconnected(5))
	for level := range tally.Edge + 1 {
		for _, step := range f.outline(t, queriesFor(patterns, level, allMaps[oracle.InducedCopies])...).Steps {
			if step.Details != nil {
				t.Errorf("with %d roots, a general engine runs: %+v", level, step)
			}
		}
	}
}

package homs

import (
	"context"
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
	"github.com/leman-graph/leman/pattern"
)

// A fixture is a union of graphs beside the oracle's copies of them.
type fixture struct {
	*ranked.Attributed
	parts []*oracle.Graph
}

func newFixture(parts ...*oracle.Graph) fixture {
	var graphs, skeletons []*graph.Graph
	for _, part := range parts {
		skeleton := oracle.New(part.NumVertices())
		for _, e := range part.Edges() {
			skeleton.Add(e.From, e.To)
		}
		graphs, skeletons = append(graphs, bridge.Graph(part)), append(skeletons, bridge.Graph(skeleton))
	}
	g := new(ranked.Graph)
	g.Load(skeletons)
	return fixture{ranked.Attribute(ranked.NumberEdges(g), graphs), parts}
}

func (f fixture) count(t testing.TB, p pattern.Pattern, roots, limbs, threads int, how tuning) (table tally.Table) {
	t.Helper()
	err := parallel.Run(context.Background(), threads, nil, func(job *parallel.Job) {
		table = count(job, f.Attributed, p, roots, limbs, how)
	})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func (f fixture) expected(p pattern.Pattern, roots int) tally.Table {
	rows := tally.Level(roots).Rows(f.Edges)
	want := tally.BothWays(wide.Make(1, rows))
	if roots == 2 {
		want.Down = wide.Make(1, rows)
	}
	for i, part := range f.parts {
		rank := f.Rank[f.PartStart[i]:]
		oracle.Each(bridge.FromPattern(p), part, oracle.Homomorphisms, func(image []int) {
			switch u, v := rank[image[0]], rank[image[1]]; roots {
			case 0:
				want.Up.Words[i]++
			case 1:
				want.Up.Words[u]++
			default:
				edge, _ := f.Find(u, v)
				along, _ := want.Directions(u < v)
				along.Words[edge]++
			}
		})
	}
	return want
}

func sameColumn(got, want wide.Column) bool {
	widened := wide.Make(got.Limbs, want.Rows())
	widened.Set(want)
	return slices.Equal(got.Words, widened.Words)
}

// check compares the plan chosen by cost, and random ones under every tuning, with the oracle.
func (f fixture) check(t *testing.T, rng *rand.Rand, p pattern.Pattern, roots int) {
	t.Helper()
	want := f.expected(p, roots)
	for i, how := range []tuning{{}, {alwaysPush: true}, {alwaysPull: true}, {alwaysSearch: true}, {unfolded: true}, {unfolded: true}} {
		if i > 0 {
			how.scramble = rng.Uint64() | 1
		}
		switch rng.IntN(4) {
		case 0:
			how.hubDegree = 2 + rng.IntN(5)
		case 1:
			how.peaks = true
		}
		how.fullWidth = rng.IntN(4) > 0
		limbs, threads := 1+rng.IntN(4)/3, 1+rng.IntN(3)
		got := f.count(t, p, roots, limbs, threads, how)
		if !sameColumn(got.Up, want.Up) || !sameColumn(got.Down, want.Down) {
			t.Fatalf("%v with %d roots, %d limbs, %d threads, %+v in %v:\n got %v\nwant %v", p, roots, limbs, threads, how, f.parts, got, want)
		}
	}
}

// rootedAt renumbers p so that the given vertices come first.
func rootedAt(p pattern.Pattern, roots ...int) pattern.Pattern {
	return p.Induced(slices.AppendSeq(slices.Clone(roots), (p.Vertices() &^ pattern.SetOf(roots...)).All()))
}

func TestEverySmallPatternAtEveryRoot(t *testing.T) {
	rng := oracle.Seeded(1)
	f := newFixture(oracle.Random(rng, 7, 0.85), oracle.New(0), oracle.Random(rng, 14, 0.2), oracle.New(2))
	for k := 2; k <= 6; k++ {
		for _, p := range pattern.Connected(k) {
			f.check(t, rng, p, 0)
			for _, orbit := range p.VertexOrbits() {
				f.check(t, rng, rootedAt(p, orbit.Min()), 1)
			}
			for _, orbit := range p.EdgeOrbits() {
				f.check(t, rng, rootedAt(p, orbit[0].From, orbit[0].To), 2)
			}
		}
	}
}

// randomPattern returns a random tree with extra edges, whose vertices 0 and 1 are adjacent.
func randomPattern(rng *rand.Rand, vertices, extra int, directed bool) *oracle.Graph {
	g := oracle.New(vertices)
	if directed {
		g = oracle.NewDirected(vertices)
	}
	for v := 1; v < vertices; v++ {
		ends, first := [2]int{v, max(0, v-1-rng.IntN(2))}, rng.IntN(2)
		g.Add(ends[first], ends[1-first])
	}
	for range extra {
		g.Add(rng.IntN(vertices), rng.IntN(vertices))
	}
	return g
}

func TestLargerPatterns(t *testing.T) {
	rng := oracle.Seeded(2)
	for i := range 150 {
		f := newFixture(oracle.Random(rng, 5, 0.7), oracle.Random(rng, 9, 0.25))
		f.check(t, rng, bridge.Pattern(randomPattern(rng, 7+i%4, 1+rng.IntN(9), false)), i%3)
	}
}

func TestLabelsAndDirection(t *testing.T) {
	rng := oracle.Seeded(3)
	some := func(labels ...string) []string { return labels[:len(labels)*rng.IntN(2)] }
	for i := range 900 {
		parts := []*oracle.Graph{oracle.Random(rng, 7, 0.7), oracle.Random(rng, 5, 0.8)}
		if rng.IntN(3) > 0 {
			parts[0] = oracle.RandomDirected(rng, 7, 0.6)
		}
		vertexLabels, edgeLabels := some("a", "a", "b", ""), some("x", "x", "x", "y")
		for j, part := range parts {
			parts[j] = part.WithRandomLabels(rng, vertexLabels, edgeLabels)
		}
		p := randomPattern(rng, 2+rng.IntN(6), rng.IntN(8), rng.IntN(2) == 0).
			WithRandomLabels(rng, append(slices.Clip(vertexLabels), "", "", ""), append(slices.Clip(edgeLabels), "", "", ""))
		newFixture(parts...).check(t, rng, bridge.Pattern(p), i%3)
	}
}

func TestHostsWithNoMatch(t *testing.T) {
	rng := oracle.Seeded(4)
	for _, f := range []fixture{newFixture(), newFixture(oracle.New(0)), newFixture(oracle.New(3)), newFixture(oracle.Random(rng, 5, 1))} {
		for _, text := range []string{"a:absent-b b-c c-a", "a-[absent]-b b-c", "clique:6"} {
			for roots := range 3 {
				f.check(t, rng, pattern.MustParse(text), roots)
			}
		}
	}
}

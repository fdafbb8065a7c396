package match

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
	"github.com/leman-graph/leman/pattern"
)

func load(tb testing.TB, parts ...*graph.Graph) *ranked.Attributed {
	tb.Helper()
	var skeletons []*graph.Graph
	for _, part := range parts {
		skeletons = append(skeletons, build(tb, part.NumVertices(), slices.Clone(part.Edges())))
	}
	g := new(ranked.Graph)
	g.Load(skeletons)
	return ranked.Attribute(ranked.NumberEdges(g), parts)
}

func build(tb testing.TB, vertices int, edges []graph.Edge) *graph.Graph {
	tb.Helper()
	g, err := graph.New(graph.Spec{Vertices: vertices, Edges: edges})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

func withJob(tb testing.TB, threads int, work func(*parallel.Job)) {
	tb.Helper()
	if err := parallel.Run(context.Background(), threads, nil, work); err != nil {
		tb.Fatal(err)
	}
}

// everyRoot lists no root, each vertex, and each edge both ways.
func everyRoot(p pattern.Pattern) [][]int {
	roots := [][]int{nil}
	for u := range p.NumVertices() {
		roots = append(roots, []int{u})
		for v := range p.Neighbors(u).All() {
			roots = append(roots, []int{u, v})
		}
	}
	return roots
}

// A fixture is a union of graphs beside their copies for the oracle.
type fixture struct {
	*ranked.Attributed
	parts []*oracle.Graph
}

func newFixture(t *testing.T, parts ...*oracle.Graph) fixture {
	t.Helper()
	var graphs []*graph.Graph
	for _, part := range parts {
		graphs = append(graphs, bridge.Graph(part))
	}
	return fixture{load(t, graphs...), parts}
}

// bruteForce returns the tables for the roots, and the set of all mappings.
func (f fixture) bruteForce(q Query, roots [][]int) ([]tally.Table, map[[pattern.MaxVertices]uint32]bool) {
	tables, mappings := make([]tally.Table, len(roots)), map[[pattern.MaxVertices]uint32]bool{}
	for i, r := range roots {
		rows := tally.Level(len(r)).Rows(f.Edges)
		if tables[i] = tally.BothWays(wide.Make(1, rows)); len(r) == 2 {
			tables[i].Down = wide.Make(1, rows)
		}
	}
	mode := oracle.Mappings
	if q.Induced {
		mode = oracle.InducedMappings
	}
	for part, host := range f.parts {
		oracle.Each(bridge.FromPattern(q.Pattern), host, mode, func(found []int) {
			var image [pattern.MaxVertices]uint32
			for v, x := range found {
				image[v] = f.Rank[int(f.PartStart[part])+x]
			}
			mappings[image] = true
			for i, r := range roots {
				switch len(r) {
				case 0:
					tables[i].Up.Words[part]++
				case 1:
					tables[i].Up.Words[image[r[0]]]++
				default:
					edge, _ := f.Find(image[r[0]], image[r[1]])
					along, _ := tables[i].Directions(image[r[0]] < image[r[1]])
					along.Words[edge]++
				}
			}
		})
	}
	return tables, mappings
}

func sameColumn(got, want wide.Column) bool {
	widened := wide.Make(got.Limbs, want.Rows())
	widened.Set(want)
	return slices.Equal(got.Words, widened.Words)
}

// check compares Count and Find with brute force under the chosen plan and some random
// others, and returns the number of mappings.
func (f fixture) check(t *testing.T, rng *rand.Rand, q Query) int {
	t.Helper()
	roots := everyRoot(q.Pattern)
	want, mappings := f.bruteForce(q, roots)
	anyOutline := func(q Query, shortlist []outline) outline {
		o := shortlist[rng.IntN(len(shortlist))]
		if others := o.variations(q.Pattern); len(others) > 0 && rng.IntN(2) == 0 {
			return others[rng.IntN(len(others))]
		}
		return o
	}
	tunings := []tuning{{}, {pick: anyOutline}, {pick: anyOutline, noDenseRows: true}, {pick: anyOutline, noDenseRows: true, alwaysSeek: true}}
	for method, tuned := range tunings {
		withJob(t, 1+rng.IntN(3), func(job *parallel.Job) {
			for i, got := range count(job, f.Attributed, q, roots, 1+rng.IntN(3), tuned) {
				if !sameColumn(got.Up, want[i].Up) || !sameColumn(got.Down, want[i].Down) {
					t.Fatalf("%v, method %d, roots %v in %v:\ngot  %v\nwant %v", q, method, roots[i], f.parts, got, want[i])
				}
			}
			f.checkFind(t, job, q, tuned, mappings)
		})
	}
	return len(mappings)
}

func (f fixture) checkFind(t *testing.T, job *parallel.Job, q Query, tuned tuning, mappings map[[pattern.MaxVertices]uint32]bool) {
	t.Helper()
	// Two mappings are one copy when they agree on the pattern drawn on their sorted images.
	type drawn struct {
		vertices [pattern.MaxVertices]uint32
		pattern  pattern.Pattern
	}
	copies, part, order := map[drawn]bool{}, 0, slices.Collect(q.Pattern.Vertices().All())
	find(job, f.Attributed, q, func(found []uint32) bool {
		var image [pattern.MaxVertices]uint32
		copy(image[:], found)
		slices.SortFunc(order, func(u, v int) int { return int(image[u]) - int(image[v]) })
		d := drawn{image, q.Pattern.Induced(order)}
		slices.Sort(d.vertices[:len(found)])
		if !mappings[image] || copies[d] || f.Part(found[0]) < part {
			t.Fatalf("%v: %v is wrong, repeated or late", q, found)
		}
		copies[d], part = true, f.Part(found[0])
		return true
	}, tuned)
	if want := len(mappings) / int(q.Pattern.Automorphisms()); len(copies) != want {
		t.Fatalf("%v: found %d copies, want %d", q, len(copies), want)
	}
}

// padding returns graphs too small for most patterns, which bring the next part to the
// boundary between two blocks.
func padding() []*oracle.Graph {
	return append(slices.Repeat([]*oracle.Graph{oracle.New(3)}, 20), oracle.New(0))
}

func TestEverySmallPattern(t *testing.T) {
	rng := oracle.Seeded(1)
	for _, g := range oracle.AllGraphs(6)[1:] {
		shuffled, _ := g.Shuffled(rng)
		f := newFixture(t, append(padding(), oracle.Random(rng, 8, 0.55), shuffled, oracle.Random(rng, 7, 0.8))...)
		for _, induced := range []bool{false, true} {
			if f.check(t, rng, Query{bridge.Pattern(g), induced}) == 0 {
				t.Errorf("%v is not in its own copy", g)
			}
		}
	}
}

func TestLabelledAndDirectedPatterns(t *testing.T) {
	rng := oracle.Seeded(2)
	draw := func(vertices int, density float64, vertexLabels, edgeLabels []string) *oracle.Graph {
		random := []func(*rand.Rand, int, float64) *oracle.Graph{oracle.Random, oracle.RandomDirected}[rng.IntN(2)]
		return random(rng, vertices, density).WithRandomLabels(rng, vertexLabels, edgeLabels)
	}
	hostLabels := [][]string{nil, {"a", "b"}, {"a", "b", "c", ""}}
	patternLabels := [][]string{nil, {"a", "b", ""}, {"a", "b", "c"}}
	matched := 0
	for range 600 {
		v, e := rng.IntN(3), rng.IntN(4)/3
		g := draw(1+rng.IntN(6), rng.Float64()*0.6, patternLabels[v], patternLabels[e])
		parts := append(padding(), draw(8, 0.7, hostLabels[v], hostLabels[e]), draw(7, 0.4, hostLabels[v], hostLabels[e]))
		if rng.IntN(2) == 0 {
			parts = append(parts, g)
		}
		matched += min(1, newFixture(t, parts...).check(t, rng, Query{bridge.Pattern(g), rng.IntN(3) == 0}))
	}
	if matched < 300 {
		t.Errorf("only %d queries had a match", matched)
	}
}

func TestLargePatterns(t *testing.T) {
	rng := oracle.Seeded(3)
	for vertices := 7; vertices <= pattern.MaxVertices; vertices++ {
		for _, density := range []float64{0.15, 0.3, 0.5} {
			labels := []string{"a", "b", "c", "d", "e"}[:vertices/3]
			host := oracle.Random(rng, vertices+3, density).WithRandomLabels(rng, labels, nil)
			g := oracle.New(vertices)
			copy(g.Labels, host.Labels)
			induced := rng.IntN(2) == 0
			for _, e := range host.Edges() {
				if max(e.From, e.To) < vertices && (induced || rng.IntN(8) > 0) {
					g.Add(e.From, e.To)
				}
			}
			if newFixture(t, append(padding(), host)...).check(t, rng, Query{bridge.Pattern(g), induced}) == 0 {
				t.Errorf("%v is not in the graph that it was cut from", g)
			}
		}
	}
}

// A few hubs touch every edge, and the patterns need fewer, as many or more.
func TestHostsWithASmallCover(t *testing.T) {
	rng := oracle.Seeded(5)
	for hubs := 1; hubs <= 3; hubs++ {
		host := oracle.New(hubs + 5)
		for hub := range hubs {
			for v := hub + 1; v < host.NumVertices(); v++ {
				host.Add(hub, v)
			}
		}
		f := newFixture(t, oracle.New(2), host)
		for _, text := range []string{"path:3", "path:5", "path:6", "path:7", "path:8", "cycle:5", "cycle:6", "cycle:7", "K4", "triangle+edge"} {
			f.check(t, rng, Query{Pattern: pattern.MustParse(text)})
		}
	}
}

func TestHostsOfManyBlocks(t *testing.T) {
	rng := oracle.Seeded(4)
	host := oracle.Random(rng, 200, 0.02)
	for v := range 60 {
		host.Add(199-v%2, 3*v)
	}
	f := newFixture(t, host)
	for _, text := range []string{"triangle", "paw", "cycle:4", "diamond", "cycle:5", "0-1 1-2 2-3 3-0 0-4 4-2"} {
		for _, induced := range []bool{false, true} {
			t.Run(fmt.Sprint(text, induced), func(t *testing.T) { f.check(t, rng, Query{pattern.MustParse(text), induced}) })
		}
	}
}

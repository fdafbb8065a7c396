package canon_test

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/leman-graph/leman/canon"
	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/reference"
)

// samples returns graphs so small that many are isomorphic, some directed and some labelled.
func samples(count int) (graphs []*oracle.Graph, converted []*graph.Graph) {
	rng := oracle.Seeded(1)
	for i := range count {
		g := oracle.Random(rng, rng.IntN(7), rng.Float64())
		if i%2 == 0 {
			g = oracle.RandomDirected(rng, rng.IntN(5), rng.Float64())
		}
		g = g.WithRandomLabels(rng, []string{"", "", "a", "b"}[:1+i%4], []string{"", "x", "y"}[:1+i%5/2])
		copied, _ := g.Shuffled(rng)
		graphs, converted = append(graphs, g, copied), append(converted, bridge.Graph(g), bridge.Graph(copied))
	}
	return graphs, converted
}

func isomorphic(g, h *oracle.Graph) bool {
	if len(g.Edges())+len(h.Edges()) == 0 {
		return slices.Equal(slices.Sorted(slices.Values(g.Labels)), slices.Sorted(slices.Values(h.Labels)))
	}
	return len(g.Edges()) == len(h.Edges()) && oracle.Isomorphic(g, h)
}

// equal reports whether two graphs agree vertex for vertex.
func equal(g, h *oracle.Graph) bool {
	return slices.Equal(g.Labels, h.Labels) && len(g.Edges()) == len(h.Edges()) &&
		!slices.ContainsFunc(g.Edges(), func(e oracle.Edge) bool {
			return !slices.Contains(h.Edges(), e) &&
				(g.Directed() || !slices.Contains(h.Edges(), oracle.Edge{From: e.To, To: e.From, Label: e.Label}))
		})
}

func TestAllCallsAgreeWithBruteForce(t *testing.T) {
	ctx := t.Context()
	graphs, converted := samples(150)
	var forms []string
	for i, g := range graphs {
		form := bridge.FromGraph(must(canon.Form(ctx, converted[i], canon.Options{})))
		if order := must(canon.Order(ctx, converted[i], canon.Options{})); !equal(form.Renumbered(order), g) {
			t.Fatalf("%v in the order %v is not %v", g, order, form)
		}
		forms = append(forms, form.String())
	}
	want := make([]int, len(graphs))
	for i, g := range graphs {
		for j, h := range slices.Backward(graphs[:i+1]) {
			same := isomorphic(g, h)
			if same {
				want[i] = j
			}
			mapping, found, err := canon.Isomorphism(ctx, converted[i], converted[j], canon.Options{Threads: 1 + i%2})
			if err != nil || found != same || same != (forms[i] == forms[j]) || found && !equal(g.Renumbered(mapping), h) {
				t.Fatalf("%v and %v: %v, %t, %v, with forms %s and %s", g, h, mapping, found, err, forms[i], forms[j])
			}
		}
	}
	for threads, mask := range []uint64{0, 3, 1<<64 - 1, 1<<64 - 1} {
		if got := must(canon.ClassesWithMask(ctx, converted, canon.Options{Threads: threads}, mask)); !slices.Equal(got, want) {
			t.Errorf("with mask %x the classes are %v, want %v", mask, got, want)
		}
	}
}

func TestIgnoreLabels(t *testing.T) {
	graphs, labelled := samples(100)
	ignore := canon.Options{IgnoreLabels: true}
	var plain []*graph.Graph
	for i, g := range graphs {
		plain = append(plain, bridge.Graph(g.WithRandomLabels(nil, nil, nil)))
		got, want := must(canon.Form(t.Context(), labelled[i], ignore)), must(canon.Form(t.Context(), plain[i], canon.Options{}))
		if _, found, _ := canon.Isomorphism(t.Context(), labelled[i], plain[i], ignore); !found || !equal(bridge.FromGraph(got), bridge.FromGraph(want)) {
			t.Fatalf("the labels of %v matter", g)
		}
	}
	if !slices.Equal(must(canon.Classes(t.Context(), labelled, ignore)), must(canon.Classes(t.Context(), plain, canon.Options{}))) {
		t.Error("labels change the classes")
	}
}

func TestGroupsOfKnownOrder(t *testing.T) {
	factorial := func(n int64) *big.Int { return new(big.Int).MulRange(1, n) }
	// wreath is the order of a group on copies of one thing, times that of a group that moves them.
	wreath := func(each *big.Int, copies int64, among *big.Int) *big.Int {
		return among.Mul(among, new(big.Int).Exp(each, big.NewInt(copies), nil))
	}
	model := func(m generate.Model) *graph.Graph { return must(m.Graph(t.Context(), 1)) }
	two := big.NewInt(2)
	for name, c := range map[string]struct {
		graph  *graph.Graph
		order  *big.Int
		orbits int
	}{
		"nothing":   {model(generate.GNM(0, 0)), big.NewInt(1), 0},
		"empty":     {model(generate.GNM(5000, 0)), factorial(5000), 1},
		"complete":  {model(generate.Complete(200)), factorial(200), 1},
		"star":      {model(generate.Star(5000)), factorial(5000), 2},
		"cycle":     {model(generate.Cycle(20000)), big.NewInt(40000), 1},
		"grid":      {model(generate.Grid(100, 100)), big.NewInt(8), 50 * 51 / 2},
		"party":     {byRule(200, func(u, v int) bool { return u/2 != v/2 }), wreath(two, 100, factorial(100)), 1},
		"binary":    {binaryTree(1<<13 - 1), wreath(two, 1<<12-1, big.NewInt(1)), 13},
		"pentagons": {pentagons(2000), wreath(big.NewInt(10), 2000, factorial(2000)), 1},
		"crown":     {crown(3000, 3), wreath(factorial(3), 3000, big.NewInt(6000)), 2},
		"cube":      {cube(8), wreath(two, 8, factorial(8)), 1},
		"rook":      {rook(10), wreath(factorial(10), 2, big.NewInt(2)), 1},
		"paley":     {paley(101), big.NewInt(101 * 50), 1},
		"hadamard":  {hadamard(16, sylvester), big.NewInt(2 * 2 * 16 * 16 * 20160), 1},
		"plane":     {plane(7), big.NewInt(2 * 7 * 7 * 7 * 6 * 6), 1},
	} {
		g := shuffled(oracle.Seeded(2), c.graph)
		group := must(canon.Automorphisms(t.Context(), g, canon.Options{}))
		if group.Order.Big().Cmp(c.order) != 0 || distinct(group.Orbits) != c.orbits {
			t.Errorf("%s: order %.40s and %d orbits, want %.40s and %d", name, group.Order, distinct(group.Orbits), c.order, c.orbits)
		}
		for _, moves := range group.Generators[:min(30, len(group.Generators))] {
			if len(moves) == 0 || !preservesEdges(g, moves) {
				t.Errorf("%s: a generator is not a proper automorphism", name)
			}
		}
		if _, found, err := canon.Isomorphism(t.Context(), g, c.graph, canon.Options{}); !found {
			t.Errorf("%s is not isomorphic to its copy (%v)", name, err)
		}
	}
}

func preservesEdges(g *graph.Graph, moves canon.Permutation) bool {
	image := make([]uint32, g.NumVertices())
	for v := range image {
		image[v] = uint32(v)
	}
	for _, m := range moves {
		image[m.From] = uint32(m.To)
	}
	return !slices.ContainsFunc(g.Edges(), func(e graph.Edge) bool { return !g.HasEdge(int(image[e.From]), int(image[e.To])) })
}

// distinct counts the items that stand for themselves.
func distinct(first []int) (count int) {
	for i := range first {
		if first[i] == i {
			count++
		}
	}
	return count
}

func TestNumbersOfGraphs(t *testing.T) {
	// Every graph is one on a vertex fewer, with a vertex added.
	smaller := []*graph.Graph{must(graph.New(graph.Spec{}))}
	for last, want := range []int{1, 2, 4, 11, 34, 156, 1044, 12346} {
		var all []*graph.Graph
		for _, g := range smaller {
			for neighbours := range 1 << last {
				edges := slices.Clone(g.Edges())
				for v := range last {
					if neighbours>>v&1 != 0 {
						edges = append(edges, graph.Edge{From: uint32(v), To: uint32(last)})
					}
				}
				all = append(all, must(graph.New(graph.Spec{Vertices: last + 1, Edges: edges})))
			}
		}
		smaller = nil
		for i, first := range must(canon.Classes(t.Context(), all, canon.Options{})) {
			if first == i {
				smaller = append(smaller, all[i])
			}
		}
		if len(smaller) != want {
			t.Fatalf("%d graphs on %d vertices, want %d", len(smaller), last+1, want)
		}
	}
}

func TestReferenceCollections(t *testing.T) {
	want := map[string]string{"brec.g6": ""}
	for _, row := range reference.Rows(t, "expected/wl-classes.tsv") {
		want[row["file"]] = row["isomorphism_classes"]
	}
	for file, count := range want {
		classes := must(canon.Classes(t.Context(), withCopies(read(t, "wl/"+file)), canon.Options{}))
		half := len(classes) / 2
		if !slices.Equal(classes[:half], classes[half:]) {
			t.Errorf("%s: a graph and its copy are in different classes", file)
		}
		if got := strconv.Itoa(distinct(classes)); count != "" && got != count {
			t.Errorf("%s has %s classes, want %s", file, got, count)
		}
		for i := 0; file == "brec.g6" && i < half; i += 2 {
			if classes[i] == classes[i+1] {
				t.Errorf("BREC's pair %d is isomorphic", i/2)
			}
		}
	}
}

func TestErrors(t *testing.T) {
	calls := func(ctx context.Context, g *graph.Graph) []error {
		_, order := canon.Order(ctx, g, canon.Options{})
		_, form := canon.Form(ctx, g, canon.Options{})
		_, group := canon.Automorphisms(ctx, g, canon.Options{})
		_, _, mapping := canon.Isomorphism(ctx, g, g, canon.Options{})
		_, classes := canon.Classes(ctx, []*graph.Graph{g, g}, canon.Options{})
		return []error{order, form, group, mapping, classes}
	}
	if errs := calls(t.Context(), nil); slices.Contains(errs, nil) {
		t.Errorf("a nil graph gives %v", errs)
	}
	if classes, err := canon.Classes(t.Context(), nil, canon.Options{}); err != nil || len(classes) != 0 {
		t.Errorf("no graphs give %v, %v", classes, err)
	}
	// A call may end at any point of its work, or finish first.
	for i, g := range []*graph.Graph{rook(12), crown(300, 3), binaryTree(1023), pentagons(200), cube(7)} {
		for wait := range 20 {
			ctx, cancel := context.WithTimeout(t.Context(), time.Duration(wait*wait)*10*time.Microsecond)
			for _, err := range calls(ctx, g) {
				if (err != nil || wait == 0) && !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("graph %d gives %v", i, err)
				}
			}
			cancel()
		}
	}
}

func TestProgressReachesTheEnd(t *testing.T) {
	_, graphs := samples(50)
	last := map[string]int{}
	must(canon.Classes(t.Context(), graphs, canon.Options{Progress: func(stage string, done, total int) {
		last[stage] = total - done
	}}))
	if got := fmt.Sprint(last); got != "map[canonical forms:0 checking mappings:0 comparing degrees:0]" {
		t.Errorf("left to do: %s", got)
	}
}

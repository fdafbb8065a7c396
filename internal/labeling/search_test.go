package labeling_test

import (
	"fmt"
	"hash/fnv"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/labeling"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

func withJob(t *testing.T, work func(*parallel.Job)) {
	t.Helper()
	if err := parallel.Run(t.Context(), 1, nil, work); err != nil {
		t.Fatal(err)
	}
}

func load(g *oracle.Graph) *refine.Graph {
	var loaded refine.Graph
	loaded.Load(bridge.Graph(g), true)
	return &loaded
}

// describe lists g's labels and edges as they are in an order.
func describe(g *oracle.Graph, order []uint32) string {
	to := make([]int, len(order))
	for i, v := range order {
		to[v] = i
	}
	h := g.Renumbered(to)
	var edges []string
	for _, e := range h.Edges() {
		if !g.Directed() && e.From > e.To {
			e.From, e.To = e.To, e.From
		}
		edges = append(edges, fmt.Sprint(e))
	}
	slices.Sort(edges)
	return fmt.Sprintf("%q %v", h.Labels, edges)
}

// symmetric returns a graph that is hard to order: a small one whose vertices are blown up into
// fibres, which are joined by shifts, completely or all but so, at times with the whole complemented.
func symmetric(rng *rand.Rand, fibres, size int) *oracle.Graph {
	n := fibres * size
	create := oracle.New
	if rng.IntN(3) == 0 {
		create = oracle.NewDirected
	}
	g, labels := create(n), []string{"", "", "x"}[:2+rng.IntN(2)]
	for range rng.IntN(2*fibres + 2) {
		a, b, label := rng.IntN(fibres), rng.IntN(fibres), labels[rng.IntN(len(labels))]
		shift, style, twist := rng.IntN(size), rng.IntN(8), rng.Perm(size)
		for i := range size {
			for j := range size {
				shifted := j == (i+shift)%size
				if style == 0 || style == 1 && !shifted || style == 2 && j == twist[i] || style > 2 && shifted {
					g.AddLabelled(a*size+i, b*size+j, label)
				}
			}
		}
	}
	if rng.IntN(4) == 0 {
		sparse := g
		g = create(n)
		for i := range n * n {
			if !sparse.HasEdge(i/n, i%n) {
				g.Add(i/n, i%n)
			}
		}
	}
	for i := range size * rng.IntN(2) {
		g.Labels[i] = "a"
	}
	return g
}

// regular returns the union of some random permutations, which refinement cannot split.
func regular(rng *rand.Rand, n, permutations int) *oracle.Graph {
	g := oracle.NewDirected(n)
	for range permutations {
		for v, w := range rng.Perm(n) {
			g.Add(v, w)
		}
	}
	return g
}

// gadgets returns a graph of Cai, Fürer and Immerman over a random cubic multigraph.
func gadgets(rng *rand.Rand, pairs int) *oracle.Graph {
	g := oracle.New(20 * pairs)
	for v := range 2 * pairs {
		for middle, bits := range []int{0, 3, 5, 6} {
			for end := range 3 {
				g.Add(10*v+middle, 10*v+4+2*end+bits>>end&1)
			}
		}
	}
	ends := rng.Perm(6 * pairs)
	for i := 0; i < len(ends); i += 2 {
		a, b, twist := ends[i], ends[i+1], rng.IntN(2)
		for bit := range 2 {
			g.Add(a/3*10+4+a%3*2+bit, b/3*10+4+b%3*2+(bit^twist))
		}
	}
	return g
}

func sample(rng *rand.Rand, i int) *oracle.Graph {
	switch i % 16 {
	case 0:
		return gadgets(rng, 1+rng.IntN(5))
	case 1:
		return regular(rng, rng.IntN(90), 1+rng.IntN(3))
	case 2:
		return oracle.Random(rng, 40, 0.04).WithRandomLabels(rng, []string{"", "", "a"}, []string{"", "", "x"})
	case 3:
		return symmetric(rng, 1+rng.IntN(4), 1+rng.IntN(40))
	}
	return symmetric(rng, 1+rng.IntN(7), 1+rng.IntN(6))
}

func order(group *labeling.Group) string {
	product := big.NewInt(1)
	for _, factor := range group.Factors {
		product.Mul(product, big.NewInt(int64(factor)))
	}
	return product.String()
}

func TestCopiesGetTheSameFormAndGroupOrder(t *testing.T) {
	rng := oracle.Seeded(1)
	var s labeling.Search
	withJob(t, func(job *parallel.Job) {
		for i := range 1500 {
			g, want := sample(rng, i), ""
			for range 3 {
				g, _ = g.Shuffled(rng)
				loaded := load(g)
				got := describe(g, s.Order(job, loaded, loaded.Label)) + order(s.Group())
				if want != "" && got != want {
					t.Fatalf("%v has the forms\n%s and\n%s", g, got, want)
				}
				want = got
			}
		}
	})
}

// generated returns the number of permutations that the generators give.
func generated(group *labeling.Group, n int) int {
	var start [16]uint32
	for v := range n {
		start[v] = uint32(v)
	}
	seen := map[[16]uint32]bool{start: true}
	for queue := [][16]uint32{start}; len(queue) > 0; queue = queue[1:] {
		for i := range group.Generators() {
			next := queue[0]
			for _, m := range group.Generator(i) {
				next[m.To] = queue[0][m.From]
			}
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return len(seen)
}

func TestGroupsAgreeWithBruteForce(t *testing.T) {
	rng := oracle.Seeded(2)
	graphs := oracle.AllGraphs(6)
	for i := range 400 {
		graphs = append(graphs, symmetric(rng, 1+i%3, 1+rng.IntN(7/(1+i%3))), regular(rng, rng.IntN(9), 1+i%3))
	}
	var s labeling.Search
	withJob(t, func(job *parallel.Job) {
		for _, g := range graphs {
			n, loaded, all := g.NumVertices(), load(g), oracle.Automorphisms(g)
			s.Order(job, loaded, loaded.Label)
			group := s.Group()
			if order(group) != fmt.Sprint(len(all)) || generated(group, n) != len(all) {
				t.Fatalf("%v: order %s, generated %d, want %d", g, order(group), generated(group, n), len(all))
			}
			for v, lowest := range group.Orbits(nil, n) {
				if want := slices.MinFunc(all, func(a, b []int) int { return a[v] - b[v] })[v]; int(lowest) != want {
					t.Fatalf("%v: the orbit of %d starts at %d, want %d", g, v, lowest, want)
				}
			}
		}
	})
}

func TestShortCutsKeepTheFormAndTheGroup(t *testing.T) {
	rng := oracle.Seeded(6)
	plain, quick := labeling.Search{}, labeling.Search{Quick: true}
	withJob(t, func(job *parallel.Job) {
		for i := range 160 {
			g := symmetric(rng, 8+rng.IntN(30), 2+rng.IntN(7))
			if i%4 == 0 {
				g = gadgets(rng, 4+rng.IntN(8))
			}
			g, _ = g.Shuffled(rng)
			n, loaded := g.NumVertices(), load(g)
			want := describe(g, plain.Order(job, loaded, loaded.Label)) + order(plain.Group())
			if got := describe(g, quick.Order(job, loaded, loaded.Label)) + order(quick.Group()); got != want {
				t.Fatalf("%v has the forms\n%s and\n%s", g, got, want)
			}
			if got, want := quick.Group().Orbits(nil, n), plain.Group().Orbits(nil, n); !slices.Equal(got, want) {
				t.Fatalf("%v has the orbits %v, want %v", g, got, want)
			}
		}
	})
}

// Without short cuts this would not end. Each independent cycle of the cubic graph can be flipped.
func TestShortCutsOrderLargeGadgetGraphs(t *testing.T) {
	const pairs = 100
	rng := oracle.Seeded(7)
	g, s, want := gadgets(rng, pairs), labeling.Search{Quick: true}, []uint64(nil)
	withJob(t, func(job *parallel.Job) {
		for range 2 {
			g, _ = g.Shuffled(rng)
			loaded := load(g)
			got := labeling.AppendForm(nil, loaded, s.Order(job, loaded, loaded.Label), make([]uint32, g.NumVertices()))
			size, _ := new(big.Int).SetString(order(s.Group()), 10)
			if want != nil && !slices.Equal(got, want) || size.TrailingZeroBits() < pairs {
				t.Fatalf("the forms differ, or the group's order %v is too small", size)
			}
			want = got
		}
	})
}

// A ball has its graph's kinds, whichever of them occur in it.
func TestKindsMatterOnlyThroughTheirOrder(t *testing.T) {
	rng := oracle.Seeded(3)
	var s labeling.Search
	withJob(t, func(job *parallel.Job) {
		for i := range 500 {
			g := sample(rng, i)
			loaded := load(g)
			want := describe(g, s.Order(job, loaded, loaded.Label))
			if len(loaded.Kind) == 0 {
				loaded.Kind = make([]uint32, len(loaded.Head))
			}
			for link, kind := range loaded.Kind {
				loaded.Kind[link] = kind + refine.Ways*(2+kind/refine.Ways)
			}
			if got := describe(g, s.Order(job, loaded, loaded.Label)); got != want {
				t.Fatalf("%v has the forms\n%s and\n%s", g, got, want)
			}
		}
	})
}

// Stored hashes depend on the forms.
func TestFormsAreFrozen(t *testing.T) {
	rng, sum := oracle.Seeded(4), fnv.New64a()
	var s labeling.Search
	withJob(t, func(job *parallel.Job) {
		for i := range 500 {
			g := sample(rng, i)
			loaded := load(g)
			fmt.Fprint(sum, describe(g, s.Order(job, loaded, loaded.Label)))
		}
	})
	if got := sum.Sum64(); got != 0x70af6c0f9de2239e {
		t.Errorf("the checksum is %#x", got)
	}
}

func TestSteadyStateDoesNotAllocate(t *testing.T) {
	rng := oracle.Seeded(5)
	var graphs []*refine.Graph
	for i := range 50 {
		graphs = append(graphs, load(sample(rng, i)))
	}
	var s labeling.Search
	withJob(t, func(job *parallel.Job) {
		all := func() {
			for _, g := range graphs {
				s.Order(job, g, g.Label)
			}
		}
		all()
		if allocations := testing.AllocsPerRun(2, all); allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}

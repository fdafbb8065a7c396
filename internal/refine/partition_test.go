package refine_test

import (
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// sample returns a small graph, directed and labelled by turns.
func sample(rng *rand.Rand, i int) *oracle.Graph {
	random := oracle.Random
	if i&1 != 0 {
		random = oracle.RandomDirected
	}
	n := rng.IntN(25)
	var vertexLabels, edgeLabels []string
	if i&2 != 0 {
		vertexLabels = []string{"b", "", "", ""}
	}
	if i&4 != 0 {
		edgeLabels = []string{"y", "x", "", ""}
	}
	return random(rng, n, 4*rng.Float64()/float64(n+1)).WithRandomLabels(rng, vertexLabels, edgeLabels)
}

func load(g *oracle.Graph) *refine.Graph {
	var loaded refine.Graph
	loaded.Load(bridge.Graph(g), true)
	return &loaded
}

func equitable(t testing.TB, p *refine.Partition, g *refine.Graph) (classes []uint32) {
	t.Helper()
	if err := parallel.Run(t.Context(), 1, nil, func(job *parallel.Job) {
		classes = slices.Clone(p.Equitable(job, g, g.Label))
	}); err != nil {
		t.Fatal(err)
	}
	return classes
}

// byRounds refines in the textbook way, and returns colours in no useful order.
func byRounds(g *oracle.Graph) []string {
	colors := slices.Clone(g.Labels)
	for range colors {
		seen := make([][]string, len(colors))
		for _, e := range g.Edges() {
			seen[e.From] = append(seen[e.From], fmt.Sprint(false, e.Label, "/", colors[e.To]))
			seen[e.To] = append(seen[e.To], fmt.Sprint(g.Directed(), e.Label, "/", colors[e.From]))
		}
		full := make([]string, len(colors))
		for v := range colors {
			full[v] = fmt.Sprintf("%q %q", colors[v], slices.Sorted(slices.Values(seen[v])))
			colors[v] = fmt.Sprint(slices.Index(full, full[v]))
		}
	}
	return colors
}

func TestEquitableAgreesWithRounds(t *testing.T) {
	rng := oracle.Seeded(1)
	var p refine.Partition
	for i := range 400 {
		g := sample(rng, i)
		if i%100 == 0 {
			// Here few vertices are left before all splitters are used.
			g = oracle.Random(rng, 120, 0.03)
		}
		got, want := equitable(t, &p, load(g)), byRounds(g)
		used := map[uint32]bool{}
		for u := range got {
			used[got[u]] = true
			for v := range got {
				if (got[u] == got[v]) != (want[u] == want[v]) || g.Labels[u] < g.Labels[v] && got[u] > got[v] {
					t.Fatalf("%v: classes %v, want %v", g, got, want)
				}
			}
		}
		for rank, class := range slices.Sorted(maps.Keys(used)) {
			if int(class) != rank {
				t.Fatalf("%v: classes %v are not dense", g, got)
			}
		}
	}
}

func TestCopiesAndCoversGetTheSameNumbers(t *testing.T) {
	rng := oracle.Seeded(2)
	var p refine.Partition
	for i := range 600 {
		g := sample(rng, i)
		cover, below := g.Lift(rng, 1+i%5)
		want := equitable(t, &p, load(g))
		for v, class := range equitable(t, &p, load(cover)) {
			if class != want[below[v]] {
				t.Fatalf("%v: vertex %d has class %d, but %d in a cover", g, below[v], want[below[v]], class)
			}
		}
	}
}

// Stored hashes depend on the order of classes.
func TestOrderOfClassesIsFrozen(t *testing.T) {
	var p refine.Partition
	path := oracle.New(9)
	for v := range 8 {
		path.Add(v, v+1)
	}
	if got, want := equitable(t, &p, load(path)), []uint32{0, 4, 3, 2, 1, 2, 3, 4, 0}; !slices.Equal(got, want) {
		t.Errorf("a path has classes %v, want %v", got, want)
	}
	rng, sum := oracle.Seeded(3), fnv.New64a()
	for i := range 400 {
		fmt.Fprint(sum, equitable(t, &p, load(sample(rng, i))))
	}
	if got := sum.Sum64(); got != 0x53ab041f4de4849c {
		t.Errorf("the checksum is %#x", got)
	}
}

func TestEquitableStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	g := load(oracle.Random(oracle.Seeded(4), 20, 0.5))
	_ = parallel.Run(ctx, 1, nil, func(job *parallel.Job) {
		for cancel(); !job.Stopped(); {
			runtime.Gosched()
		}
		var p refine.Partition
		if p.Equitable(job, g, g.Label); p.Cells() != 1 {
			t.Errorf("refined to %d cells", p.Cells())
		}
	})
}

func BenchmarkEquitable(b *testing.B) {
	for name, model := range map[string]generate.Model{
		"path": generate.Path(1e6), "grid": generate.Grid(1000, 1000),
		"random": generate.GNM(1e6, 5e6), "small": generate.GNM(30, 35),
	} {
		b.Run(name, func(b *testing.B) {
			from, err := model.Graph(b.Context(), 1)
			if err != nil {
				b.Fatal(err)
			}
			var g refine.Graph
			var p refine.Partition
			g.Load(from, true)
			_ = parallel.Run(b.Context(), 1, nil, func(job *parallel.Job) {
				for b.Loop() {
					p.Equitable(job, &g, g.Label)
				}
			})
		})
	}
}

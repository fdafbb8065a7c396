package match

import (
	"context"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

func withHubs(t *testing.T, vertices, attach int) *ranked.Attributed {
	t.Helper()
	g, err := generate.BarabasiAlbert(vertices, attach).Graph(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	return load(t, g)
}

func taskFor(text string) *Task { return &Task{Query: Query{Pattern: pattern.MustParse(text)}} }

// exhaust is a trial that samples nothing: it prices every node below the candidates.
func (t *trial) exhaust(depth int, candidates *set) {
	for i := 0; i < candidates.size && !t.over(); i++ {
		x := candidates.fromTop(i)
		if t.used.has(x) || !t.enter(x) {
			continue
		}
		t.next = t.next[:0]
		if t.try(depth, x, 1, 0); len(t.next) > 0 {
			t.used.flip(x)
			t.exhaust(depth+1, &t.sets[t.plan.slots[depth+1]])
			t.used.flip(x)
		}
	}
}

func TestForecastsFindTheWorkAmongHubs(t *testing.T) {
	g := withHubs(t, 2000, 3)
	for _, text := range []string{"petersen", "cube", "cycle:6", "a-b-c d-e-f g-h-i a-d-g b-e-h c-f-i", "a-b-c-d e-f-g-h i-j-k-l a-e-i b-f-j c-g-k d-h-l"} {
		withJob(t, 1, func(job *parallel.Job) {
			h := newHost(job, g, Query{Pattern: pattern.MustParse(text)}, tuning{})
			p, forecast := h.choose(forTotals)
			if time := price(h, p, math.Inf(1)); forecast < time/3 || forecast > 3*time {
				t.Errorf("%s: the forecast is %.3g, and the whole tree is priced at %.3g", text, forecast, time)
			}
		})
	}
}

// hubbed returns a cycle whose vertices are all joined to some hubs.
func hubbed(t *testing.T, spokes, hubs uint32) *ranked.Attributed {
	t.Helper()
	var edges []graph.Edge
	// Isolated vertices come first, so the one that ranks below both its neighbours is amid the roots.
	place := func(i uint32) uint32 { return spokes/3 + i%spokes }
	for v := range spokes {
		edges = append(edges, graph.Edge{From: place(v), To: place(v + 1)})
		for hub := range hubs {
			edges = append(edges, graph.Edge{From: place(v), To: spokes/3 + spokes + hub})
		}
	}
	return load(t, build(t, int(spokes/3+spokes+hubs), edges))
}

// price returns the time of a plan's whole tree, or a little over limit if it is more.
func price(h *host, p *plan, limit float64) float64 {
	var roots set
	for v := range uint32(h.Vertices()) {
		roots.blocks, roots.size = appendVertex(roots.blocks, 0, v), roots.size+1
	}
	whole := trial{search: newSearch(h, p), limit: limit}
	whole.exhaust(0, &roots)
	return whole.time
}

// Each pattern has plans that pair the neighbours of a hub, some of them below just one root.
func TestTheChosenPlanIsLinearAtAHub(t *testing.T) {
	const spokes, perSpoke = 3000, 5000
	g := hubbed(t, spokes, 1)
	for _, text := range []string{"cycle:7", "cycle:10", "0-8 0-9 1-2 1-3 2-4 3-5 4-6 5-7 6-8 7-9", "0-3 0-5 1-4 1-5 2-3 2-4 2-5 3-4"} {
		withJob(t, 1, func(job *parallel.Job) {
			h := newHost(job, g, taskFor(text).Query, tuning{})
			p, forecast := h.choose(forTotals)
			if time := price(h, p, spokes*perSpoke); time > min(spokes*perSpoke, 3*forecast) {
				t.Errorf("%s: the forecast is %.3g, and the whole tree is priced at %.3g or more", text, forecast, time)
			}
		})
	}
}

func TestListingCyclesReadsAHubsListOnce(t *testing.T) {
	const spokes, blocksPerSpoke = 40_000, 200 // a copy of the list for each spoke averages over 300
	g := hubbed(t, spokes, 1)
	for _, text := range []string{"cycle:4", "cycle:5"} {
		withJob(t, 1, func(job *parallel.Job) {
			h := newHost(job, g, taskFor(text).Query, tuning{})
			l := lister{newSearch(h, h.prepare(forListing)), make([]uint32, len(h.degrees)), func([]uint32) bool { return true }}
			if l.enter(0); !l.list(0, l.wholePart()) || l.scanned > spokes*blocksPerSpoke {
				t.Errorf("%s: read %d blocks for each spoke", text, l.scanned/spokes)
			}
		})
	}
}

func TestVettingFindsTheOneCostlyRoot(t *testing.T) {
	const spokes = 30_000
	g := hubbed(t, spokes, 1)
	withJob(t, 1, func(job *parallel.Job) {
		c := contest{host: newHost(job, g, taskFor("cycle:8").Query, tuning{}), stake: math.Inf(1)}
		e := contender{plan: c.compile(outline{order: []int{3, 2, 4, 0, 7, 6, 1, 5}, core: 6, ascending: true}), width: sureWidth}
		if sampled, vetted := c.try(&e, false, c.stake), c.try(&e, true, c.stake); sampled > spokes*spokes || vetted < spokes*spokes {
			t.Errorf("a sample of the roots gives %.3g, and all of them %.3g; only they should see the pairs", sampled, vetted)
		}
	})
}

func TestTheCountStartsFromThePlanThatWasForecast(t *testing.T) {
	g, task := hubbed(t, 3000, 2), taskFor("0-1 0-2 1-6 2-7 3-6 3-7 4-6 4-7 5-6 5-7")
	withJob(t, 1, func(job *parallel.Job) {
		forecast := task.Forecast(job, g, false, 1e9)
		if _, time := task.Describe(job, g, false); time > 2*forecast {
			t.Errorf("the forecast is %.3g, but the count's plan takes %.3g", forecast, time)
		}
	})
}

func TestAnEndlessSearchStopsWithItsJob(t *testing.T) {
	g, task := withHubs(t, 2000, 4), taskFor("cycle:16")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := parallel.Run(ctx, 2, nil, func(job *parallel.Job) {
		if lines, time := task.Describe(job, g, false); len(lines) == 0 || time < 1e12 {
			t.Errorf("got %q and %.3g ns", lines, time)
		}
		cancel()
		task.Count(job, g, [][]int{nil}, 2)
	})
	if err == nil {
		t.Error("the search was not cancelled")
	}
}

func asBig(n wide.Number) *big.Int {
	z := new(big.Int)
	for _, limb := range slices.Backward(n) {
		z.Lsh(z, 64).Add(z, new(big.Int).SetUint64(limb))
	}
	return z
}

// Two hubs share all their leaves, so a tail of k vertices has leaves!/(leaves-k)! placements.
func TestCountsOfSeveralLimbs(t *testing.T) {
	const leaves, limbs = 3000, 3
	var edges []graph.Edge
	for leaf := range uint32(leaves) {
		edges = append(edges, graph.Edge{From: leaf, To: leaves}, graph.Edge{From: leaf, To: leaves + 1})
	}
	g := load(t, build(t, leaves+2, append(edges, graph.Edge{From: leaves, To: leaves + 1})))
	for _, text := range []string{
		"a-b a-c-b a-d-b a-e-b a-f-b a-g-b a-h-b a-i-b a-j-b",
		"a-b a-c-b a-d-b a-e-b a-f-b a-g a-h a-i a-j a-k a-l a-m",
		"a-b a-c-b a-d-b a-e-b a-f-b g h i j",
	} {
		p := pattern.MustParse(text)
		want := new(big.Int).MulRange(int64(leaves-p.NumVertices()+3), leaves)
		want.Lsh(want, 1)
		roots := [][]int{nil, {0}, {2}, {p.NumVertices() - 1}, {0, 1}, {2, 0}}
		withJob(t, 2, func(job *parallel.Job) {
			for i, table := range taskFor(text).Count(job, g, roots, limbs) {
				sum := make(wide.Number, limbs)
				if table.Up.SumInto(sum); len(roots[i]) == 2 {
					table.Down.SumInto(sum)
				}
				if asBig(sum).Cmp(want) != 0 {
					t.Errorf("%s, roots %v: the rows sum to %v, want %v", text, roots[i], asBig(sum), want)
				}
			}
		})
	}
}

package match

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// The prices of a search's operations, in nanoseconds.
const (
	blockTime     = 1.2
	placementTime = 8
	tailTime      = 12
	creditTime    = 2
	arcTime       = 8 // building one arc of a layer
	trialTime     = 40_000
)

// Planning may take 1/planningShare of the time that the best plan so far would, and when
// only a forecast is wanted, no more than forecastTime.
const (
	planningShare = 25
	forecastTime  = 500_000
)

// Forecast estimates the time that Count takes on one thread, in nanoseconds, for totals
// or, if rooted, for tables by vertex. It is deterministic.
func Forecast(g *ranked.Attributed, q Query, rooted bool) float64 {
	purpose := forTotals
	if rooted {
		purpose = forRoots
	}
	q, _ = q.withoutFree()
	p, time := newHost(g, q, tuning{}).chooseAlone(purpose, forecastTime)
	return time + trialTime + arcTime*float64(g.Vertices()+len(p.layers)*len(g.Head))
}

// chooseAlone is choose for callers that have no job.
func (h *host) chooseAlone(purpose purpose, budget float64) (p *plan, time float64) {
	// Run fails only when its context ends, and this one cannot.
	_ = parallel.Run(context.Background(), 1, nil, func(job *parallel.Job) { p, time = h.choose(job, purpose, budget) })
	return p, time
}

// choose tries the plans of the shortlist on samples, for as long as that is cheap beside
// the search itself and within budget, and returns the fastest with its time.
func (h *host) choose(job *parallel.Job, purpose purpose, budget float64) (best *plan, time float64) {
	m := h.model()
	outlines := m.shortlist(h.query, purpose)
	if h.tuning.pick != nil {
		return h.compile(h.tuning.pick(outlines)), 0
	}
	type result struct {
		plan *plan
		time float64
	}
	var results []result
	spent := 0.0
	affordable := func(cost float64) bool {
		return best == nil || spent+cost < min(budget, time/planningShare) && !job.Stopped()
	}
	try := func(p *plan, probes int) {
		t := trial{search: newSearch(job, h, p), purpose: purpose, rng: rand.New(rand.NewPCG(1, uint64(probes)))}
		results = append(results, result{p, t.run(probes)})
		spent += t.spent + trialTime
	}
	rank := func() {
		slices.SortStableFunc(results, func(a, b result) int { return int(max(-1, min(1, a.time-b.time))) })
		best, time = results[0].plan, results[0].time
	}
	for i := 0; i < len(outlines) && affordable(0); i++ {
		try(h.compile(outlines[i]), firstProbes)
		rank()
	}
	// The least of many noisy estimates is too low, so the better half runs again on a
	// larger sample, and so on.
	for probes, last := 4*firstProbes, spent; len(results) > 1 && affordable(2*last); probes *= 4 {
		finalists, before := results[:(len(results)+1)/2], spent
		results = nil
		for _, r := range finalists {
			try(r.plan, probes)
		}
		rank()
		last = spent - before
	}
	return best, time
}

// A trial estimates the time of a plan from random paths down its search tree, each node
// standing for its siblings, after Knuth's "Estimating the efficiency of backtrack programs".
type trial struct {
	*search
	purpose purpose
	rng     *rand.Rand
	spent   float64
}

// firstProbes is the number of paths from each stratum of roots in a plan's first trial.
const firstProbes = 4

// run samples the roots in strata that double in size from the largest hub downwards, since
// a few roots of high degree often hold most of the work.
func (t *trial) run(probes int) (time float64) {
	h := t.host
	d, roots, top := h.domains[t.plan.order[0]], h.Vertices(), uint32(0)
	for _, end := range h.PartStart {
		if end > 0 && h.Degree(end-1) >= h.Degree(max(top, 1)-1) {
			top = end
		}
	}
	start := int(top)
	if d.filtered {
		roots = len(d.members)
		start, _ = slices.BinarySearch(d.members, top)
	}
	for from := 0; from < roots; from = 2*from + 1 {
		width := min(from+1, roots-from)
		for i := 0; i < probes && !t.halted(); i++ {
			below := from + (i*width+t.rng.IntN(width))/probes
			root := uint32((start - 1 - below + roots) % roots)
			if d.filtered {
				root = d.members[root]
			}
			if t.enter(root) {
				time += t.descend(0, &set{[]block{{1 << (root & 63), root >> 6}}, 1}) * float64(width) / float64(probes)
			}
		}
	}
	return time
}

// descend estimates the time to try all the candidates at a depth. It tries a few, evenly
// spaced, and follows one of those that survive, because most paths would otherwise die early.
func (t *trial) descend(depth int, candidates *set) (time float64) {
	const most = 4
	tries, survivors, chosen := min(most, candidates.size), 0, uint32(0)
	shift := t.rng.IntN(candidates.size)
	for i := range tries {
		x := candidates.nth((i*candidates.size + shift) / tries)
		before := t.scanned
		if !t.used.has(x) && t.place(depth, x) {
			if survivors++; t.rng.IntN(survivors) == 0 {
				chosen = x
			}
		}
		cost := placementTime + blockTime*float64(t.scanned-before)
		time += cost
		t.spent += 3 * cost
	}
	if survivors > 0 {
		t.place(depth, chosen)
		t.used.flip(chosen)
		if depth+1 < t.plan.core {
			time += float64(survivors) * t.descend(depth+1, &t.sets[t.plan.slots[depth+1]])
		} else {
			time += float64(survivors) * t.priceTail()
		}
		t.used.flip(chosen)
	}
	return time * float64(candidates.size) / float64(tries)
}

func (t *trial) priceTail() float64 {
	before := t.scanned
	feasible := t.measureTail()
	time := tailTime*float64(len(t.crowds)) + blockTime*float64(t.scanned-before)
	if feasible && t.purpose == forRoots {
		for _, c := range t.crowds {
			time += 2*tailTime + creditTime*float64(c.size[0]+c.size[1]+2*c.both)
			if c.twins[1] > 0 {
				time += 6 * tailTime
			}
		}
	}
	return time
}

package plan

import (
	"sync"

	"github.com/leman-graph/leman/internal/homs"
	"github.com/leman-graph/leman/internal/match"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/internal/tally"
)

// A host forecasts the work on one graph, in nanoseconds on one thread.
type host struct {
	g *ranked.Attributed
	// extent is the largest that the plan must be exact for.
	extent extent
	// repeats is the number of graphs like g that the plan will serve.
	repeats float64

	profile     func() *homs.Profile
	sweepUnit   func() float64
	searchTimes map[searchKey]float64
}

type searchKey struct {
	match.Query
	rooted bool
}

func newHost(g *ranked.Attributed, e extent, repeats int) *host {
	return &host{
		g: g, extent: e, repeats: float64(repeats), searchTimes: map[searchKey]float64{},
		profile:   sync.OnceValue(func() *homs.Profile { return homs.NewProfile(g) }),
		sweepUnit: sync.OnceValue(func() float64 { return sweepUnit(g.Graph) }),
	}
}

// sweepUnit is the time of a sweep whose cost is 1. The sweeps take a few steps for each
// edge, and for each wedge whose middle is below one of its ends.
func sweepUnit(g *ranked.Graph) float64 {
	const perEdge, perWedge = 0.8, 0.05
	wedges := 0
	for v := range uint32(g.Vertices()) {
		wedges += g.Degree(v) * len(g.Higher(v))
	}
	return perEdge*float64(len(g.Head)/2) + perWedge*float64(wedges)
}

// searchForecastTime is about what it takes to forecast a search.
const searchForecastTime = 1e6

func (h *host) searchTime(f fragment, induced bool) float64 {
	key := searchKey{match.Query{Pattern: fragmentOf(f.Pattern).Pattern, Induced: induced}, f.roots > 0}
	if _, known := h.searchTimes[key]; !known {
		h.searchTimes[key] = match.Forecast(h.g, key.Query, key.rooted)
	}
	return h.searchTimes[key]
}

func (h *host) decompositionTime(f fragment) float64 {
	return homs.Forecast(h.profile(), f.Pattern, f.roots)
}

// passTime is the time of one operation on a column.
func (h *host) passTime(level tally.Level) float64 {
	const perRow = 2
	return perRow * float64(level.Rows(h.g.Edges))
}

// kindTime forecasts one table.
func (p *planner) kindTime(kind *sweep.Kind) float64 {
	// Closed walks read balls, as a cycle's decomposition does, but only below their centres.
	const orderingGain = 6
	if time, known := p.forecasts[kind]; known {
		return time
	}
	core := fragment{kind.Core, kind.Roots}
	time := kind.Cost * p.host.sweepUnit()
	if size := core.NumVertices(); kind.Family.Search != nil {
		time = p.host.searchTime(core, kind.Family.Search.Induced)
	} else if size > alwaysFits && core.NumEdges() == size {
		time = p.host.decompositionTime(core) / orderingGain
	}
	p.forecasts[kind] = time
	return time
}

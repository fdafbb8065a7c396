package plan

import (
	"sync"

	"github.com/leman-graph/leman/internal/homs"
	"github.com/leman-graph/leman/internal/match"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/internal/tally"
)

// A host forecasts the work on one graph, in nanoseconds on one thread.
type host struct {
	job *parallel.Job
	g   *ranked.Attributed
	// extent is the largest that the plan must be exact for.
	extent extent
	// repeats is the number of graphs like g that the plan will serve.
	repeats float64

	profile     func() *homs.Profile
	sweepUnit   func() float64
	searchTimes map[searchKey]searchForecast
}

type searchKey struct {
	match.Query
	rooted bool
}

// A searchForecast is a time, and the stake that limited the effort of finding it.
type searchForecast struct{ time, stake float64 }

func newHost(job *parallel.Job, g *ranked.Attributed, e extent, repeats int) *host {
	return &host{
		job: job, g: g, extent: e, repeats: float64(repeats), searchTimes: map[searchKey]searchForecast{},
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

// searchTime forecasts a search that has to beat a rival's time. The more there is to gain,
// the longer it looks for a good plan.
func (h *host) searchTime(f fragment, induced bool, rival float64) float64 {
	const worthRepeating = 4
	key := searchKey{match.Query{Pattern: fragmentOf(f.Pattern).Pattern, Induced: induced}, f.roots > 0}
	last, known := h.searchTimes[key]
	if !known || min(rival, last.time) > worthRepeating*last.stake {
		last = searchForecast{match.Forecast(h.job, h.g, key.Query, key.rooted, rival), rival}
		h.searchTimes[key] = last
	}
	return last.time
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
		time = p.host.searchTime(core, kind.Family.Search.Induced, 0)
	} else if size > alwaysFits && core.NumEdges() == size {
		time = p.host.decompositionTime(core) / orderingGain
	}
	p.forecasts[kind] = time
	return time
}

package plan

import (
	"slices"
	"sync"

	"github.com/leman-graph/leman/internal/homs"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/internal/tally"
)

// A host forecasts the work on one graph, in nanoseconds on one thread. Shards on different
// processors must reach the same forecasts, so a product is converted before it is added, which
// forbids fusing the two.
type host struct {
	job *parallel.Job
	g   *ranked.Attributed
	// extent is the largest that the plan must be exact for.
	extent extent
	// repeats is the number of graphs like g that the plan will serve.
	repeats float64

	profile   func() *homs.Profile
	sweepUnit func() float64
}

func newHost(job *parallel.Job, g *ranked.Attributed, e extent, repeats int) *host {
	return &host{
		job: job, g: g, extent: e, repeats: float64(repeats),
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
	return float64(perEdge*float64(len(g.Head)/2)) + float64(perWedge*float64(wedges))
}

func (h *host) decompositionTime(f fragment) float64 {
	return homs.Forecast(h.profile(), f.Pattern, f.roots, h.extent.limbs(boundOf(f)))
}

// walkTime forecasts the closed walks of one length, which read the ball below each vertex.
// It measures the balls of a few vertices from strata that double in size from the top.
func (h *host) walkTime(length, roots int) float64 {
	const draws, perStep = 4, 2.0
	vertices, seenBy, steps := h.g.Vertices(), make([]uint32, h.g.Vertices()), 0.0
	for from := 0; from < vertices && !h.job.Stopped(); from = 2*from + 1 {
		size := min(from+1, vertices-from)
		taken := min(size, draws)
		for i := range taken {
			top := uint32(vertices - 1 - from - (2*i+1)*size/(2*taken))
			steps += float64(stepsBelow(h.g.Graph, top, length, seenBy)) * float64(size) / float64(taken)
		}
	}
	return perStep * steps * float64(1+roots)
}

// stepsBelow counts the steps that the closed walks from top take to cover their ball.
// SeenBy is scratch space that no earlier call has had for the same top.
func stepsBelow(g *ranked.Graph, top uint32, length int, seenBy []uint32) (steps int) {
	const perVertex = 4
	ball := []uint32{top}
	for range length / 2 {
		for _, v := range ball {
			heads := g.Neighbors(v)
			below, _ := slices.BinarySearch(heads, top)
			steps += perVertex + below
			for _, w := range heads[:below] {
				if seenBy[w] != top {
					seenBy[w], ball = top, append(ball, w)
				}
			}
		}
	}
	for _, v := range ball {
		steps += 1 + length%2*len(g.Higher(v))
	}
	return steps
}

// passTime is the time of one operation on a column.
func (h *host) passTime(level tally.Level) float64 {
	const perRow = 2
	return perRow * float64(level.Rows(h.g.Edges))
}

// kindTime forecasts one table.
func (p *planner) kindTime(kind *sweep.Kind) float64 {
	if time, known := p.forecasts[kind]; known {
		return time
	}
	core := fragment{kind.Core, kind.Roots}
	time := kind.Cost * p.host.sweepUnit()
	if size := core.NumVertices(); kind.Family.Search != nil {
		time = kind.Family.Search.Forecast(p.host.job, p.host.g, kind.Roots > 0, searchForecastTime)
	} else if size > alwaysFits && core.NumEdges() == size {
		time = p.host.walkTime(size, kind.Roots)
	}
	p.forecasts[kind] = time
	return time
}

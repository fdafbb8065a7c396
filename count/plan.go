package count

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

type (
	// A Plan describes how some counts are made: a [Formula] for each, the [Step]s that run,
	// and Seconds, a rough forecast of the time on one thread.
	Plan = plan.Outline
	// A Formula gives one count: the mappings that a search finds if Searched, or else the
	// signed sum of the homomorphisms of its Fragments, over its Divisor.
	Formula = plan.Formula
	// A Fragment is a term of a [Formula]: a Pattern, whose first Roots vertices are fixed,
	// times a Coefficient.
	Fragment = plan.Fragment
	// A Step is one pass over the graph, in which a Method counts a Core.
	Step = plan.Step
)

// PlanFor returns the plan that [Total], [PerVertex] or [PerEdge] runs, for roles that have
// no roots, one or two. The roles' patterns must be all directed or all undirected. The graphs
// of a collection are counted in batches; the plan is that of the batch with the most edges,
// and its forecasts are scaled up to the whole.
func PlanFor(ctx context.Context, graphs graph.Collection, roles []pattern.Orbit, options PatternOptions) (*Plan, error) {
	if len(graphs) == 0 || len(roles) == 0 {
		return nil, errors.New("a plan needs a graph and a pattern")
	}
	queries, err := options.queries(graphs, min(tally.Level(len(roles[0].Roots)), tally.Edge), roles)
	if err != nil {
		return nil, err
	}
	groups := groupsOf(queries, plan.ByCost)
	if len(groups) > 1 {
		return nil, errors.New("directed and undirected patterns have separate plans")
	}
	b := slices.MaxFunc(divide(graphs), func(a, b batch) int { return cmp.Compare(weight(a.graphs), weight(b.graphs)) })
	var outline *Plan
	err = parallel.Run(ctx, 1, nil, func(job *parallel.Job) {
		b = b.loadedInto(job, new(ranked.Graph))
		outline = groups[0].book.Outline(job, b.seenAs(groups[0].view, ranked.NumberEdges(b.Graph)), b.peers)
	})
	if err != nil {
		return nil, err
	}
	outline.Formulas = outline.Formulas[:len(roles)]
	share := float64(weight(b.graphs)) / float64(weight(graphs))
	outline.Seconds /= share
	for i := range outline.Steps {
		outline.Steps[i].Seconds /= share
	}
	return outline, nil
}

func weight(graphs graph.Collection) (total int) {
	for _, g := range graphs {
		total += 1 + g.NumEdges()
	}
	return total
}

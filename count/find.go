package count

import (
	"context"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/match"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

// FindOptions says which copies are listed. The zero value lists the non-induced ones.
type FindOptions struct {
	Induced bool
}

// Find calls yield once for each copy of p that [Total] counts, until it returns false.
// Graph is a position in the collection, and never falls. Pattern vertex v lies on image[v];
// the slice is reused. The order is the same in every run, and memory does not grow with the
// number of copies.
func Find(ctx context.Context, graphs graph.Collection, p pattern.Pattern, options FindOptions,
	yield func(graph int, image []int) bool,
) error {
	if err := checkRole(graphs, tally.Part, pattern.Orbit{Pattern: p}); err != nil {
		return err
	}
	return parallel.Run(ctx, 1, nil, func(job *parallel.Job) {
		var loaded ranked.Graph
		image, more := make([]int, p.NumVertices()), true
		for _, b := range divide(graphs) {
			if !more || job.Stopped() {
				return
			}
			if b = b.loadedInto(job, &loaded); plan.RulesOut(job, b.Graph, p) {
				continue
			}
			host, part := b.seenAs(viewOf(p), ranked.NumberEdges(b.Graph)), 0
			vertices := b.inputRows(host.Edges, tally.Vertex)[0]
			match.Find(job, host, match.Query{Pattern: p, Induced: options.Induced}, func(ranks []uint32) bool {
				for b.PartStart[part+1] <= ranks[0] {
					part++
				}
				for v, rank := range ranks {
					image[v] = int(vertices[rank]) - int(b.PartStart[part])
				}
				more = yield(b.first+part, image)
				return more
			})
		}
	})
}

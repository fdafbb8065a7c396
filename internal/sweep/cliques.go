package sweep

import (
	"github.com/leman-graph/leman/internal/clique"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// cliqueKinds lists the totals of the cliques that are too large for the upper sweep.
func cliqueKinds(largest int) []*Kind {
	family := &Family{Name: "cliques", run: runCliques}
	var kinds []*Kind
	orderings := int64(4 * 3 * 2)
	for size := 5; size <= largest; size++ {
		orderings *= int64(size)
		kinds = append(kinds, &Kind{Family: family, Core: complete(size), Scale: orderings, Output: tally.Part, Cost: 60})
	}
	return kinds
}

func runCliques(job *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
	for _, r := range requests {
		column := wide.Make(r.Limbs, g.Parts())
		for part, count := range clique.Count(job, g.Graph, r.Kind.Core.NumVertices()) {
			column.Row(part).SetInt(count)
		}
		r.Result = tally.BothWays(column)
	}
}

// Package sweep holds the few tuned loops that count the patterns which do not split at a
// vertex or an edge. Every other count is put together from their tables by package plan.
// The engines that count any pattern stand behind kinds too (see general.go).
//
// A [Kind] describes one table by the pattern that it counts, so that the planner needs to
// know nothing else about it. The kinds of one family share a single pass over the graph.
package sweep

import (
	"github.com/leman-graph/leman/internal/match"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

// A Kind is a table that some sweep can make. Scale times its row is the number of
// homomorphisms from Core that send the first Roots vertices of Core to that row's vertex
// or edge, each weighted by the product of the weights on its Slots.
type Kind struct {
	Family *Family
	Core   pattern.Pattern
	Roots  int
	// Slots are the vertices and arcs of Core that take a weight.
	Slots [][]int
	// Injective says that only one-to-one maps are counted.
	Injective bool
	Scale     int64
	// Limbs is the width of the table, or 0 if it is as wide as each request asks.
	Limbs int
	// Cost ranks the kinds, in rough multiples of one pass over the edges.
	Cost float64

	role  int   // tells the kinds of a family apart
	roots []int // of a search, in the numbering of its family's pattern
}

// Level returns the level of the kind's table.
func (k *Kind) Level() tally.Level { return tally.Level(k.Roots) }

// A Family is one sweep.
type Family struct {
	Name string
	// Whole says that the family has no roots to divide, and must run in a job without a share.
	Whole bool
	// Search is the query of a family from [NewSearch], and nil for any other.
	Search *match.Task
	// Describe, if not nil, says how the family will go about a kind in g.
	Describe func(g *ranked.Attributed, kind *Kind) []string

	run func(job *parallel.Job, g *ranked.Attributed, requests []*Request, t tuning)
}

// A Request asks for one table.
type Request struct {
	Kind *Kind
	// Weights has a table of one limb for each of the kind's slots.
	Weights []tally.Table
	// Limbs is the width wanted of a kind that has none of its own.
	Limbs  int
	Result tally.Table
}

// tuning overrides the choices that the sweeps make by cost, so that tests on small graphs
// reach every method. The zero value overrides none.
type tuning struct {
	hubDegree    int
	alwaysMatrix bool
	alwaysLists  bool
}

// Run fills in the results of some requests to one family, in one sweep. If the job has a share,
// each table is a part of the whole, from 0 to all of it in every row.
func Run(job *parallel.Job, g *ranked.Attributed, requests []*Request) {
	if len(requests) > 0 {
		requests[0].Kind.Family.run(job, g, requests, tuning{})
	}
}

// eachRoot visits every vertex of the job's share, giving each worker its own state from start.
func eachRoot[State any](job *parallel.Job, g *ranked.Attributed, stage string,
	start func(worker int) *State, visit func(s *State, root uint32),
) {
	states := make([]*State, job.Threads())
	job.EachRoot(stage, g.Vertices(), func(worker, root int) {
		if states[worker] == nil {
			states[worker] = start(worker)
		}
		visit(states[worker], uint32(root))
	})
}

package count

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// A group is the queries that see the graphs in the same way, and so can share a plan.
type group struct {
	view
	queries []plan.Query
	columns []int // of the result, for each query
	// book also holds each query reversed, after them all, if they are about arcs.
	book *plan.Book
}

func groupsOf(queries []plan.Query, strategy plan.Strategy) (groups []*group) {
	for column, q := range queries {
		v := viewOf(q.Pattern)
		at := slices.IndexFunc(groups, func(g *group) bool { return g.directed == v.directed })
		if at < 0 {
			at, groups = len(groups), append(groups, &group{view: v})
		}
		g := groups[at]
		g.labelled = g.labelled || v.labelled
		g.queries, g.columns = append(g.queries, q), append(g.columns, column)
	}
	for _, g := range groups {
		all := slices.Clip(g.queries)
		for _, q := range g.queries {
			if q.Reversed = g.directed && len(q.Roots) == 2; q.Reversed {
				all = append(all, q)
			}
		}
		g.book = plan.NewBook(all, strategy)
	}
	return groups
}

// tabulate answers queries of one level, with the rows in the order of the input.
func (o Options) tabulate(ctx context.Context, graphs graph.Collection, level tally.Level,
	queries []plan.Query, strategy plan.Strategy,
) (*Matrix, error) {
	first, groups := firstRows(graphs, level), groupsOf(queries, strategy)
	counts := lateMatrix(level, first[len(graphs)], groups)
	err := o.eachBatch(ctx, graphs, func(job *parallel.Job, b batch) {
		b.answer(groups, level, counts, first[b.first], func(g *group, host *ranked.Attributed, emit emitter) {
			g.book.For(host, b.peers).Run(job, host, emit)
		})
	})
	if err != nil {
		return nil, err
	}
	return counts(), nil
}

// firstRows returns the first row of each graph in a table of some level, and the end of the last.
func firstRows(graphs graph.Collection, level tally.Level) []int {
	first := make([]int, len(graphs)+1)
	for i, g := range graphs {
		first[i+1] = first[i] + [...]int{tally.Part: 1, tally.Vertex: g.NumVertices(), tally.Edge: g.NumEdges()}[level]
	}
	return first
}

// lateMatrix makes a matrix for some groups at its first use, when it can take the memory of
// tables that are spent.
func lateMatrix(level tally.Level, rows int, groups []*group) func() *Matrix {
	// Packed columns must pay for each row's place, and be few enough for a field to number.
	const fewestPacked, mostPacked = 4, math.MaxUint16
	columns, build := 0, newMatrix
	for _, g := range groups {
		columns += len(g.columns)
	}
	if level != tally.Part && len(groups) == 1 && columns >= fewestPacked && columns <= mostPacked {
		build = newPackedMatrix
	}
	return sync.OnceValue(func() *Matrix { return build(rows, columns) })
}

// An emitter takes a block of rows from a plan.
type emitter = func(first int, columns []wide.Column)

// answer has run work out each group, and puts what it emits into counts, from firstRow on.
func (b batch) answer(groups []*group, level tally.Level, counts func() *Matrix, firstRow int, run func(*group, *ranked.Attributed, emitter)) {
	edges := ranked.NumberEdges(b.Graph)
	rows := b.inputRows(edges, level)
	for _, g := range groups {
		run(g, b.seenAs(g.view, edges), func(first int, columns []wide.Column) {
			size := len(g.columns)
			for way, part := range [2][]wide.Column{columns[:size], columns[len(columns)-size:]} {
				if rows[way] != nil {
					counts().set(firstRow, rows[way][first:], g.columns, part)
				}
			}
		})
	}
}

// noRow marks the direction of an edge that the input does not have.
const noRow = -1

// inputRows returns the position in the batch's input of each row of a table. The second list
// is for the edges that the input gives as arcs down the ranking, and is nil if there are none.
func (b batch) inputRows(edges *ranked.Edges, level tally.Level) (rows [2][]int32) {
	rows[0] = pages.Make[int32](level.Rows(edges))
	switch level {
	case tally.Part:
		for part := range rows[0] {
			rows[0][part] = int32(part)
		}
	case tally.Vertex:
		for v, rank := range b.Rank {
			rows[0][rank] = int32(v)
		}
	case tally.Edge:
		if slices.ContainsFunc(b.graphs, (*graph.Graph).Directed) {
			rows[0], rows[1] = slices.Repeat([]int32{noRow}, edges.Count()), slices.Repeat([]int32{noRow}, edges.Count())
		}
		next := int32(0)
		for part, g := range b.graphs {
			rank := b.Rank[b.PartStart[part]:]
			for _, e := range g.Edges() {
				edge, _ := edges.Find(rank[e.From], rank[e.To])
				if g.Directed() && rank[e.From] > rank[e.To] {
					rows[1][edge] = next
				} else {
					rows[0][edge] = next
				}
				next++
			}
		}
	}
	return rows
}

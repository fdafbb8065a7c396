// Package match counts and lists the copies of any pattern by search.
//
// A search places the pattern's vertices one by one, and each placement narrows the
// candidates of the vertices still to come. Order constraints on the degree ranking let it
// meet each copy once. It stops short of a tail of mutually non-adjacent vertices, whose
// placements it counts from the sizes of their candidate sets. The order and the tail are
// chosen by trying the likeliest plans, and variations of the best, on samples of the host.
package match

import (
	"slices"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

// A Query is a pattern of at least one vertex, and whether its non-edges must be kept too.
type Query struct {
	Pattern pattern.Pattern
	Induced bool
}

// A Task is a query that is to be counted, with what its forecasts have found. Once those are
// made, it is safe for concurrent use.
type Task struct {
	Query
	forecasts [forRoots + 1]forecast
}

// tuning overrides the choices that are made by cost, so that tests on small graphs reach
// every method. The zero value overrides none.
type tuning struct {
	first       outline // is tried before the shortlist
	pick        func(q Query, shortlist []outline) outline
	noDenseRows bool
	alwaysSeek  bool
}

// Count returns one table for each entry of roots, all from one enumeration. An entry is
// empty (a row for each part), one pattern vertex (a row for each vertex) or two adjacent
// ones (a row for each edge). Rows count injective mappings modulo 2^(64·limbs).
// If the job has a share, they count some of the mappings, and those of all shares add up.
func (t *Task) Count(job *parallel.Job, g *ranked.Attributed, roots [][]int, limbs int) []tally.Table {
	return count(job, g, t.Query, roots, limbs, t.tuning(purposeOf(roots)))
}

func purposeOf(roots [][]int) purpose {
	return countingFor(slices.ContainsFunc(roots, func(r []int) bool { return len(r) > 0 }))
}

func count(job *parallel.Job, g *ranked.Attributed, q Query, roots [][]int, limbs int, t tuning) []tally.Table {
	if q.free() != 0 {
		return countAroundFree(job, g, q, roots, limbs, t)
	}
	h := newHost(job, g, q, t)
	p := h.prepare(purposeOf(roots))
	books := newBooks(job, g, p, roots, limbs)
	searches := make([]*search, job.Threads())
	h.eachRoot(job, p, func(worker int) *search {
		if searches[worker] == nil {
			searches[worker] = newSearch(h, p)
			searches[worker].ledger = books.open(worker)
		}
		return searches[worker]
	})
	return books.tables()
}

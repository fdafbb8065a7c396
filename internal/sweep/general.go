package sweep

import (
	"github.com/leman-graph/leman/internal/homs"
	"github.com/leman-graph/leman/internal/match"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

// The kinds in this file are made to order, for any pattern, with its labels and direction.

func madeToOrder(family *Family, p pattern.Pattern, roots int) *Kind {
	return &Kind{Family: family, Core: p, Roots: roots, Scale: 1, Cost: 1}
}

var fitFamily = &Family{Name: "labels and direction", Whole: true, run: runFits}

// Fit returns the kind whose rows are 1 where one vertex, or two adjacent ones, fit the labels
// and the arcs of p, and 0 elsewhere.
func Fit(p pattern.Pattern) *Kind {
	kind := madeToOrder(fitFamily, p, p.NumVertices())
	kind.Limbs = 1
	return kind
}

func runFits(_ *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
	for _, r := range requests {
		if r.Kind.Roots == 1 {
			r.Result = fitVertices(g, r.Kind.Core)
		} else {
			r.Result = fitEdges(g, r.Kind.Core)
		}
	}
}

func fitVertices(g *ranked.Attributed, p pattern.Pattern) tally.Table {
	column, code := wide.Make(1, g.Vertices()), g.Code(p.VertexLabel(0))
	for v := range column.Words {
		if g.VertexFits(uint32(v), code) {
			column.Words[v] = 1
		}
	}
	return tally.BothWays(column)
}

func fitEdges(g *ranked.Attributed, p pattern.Pattern) tally.Table {
	table := tally.Table{Up: wide.Make(1, g.Count()), Down: wide.Make(1, g.Count())}
	tail, head := g.Code(p.VertexLabel(0)), g.Code(p.VertexLabel(1))
	out, back := g.Code(p.EdgeLabel(0, 1)), g.Code(p.EdgeLabel(1, 0))
	needsOut, needsBack := p.HasEdge(0, 1), p.HasEdge(1, 0)
	fits := func(arc, mate uint32) uint64 {
		if g.VertexFits(g.Head[mate], tail) && g.VertexFits(g.Head[arc], head) &&
			(!needsOut || g.ArcFits(arc, out)) && (!needsBack || g.ArcFits(mate, back)) {
			return 1
		}
		return 0
	}
	g.EachEdge(func(edge, up, down uint32) {
		table.Up.Words[edge], table.Down.Words[edge] = fits(up, down), fits(down, up)
	})
	return table
}

var decompositionFamily = &Family{
	Name: "tree decomposition",
	run: func(job *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
		for _, r := range requests {
			r.Result = homs.Count(job, g, r.Kind.Core, r.Kind.Roots, r.Limbs)
		}
	},
	Describe: func(g *ranked.Attributed, kind *Kind) []string { return homs.Describe(g, kind.Core, kind.Roots) },
}

// Decomposition returns the kind for the homomorphisms of a connected pattern with an edge,
// whose first vertices are its roots.
func Decomposition(p pattern.Pattern, roots int) *Kind {
	return madeToOrder(decompositionFamily, p, roots)
}

// NewSearch returns one enumeration of a pattern's copies, which serves any number of its roles.
func NewSearch(query match.Query) *Family {
	return &Family{Name: "search", Search: &match.Task{Query: query}, run: runSearch}
}

// Searched returns the kind for a search's mappings, by the images of none, one or two adjacent
// vertices. Its Core keeps the search's numbering, so the roots need not come first.
func Searched(search *Family, roots []int) *Kind {
	kind := madeToOrder(search, search.Search.Pattern, len(roots))
	kind.Injective, kind.roots = true, roots
	return kind
}

func runSearch(job *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
	var roots [][]int
	limbs := 0
	for _, r := range requests {
		roots, limbs = append(roots, r.Kind.roots), max(limbs, r.Limbs)
	}
	for i, table := range requests[0].Kind.Family.Search.Count(job, g, roots, limbs) {
		requests[i].Result = table
	}
}

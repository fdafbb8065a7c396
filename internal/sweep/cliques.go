package sweep

import (
	"github.com/leman-graph/leman/internal/clique"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// cliqueKinds lists the cliques that are too large for the upper sweep.
func cliqueKinds(largest int) []*Kind {
	family := &Family{Name: "cliques", run: runCliques}
	var kinds []*Kind
	for size := 5; size <= largest; size++ {
		for roots, cost := range []float64{60, 120, 300} {
			orderings := int64(1)
			for free := range size - roots {
				orderings *= int64(free + 1)
			}
			kinds = append(kinds, &Kind{
				Family: family, Core: complete(size), Roots: roots, Scale: orderings, Cost: cost,
			})
		}
	}
	return kinds
}

func runCliques(job *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
	for _, r := range requests {
		if r.Kind.Roots > 0 {
			runLocalCliques(job, g, r)
			continue
		}
		column := wide.Make(r.Limbs, g.Parts())
		for part, count := range clique.Count(job, g.Graph, r.Kind.Core.NumVertices()) {
			column.Row(part).SetInt(count)
		}
		r.Result = tally.BothWays(column)
	}
}

// A cliqueWorker finds each clique from its lowest vertex. The cliques through that root and
// one or two members are the smaller ones among those members' common neighbours.
type cliqueWorker struct {
	ranked.Upper
	sink
	g      *ranked.Edges
	size   int
	within *clique.Within
	// near holds a row for each member, or one for the root: the cliques at that edge from the
	// root, or at the root itself, each counted once for each of its other vertices.
	near wide.Column
}

func runLocalCliques(job *parallel.Job, g *ranked.Attributed, r *Request) {
	size, limbs := r.Kind.Core.NumVertices(), r.Limbs
	o := open(job, r, r.Kind.Level().Rows(g.Edges), false)
	eachRoot(job, g, "cliques", func(worker int) *cliqueWorker {
		within := clique.NewWithin(job, g.Graph, size-r.Kind.Roots-1, limbs)
		return &cliqueWorker{sink: sinksOf([]output{o}, worker)[0], g: g.Edges, size: size, within: within, near: wide.Make(limbs, g.MaxHigher)}
	}, (*cliqueWorker).visit)
	o.close()
}

func (w *cliqueWorker) visit(root uint32) {
	others := w.size - 1
	if len(w.g.Higher(root)) < others {
		return
	}
	if w.Load(w.g.Graph, root); len(w.Links) < others*(others-1)/2 {
		return
	}
	w.FillRows()
	w.Mirror()
	if w.Kind.Roots == 1 {
		w.creditVertices()
		w.settle(root, 0)
		return
	}
	w.creditLinks()
	for i := range w.Members {
		w.settle(w.g.First[root]+uint32(i), i)
	}
}

func (w *cliqueWorker) creditVertices() {
	for i, v := range w.Members {
		cliques := w.within.Count(&w.Matrix, w.Row(i), w.Row(i))
		w.up.AddNumber(v, cliques)
		w.near.Row(0).Add(cliques)
	}
}

func (w *cliqueWorker) creditLinks() {
	for i, v := range w.Members {
		for _, link := range w.LinksOf(i) {
			cliques := w.within.Count(&w.Matrix, w.Row(i), w.Row(int(link.Member)))
			w.up.AddNumber(link.Arc-w.g.Offset(v), cliques)
			w.near.Row(i).Add(cliques)
			w.near.Row(int(link.Member)).Add(cliques)
		}
	}
}

// settle moves a row of near to the table. The request's width holds all orderings of the
// cliques, and so that row.
func (w *cliqueWorker) settle(row uint32, at int) {
	repeated := w.near.Row(at)
	repeated.Divide(uint64(w.size - w.Kind.Roots))
	w.up.AddNumber(row, repeated)
	clear(repeated)
}

package sweep

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/bitset"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
)

// The upper sweep finds each small clique once, from its lowest vertex, the root. Among the
// root's higher neighbours, which are few, a link closes a triangle and the common
// neighbours of its ends, one AND of two bit rows, close the 4-cliques.

// The roles are in the order in which one root serves them: the first need only the links,
// the next the upper triangle of the bit matrix, and the rest all of it.
const (
	triangleTotal = iota
	trianglesByEdge
	oppositeWeights
	weightedTriangles
	k4Total
	k4ByEdge
	weightedK4
	upperRoles
)

func upperKinds() []*Kind {
	family := &Family{Name: "triangles and small cliques", run: runUpper}
	kinds := []*Kind{
		{role: triangleTotal, Core: complete(3), Scale: 6, Cost: 8},
		{role: trianglesByEdge, Core: complete(3), Roots: 2, Scale: 1, Cost: 10},
		{role: oppositeWeights, Core: complete(3), Roots: 1, Slots: [][]int{{1, 2}}, Scale: 1, Cost: 14},
		{role: weightedTriangles, Core: complete(3), Roots: 2, Slots: [][]int{{0, 2}, {1, 2}}, Scale: 1, Cost: 30},
		{role: k4Total, Core: complete(4), Scale: 24, Cost: 12},
		{role: k4ByEdge, Core: complete(4), Roots: 2, Scale: 1, Cost: 20},
		{role: weightedK4, Core: complete(4), Roots: 2, Slots: [][]int{{2}}, Scale: 1, Cost: 120},
	}
	for _, kind := range kinds {
		kind.Family, kind.Limbs = family, 1
	}
	return kinds
}

type upperWorker struct {
	ranked.Upper
	job   *parallel.Job
	g     *ranked.Edges
	sinks []sink // by ascending role

	root    uint32
	spokes  []uint64      // what the edge from the root to each member gains
	reverse []uint64      // the same for its downward direction
	weights []edgeWeights // of the edge from the root to each member
	set     bitset.Set
}

func runUpper(job *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
	var outputs []output
	for role := range upperRoles {
		for _, r := range requests {
			if r.Kind.role == role {
				outputs = append(outputs, open(job, r, r.Kind.Level().Rows(g.Edges), role == weightedTriangles))
			}
		}
	}
	eachRoot(job, g, "triangles", func(worker int) *upperWorker {
		return &upperWorker{job: job, g: g.Edges, sinks: sinksOf(outputs, worker)}
	}, (*upperWorker).visit)
	for _, o := range outputs {
		o.close()
	}
}

func (w *upperWorker) visit(root uint32) {
	if len(w.g.Higher(root)) < 2 {
		return
	}
	if w.Load(w.g.Graph, root); len(w.Links) == 0 {
		return
	}
	w.root = root
	filled, mirrored := false, false
	for _, s := range w.sinks {
		role := s.role
		if role >= k4Total && !filled {
			if len(w.Links) < 3 {
				return
			}
			w.FillRows()
			filled = true
		}
		if role >= k4ByEdge && !mirrored {
			w.Mirror()
			mirrored = true
		}
		w.serve(s)
	}
}

func (w *upperWorker) serve(s sink) {
	if s.Kind.Roots == 2 {
		w.spokes = pages.Zeroed(w.spokes, len(w.Members))
	}
	switch s.role {
	case triangleTotal:
		s.up.Add(w.g.PartOf(w.root), uint64(len(w.Links)))
	case trianglesByEdge:
		w.edgeTriangles(s.up)
	case oppositeWeights:
		w.oppositeWeights(s)
	case weightedTriangles:
		w.weightedTriangles(s)
	case k4Total:
		s.up.Add(w.g.PartOf(w.root), w.localTriangles())
	case k4ByEdge:
		w.fourCliques(s.up)
	case weightedK4:
		w.weightedFourCliques(s.up, s.Weights[0].Up.Words)
	}
	if s.Kind.Roots == 2 {
		w.addSpokes(s.up, w.spokes)
	}
}

func (w *upperWorker) addSpokes(to tally.Adder, gains []uint64) {
	first := w.g.First[w.root]
	for i, gain := range gains {
		to.Add(first+uint32(i), gain)
	}
}

func (w *upperWorker) edgeTriangles(to tally.Adder) {
	spokes := w.spokes
	for i, v := range w.Members {
		links, offset := w.LinksOf(i), w.g.Offset(v)
		spokes[i] += uint64(len(links))
		for _, link := range links {
			spokes[link.Member]++
			to.Add(link.Arc-offset, 1)
		}
	}
}

// oppositeWeights gives each vertex the weights, both ways, of the edges among its neighbours.
func (w *upperWorker) oppositeWeights(s sink) {
	up, down := s.Weights[0].Up.Words, s.Weights[0].Down.Words
	down = down[:len(up)]
	w.spokes, w.reverse = pages.Zeroed(w.spokes, len(w.Members)), pages.Resized(w.reverse, len(w.Members))
	first, gains, spokes, ofRoot := int(w.g.First[w.root]), w.spokes, w.reverse, uint64(0)
	for i := range spokes {
		spokes[i] = up[first+i] + down[first+i]
	}
	for i, v := range w.Members {
		offset, near, own := w.g.Offset(v), spokes[i], gains[i]
		for _, link := range w.LinksOf(i) {
			ofRoot += up[link.Arc-offset] + down[link.Arc-offset]
			own += spokes[link.Member]
			gains[link.Member] += near
		}
		s.up.Add(v, own)
	}
	s.up.Add(w.root, ofRoot)
}

// edgeWeights holds the weights of a triangle's two slots on one edge.
type edgeWeights struct{ fUp, fDown, gUp, gDown uint64 }

// weightedTriangles gives the arc a→b the sum of f(a→c)·g(b→c) over its triangles.
func (w *upperWorker) weightedTriangles(s sink) {
	fUp, fDown, gUp, gDown := s.Weights[0].Up.Words, s.Weights[0].Down.Words, s.Weights[1].Up.Words, s.Weights[1].Down.Words
	fDown, gUp, gDown = fDown[:len(fUp)], gUp[:len(fUp)], gDown[:len(fUp)]
	w.reverse, w.weights = pages.Zeroed(w.reverse, len(w.Members)), pages.Resized(w.weights, len(w.Members))
	first, spokes := int(w.g.First[w.root]), w.weights
	up, down := w.spokes[:len(spokes)], w.reverse[:len(spokes)]
	for i := range spokes {
		spokes[i] = edgeWeights{fUp[first+i], fDown[first+i], gUp[first+i], gDown[first+i]}
	}
	for i, v := range w.Members {
		near, offset, links := &spokes[i], w.g.Offset(v), w.LinksOf(i)
		nearUp, nearDown := uint64(0), uint64(0)
		for _, link := range links {
			edge, far := link.Arc-offset, &spokes[link.Member]
			nearUp += far.fUp * gUp[edge]
			nearDown += fUp[edge] * far.gUp
			up[link.Member] += near.fUp * gDown[edge]
			down[link.Member] += fDown[edge] * near.gUp
		}
		up[i] += nearUp
		down[i] += nearDown
		for _, link := range links {
			edge, far := link.Arc-offset, &spokes[link.Member]
			s.up.Add(edge, near.fDown*far.gDown)
			s.down.Add(edge, far.fDown*near.gDown)
		}
	}
	w.addSpokes(s.down, down)
}

// localTriangles counts the triangles among the members, before the matrix is mirrored.
func (w *upperWorker) localTriangles() (count uint64) {
	if w.Words <= bitset.NarrowWords {
		w.set = pages.Resized(w.set, w.Words)
		w.set.Fill(len(w.Members))
		return w.Triangles(w.set)
	}
	for i := range w.Members {
		row := w.Row(i)
		for _, link := range w.LinksOf(i) {
			count += row.Overlap(w.Row(int(link.Member)))
		}
	}
	return count
}

func (w *upperWorker) fourCliques(to tally.Adder) {
	spokes := w.spokes
	for i, v := range w.Members {
		row, offset := w.Row(i), w.g.Offset(v)
		for _, link := range w.LinksOf(i) {
			cliques := row.Overlap(w.Row(int(link.Member)))
			spokes[i] += cliques
			spokes[link.Member] += cliques
			to.Add(link.Arc-offset, 2*cliques)
		}
	}
}

// weightedFourCliques gives each edge the weights of the other two vertices of its 4-cliques.
func (w *upperWorker) weightedFourCliques(to tally.Adder, weight []uint64) {
	for i, v := range w.Members {
		if w.job.Stopped() {
			return
		}
		offset := w.g.Offset(v)
		for _, link := range w.LinksOf(i) {
			cliques, thirds := uint64(0), uint64(0)
			other := w.Row(int(link.Member))
			for at, word := range w.Row(i) {
				for word &= other[at]; word != 0; word &= word - 1 {
					cliques++
					thirds += weight[w.Members[64*at+bits.TrailingZeros64(word)]]
				}
			}
			w.spokes[i] += cliques * weight[w.Members[link.Member]]
			w.spokes[link.Member] += cliques * weight[v]
			to.Add(link.Arc-offset, cliques*weight[w.root]+thirds)
		}
	}
}

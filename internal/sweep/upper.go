package sweep

import (
	"math/bits"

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
	triangleShares = iota
	trianglesByEdge
	weightedTriangles
	k4Shares
	k4ByEdge
	weightedK4
	k5ByEdge
	upperRoles
)

func upperKinds() []*Kind {
	family := &Family{Name: "triangles and small cliques", run: runUpper}
	kinds := []*Kind{
		{role: triangleShares, Core: complete(3), Scale: 6, Output: tally.Vertex, Cost: 8},
		{role: trianglesByEdge, Core: complete(3), Roots: 2, Scale: 1, Output: tally.Edge, Cost: 10},
		{role: weightedTriangles, Core: complete(3), Roots: 2, Slots: [][]int{{0, 2}, {1, 2}}, Scale: 1, Output: tally.Edge, Cost: 20},
		{role: k4Shares, Core: complete(4), Scale: 24, Output: tally.Vertex, Cost: 12},
		{role: k4ByEdge, Core: complete(4), Roots: 2, Scale: 1, Output: tally.Edge, Cost: 20},
		{role: weightedK4, Core: complete(4), Roots: 2, Slots: [][]int{{2}}, Scale: 1, Output: tally.Edge, Cost: 120},
		{role: k5ByEdge, Core: complete(5), Roots: 2, Scale: 1, Output: tally.Edge, Cost: 200},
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
	spokes  []uint64 // what the edge from the root to each member gains
	reverse []uint64 // the same for its downward direction
	common  []uint64
	fives   []uint32 // a matrix over the members, zero between roots
}

func runUpper(job *parallel.Job, g *ranked.Attributed, requests []*Request, _ tuning) {
	var outputs []output
	for role := range upperRoles {
		for _, r := range requests {
			if r.Kind.role == role {
				outputs = append(outputs, open(job, r, r.Kind.Output.Rows(g.Edges), role == weightedTriangles))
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
		if role >= k4Shares && !filled {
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
	if s.Kind.Output == tally.Edge {
		w.spokes = zeroed(w.spokes, len(w.Members))
		defer w.addSpokes(s.up, w.spokes)
	}
	switch s.role {
	case triangleShares:
		s.up.Add(w.root, uint64(len(w.Links)))
	case trianglesByEdge:
		w.triangles(s.up)
	case weightedTriangles:
		w.weightedTriangles(s)
	case k4Shares:
		s.up.Add(w.root, w.localTriangles())
	case k4ByEdge:
		w.fourCliques(s.up)
	case weightedK4:
		w.weightedFourCliques(s.up, s.Weights[0].Up.Words)
	case k5ByEdge:
		w.fiveCliques(s.up)
	}
}

func (w *upperWorker) addSpokes(to tally.Adder, gains []uint64) {
	first := w.g.First[w.root]
	for i, gain := range gains {
		to.Add(first+uint32(i), gain)
	}
}

func (w *upperWorker) triangles(to tally.Adder) {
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

// weightedTriangles gives the arc a→b the sum of f(a→c)·g(b→c) over its triangles.
func (w *upperWorker) weightedTriangles(s sink) {
	type weights struct{ fUp, fDown, gUp, gDown uint64 }
	f, g := s.Weights[0], s.Weights[1]
	at := func(edge uint32) weights {
		return weights{f.Up.Words[edge], f.Down.Words[edge], g.Up.Words[edge], g.Down.Words[edge]}
	}
	w.reverse = zeroed(w.reverse, len(w.Members))
	first, up, down := w.g.First[w.root], w.spokes, w.reverse
	for i, v := range w.Members {
		near, offset := at(first+uint32(i)), w.g.Offset(v)
		nearUp, nearDown := uint64(0), uint64(0)
		for _, link := range w.LinksOf(i) {
			edge := link.Arc - offset
			far, across := at(first+link.Member), at(edge)
			nearUp += far.fUp * across.gUp
			nearDown += across.fUp * far.gUp
			up[link.Member] += near.fUp * across.gDown
			down[link.Member] += across.fDown * near.gUp
			s.up.Add(edge, near.fDown*far.gDown)
			s.down.Add(edge, far.fDown*near.gDown)
		}
		up[i] += nearUp
		down[i] += nearDown
	}
	w.addSpokes(s.down, down)
}

// overlap counts the bits that two rows share.
func overlap(a, b []uint64) uint64 {
	count := 0
	for i, word := range a {
		count += bits.OnesCount64(word & b[i])
	}
	return uint64(count)
}

// localTriangles counts the triangles among the members, before the matrix is mirrored.
func (w *upperWorker) localTriangles() (count uint64) {
	for i := range w.Members {
		row := w.Row(i)
		for _, link := range w.LinksOf(i) {
			count += overlap(row, w.Row(int(link.Member)))
		}
	}
	return count
}

func (w *upperWorker) fourCliques(to tally.Adder) {
	spokes := w.spokes
	for i, v := range w.Members {
		row, offset := w.Row(i), w.g.Offset(v)
		for _, link := range w.LinksOf(i) {
			cliques := overlap(row, w.Row(int(link.Member)))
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
			for at, word := range w.commonOf(i, int(link.Member)) {
				for ; word != 0; word &= word - 1 {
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

func (w *upperWorker) commonOf(i, j int) []uint64 {
	w.common = resized(w.common, w.Words)
	other := w.Row(j)
	for at, word := range w.Row(i) {
		w.common[at] = word & other[at]
	}
	return w.common
}

// fiveCliques lists the triangles among the members, and credits the three links of each
// with its common neighbours. A link thus gains 2 for each 5-clique through it and the root.
// Only links from later members gain after a member's turn, so its own are then complete.
func (w *upperWorker) fiveCliques(to tally.Adder) {
	size := len(w.Members)
	w.fives = resized(w.fives, size*size)
	for i, v := range w.Members {
		if w.job.Stopped() {
			return
		}
		fromFirst, offset := w.fives[i*size:][:size], w.g.Offset(v)
		for _, link := range w.LinksOf(i) {
			j := int(link.Member)
			common, fromSecond, own := w.commonOf(i, j), w.fives[j*size:][:size], uint32(0)
			for at, later := j/64, ^uint64(0)<<(j%64); at < len(common); at, later = at+1, ^uint64(0) {
				for word := common[at] & later; word != 0; word &= word - 1 {
					k := 64*at + bits.TrailingZeros64(word)
					cliques := uint32(overlap(common, w.Row(k)))
					own += cliques
					fromFirst[k] += cliques
					fromSecond[k] += cliques
				}
			}
			gain := uint64(fromFirst[j] + own)
			fromFirst[j] = 0
			w.spokes[i] += gain
			w.spokes[j] += gain
			to.Add(link.Arc-offset, 3*gain)
		}
	}
}

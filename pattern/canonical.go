package pattern

import (
	"context"
	"slices"
	"sync"

	"github.com/leman-graph/leman/internal/labeling"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// Canonical returns the one member of p's isomorphism class that stands for all of
// it, and the order of p's vertices for which p.Induced(order) is that pattern.
// Isomorphisms preserve direction and labels; the empty label is one like any other.
//
// The roots, which must be distinct, become 0, 1, ... in the order given, so two
// results are equal exactly when an isomorphism maps root to root.
func (p Pattern) Canonical(roots ...int) (Pattern, []int) {
	order := make([]int, p.n)
	return p.canonical(roots, order), order
}

// Isomorphic reports whether p and q differ only in the numbering of their vertices.
func (p Pattern) Isomorphic(q Pattern) bool { return p.form() == q.form() }

// form is Canonical without the order.
func (p Pattern) form(roots ...int) Pattern {
	var order [MaxVertices]int
	return p.canonical(roots, order[:p.n])
}

func (p Pattern) canonical(roots, order []int) Pattern {
	solved := p.solve(roots)
	for i := range order {
		order[i] = int(solved.order[i])
	}
	return p.Induced(order)
}

// A solution is what one search tells about a pattern whose roots are fixed.
type solution struct {
	order [MaxVertices]uint8
	// lowest holds the first vertex of each one's orbit.
	lowest        [MaxVertices]uint8
	automorphisms uint64
}

// A solver is the scratch space of one search.
type solver struct {
	graph  refine.Graph
	search labeling.Search
	orbits []uint32
}

var solvers = sync.Pool{New: func() any { return new(solver) }}

// A problem is a pattern with roots: each vertex has 1 + its place among them, or 0.
type problem struct {
	Pattern
	place [MaxVertices]uint8
}

// Planning asks about the same few hundred patterns over and over, so solutions are kept until
// there are maxKept of them.
const maxKept = 1 << 13

var kept = struct {
	sync.RWMutex
	solutions map[problem]solution
}{solutions: map[problem]solution{}}

func (p Pattern) solve(roots []int) solution {
	key := problem{Pattern: p}
	for i, root := range slices.Backward(roots) {
		key.place[root] = uint8(i + 1)
	}
	kept.RLock()
	solved, known := kept.solutions[key]
	kept.RUnlock()
	if !known {
		solved = p.search(roots)
		kept.Lock()
		defer kept.Unlock()
		if len(kept.solutions) == maxKept {
			clear(kept.solutions)
		}
		kept.solutions[key] = solved
	}
	return solved
}

func (p Pattern) search(roots []int) solution {
	s := solvers.Get().(*solver)
	defer solvers.Put(s)
	s.load(p, roots)
	solved := solution{automorphisms: 1}
	// The only error is that of the context, which never ends.
	_ = parallel.Run(context.Background(), 1, nil, func(job *parallel.Job) {
		for i, v := range s.search.Order(job, &s.graph, s.graph.Label) {
			solved.order[i] = uint8(v)
		}
	})
	group := s.search.Group()
	s.orbits = group.Orbits(s.orbits, p.NumVertices())
	for v, lowest := range s.orbits {
		solved.lowest[v] = uint8(lowest)
	}
	for _, factor := range group.Factors {
		solved.automorphisms *= uint64(factor)
	}
	return solved
}

// load makes the graph a copy of p, labelled so that the roots come first and each alone.
func (s *solver) load(p Pattern, roots []int) {
	g, n := &s.graph, p.NumVertices()
	g.Label = append(g.Label[:0], make([]uint32, n)...)
	rest, colours := p.Vertices(), uint32(0)
	for _, root := range roots {
		if rest.Has(root) {
			g.Label[root], colours, rest = colours, colours+1, rest&^(1<<root)
		}
	}
	g.VertexLabels, g.EdgeLabels = g.VertexLabels[:0], g.EdgeLabels[:0]
	for v := range rest.All() {
		g.VertexLabels = withLabel(g.VertexLabels, p.VertexLabel(v))
	}
	for v := range rest.All() {
		g.Label[v] = colours + uint32(slices.Index(g.VertexLabels, p.VertexLabel(v)))
	}
	for u := range n {
		for v := range p.listedFrom(u).All() {
			g.EdgeLabels = withLabel(g.EdgeLabels, p.EdgeLabel(u, v))
		}
	}

	g.Start, g.Head, g.Kind = append(g.Start[:0], 0), g.Head[:0], g.Kind[:0]
	link := func(head, way int, label string) {
		if g.Head = append(g.Head, uint32(head)); p.directed || p.hasEdgeLabels() {
			g.Kind = append(g.Kind, uint32(refine.Ways*slices.Index(g.EdgeLabels, label)+way))
		}
	}
	forth, in := refine.Undirected, relation{}
	if p.directed {
		forth, in = refine.Outward, p.out.transposed()
	}
	for u := range n {
		for v := range p.out[u].All() {
			link(v, forth, p.EdgeLabel(u, v))
		}
		for v := range in[u].All() {
			link(v, refine.Inward, p.EdgeLabel(v, u))
		}
		g.Start = append(g.Start, uint32(len(g.Head)))
	}
}

// withLabel adds a label to an ascending list of distinct ones.
func withLabel(labels []string, label string) []string {
	if at, found := slices.BinarySearch(labels, label); !found {
		return slices.Insert(labels, at, label)
	}
	return labels
}

// Package rewire draws graphs uniformly from those with the same degrees as a given one: each
// vertex keeps its degree or, in a directed graph, its out-, in- and mutual degrees.
package rewire

import (
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
)

// A Model is a graph made ready for rewiring. It is safe for concurrent use.
type Model struct {
	// Stiff says that trial chains did not show the length to be enough: some links were still
	// leaving the graph late in the chain, or none ever moved.
	Stiff bool

	graph *graph.Graph
	start state
	// inverted, unless it is nil, lists the vertices that have edges, and says that the two-way links
	// stand for their pairs that have none. Swaps need room, so that is done where such pairs are the fewer.
	inverted          []uint32
	patchSize         int
	swaps             length // of each sample
	trianglesPerRound int
}

// New prepares g for chains that try that many swaps for each edge or arc. If that is 0, trial
// runs on g set the length.
func New(job *parallel.Job, g *graph.Graph, swapsPerEdge int) *Model {
	m := &Model{graph: g}
	m.loadLinks()
	var ends []uint32
	for i := 0; i < len(m.start.links) && len(ends) <= patchSize; i++ {
		for _, v := range m.start.links[i].ends {
			if !slices.Contains(ends, v) {
				ends = append(ends, v)
			}
		}
	}
	m.patchSize = min(patchSize, len(ends))
	if len(m.start.links) < 2 || m.start.arcs > 0 && len(ends) <= patchSize {
		m.swaps[oneWay] = 1 // one round, whose patch draws from a list of all the graphs
		return m
	}
	chains := make([]Chain, job.Threads())
	var verdicts [sorts]verdict
	if m.tune(job, &chains[0]); swapsPerEdge == 0 {
		verdicts = m.lengthen(job, chains)
	} else {
		m.swaps = length{swapsPerEdge * m.start.arcs, swapsPerEdge * (g.NumEdges() - m.start.arcs)}
		if m.start.arcs == len(m.start.links) { // any mutual pairs fill all the room that the arcs leave
			m.swaps = length{oneWay: m.swaps.total()}
		}
		verdicts = m.judge(job, chains)
	}
	m.Stiff = slices.Contains(verdicts[:], drifting) || slices.Contains(verdicts[:], stuck) || !slices.Contains(verdicts[:], settled)
	return m
}

func (m *Model) loadLinks() {
	g, s := m.graph, &m.start
	var pairs []link
	hasEdge := make([]bool, g.NumVertices())
	for _, e := range g.Edges() {
		hasEdge[e.From], hasEdge[e.To] = true, true
		if l := (link{ends: [2]uint32{e.From, e.To}}); g.Directed() && !g.HasEdge(int(e.To), int(e.From)) {
			s.links = append(s.links, l)
		} else if !g.Directed() || e.From < e.To {
			pairs = append(pairs, l)
		}
	}
	s.arcs, s.links = len(s.links), append(s.links, pairs...)
	s.index()
	var joined []uint32
	for v, has := range hasEdge {
		if has {
			joined = append(joined, uint32(v))
		}
	}
	if n := int64(len(joined)); n*(n-1)/2-int64(len(s.links)) < int64(len(pairs)) {
		m.inverted, pairs = joined, pairs[:0]
		s.eachEmptyPair(joined, func(u, v uint32) { pairs = append(pairs, link{ends: [2]uint32{u, v}}) })
		s.links = append(s.links[:s.arcs], pairs...)
		s.index()
	}
}

func (s *state) eachEmptyPair(vertices []uint32, visit func(u, v uint32)) {
	for i, v := range vertices {
		for _, u := range vertices[:i] {
			if s.find(u, v) == none {
				visit(u, v)
			}
		}
	}
}

// Sample runs a chain from the model's graph, with random numbers that depend on the seed and the
// index alone. Vertices keep their labels, and the labels of edges are dealt out at random.
func (m *Model) Sample(job *parallel.Job, c *Chain, seed uint64, index int) graph.Spec {
	c.restart(m, seed, index)
	c.run(job, m.swaps, m.trianglesPerRound)
	g := m.graph
	labels := graph.Labels{Names: g.EdgeLabels().Names, Of: slices.Clone(g.EdgeLabels().Of)}
	rand.New(&c.random).Shuffle(len(labels.Of), func(i, j int) { labels.Of[i], labels.Of[j] = labels.Of[j], labels.Of[i] })
	return graph.Spec{
		Vertices: g.NumVertices(), Edges: m.edgesOf(&c.state), Directed: g.Directed(),
		VertexLabels: g.VertexLabels(), EdgeLabels: labels,
	}
}

func (m *Model) edgesOf(s *state) []graph.Edge {
	g := m.graph
	edges := make([]graph.Edge, 0, g.NumEdges())
	join := func(u, v uint32) {
		if edges = append(edges, graph.Edge{From: u, To: v}); g.Directed() {
			edges = append(edges, graph.Edge{From: v, To: u})
		}
	}
	for i, l := range s.links {
		if i < s.arcs {
			edges = append(edges, graph.Edge{From: l.ends[0], To: l.ends[1]})
		} else if m.inverted == nil {
			join(l.ends[0], l.ends[1])
		}
	}
	s.eachEmptyPair(m.inverted, join)
	return edges
}

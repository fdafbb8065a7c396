package explain

import (
	"slices"

	"github.com/leman-graph/leman/graph"
)

// widthBound returns an upper bound on the treewidth of an undirected graph, or [NoBound].
// It eliminates a vertex of least degree each time, which is exact up to treewidth 2. Since
// it stops at high degrees, each vertex costs a bounded number of look-ups.
func widthBound(g *graph.Graph, work *budget) (width int) {
	if !work.spend(g.NumVertices() + g.NumEdges()) {
		return NoBound
	}
	e := elimination{g: g, degree: make([]int32, g.NumVertices())}
	for v := range e.degree {
		e.degree[v] = int32(g.Degree(v))
		e.enqueue(uint32(v))
	}
	// Once no more than width+1 vertices are left, they fit in one bag.
	for left := len(e.degree); left > width+1; left-- {
		v, found := e.lightest()
		degree := int(e.degree[v])
		if !found || !work.spend(1+degree*degree) {
			return NoBound
		}
		width = max(width, degree)
		e.eliminate(v)
	}
	return width
}

// An elimination is a graph from which vertices are taken, each leaving a clique on its neighbours.
type elimination struct {
	g *graph.Graph
	// degree counts the neighbours that are left, and is negative for a vertex that is gone.
	degree []int32
	// queues lists vertices by degree. An entry is stale if the degree has changed since.
	queues [NoBound][]uint32
	// added holds the edges that g lacks, and addedAt their other ends by vertex.
	added   map[graph.Edge]bool
	addedAt map[uint32][]uint32
}

func (e *elimination) enqueue(v uint32) {
	if d := e.degree[v]; d < NoBound {
		e.queues[d] = append(e.queues[d], v)
	}
}

func (e *elimination) lightest() (v uint32, found bool) {
	for d := range e.queues {
		for queue := &e.queues[d]; len(*queue) > 0; {
			if v, *queue = (*queue)[0], (*queue)[1:]; int(e.degree[v]) == d {
				return v, true
			}
		}
	}
	return 0, false
}

func (e *elimination) eliminate(v uint32) {
	around := make([]uint32, 0, NoBound)
	for _, list := range [...][]uint32{e.g.Neighbors(int(v)), e.addedAt[v]} {
		for _, u := range list {
			if e.degree[u] >= 0 {
				around = append(around, u)
			}
		}
	}
	slices.Sort(around)
	for i, a := range around {
		for _, b := range around[:i] {
			e.join(a, b)
		}
	}
	e.degree[v] = -1
	for _, u := range around {
		e.degree[u]--
		e.enqueue(u)
	}
}

// join adds an edge from a higher vertex to a lower one, unless it is there.
func (e *elimination) join(a, b uint32) {
	edge := graph.Edge{From: a, To: b}
	if e.g.HasEdge(int(a), int(b)) || e.added[edge] {
		return
	}
	if e.added == nil {
		e.added, e.addedAt = map[graph.Edge]bool{}, map[uint32][]uint32{}
	}
	e.added[edge] = true
	e.addedAt[a], e.addedAt[b] = append(e.addedAt[a], b), append(e.addedAt[b], a)
	e.degree[a]++
	e.degree[b]++
}

package ranked

import (
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
)

// Load makes g the union of parts, in linear time, reusing g's memory. The parts must be
// undirected, and together within the limits of one graph.
func (g *Graph) Load(parts []*graph.Graph) { g.LoadBy(parallel.Alone(), parts) }

// LoadBy is [Graph.Load] on up to two of a job's threads.
func (g *Graph) LoadBy(job *parallel.Job, parts []*graph.Graph) {
	vertices, edges := 0, 0
	g.PartStart = append(g.PartStart[:0], 0)
	for _, part := range parts {
		vertices += part.NumVertices()
		edges += part.NumEdges()
		g.PartStart = append(g.PartStart, uint32(vertices))
	}
	g.Start = pages.Resized(g.Start, vertices+1)
	g.Split = pages.Resized(g.Split, vertices)
	g.Rank = pages.Resized(g.Rank, vertices)
	g.Head = pages.Resized(g.Head, 2*edges+lanes)[:2*edges]
	g.MaxDegree, g.Start[0] = 0, 0
	for p, part := range parts {
		g.rankByDegree(part, g.PartStart[p])
	}
	if edges < sharedFrom {
		job = job.Limit(1)
	}
	g.placeUpwardArcs(job, parts)
	g.MaxHigher = 0
	for v, split := range g.Split {
		g.MaxHigher = max(g.MaxHigher, int(g.Start[v+1]-split))
	}
	// Transposing sorts: the upward arcs give sorted downward ones, and those the upward ones again.
	downward, upward := lists{g.Start[:vertices], g.Split}, lists{g.Split, g.Start[1:]}
	g.transpose(job, upward, downward)
	g.transpose(job, downward, upward)
}

// sharedFrom is the number of edges from which loading waits for memory, and gains by a second thread.
const sharedFrom = 1 << 18

// rankByDegree fills Rank and Start for the part whose vertices begin at first. The sort
// is stable, so vertices of equal degree keep whatever locality the input gave them.
func (g *Graph) rankByDegree(part *graph.Graph, first uint32) {
	degree := g.Split[first:][:part.NumVertices()]
	clear(degree)
	for _, e := range part.Edges() {
		degree[e.From]++
		degree[e.To]++
	}
	largest := uint32(0)
	for _, d := range degree {
		largest = max(largest, d)
	}
	g.MaxDegree = max(g.MaxDegree, int(largest))

	g.front = pages.Zeroed(g.front, int(largest)+1)
	next := g.front
	for _, d := range degree {
		next[d]++
	}
	v := first
	for d, vertices := range next {
		next[d] = v
		for range vertices {
			g.Start[v+1] = g.Start[v] + uint32(d)
			v++
		}
	}
	for i, d := range degree {
		g.Rank[int(first)+i] = next[d]
		next[d]++
	}
}

// placeUpwardArcs fills the lists from their ends, moving Split down to its place. A second worker
// fills them from their starts, and its arcs are then moved up to the others.
func (g *Graph) placeUpwardArcs(job *parallel.Job, parts []*graph.Graph) {
	copy(g.Split, g.Start[1:])
	if job.Threads() > 1 {
		g.front = copied(g.front, g.Start[:g.Vertices()])
	}
	for p, part := range parts {
		edges, rank := part.Edges(), g.Rank[g.PartStart[p]:]
		job.FromBothEnds(len(edges), func(from, to int) {
			split, head := g.Split, g.Head
			for _, e := range edges[from:to] {
				u, v := rank[e.From], rank[e.To]
				split[min(u, v)]--
				head[split[min(u, v)]] = max(u, v)
			}
		}, func(from, to int) {
			front, head := g.front, g.Head
			for _, e := range edges[from:to] {
				u, v := rank[e.From], rank[e.To]
				head[front[min(u, v)]] = max(u, v)
				front[min(u, v)]++
			}
		})
	}
	if job.Threads() > 1 {
		moveUp := func(from, to int) {
			for v := from; v < to; v++ {
				g.Split[v] -= g.front[v] - g.Start[v]
				copy(g.Head[g.Split[v]:], g.Head[g.Start[v]:g.front[v]])
			}
		}
		job.FromBothEnds(g.Vertices(), moveUp, moveUp)
	}
}

// lists are the arcs starts[v]..ends[v] of each vertex.
type lists struct{ starts, ends []uint32 }

// transpose fills the target lists with the opposites of the source's arcs, in ascending order.
func (g *Graph) transpose(job *parallel.Job, source, target lists) {
	if g.front = copied(g.front, target.starts); job.Threads() > 1 {
		g.back = copied(g.back, target.ends)
	}
	job.FromBothEnds(g.Vertices(), func(from, to int) {
		front, head := g.front, g.Head
		for u := from; u < to; u++ {
			for _, v := range head[source.starts[u]:source.ends[u]] {
				head[front[v]] = uint32(u)
				front[v]++
			}
		}
	}, func(from, to int) {
		back, head := g.back, g.Head
		for u := to - 1; u >= from; u-- {
			for _, v := range head[source.starts[u]:source.ends[u]] {
				back[v]--
				head[back[v]] = uint32(u)
			}
		}
	})
}

func copied(into, from []uint32) []uint32 {
	into = pages.Resized(into, len(from))
	copy(into, from)
	return into
}

package oracle

import (
	"math"
	"slices"
)

// A Shape identifies a graph of up to 8 vertices up to isomorphism, ignoring labels.
type Shape struct {
	vertices int
	// matrix has bit 8u+v set for an edge from u to v.
	matrix uint64
}

// ShapeOf returns the shape of g, which must have at most 8 vertices.
func ShapeOf(g *Graph) Shape { return g.shape(upTo(g.NumVertices())) }

func upTo(n int) []int {
	vertices := make([]int, n)
	for v := range vertices {
		vertices[v] = v
	}
	return vertices
}

func (g *Graph) matrix(order []int) uint64 {
	if len(order) > 8 {
		panic("oracle: a shape has at most 8 vertices")
	}
	var matrix uint64
	for i, u := range order {
		for j, v := range order {
			if g.HasEdge(u, v) {
				matrix |= 1 << (8*i + j)
			}
		}
	}
	return matrix
}

// shape takes the least matrix over the orders of a subset by ascending out-degree.
func (g *Graph) shape(subset []int) Shape {
	degree := make([]int, g.NumVertices())
	for _, u := range subset {
		for _, v := range subset {
			if g.HasEdge(u, v) {
				degree[u]++
			}
		}
	}
	order := slices.Clone(subset)
	slices.SortFunc(order, func(u, v int) int { return degree[u] - degree[v] })
	least := uint64(math.MaxUint64)
	var permute func(i int)
	permute = func(i int) {
		if i == len(order) {
			least = min(least, g.matrix(order))
		}
		for j := i; j < len(order) && degree[order[j]] == degree[order[i]]; j++ {
			order[i], order[j] = order[j], order[i]
			permute(i + 1)
			order[i], order[j] = order[j], order[i]
		}
	}
	permute(0)
	return Shape{len(order), least}
}

// Census returns how many sets of k vertices induce each shape, connected or not.
func Census(host *Graph, k int) map[Shape]uint64 {
	counts := map[Shape]uint64{}
	known := map[uint64]Shape{}
	var choose func(subset []int, next int)
	choose = func(subset []int, next int) {
		if len(subset) == k {
			matrix := host.matrix(subset)
			if _, ok := known[matrix]; !ok {
				known[matrix] = host.shape(subset)
			}
			counts[known[matrix]]++
			return
		}
		for v := next; v < host.NumVertices(); v++ {
			choose(append(subset, v), v+1)
		}
	}
	choose(make([]int, 0, k), 0)
	return counts
}

// AllGraphs returns one of each undirected graph on 0 to n vertices, smaller ones
// first: 1,253 for n = 7.
func AllGraphs(n int) []*Graph {
	graphs := []*Graph{New(0)}
	seen := map[Shape]bool{}
	for i := 0; graphs[i].NumVertices() < n; i++ {
		last := graphs[i].NumVertices()
		for neighbors := range 1 << last {
			g := New(last + 1)
			for _, e := range graphs[i].edges {
				g.Add(e.From, e.To)
			}
			for v := range last {
				if neighbors>>v&1 == 1 {
					g.Add(v, last)
				}
			}
			if shape := ShapeOf(g); !seen[shape] {
				seen[shape] = true
				graphs = append(graphs, g)
			}
		}
	}
	return graphs
}

package oracle

import "math/rand/v2"

// Seeded returns a source of random numbers that depends on the seed alone.
func Seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Random returns an undirected graph that has each edge with the given probability.
func Random(rng *rand.Rand, vertices int, density float64) *Graph {
	return New(vertices).filled(rng, density)
}

// RandomDirected returns a directed graph that has each arc with the given probability.
func RandomDirected(rng *rand.Rand, vertices int, density float64) *Graph {
	return NewDirected(vertices).filled(rng, density)
}

func (g *Graph) filled(rng *rand.Rand, density float64) *Graph {
	for u := range g.NumVertices() {
		for v := range g.NumVertices() {
			if (g.directed || u < v) && rng.Float64() < density {
				g.Add(u, v)
			}
		}
	}
	return g
}

// WithRandomLabels returns g with labels drawn from the two lists. An empty list leaves
// its kind unlabelled, and "" in a list gives a pattern wildcards.
func (g *Graph) WithRandomLabels(rng *rand.Rand, vertexLabels, edgeLabels []string) *Graph {
	draw := func(labels []string) string {
		if len(labels) == 0 {
			return ""
		}
		return labels[rng.IntN(len(labels))]
	}
	h := g.blank(g.NumVertices())
	for v := range h.Labels {
		h.Labels[v] = draw(vertexLabels)
	}
	for _, e := range g.edges {
		h.AddLabelled(e.From, e.To, draw(edgeLabels))
	}
	return h
}

// Shuffled returns g with its vertices renumbered at random, and where each one went.
func (g *Graph) Shuffled(rng *rand.Rand) (shuffled *Graph, to []int) {
	to = rng.Perm(g.NumVertices())
	return g.Renumbered(to), to
}

// Lift returns a random covering graph, shuffled, and the vertex of g below each of its own.
func (g *Graph) Lift(rng *rand.Rand, sheets int) (*Graph, []int) {
	n := g.NumVertices() * sheets
	cover, below, name := g.blank(n), make([]int, n), rng.Perm(n)
	for v, named := range name {
		below[named], cover.Labels[named] = v/sheets, g.Labels[v/sheets]
	}
	for _, i := range rng.Perm(len(g.Edges())) {
		e := g.Edges()[i]
		for from, to := range rng.Perm(sheets) {
			cover.AddLabelled(name[e.From*sheets+from], name[e.To*sheets+to], e.Label)
		}
	}
	return cover, below
}

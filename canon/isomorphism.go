package canon

import (
	"context"
	"hash/maphash"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// Isomorphism reports whether g and h are isomorphic and, if so, returns the vertex of h for
// each vertex of g. That mapping has been checked on every vertex and edge.
func Isomorphism(ctx context.Context, g, h *graph.Graph, options Options) (mapping []int, found bool, err error) {
	graphs := []*graph.Graph{g, h}
	var both [2]solver
	var check checker
	err = options.run(ctx, graphs, func(job *parallel.Job) {
		var sketches [2]uint64
		job.Each(stageSketches, 2, func(_, i int) {
			both[i].graph.Load(graphs[i], !options.IgnoreLabels)
			sketches[i] = sketch(&both[i].graph)
		})
		if sketches[0] == sketches[1] {
			job.Each(stageForms, 2, func(_, i int) { both[i].solve(job, onlyCanonical) })
			found = !job.Stopped() && check.agree(&both[0].graph, &both[1].graph, both[0].order, both[1].order)
		}
	})
	if err != nil || !found {
		return nil, false, err
	}
	return ints(check.image), true, nil
}

const stageSketches = "comparing degrees"

var labelSeed = maphash.MakeSeed()

// sketch returns a number that is equal for isomorphic graphs, within one process. It takes one
// pass over the links, and tells most graphs apart by their neighbours' degrees and labels.
func sketch(g *refine.Graph) uint64 {
	sum := uint64(0)
	for _, names := range [...][]string{g.VertexLabels, g.EdgeLabels} {
		for _, name := range names {
			sum = numbering.Mix(sum + maphash.String(labelSeed, name))
		}
	}
	own := func(v uint32) uint64 { return uint64(g.Label[v])<<32 | uint64(g.Start[v+1]-g.Start[v]) }
	for v := range uint32(g.Vertices()) {
		around := own(v)
		for link := g.Start[v]; link < g.Start[v+1]; link++ {
			around += numbering.Mix(own(g.Head[link])) * (2*uint64(g.KindOf(link)) + 1)
		}
		sum += numbering.Mix(around)
	}
	return sum
}

// A checker tests mappings directly, so that "isomorphic" does not depend on the search being right.
type checker struct {
	image []uint32
	// expected holds 1 + the kind of each link that one vertex should have. It has two places
	// for each far end, since opposite arcs may join them.
	expected [][2]uint32
}

// agree reports whether mapping one order of all vertices onto the other is an isomorphism.
// If so, that mapping is left in image.
func (c *checker) agree(g, h *refine.Graph, gOrder, hOrder []uint32) bool {
	n := g.Vertices()
	if n != h.Vertices() || !slices.Equal(g.VertexLabels, h.VertexLabels) || !slices.Equal(g.EdgeLabels, h.EdgeLabels) {
		return false
	}
	c.image, c.expected = pages.Resized(c.image, n), pages.Zeroed(c.expected, n)
	for i, v := range gOrder {
		c.image[v] = hOrder[i]
	}
	place := func(head, kind uint32) *uint32 { return &c.expected[head][kind%refine.Ways/refine.Inward] }
	for v, w := range c.image {
		if g.Label[v] != h.Label[w] || g.Start[v+1]-g.Start[v] != h.Start[w+1]-h.Start[w] {
			return false
		}
		for link := g.Start[v]; link < g.Start[v+1]; link++ {
			*place(c.image[g.Head[link]], g.KindOf(link)) = 1 + g.KindOf(link)
		}
		for link := h.Start[w]; link < h.Start[w+1]; link++ {
			expected := place(h.Head[link], h.KindOf(link))
			if *expected != 1+h.KindOf(link) {
				return false
			}
			*expected = 0
		}
	}
	return true
}

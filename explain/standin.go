package explain

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
)

// standIn returns a sparse graph with hubs, as most real networks are, that has whatever
// labels and direction the subjects need.
func standIn(ctx context.Context, subjects []Subject) (*graph.Graph, error) {
	const vertices, edgesEach, seed, twoWayShare = 10_000, 4, 1, 0.1
	g, err := generate.BarabasiAlbert(vertices, edgesEach).Graph(ctx, seed)
	if err != nil {
		return nil, err
	}
	spec := graph.Spec{Vertices: vertices}
	vertexLabels, edgeLabels := map[string]bool{"": true}, map[string]bool{"": true}
	for _, s := range subjects {
		spec.Directed = spec.Directed || s.Pattern.Directed()
		for v := range s.Pattern.NumVertices() {
			vertexLabels[s.Pattern.VertexLabel(v)] = true
		}
		for _, e := range s.Pattern.Edges() {
			edgeLabels[s.Pattern.EdgeLabel(e.From, e.To)] = true
		}
	}
	rng := rand.New(rand.NewPCG(seed, seed))
	for _, e := range g.Edges() {
		ways, first := [2]graph.Edge{e, {From: e.To, To: e.From}}, rng.IntN(2)
		if spec.Edges = append(spec.Edges, ways[first]); rng.Float64() < twoWayShare && spec.Directed {
			spec.Edges = append(spec.Edges, ways[1-first])
		}
	}
	spec.VertexLabels = randomLabels(rng, vertexLabels, vertices)
	spec.EdgeLabels = randomLabels(rng, edgeLabels, len(spec.Edges))
	return graph.New(spec)
}

// randomLabels draws evenly from the names. Among them is the empty one, which stands for
// all the labels that no pattern asks for.
func randomLabels(rng *rand.Rand, names map[string]bool, items int) graph.Labels {
	if len(names) == 1 {
		return graph.Labels{}
	}
	labels := graph.Labels{Names: slices.Sorted(maps.Keys(names)), Of: make([]uint32, items)}
	for i := range labels.Of {
		labels.Of[i] = rng.Uint32N(uint32(len(names)))
	}
	return labels
}

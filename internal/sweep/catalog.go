package sweep

import (
	"slices"

	"github.com/leman-graph/leman/pattern"
)

// Catalog returns the kinds of table that the sweeps can make, for cores of up to that size.
func Catalog(largest int) []*Kind {
	kinds := slices.Concat(upperKinds(), squareKinds(), cliqueKinds(largest), walkKinds(largest))
	if largest >= 5 {
		kinds = append(kinds, pairKinds()...)
	}
	return slices.DeleteFunc(kinds, func(k *Kind) bool { return k.Core.NumVertices() > largest })
}

// core builds a pattern that is known to be valid.
func core(vertices int, edges []pattern.Edge) pattern.Pattern {
	p, err := pattern.New(vertices, edges)
	if err != nil {
		panic(err)
	}
	return p
}

func complete(vertices int) pattern.Pattern {
	var edges []pattern.Edge
	for v := range vertices {
		for u := range v {
			edges = append(edges, pattern.Edge{From: u, To: v})
		}
	}
	return core(vertices, edges)
}

func cycle(vertices int) pattern.Pattern {
	edges := make([]pattern.Edge, vertices)
	for v := range edges {
		edges[v] = pattern.Edge{From: v, To: (v + 1) % vertices}
	}
	return core(vertices, edges)
}

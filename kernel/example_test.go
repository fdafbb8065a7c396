package kernel_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/kernel"
)

// chains returns a path for each word, with its letters as labels.
func chains(words ...string) (graphs graph.Collection) {
	for _, word := range words {
		spec := graph.Spec{Vertices: len(word)}
		for v, letter := range word {
			spec.VertexLabels.Names = append(spec.VertexLabels.Names, string(letter))
			if spec.VertexLabels.Of = append(spec.VertexLabels.Of, uint32(v)); v > 0 {
				spec.Edges = append(spec.Edges, graph.Edge{From: uint32(v - 1), To: uint32(v)})
			}
		}
		g, err := graph.New(spec)
		if err != nil {
			log.Fatal(err)
		}
		graphs = append(graphs, g)
	}
	return graphs
}

func ExampleGram() {
	gram, err := kernel.Gram(context.Background(), chains("CCO", "COC", "CCCO"), kernel.Options{Rounds: new(1)})
	if err != nil {
		log.Fatal(err)
	}
	for i := range gram.Rows {
		fmt.Println(gram.Row(i))
	}
	// Output:
	// [8 5 10]
	// [5 10 7]
	// [10 7 14]
}

func ExampleFeatures() {
	features, err := kernel.Features(context.Background(), chains("COC"), kernel.Options{Rounds: new(1)})
	if err != nil {
		log.Fatal(err)
	}
	columns, values := features.Row(0)
	for i, column := range columns {
		fmt.Println(values[i], features.Describe(int(column)))
	}
	// Unordered output:
	// 2 vertex: C
	// 1 vertex: O
	// 2 vertex: C(O)
	// 1 vertex: O(2*C)
}

// leaves is a feature map: it counts the vertices of degree 1, by colour.
type leaves struct{}

func (leaves) String() string { return "leaves" }

func (leaves) Features(_ context.Context, g *kernel.Colored, add func(kernel.Feature, float64)) error {
	for v, color := range g.Colors() {
		if g.Graph().Degree(v) == 1 {
			add(kernel.Feature{Text: "leaf", Colors: []uint32{color}}, 1)
		}
	}
	return nil
}

func ExampleFeatureMap() {
	gram, err := kernel.Gram(context.Background(), chains("CCO", "COC"), kernel.Options{Base: leaves{}, Rounds: new(1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(gram.Values)
	// Output: [4 2 2 8]
}

// sameColors is a function of two graphs: 1 if they have the same set of colours.
type sameColors struct{}

func (sameColors) String() string { return "same-colors" }

func (sameColors) Compare(_ context.Context, g, h *kernel.Colored) (float64, error) {
	set := func(g *kernel.Colored) []uint32 { return slices.Compact(slices.Sorted(slices.Values(g.Colors()))) }
	if slices.Equal(set(g), set(h)) {
		return 1, nil
	}
	return 0, nil
}

func ExamplePairwise() {
	options := kernel.Options{Base: sameColors{}, Rounds: new(2)}
	row, err := kernel.Against(context.Background(), chains("CCCO"), chains("OCCC", "CCCCO", "COC", "NN"), options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(row.Values)
	// Output: [3 2 1 0]
}

package canon_test

import (
	"context"
	"fmt"
	"log"

	"github.com/leman-graph/leman/canon"
	"github.com/leman-graph/leman/graph"
)

// walk returns the graph on four vertices whose edges follow a walk.
func walk(vertices ...uint32) *graph.Graph {
	spec := graph.Spec{Vertices: 4}
	for i, v := range vertices[1:] {
		spec.Edges = append(spec.Edges, graph.Edge{From: vertices[i], To: v})
	}
	g, err := graph.New(spec)
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func ExampleForm() {
	for _, path := range []*graph.Graph{walk(0, 1, 2, 3), walk(2, 0, 3, 1)} {
		form, err := canon.Form(context.Background(), path, canon.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(form.Edges())
	}
	// Output:
	// [{0 2} {1 3} {2 3}]
	// [{0 2} {1 3} {2 3}]
}

func ExampleIsomorphism() {
	mapping, found, err := canon.Isomorphism(context.Background(), walk(0, 1, 2, 3), walk(2, 0, 3, 1), canon.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(found, mapping)
	// Output: true [1 3 0 2]
}

func ExampleAutomorphisms() {
	paw := walk(3, 0, 1, 2, 0)
	group, err := canon.Automorphisms(context.Background(), paw, canon.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(group.Order, group.Orbits, group.Generators)
	// Output: 2 [0 1 1 3] [[{1 2} {2 1}]]
}

func ExampleClasses() {
	graphs := []*graph.Graph{walk(0, 1, 2, 3), walk(0, 1, 2, 0), walk(2, 0, 3, 1), walk(1, 2, 3, 1)}
	classes, err := canon.Classes(context.Background(), graphs, canon.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(classes)
	// Output: [0 1 0 1]
}

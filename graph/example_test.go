package graph_test

import (
	"fmt"
	"log"

	"github.com/leman-graph/leman/graph"
)

func ExampleNew() {
	g, err := graph.New(graph.Spec{
		Vertices: 3,
		IDs:      graph.Strings{"ada", "bob", "cy"},
		Edges:    []graph.Edge{{From: 0, To: 1}, {From: 1, To: 0}, {From: 1, To: 2}, {From: 2, To: 2}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d edges, dropped %+v\n", g.NumEdges(), g.Dropped())
	for _, w := range g.Neighbors(1) {
		fmt.Println(g.ID(1), "knows", g.ID(int(w)))
	}
	// Output:
	// 2 edges, dropped {Loops:1 Repeats:1 LabelConflicts:0}
	// bob knows ada
	// bob knows cy
}

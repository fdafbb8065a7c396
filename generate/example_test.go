package generate_test

import (
	"context"
	"fmt"
	"log"

	"github.com/leman-graph/leman/generate"
)

func ExampleModel_Graph() {
	const seed = 1
	g, err := generate.Regular(100, 3).Graph(context.Background(), seed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.NumVertices(), g.NumEdges(), g.Degree(0))
	// Output: 100 150 3
}

func ExampleModel_Graphs() {
	const seed, count = 1, 2
	for g, err := range generate.GNM(4, 2).Graphs(context.Background(), seed, count) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(g.NumEdges())
	}
	// Output:
	// 2
	// 2
}

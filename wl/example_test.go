package wl_test

import (
	"context"
	"fmt"
	"log"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/wl"
)

func ExampleHashes() {
	graphs := graph.Collection{cycles(6), cycles(3, 3)}
	for _, options := range []wl.Options{{}, {Method: wl.Local, Radius: 1}} {
		hashes, err := wl.Hashes(context.Background(), graphs, options)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(options, "tells a hexagon from two triangles:", hashes[0] != hashes[1])
	}
	// Output:
	// 1-wl tells a hexagon from two triangles: false
	// local k=1 r=1 tells a hexagon from two triangles: true
}

func ExampleColors() {
	path, err := graph.New(graph.Spec{Vertices: 3, Edges: []graph.Edge{{From: 0, To: 1}, {From: 1, To: 2}}})
	if err != nil {
		log.Fatal(err)
	}
	colors, err := wl.Colors(context.Background(), graph.Collection{path}, wl.Options{Rounds: new(1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(colors[0][0] == colors[0][2], colors[0][0] == colors[0][1])
	// Output: true false
}

func ExampleCompare() {
	graphs := graph.Collection{cycles(12), cycles(6, 6), cycles(5, 7), cycles(7, 5)}
	results, err := wl.Compare(context.Background(), graphs, []wl.Pair{{A: 0, B: 1}, {A: 2, B: 3}}, wl.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		fmt.Println(result.Verdict, "by", result.By)
	}
	// Output:
	// different by 2-wl
	// isomorphic by canonical-form
}

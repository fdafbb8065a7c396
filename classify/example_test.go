package classify_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/leman-graph/leman/classify"
	"github.com/leman-graph/leman/graph"
)

// chain returns a path, or a ring if it is closed.
func chain(vertices int, closed bool) *graph.Graph {
	spec := graph.Spec{Vertices: vertices}
	for v := range uint32(vertices) {
		if next := (v + 1) % uint32(vertices); next > 0 || closed {
			spec.Edges = append(spec.Edges, graph.Edge{From: v, To: next})
		}
	}
	g, err := graph.New(spec)
	if err != nil {
		log.Fatal(err)
	}
	return g
}

func pathsAndRings() (graphs graph.Collection, classes []string) {
	for vertices := 5; vertices < 15; vertices++ {
		graphs, classes = append(graphs, chain(vertices, false), chain(vertices, true)), append(classes, "path", "ring")
	}
	return graphs, classes
}

func ExampleEvaluate() {
	graphs, classes := pathsAndRings()
	e, err := classify.Evaluate(context.Background(), graphs, classes, classify.Protocol{Repeats: 3}, classify.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("accuracy %.0f%%, AUC %.2f\n", 100*e.Accuracy, e.AUC)
	// Output: accuracy 100%, AUC 1.00
}

func ExampleTrain() {
	ctx := context.Background()
	graphs, classes := pathsAndRings()
	training, err := classify.Train(ctx, graphs, classes, classify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := training.Model.Save(&file); err != nil {
		log.Fatal(err)
	}

	model, err := classify.Load(&file)
	if err != nil {
		log.Fatal(err)
	}
	predictions, err := model.Predict(ctx, graph.Collection{chain(4, false), chain(40, true)}, classify.PredictOptions{Reasons: 1})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range predictions {
		fmt.Printf("%s, mostly by %q\n", p.Class, p.Reasons[0].Substructure)
	}
	// Output:
	// path, mostly by "vertex: _(_)"
	// ring, mostly by "vertex: _(2*_)"
}

package svm_test

import (
	"context"
	"fmt"
	"log"

	"github.com/leman-graph/leman/svm"
)

// Four points on a line, with the product as their kernel.
func ExampleTrain() {
	points, classes := []float64{0, 1, 3, 4}, []int{0, 0, 1, 1}
	var products []float64
	for _, x := range points {
		for _, y := range points {
			products = append(products, x*y)
		}
	}
	var gram svm.Gram
	if err := gram.Set(len(points), products); err != nil {
		log.Fatal(err)
	}
	model, err := svm.Train(context.Background(), &gram, classes, 10, svm.Options{})
	if err != nil {
		log.Fatal(err)
	}
	decisions := model.Decisions(func(sample int) float64 { return 2.5 * points[sample] })
	verdict := model.Vote(func(machine int) float64 { return decisions[machine] })
	fmt.Printf("support %v; 2.5 has class %d by %.1f\n", model.Machines[0].Support, verdict.Class, verdict.Margin)
	// Output: support [1 2]; 2.5 has class 1 by 0.5
}

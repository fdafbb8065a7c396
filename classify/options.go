// Package classify learns classes of graphs with Weisfeiler-Leman kernels and a support vector
// machine. [Evaluate] measures how well that works on a data set, and [Train] makes a [Model]
// that can be saved and applied to new graphs.
//
// Results depend on the data, the options and the seed, and not on the number of threads.
package classify

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/leman-graph/leman/kernel"
)

// Options say which classifiers to choose among. The zero value is the usual protocol: the subtree
// kernel with 0 to 5 rounds, and C from 0.001 to 1000.
type Options struct {
	// Kernel is always normalised. Its Rounds are the most that are tried, and its Threads and
	// Progress serve the whole call.
	Kernel kernel.Options
	// FixRounds tries the kernel's number of rounds alone.
	FixRounds bool
	// Costs are the values of C to try. If there are none, they are the powers of ten from 0.001 to 1000.
	Costs []float64
	// Weights multiply the cost of an error on a graph of each class, both in training and in the
	// choice of rounds and C. A class that is not named has the weight 1.
	Weights map[string]float64
	// Balance also weighs each class by the inverse of its share of the training graphs.
	Balance bool
	// Seed decides the folds.
	Seed uint64
	// MaxIterations bounds each run of the solver, or is 0 for the default of package svm.
	// Runs that reach it are reported in the notices.
	MaxIterations int
	// MaxMemory is the most bytes that matrices may take, or 0 for most of the machine's memory.
	// A data set that needs more is refused before any work.
	MaxMemory uint64
}

// Check returns the error that a call with these options would, for any data.
func (o Options) Check() error {
	usable := func(x float64) bool { return x > 0 && !math.IsInf(x, 0) }
	for _, c := range o.Costs {
		if !usable(c) {
			return fmt.Errorf("a cost must be positive and finite, not %v", c)
		}
	}
	for _, class := range slices.Sorted(maps.Keys(o.Weights)) {
		if !usable(o.Weights[class]) {
			return fmt.Errorf("the weight of class %q must be positive and finite, not %v", class, o.Weights[class])
		}
		for _, c := range o.completed().Costs {
			if !usable(c * o.Weights[class]) {
				return fmt.Errorf("the weight %v of class %q times the cost %v is beyond a float64; bring them nearer to 1", o.Weights[class], class, c)
			}
		}
	}
	if o.MaxIterations < 0 {
		return errors.New("the bound on iterations cannot be negative")
	}
	return o.Kernel.Check()
}

func (o Options) rounds() int {
	if o.Kernel.Rounds == nil {
		return kernel.DefaultRounds
	}
	return *o.Kernel.Rounds
}

// completed fills in the defaults, and sorts the costs.
func (o Options) completed() Options {
	o.Kernel.Normalize, o.Kernel.Rounds = true, new(o.rounds())
	if o.Kernel.Base == nil {
		o.Kernel.Base = kernel.Vertex
	}
	if o.Costs = slices.Compact(slices.Sorted(slices.Values(o.Costs))); len(o.Costs) == 0 {
		o.Costs = []float64{1e-3, 1e-2, 1e-1, 1, 1e1, 1e2, 1e3}
	}
	return o
}

// leavesChoice reports whether completed options allow more than one classifier.
func (o Options) leavesChoice() bool { return len(o.Costs) > 1 || !o.FixRounds && o.rounds() > 0 }

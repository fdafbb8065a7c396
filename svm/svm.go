// Package svm trains C-support vector classifiers on a precomputed kernel.
//
// The solver is sequential minimal optimisation with shrinking and the second-order choice of
// pairs of Fan, Chen and Lin. More than two classes vote one against one. The problem, the
// stopping rule and the bias are LIBSVM's. Results are the same on every processor.
package svm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/leman-graph/leman/internal/parallel"
)

// HeldOut is the class of a sample that takes no part in training.
const HeldOut = -1

// DefaultTolerance is LIBSVM's.
const DefaultTolerance = 1e-3

// Options tune training. The zero value is right for most uses.
type Options struct {
	// Weights, if not nil, multiply C for the samples of each class.
	Weights []float64
	// Tolerance is how far, in units of the margin, two samples may be from the conditions of
	// optimality between them. Zero means [DefaultTolerance].
	Tolerance float64
	// MaxIterations bounds the work on one machine at one C; see [Machine.Converged]. Zero means
	// ten million, or a hundred for each sample if that is more.
	MaxIterations int
}

// Train fits a classifier on one thread. Sample i has the class classes[i], which is [HeldOut] or
// a number from 0. C is the cost of a unit of error. One class alone gives a model with no machines.
func Train(ctx context.Context, gram *Gram, classes []int, c float64, options Options) (*Model, error) {
	models, err := Path(ctx, gram, classes, []float64{c}, options)
	if err != nil {
		return nil, err
	}
	return models[0], nil
}

// solvers keep their caches from call to call, of which a cross-validation makes hundreds.
var solvers = sync.Pool{New: func() any { return new(solver) }}

// Path is [Train] for each of some ascending values of C. Each solution starts from the one before.
func Path(ctx context.Context, gram *Gram, classes []int, costs []float64, options Options) ([]*Model, error) {
	present, err := options.check(gram, classes, costs)
	if err != nil {
		return nil, fmt.Errorf("svm: %w", err)
	}
	options.Tolerance = cmp.Or(options.Tolerance, DefaultTolerance)
	options.MaxIterations = cmp.Or(options.MaxIterations, max(10_000_000, 100*len(classes)))
	models := make([]*Model, len(costs))
	for i := range models {
		models[i] = &Model{Classes: present}
	}
	s := solvers.Get().(*solver)
	defer func() {
		s.gram, s.active.gram = nil, nil
		solvers.Put(s)
	}()
	err = parallel.Run(ctx, 1, nil, func(job *parallel.Job) {
		for negative, positive := range Pairs(present) {
			s.reset(gram, classes, negative, positive, options)
			for i, c := range costs {
				if job.Stopped() {
					return
				}
				machine := s.solve(job, c)
				machine.Negative, machine.Positive = negative, positive
				models[i].Machines = append(models[i].Machines, machine)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return models, nil
}

// check returns the classes that have samples, in ascending order.
func (o Options) check(gram *Gram, classes []int, costs []float64) (present []int, err error) {
	switch {
	case gram == nil || gram.size != len(classes):
		return nil, fmt.Errorf("there are classes for %d samples, and the matrix has another size", len(classes))
	case !(o.Tolerance >= 0) || o.MaxIterations < 0:
		return nil, errors.New("the tolerance and the bound on iterations cannot be negative")
	case !slices.IsSorted(costs):
		return nil, errors.New("the values of C must ascend")
	}
	present = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(classes))), func(class int) bool { return class == HeldOut })
	if len(present) == 0 {
		return nil, errors.New("there is no sample to train on")
	}
	for _, class := range present {
		if class < 0 {
			return nil, fmt.Errorf("there is a class %d; classes count from 0", class)
		}
		if o.Weights != nil && class >= len(o.Weights) {
			return nil, fmt.Errorf("class %d has no weight", class)
		}
		for _, c := range costs {
			if bound := c * o.weight(class); !(c > 0 && bound > 0) || math.IsInf(bound, 0) {
				return nil, fmt.Errorf("the cost is %v and the weight of class %d is %v; both must be positive and finite", c, class, o.weight(class))
			}
		}
	}
	return present, nil
}

func (o Options) weight(class int) float64 {
	if o.Weights == nil {
		return 1
	}
	return o.Weights[class]
}

package classify

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/svm"
)

// A contest chooses rounds and C for the graphs outside one test set, and trains on them all.
type contest struct {
	test []int
	// right counts, for the current rounds, the validation graphs that each cost classifies
	// rightly, by class. Integers add up alike in any order of threads.
	right [][]int

	// The best so far. Ties go to fewer rounds, and then to the smaller C.
	score  float64
	rounds int
	c      float64
	model  *svm.Model
}

// roughTolerance serves machines that only rank the candidates. It changes few of their
// predictions, and takes a third of the iterations.
const roughTolerance = 0.05

// A search runs contests through the rounds in order, so that it holds one matrix at a time.
type search struct {
	*task
	contests []*contest
	splits   []split
	gram     svm.Gram

	lock                  sync.Mutex // guards the counts, here and in the contests
	machines, unconverged int
}

func (s *search) run(ctx context.Context) error {
	visit := func(rounds int, gram *kernel.Matrix) error {
		if err := s.gram.Set(gram.Rows, gram.Values); err != nil {
			return err
		}
		return s.try(ctx, rounds)
	}
	if !s.FixRounds {
		return kernel.Cumulative(ctx, s.graphs, s.Kernel, visit)
	}
	gram, err := kernel.Gram(ctx, s.graphs, s.Kernel)
	if err != nil {
		return err
	}
	return visit(s.rounds(), gram)
}

// try scores every cost on the current matrix, and retrains the contests that have a new best.
func (s *search) try(ctx context.Context, rounds int) error {
	for _, c := range s.contests {
		c.right = make([][]int, len(s.Costs))
		for cost := range c.right {
			c.right[cost] = make([]int, len(s.names))
		}
	}
	stage := fmt.Sprintf("round %d of %d: ", rounds, s.rounds())
	err := s.each(ctx, stage+"validating", len(s.splits), func(ctx context.Context, i int) error { return s.validate(ctx, s.splits[i]) })
	if err != nil {
		return err
	}
	return s.each(ctx, stage+"training", len(s.contests), func(ctx context.Context, i int) error { return s.judge(ctx, s.contests[i], rounds) })
}

func (s *search) each(ctx context.Context, stage string, n int, body func(ctx context.Context, item int) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	err := parallel.Run(ctx, s.Kernel.Threads, s.Kernel.Progress, func(job *parallel.Job) {
		job.Each(stage, n, func(_, item int) {
			if err := body(ctx, item); err != nil {
				fail(err)
			}
		})
	})
	if err != nil {
		return context.Cause(ctx)
	}
	return nil
}

func (s *search) fit(ctx context.Context, classes []int, costs []float64, tolerance float64) ([]*svm.Model, error) {
	models, err := svm.Path(ctx, &s.gram, classes, costs, svm.Options{Weights: s.weights(classes), Tolerance: tolerance, MaxIterations: s.MaxIterations})
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, model := range models {
		s.machines, s.unconverged = s.machines+len(model.Machines), s.unconverged+model.Unconverged()
	}
	return models, err
}

func (s *search) validate(ctx context.Context, sp split) error {
	models, err := s.fit(ctx, s.without(sp.groups[:]...), s.Costs, roughTolerance)
	if err != nil {
		return err
	}
	heldOut := slices.Sorted(slices.Values(slices.Concat(sp.groups[:]...)))
	for side, c := range sp.contests {
		if c == nil {
			continue
		}
		for cost, model := range models {
			right := make([]int, len(s.names))
			for _, i := range sp.groups[side] {
				if place, _ := slices.BinarySearch(heldOut, i); heldOutClass(model, place) == s.classes[i] {
					right[s.classes[i]]++
				}
			}
			s.lock.Lock()
			for class, count := range right {
				c.right[cost][class] += count
			}
			s.lock.Unlock()
		}
	}
	return nil
}

// heldOutClass classifies the graph at a place among those that the model held out.
func heldOutClass(model *svm.Model, place int) int {
	return model.Vote(func(machine int) float64 { return model.Machines[machine].HeldOut[place] }).Class
}

func (s *search) judge(ctx context.Context, c *contest, rounds int) error {
	classes := s.without(c.test)
	weights := s.weights(classes)
	improved := false
	for cost, right := range c.right {
		score := 0.0
		for class, count := range right {
			score += float64(weights[class] * float64(count))
		}
		if first := c.model == nil && cost == 0; first || score > c.score {
			c.score, c.rounds, c.c, improved = score, rounds, s.Costs[cost], true
		}
	}
	if !improved {
		return nil
	}
	models, err := s.fit(ctx, classes, []float64{c.c}, svm.DefaultTolerance)
	if err == nil {
		c.model = models[0]
	}
	return err
}

// notices tell of what makes a finished search less trustworthy.
func (s *search) notices(folds int) (notices []string) {
	var rare []string
	for class, size := range s.sizes(s.classes) {
		if size < folds {
			rare = append(rare, s.names[class])
		}
	}
	if len(rare) > 0 {
		notices = append(notices, fmt.Sprintf("the classes %q have fewer graphs than the %d folds; some folds lack them, and what is measured on them is rough", rare, folds))
	}
	if s.unconverged > 0 {
		notices = append(notices, fmt.Sprintf("%d of %d runs of the solver stopped before they converged, and were used as they stood; allow more iterations, or try smaller costs",
			s.unconverged, s.machines))
	}
	return notices
}

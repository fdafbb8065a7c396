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

	// The best so far, if c is not 0. Ties go to fewer rounds, and then to the smaller C.
	score  float64
	rounds int
	c      float64
	model  *svm.Model
}

// roughTolerance serves machines that only rank the candidates. It changes few of their
// predictions, and takes a third of the iterations.
const roughTolerance = 0.05

// A search runs contests through the rounds in order. It holds the matrices of two, so that no
// model is trained for a choice that the next round overturns.
type search struct {
	*task
	contests []*contest
	splits   []split
	grams    [2]svm.Gram

	lock                  sync.Mutex // guards the counts, here and in the contests
	machines, unconverged int
}

func (s *search) gram(rounds int) *svm.Gram { return &s.grams[rounds%2] }

func (s *search) run(ctx context.Context) (err error) {
	visit := func(rounds int, matrix *kernel.Matrix) error { return s.try(ctx, rounds, matrix) }
	if s.FixRounds {
		var matrix *kernel.Matrix
		if matrix, err = kernel.Gram(ctx, s.graphs, s.Kernel); err == nil {
			err = visit(s.rounds(), matrix)
		}
	} else {
		err = kernel.Cumulative(ctx, s.graphs, s.Kernel, visit)
	}
	if err != nil {
		return err
	}
	return s.train(ctx, s.rounds())
}

// try scores every cost on a new matrix, and trains the contests that still prefer the one before.
func (s *search) try(ctx context.Context, rounds int, matrix *kernel.Matrix) error {
	if err := s.gram(rounds).Set(matrix.Rows, matrix.Values); err != nil {
		return err
	}
	for _, c := range s.contests {
		c.right = make([][]int, len(s.Costs))
		for cost := range c.right {
			c.right[cost] = make([]int, len(s.names))
		}
	}
	validate := func(ctx context.Context, i int) error { return s.validate(ctx, rounds, s.splits[i]) }
	if err := s.each(ctx, rounds, "validating", len(s.splits), validate); err != nil {
		return err
	}
	for _, c := range s.contests {
		s.judge(c, rounds)
	}
	return s.train(ctx, rounds-1)
}

func (s *search) each(ctx context.Context, rounds int, stage string, n int, body func(ctx context.Context, item int) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	err := parallel.Run(ctx, s.Kernel.Threads, s.Kernel.Progress, func(job *parallel.Job) {
		job.Each(fmt.Sprintf("round %d of %d: %s", rounds, s.rounds(), stage), n, func(_, item int) {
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

func (s *search) fit(ctx context.Context, rounds int, classes []int, costs []float64, tolerance float64) ([]*svm.Model, error) {
	models, err := svm.Path(ctx, s.gram(rounds), classes, costs, svm.Options{Weights: s.weights(classes), Tolerance: tolerance, MaxIterations: s.MaxIterations})
	s.lock.Lock()
	defer s.lock.Unlock()
	for _, model := range models {
		s.machines, s.unconverged = s.machines+len(model.Machines), s.unconverged+model.Unconverged()
	}
	return models, err
}

func (s *search) validate(ctx context.Context, rounds int, sp split) error {
	models, err := s.fit(ctx, rounds, s.without(sp.groups[:]...), s.Costs, roughTolerance)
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

// judge compares the counts of the current rounds with the contest's best.
func (s *search) judge(c *contest, rounds int) {
	weights := s.weights(s.without(c.test))
	for cost, right := range c.right {
		score := 0.0
		for class, count := range right {
			score += float64(weights[class] * float64(count))
		}
		if c.c == 0 || score > c.score {
			c.score, c.rounds, c.c = score, rounds, s.Costs[cost]
		}
	}
}

// train gives a model to each contest whose best so far has that many rounds.
func (s *search) train(ctx context.Context, rounds int) error {
	due := slices.DeleteFunc(slices.Clone(s.contests), func(c *contest) bool { return c.rounds != rounds })
	return s.each(ctx, rounds, "training", len(due), func(ctx context.Context, i int) error {
		models, err := s.fit(ctx, rounds, s.without(due[i].test), []float64{due[i].c}, svm.DefaultTolerance)
		if err == nil {
			due[i].model = models[0]
		}
		return err
	})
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
	var unseen []string
	for _, c := range s.contests {
		for class, size := range s.sizes(s.without(c.test)) {
			if size == 0 && !slices.Contains(unseen, s.names[class]) {
				unseen = append(unseen, s.names[class])
			}
		}
	}
	if len(unseen) > 0 {
		notices = append(notices, fmt.Sprintf("the classes %q each lie within one test fold; its training never sees them, so all their graphs count as errors", unseen))
	}
	if s.unconverged > 0 {
		notices = append(notices, fmt.Sprintf("%d of %d runs of the solver stopped before they converged, and were used as they stood; allow more iterations, or try smaller costs",
			s.unconverged, s.machines))
	}
	return notices
}

package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"

	"github.com/leman-graph/leman/graph"
)

// A Protocol says how to divide a data set. The zero value is one stratified 10-fold cross-validation.
type Protocol struct {
	// Repeats is the number of cross-validations, each on new folds, or 0 for one.
	Repeats int
	// Folds, if not nil, names each graph's fold. There can then be no further repeats.
	Folds []string
	// InnerFolds is the number of training folds on which rounds and C are validated, each in turn.
	// Zero means all of them, or in a large data set the fewest, in twos, that hold 1,500 graphs.
	InnerFolds int
}

// maxRepeats keeps a slip of the finger from filling the memory with folds.
const maxRepeats = 1000

// Check returns the error that [Evaluate] would for this protocol, with any data.
func (p Protocol) Check() error {
	switch {
	case p.Repeats < 0 || p.Repeats > maxRepeats:
		return fmt.Errorf("there can be 1 to %d repeats, not %d", maxRepeats, p.Repeats)
	case p.InnerFolds < 0:
		return errors.New("the number of inner folds cannot be negative")
	case p.Repeats > 1 && p.Folds != nil:
		return errors.New("given folds cannot be repeated, since each repeat would test the same graphs")
	}
	return nil
}

// An Evaluation is the outcome of nested cross-validation.
type Evaluation struct {
	// Scores are the means over the repeats.
	Scores
	// FoldSD and RepeatSD are the standard deviations of the accuracies of all folds and of the repeats.
	FoldSD, RepeatSD float64
	Repeats          []Repeat
	// Notices tell of rare classes, and of runs of the solver that did not converge.
	Notices []string
}

// A Repeat is one cross-validation, in which every graph is tested once.
type Repeat struct {
	// Scores pool the graphs of all folds.
	Scores
	// FoldSD is the standard deviation of the folds' accuracies.
	FoldSD float64
	Folds  []Fold
}

// A Fold is one test of a classifier that was chosen and trained without its graphs.
type Fold struct {
	Scores
	// Name is the caller's, or a number from 1.
	Name string
	// Graphs are positions in the collection, in order, and Predictions are their predicted classes.
	Graphs      []int
	Predictions []string
	// Rounds and C are what the training graphs chose.
	Rounds int
	C      float64
}

// Evaluate estimates the accuracy of [Train] by nested cross-validation. Graph i has the class classes[i].
func Evaluate(ctx context.Context, graphs graph.Collection, classes []string, protocol Protocol, options Options) (*Evaluation, error) {
	if err := protocol.Check(); err != nil {
		return nil, err
	}
	t, err := newTask(graphs, classes, options)
	if err != nil {
		return nil, err
	}
	s := &search{task: t}
	var names []string
	for repeat := range max(1, protocol.Repeats) {
		random := rand.New(rand.NewPCG(t.Seed, uint64(repeat)))
		var folds [][]int
		if names, folds, err = protocol.divide(t, random); err != nil {
			return nil, err
		}
		s.enter(folds, protocol.InnerFolds, random)
	}
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	e := t.summarize(s.contests, names)
	e.Notices = s.notices(min(Folds, len(names)))
	return e, nil
}

func (p Protocol) divide(t *task, random *rand.Rand) (names []string, folds [][]int, err error) {
	if p.Folds == nil {
		if len(t.graphs) < Folds {
			return nil, nil, fmt.Errorf("%d graphs are too few for %d folds; give more graphs, or folds of your own", len(t.graphs), Folds)
		}
		for fold := range Folds {
			names = append(names, strconv.Itoa(fold+1))
		}
		return names, stratified(t.classes, random), nil
	}
	if len(p.Folds) != len(t.graphs) {
		return nil, nil, fmt.Errorf("there are %d graphs, and folds for %d", len(t.graphs), len(p.Folds))
	}
	names, places := Numbered(p.Folds)
	if len(names) == 1 {
		return nil, nil, fmt.Errorf("every graph is in the fold %q, which leaves none to train on", names[0])
	}
	folds = make([][]int, len(names))
	for i, fold := range places {
		folds[fold] = append(folds[fold], i)
	}
	return names, folds, nil
}

// enter adds a contest for each fold. The other folds validate it, which keeps together the
// graphs that a caller's folds do, unless they are too few or too many for that.
func (s *search) enter(folds [][]int, inner int, random *rand.Rand) {
	contests := make([]*contest, len(folds))
	for i, fold := range folds {
		contests[i] = &contest{test: fold}
	}
	s.contests = append(s.contests, contests...)
	switch {
	case !s.leavesChoice():
	case len(folds) > 2 && len(folds) <= 2*Folds:
		s.splits = append(s.splits, sharedSplits(contests, cmp.Or(inner, innerFolds(len(s.graphs), len(folds))))...)
	default:
		for _, c := range contests {
			s.splits = append(s.splits, s.ownSplits(c, cmp.Or(inner, innerFolds(len(s.graphs)-len(c.test), Folds)), random)...)
		}
	}
}

// summarize scores finished contests, which come repeat by repeat.
func (t *task) summarize(contests []*contest, folds []string) *Evaluation {
	e := new(Evaluation)
	var ofFolds, ofRepeats, balanced, areas []float64
	for ; len(contests) > 0; contests = contests[len(folds):] {
		var repeat Repeat
		pooled := newTally(len(t.names))
		for i, c := range contests[:len(folds)] {
			fold, own := Fold{Name: folds[i], Graphs: c.test, Rounds: c.rounds, C: c.c}, newTally(len(t.names))
			truth, predicted := make([]int, len(c.test)), make([]int, len(c.test))
			for place, graph := range c.test {
				truth[place], predicted[place] = t.classes[graph], heldOutClass(c.model, place)
				fold.Predictions = append(fold.Predictions, t.names[predicted[place]])
			}
			own.add(c.model, truth, predicted)
			pooled.add(c.model, truth, predicted)
			fold.Scores = own.scores()
			repeat.Folds, ofFolds = append(repeat.Folds, fold), append(ofFolds, fold.Accuracy)
		}
		repeat.Scores, repeat.FoldSD = pooled.scores(), deviation(ofFolds[len(ofFolds)-len(folds):])
		e.Repeats = append(e.Repeats, repeat)
		ofRepeats, balanced, areas = append(ofRepeats, repeat.Accuracy), append(balanced, repeat.BalancedAccuracy), append(areas, repeat.AUC)
	}
	e.Scores = Scores{mean(ofRepeats), mean(balanced), mean(areas)}
	e.FoldSD, e.RepeatSD = deviation(ofFolds), deviation(ofRepeats)
	return e
}

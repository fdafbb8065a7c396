package classify

import (
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/leman-graph/leman/svm"
)

// Scores measure predictions, from 0 to 1.
type Scores struct {
	Accuracy float64
	// BalancedAccuracy is the mean of the accuracies on each class that was tested.
	BalancedAccuracy float64
	// AUC is the chance that a machine puts two test graphs of its two classes, from one fold, in
	// the right order, with a tie counting half. It is the mean over the pairs of classes, or NaN
	// if no fold has two classes to compare.
	AUC float64
}

// A tally gathers the tests of one fold or of several.
type tally struct {
	right, tested []int // by class
	// ordered and compared count pairs of graphs, by pair of classes.
	ordered, compared map[int]float64
}

func newTally(classes int) *tally {
	return &tally{make([]int, classes), make([]int, classes), map[int]float64{}, map[int]float64{}}
}

// add takes the true and predicted classes of the graphs that a model held out.
func (t *tally) add(model *svm.Model, truth, predicted []int) {
	places := make([][]int, len(t.tested))
	for place, class := range truth {
		places[class] = append(places[class], place)
		if t.tested[class]++; predicted[place] == class {
			t.right[class]++
		}
	}
	for _, machine := range model.Machines {
		var negatives []float64
		for _, place := range places[machine.Negative] {
			negatives = append(negatives, machine.HeldOut[place])
		}
		slices.Sort(negatives)
		pair := machine.Negative*len(places) + machine.Positive
		for _, place := range places[machine.Positive] {
			below := sort.SearchFloat64s(negatives, machine.HeldOut[place])
			notAbove := sort.SearchFloat64s(negatives, math.Nextafter(machine.HeldOut[place], math.Inf(1)))
			t.ordered[pair] += float64(below+notAbove) / 2
			t.compared[pair] += float64(len(negatives))
		}
	}
}

func (t *tally) scores() Scores {
	var recalls, areas []float64
	right, tested := 0, 0
	for class, count := range t.tested {
		if right, tested = right+t.right[class], tested+count; count > 0 {
			recalls = append(recalls, float64(t.right[class])/float64(count))
		}
	}
	for _, pair := range slices.Sorted(maps.Keys(t.compared)) {
		if t.compared[pair] > 0 {
			areas = append(areas, t.ordered[pair]/t.compared[pair])
		}
	}
	return Scores{float64(right) / float64(tested), mean(recalls), mean(areas)}
}

// mean is NaN for no values.
func mean(values []float64) (sum float64) {
	for _, value := range values {
		sum += value
	}
	return sum / float64(len(values))
}

// deviation is the standard deviation of a sample, and NaN for one value.
func deviation(values []float64) float64 {
	middle, squares := mean(values), 0.0
	for _, value := range values {
		squares += float64((value - middle) * (value - middle))
	}
	return math.Sqrt(squares / float64(len(values)-1))
}

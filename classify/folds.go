package classify

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/svm"
)

// Folds is the number of folds, unless the caller gives its own.
const Folds = 10

// stratified deals the graphs that are not held out into [Folds] folds, or one each if they are
// fewer. Folds differ by at most one graph, in all and in each class.
func stratified(classes []int, random *rand.Rand) [][]int {
	order := slices.DeleteFunc(random.Perm(len(classes)), func(i int) bool { return classes[i] == svm.HeldOut })
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(classes[i], classes[j]) })
	folds := make([][]int, min(Folds, len(order)))
	for turn, i := range order {
		folds[turn%len(folds)] = append(folds[turn%len(folds)], i)
	}
	for _, fold := range folds {
		slices.Sort(fold)
	}
	return folds
}

// A split holds two groups of graphs out of training. The graphs of each that are classified
// rightly count in the matching contest, unless that is nil.
type split struct {
	groups   [2][]int
	contests [2]*contest
}

// ownSplits cross-validates within a contest's training graphs, on the first few of their folds.
func (t *task) ownSplits(c *contest, count int, random *rand.Rand) (splits []split) {
	folds := stratified(t.without(c.test), random)
	for _, fold := range folds[:min(count, len(folds))] {
		if len(folds) > 1 {
			splits = append(splits, split{[2][]int{c.test, fold}, [2]*contest{nil, c}})
		}
	}
	return splits
}

// sharedSplits validates each contest on the test folds of some others, the nearest around a
// ring. A machine that saw neither of two folds serves both, which halves the work and shows
// neither contest its own test graphs.
func sharedSplits(contests []*contest, count int) (splits []split) {
	k := len(contests)
	// Fold a takes the others in the order a+1, a-1, a+2, a-2 and so on.
	validates := func(a, b int) *contest {
		if ahead := (b - a + k) % k; min(2*ahead-1, 2*(k-ahead)) <= count {
			return contests[a]
		}
		return nil
	}
	for a := range k {
		for b := range a {
			if s := (split{[2][]int{contests[a].test, contests[b].test}, [2]*contest{validates(b, a), validates(a, b)}}); s.contests != [2]*contest{} {
				splits = append(splits, s)
			}
		}
	}
	return splits
}

// enoughToValidate graphs measure an accuracy to about a point, and differences between similar
// classifiers more finely. More of them cost time and hardly change the choice.
const enoughToValidate = 1500

// innerFolds returns the least even number of folds of a size that hold enough graphs to validate on.
func innerFolds(graphs, folds int) int {
	return 2 * ((enoughToValidate*folds-1)/(2*graphs) + 1)
}

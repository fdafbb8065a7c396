package classify

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/svm"
)

// molecule returns a random labelled tree with some extra edges. A higher class has more of
// those and more oxygen, so that classes can be learned, but not perfectly.
func molecule(random *rand.Rand, class int, elements ...string) *graph.Graph {
	spec := graph.Spec{Name: "secret", Vertices: 6 + random.IntN(5)}
	spec.VertexLabels.Names, spec.EdgeLabels.Names = elements, []string{"single", "double"}
	for v := range spec.Vertices {
		element := 1 + random.IntN(len(elements)-1)
		if random.IntN(10) < 1+4*class {
			element = 0
		}
		spec.VertexLabels.Of = append(spec.VertexLabels.Of, uint32(element))
		for links := 1 + random.IntN(1+class); v > 0 && links > 0; links-- {
			spec.Edges = append(spec.Edges, graph.Edge{From: uint32(v), To: uint32(random.IntN(v))})
			spec.EdgeLabels.Of = append(spec.EdgeLabels.Of, uint32(random.IntN(2)))
		}
	}
	return must(graph.New(spec))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func dataSet(seed uint64, size, classCount int) (graphs graph.Collection, classes []string) {
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range size {
		graphs, classes = append(graphs, molecule(random, i%classCount, "O", "C", "N")), append(classes, strconv.Itoa(i%classCount))
	}
	return graphs, classes
}

func foldsOf(size, folds int) (names []string) {
	for i := range size {
		names = append(names, strconv.Itoa(i*folds/size))
	}
	return names
}

var twoRounds = kernel.Options{Rounds: new(2)}

func TestClassesAreLearnedAndShuffledOnesAreNot(t *testing.T) {
	graphs, classes := dataSet(1, 300, 2)
	options := Options{Kernel: twoRounds}
	if e := must(Evaluate(t.Context(), graphs, classes, Protocol{}, options)); e.Accuracy < 0.8 || e.AUC < 0.88 || e.Notices != nil {
		t.Errorf("true classes: %+v, %q", e.Scores, e.Notices)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(classes), reflect.Swapper(classes))
	if e := must(Evaluate(t.Context(), graphs, classes, Protocol{}, options)); math.Abs(e.Accuracy-0.5) > 0.08 || math.Abs(e.AUC-0.5) > 0.1 {
		t.Errorf("shuffled classes: %+v", e.Scores)
	}
}

// Whatever is done to a fold's classes, and to its other graphs, its choice and its prediction
// for a graph stay as they were.
func TestNothingLeaksFromATestFold(t *testing.T) {
	for _, folds := range []int{2, 5, 10, 21} {
		graphs, classes := dataSet(2, 84, 3)
		others, _ := dataSet(3, 84, 2)
		protocol, options := Protocol{Folds: foldsOf(84, folds), InnerFolds: 3}, Options{Kernel: twoRounds, Balance: true}
		for k, want := range must(Evaluate(t.Context(), graphs, classes, protocol, options)).Repeats[0].Folds[:min(folds, 5)] {
			graphs, classes := slices.Clone(graphs), slices.Clone(classes)
			for place, i := range want.Graphs {
				if classes[i] = "0"; place%2 == 1 {
					graphs[i] = others[i]
				}
			}
			got := must(Evaluate(t.Context(), graphs, classes, protocol, options)).Repeats[0].Folds[k]
			for place := 0; place < len(want.Graphs); place += 2 {
				if got.Rounds != want.Rounds || got.C != want.C || got.Predictions[place] != want.Predictions[place] {
					t.Fatalf("fold %d of %d: got %+v, want %+v", k, folds, got, want)
				}
			}
		}
	}
}

func TestSharedSplitsValidateEachFoldOnOthers(t *testing.T) {
	for k := 3; k <= 11; k++ {
		var contests []*contest
		for i := range k {
			contests = append(contests, &contest{test: []int{i}})
		}
		for count := 1; count <= k; count++ {
			splits, uses := sharedSplits(contests, count), map[*contest]int{}
			for _, s := range splits {
				for side, c := range s.contests {
					if uses[c]++; c != nil && (c.test[0] == s.groups[side][0] || c.test[0] != s.groups[1-side][0]) {
						t.Fatalf("fold %v is validated on %v, with %v held out", c.test, s.groups[side], s.groups)
					}
				}
			}
			for _, c := range contests {
				if uses[c] != min(count, k-1) || count%2 == 0 && 2*len(splits) != k*uses[c] {
					t.Fatalf("%d of %d folds: %d validations from %d splits", count, k, uses[c], len(splits))
				}
			}
		}
	}
}

func TestFoldsAreStratifiedAndSeeded(t *testing.T) {
	graphs, classes := dataSet(1, 77, 3)
	evaluate := func(seed uint64, threads int) *Evaluation {
		options := Options{Kernel: kernel.Options{Rounds: new(1), Threads: threads}, Seed: seed}
		return must(Evaluate(t.Context(), graphs, classes, Protocol{Repeats: 2}, options))
	}
	e := evaluate(1, 1)
	var all []int
	for _, fold := range e.Repeats[0].Folds {
		var sizes [3]int
		for _, i := range fold.Graphs {
			sizes[i%3]++
		}
		if all = append(all, fold.Graphs...); slices.Min(sizes[:]) < 2 || slices.Max(sizes[:]) > 3 || len(fold.Graphs) < 7 || len(fold.Graphs) > 8 {
			t.Errorf("a fold has classes of sizes %v", sizes)
		}
	}
	if slices.Sort(all); len(all) != 77 || len(slices.Compact(all)) != 77 {
		t.Errorf("the folds hold %v", all)
	}
	if !reflect.DeepEqual(e, evaluate(1, 3)) {
		t.Error("threads change the result")
	}
	if first := e.Repeats[0].Folds[0].Graphs; slices.Equal(first, e.Repeats[1].Folds[0].Graphs) || slices.Equal(first, evaluate(2, 1).Repeats[0].Folds[0].Graphs) {
		t.Error("another repeat or seed has the same folds")
	}
}

func TestScores(t *testing.T) {
	model := &svm.Model{Machines: []svm.Machine{{Negative: 0, Positive: 2, HeldOut: []float64{-2, -1, 1, 1, 3}}}}
	tally := newTally(3)
	tally.add(model, []int{0, 0, 0, 2, 2}, []int{0, 0, 2, 2, 2})
	if got := tally.scores(); got.Accuracy != 0.8 || math.Abs(got.BalancedAccuracy-5.0/6) > 1e-15 || got.AUC != 5.5/6 {
		t.Errorf("got %+v", got)
	}
	if got := deviation([]float64{1, 3, 5}); got != 2 {
		t.Errorf("the deviation is %v", got)
	}
}

func TestWeightsFavourARareClass(t *testing.T) {
	graphs, classes := dataSet(1, 200, 2)
	for i := 21; i < 200; i += 2 {
		classes[i] = "0"
	}
	score := func(options Options) float64 {
		options.Kernel, options.Costs = twoRounds, []float64{0.1, 1}
		return must(Evaluate(t.Context(), graphs, classes, Protocol{}, options)).BalancedAccuracy
	}
	plain, balanced, named := score(Options{}), score(Options{Balance: true}), score(Options{Weights: map[string]float64{"1": 19}})
	if min(balanced, named) < plain+0.05 {
		t.Errorf("balanced accuracy: %v without weights, %v and %v with", plain, balanced, named)
	}
}

func TestRareClassesAndUnfinishedRunsGetNotices(t *testing.T) {
	graphs, _ := dataSet(1, 10, 2)
	classes := append(slices.Repeat([]string{"common"}, 9), "rare")
	e := must(Evaluate(t.Context(), graphs, classes, Protocol{}, Options{}))
	if e.Accuracy != 0.9 || e.BalancedAccuracy != 0.5 || !math.IsNaN(e.AUC) || !strings.Contains(fmt.Sprint(e.Notices), `"rare"`) {
		t.Errorf("got %+v and %q", e.Scores, e.Notices)
	}
	must(Train(t.Context(), graphs[8:], classes[8:], Options{}))
	must(Evaluate(t.Context(), graphs[8:], classes[8:], Protocol{Folds: classes[8:]}, Options{}))
	graphs, classes = dataSet(1, 40, 2)
	if notices := must(Train(t.Context(), graphs, classes, Options{MaxIterations: 2})).Notices; !strings.Contains(fmt.Sprint(notices), "converged") {
		t.Errorf("got %q", notices)
	}
}

func TestRefusals(t *testing.T) {
	graphs, classes := dataSet(1, 30, 2)
	for _, c := range []struct {
		size     int
		classes  []string
		protocol Protocol
		options  Options
		message  string
	}{
		{0, nil, Protocol{}, Options{}, "no graphs"},
		{30, classes[:5], Protocol{}, Options{}, "each graph needs one"},
		{30, foldsOf(30, 1), Protocol{}, Options{}, "two classes"},
		{30, foldsOf(30, 30), Protocol{}, Options{}, "measurements"},
		{9, classes[:9], Protocol{}, Options{}, "too few"},
		{30, classes, Protocol{Folds: foldsOf(30, 1)}, Options{}, "none to train on"},
		{30, classes, Protocol{Folds: foldsOf(20, 2)}, Options{}, "folds for 20"},
		{30, classes, Protocol{Folds: classes, Repeats: 2}, Options{}, "repeated"},
		{30, classes, Protocol{}, Options{Costs: []float64{0}}, "positive"},
		{30, classes, Protocol{}, Options{Weights: map[string]float64{"x": 1}}, "no graph has"},
		{30, classes, Protocol{}, Options{MaxMemory: 1000}, "kB of memory"},
	} {
		if _, err := Evaluate(t.Context(), graphs[:c.size], c.classes, c.protocol, c.options); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("got %v, want %q", err, c.message)
		}
	}
}

func TestCancellationDuringTheSearch(t *testing.T) {
	graphs, classes := dataSet(1, 60, 2)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	progress := func(stage string, _, _ int) {
		if strings.Contains(stage, "validating") {
			cancel()
		}
	}
	if _, err := Evaluate(ctx, graphs, classes, Protocol{}, Options{Kernel: kernel.Options{Progress: progress}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

package svm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// A problem is samples from overlapping clouds. Some are repeated, and some held out.
type problem struct {
	Gram
	classes []int
}

var kernels = map[string]func(dot, squaredDistance float64) float64{
	"linear":   func(dot, _ float64) float64 { return dot },
	"gaussian": func(_, distance float64) float64 { return math.Exp(-distance / 2) },
	"constant": func(_, _ float64) float64 { return 1 },
	"zero":     func(_, _ float64) float64 { return 0 },
}

func newProblem(t *testing.T, seed uint64, size, classes int, kernel string) *problem {
	t.Helper()
	random, p := rand.New(rand.NewPCG(seed, 0)), new(problem)
	points := make([][2]float64, size)
	for i := range points {
		p.classes = append(p.classes, i%classes)
		points[i] = [2]float64{random.NormFloat64() + float64(i%classes), random.NormFloat64()}
		if i >= classes && random.IntN(10) == 0 {
			points[i] = points[random.IntN(i)]
		}
		if i >= classes && random.IntN(5) == 0 {
			p.classes[i] = HeldOut
		}
	}
	var values []float64
	for _, a := range points {
		for _, b := range points {
			values = append(values, kernels[kernel](a[0]*b[0]+a[1]*b[1], math.Pow(math.Hypot(a[0]-b[0], a[1]-b[1]), 2)))
		}
	}
	if err := p.Set(size, values); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *problem) decisions(model *Model, i int) []float64 {
	return model.Decisions(func(j int) float64 { return float64(p.row(i)[j]) })
}

func (p *problem) train(t *testing.T, c float64, options Options) *Model {
	t.Helper()
	model, err := Train(t.Context(), &p.Gram, p.classes, c, options)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// checkOptimal checks feasibility, the KKT conditions and the duality gap from the model alone.
func (p *problem) checkOptimal(t *testing.T, model *Model, c float64, options Options) {
	t.Helper()
	decisions := make([][]float64, p.size)
	for i := range decisions {
		decisions[i] = p.decisions(model, i)
	}
	for k, m := range model.Machines {
		var sum, alphas, norm, loss, bounds float64
		heldOut := m.HeldOut
		for i, class := range p.classes {
			beta, decision := 0.0, decisions[i][k]
			if place, found := slices.BinarySearch(m.Support, i); found {
				beta = m.Coefficients[place]
			}
			if class == HeldOut {
				if math.Abs(heldOut[0]-decision) > 1e-7 {
					t.Fatalf("sample %d was held out with the decision %v, want %v", i, heldOut[0], decision)
				}
				heldOut = heldOut[1:]
			}
			y := map[int]float64{m.Negative: -1, m.Positive: 1}[class]
			if y == 0 {
				if beta != 0 {
					t.Fatalf("sample %d of class %d supports the machine for %d and %d", i, class, m.Negative, m.Positive)
				}
				continue
			}
			alpha, bound, margin := y*beta, c*options.weight(class), y*decision
			if alpha < 0 || alpha > bound*(1+1e-12) || alpha > 0 && margin > 1+options.Tolerance || alpha < bound*(1-1e-12) && margin < 1-options.Tolerance {
				t.Fatalf("C=%v: after %d iterations, sample %d has α=%v of %v and the margin %v", c, m.Iterations, i, alpha, bound, margin)
			}
			sum, alphas, norm = sum+beta, alphas+alpha, norm+beta*(decision-m.Bias)
			loss, bounds = loss+bound*max(0, 1-margin), bounds+bound
		}
		dual, primal := alphas-norm/2, norm/2+loss
		if !m.Converged || math.Abs(sum) > 1e-9*bounds || math.Abs(m.Objective+dual) > 1e-8*bounds || primal-dual > options.Tolerance*bounds {
			t.Fatalf("C=%v: converged %v, Σβ=%v, objective %v, dual %v, primal %v", c, m.Converged, sum, m.Objective, dual, primal)
		}
	}
}

func TestSolutionsAreOptimalWarmOrCold(t *testing.T) {
	costs := []float64{1e-3, 0.1, 0.3, 1, 1, 10, 300}
	for kernel := range kernels {
		for seed, size := range []int{4, 9, 40, 150, 400} {
			p := newProblem(t, uint64(seed), size, 2+seed%3, kernel)
			tight := 1e-6
			if kernel == "linear" {
				tight = 1e-3 // with a matrix of rank 2, the last digits take millions of iterations
			}
			for _, options := range []Options{{Tolerance: 1e-3}, {Tolerance: tight, Weights: []float64{3, 0.5, 1, 2}}} {
				models, err := Path(t.Context(), &p.Gram, p.classes, costs, options)
				if err != nil {
					t.Fatal(err)
				}
				for i, c := range costs {
					p.checkOptimal(t, models[i], c, options)
					p.checkOptimal(t, p.train(t, c, options), c, options)
				}
			}
		}
	}
}

// slowObjective solves two classes by gradient ascent, projecting on the constraints by bisection.
func (p *problem) slowObjective(c float64, weights []float64) (objective float64) {
	beta, next := make([]float64, p.size), make([]float64, p.size)
	y := func(i int) float64 { return float64(2*p.classes[i] - 1) }
	product := func(i int) (sum float64) {
		for j, b := range beta {
			sum += b * float64(p.row(i)[j])
		}
		return sum
	}
	for range 4000 {
		for i := range next {
			next[i] = beta[i] + (y(i)-product(i))/float64(p.size)
		}
		for low, high := -100.0, 100.0; high-low > 1e-12; {
			shift, sum := (low+high)/2, 0.0
			for i, class := range p.classes {
				if class != HeldOut {
					beta[i] = y(i) * min(c*weights[class], max(0, y(i)*(next[i]-shift)))
					sum += beta[i]
				}
			}
			if sum > 0 {
				low = shift
			} else {
				high = shift
			}
		}
	}
	for i, b := range beta {
		objective += b*product(i)/2 - math.Abs(b)
	}
	return objective
}

func TestObjectiveEqualsThatOfASlowSolver(t *testing.T) {
	weights := []float64{1, 2.5}
	for seed, c := range []float64{0.01, 0.3, 1, 2, 5} {
		p := newProblem(t, uint64(seed), 14, 2, "gaussian")
		got := p.train(t, c, Options{Weights: weights, Tolerance: 1e-8}).Machines[0].Objective
		if want := p.slowObjective(c, weights); math.Abs(got-want) > 1e-6*math.Abs(want) {
			t.Errorf("C=%v: objective %v, want %v", c, got, want)
		}
	}
}

// With balanced weights and a small C, every variable is at its bound, and the bias is mid-range.
func TestRoundingLeavesNoVariableFree(t *testing.T) {
	for size := 20; size < 60; size++ {
		p, weights := newProblem(t, 1, size, 2, "gaussian"), make([]float64, 2)
		for _, class := range p.classes {
			if class != HeldOut {
				weights[class]++
			}
		}
		weights[0], weights[1] = 7/weights[0], 7/weights[1]
		m := p.train(t, 1e-3, Options{Weights: weights}).Machines[0]
		if math.Abs(m.Bias) > 0.01 {
			t.Errorf("%d samples: the bias is %v", size, m.Bias)
		}
	}
}

func TestASmallCacheChangesNothing(t *testing.T) {
	p := newProblem(t, 1, 300, 2, "gaussian")
	want := p.train(t, 100, Options{})
	defer func(cells int) { cacheCells = cells }(cacheCells)
	cacheCells = 1000
	if got := p.train(t, 100, Options{}); !reflect.DeepEqual(got, want) {
		t.Error("the models differ")
	}
}

func TestTheBoundOnIterationsIsReported(t *testing.T) {
	model := newProblem(t, 1, 100, 2, "gaussian").train(t, 100, Options{MaxIterations: 5})
	if m := model.Machines[0]; m.Converged || m.Iterations != 5 || model.Unconverged() != 1 {
		t.Errorf("converged %v after %d iterations", m.Converged, m.Iterations)
	}
}

func TestVote(t *testing.T) {
	model := Model{Classes: []int{1, 4, 6}}
	for negative, positive := range Pairs(model.Classes) {
		model.Machines = append(model.Machines, Machine{Negative: negative, Positive: positive})
	}
	for decisions, want := range map[[3]float64]Verdict{
		{2, 1, -0.5}: {Class: 4, Rival: 6, Machine: 2, Margin: 0.5},
		{-1, 2, 3}:   {Class: 6, Rival: 1, Machine: 1, Margin: 2},
		{1, -2, 3}:   {Class: 1, Rival: 4, Machine: 0, Margin: -1},
	} {
		if got := model.Vote(func(i int) float64 { return decisions[i] }); got != want {
			t.Errorf("%v: got %+v, want %+v", decisions, got, want)
		}
	}
	if got := newProblem(t, 1, 5, 1, "linear").train(t, 1, Options{}).Vote(nil); got.Class != 0 || got.Rival != -1 {
		t.Errorf("one class: got %+v", got)
	}
}

func TestBadInput(t *testing.T) {
	var gram Gram
	for _, values := range [][]float64{{1, 0, 1}, {1, math.NaN(), 0, 1}, {1, 0, 0, 1e200}} {
		if err := gram.Set(2, values); err == nil || gram.Size() != 0 {
			t.Errorf("the matrix %v was accepted", values)
		}
	}
	p := newProblem(t, 1, 2, 2, "linear")
	for _, c := range []struct {
		classes []int
		costs   []float64
		options Options
		message string
	}{
		{[]int{0}, []float64{1}, Options{}, "another size"},
		{[]int{HeldOut, HeldOut}, []float64{1}, Options{}, "no sample"},
		{[]int{0, -2}, []float64{1}, Options{}, "count from 0"},
		{p.classes, []float64{2, 1}, Options{}, "ascend"},
		{p.classes, []float64{math.NaN()}, Options{}, "positive and finite"},
		{p.classes, []float64{1}, Options{Weights: []float64{1, 0}}, "positive and finite"},
		{p.classes, []float64{1}, Options{Weights: []float64{1}}, "no weight"},
		{p.classes, []float64{1}, Options{Tolerance: -1}, "negative"},
	} {
		if _, err := Path(t.Context(), &p.Gram, c.classes, c.costs, c.options); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, &p.Gram, p.classes, 1, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestExtremeCostsEnd(t *testing.T) {
	for kernel := range kernels {
		for _, c := range []float64{1e-300, 1e300} {
			newProblem(t, 1, 30, 2, kernel).train(t, c, Options{MaxIterations: 10000})
		}
	}
}

package svm

import (
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/smo"
)

// A variable is a sample's coefficient β = yα, with its bounds, one of which is 0.
type variable struct {
	sample          int
	beta, low, high float64
}

func (v *variable) canRise() bool { return v.beta < v.high }
func (v *variable) canFall() bool { return v.beta > v.low }

// move changes β, and takes it to a bound that it would miss only by rounding. A variable that
// was left just short would count as free, and set the bias.
func (v *variable) move(step float64) {
	const reach = 1 + 1e-9
	switch {
	case step > 0 && step*reach >= v.high-v.beta:
		v.beta = v.high
	case step < 0 && step*reach <= v.low-v.beta:
		v.beta = v.low
	default:
		v.beta += step
	}
}

func (v *variable) y() float64 {
	if v.high > 0 {
		return 1
	}
	return -1
}

// A span is the greatest gradient of a variable that can rise, and the least of one that can fall.
// A solution is optimal when top is not above bottom.
type span struct{ top, bottom float64 }

var emptySpan = span{math.Inf(-1), math.Inf(1)}

func (s *span) include(v *variable, gradient float64) {
	if gradient > s.top && v.canRise() {
		s.top = gradient
	}
	if gradient < s.bottom && v.canFall() {
		s.bottom = gradient
	}
}

// holds reports whether a variable is free, or within slack of being half of a violating pair.
// Shrinking sets the others aside.
func (s span) holds(v *variable, gradient, slack float64) bool {
	return v.canRise() && gradient >= s.bottom-slack || v.canFall() && gradient <= s.top+slack
}

// A solver maximises Σyβ − ½βᵀKβ, with Σβ = 0, for two classes. The gradient is y − Kβ.
//
// It works in passes. Each copies the variables that may move to an [activeSet], improves them
// there in float32, and then brings Kβ up to date in float64. Only that decides when to stop, so
// neither shrinking nor rounding can end the work early.
type solver struct {
	gram      *Gram
	options   Options
	variables []variable
	heldOut   []int
	c         float64
	// sums is Kβ for every sample of the matrix: whole rows cost less than picking from them, and
	// give the decisions for the samples that are held out.
	sums   []float64
	active activeSet
}

// reset starts a problem at C = 1.
func (s *solver) reset(gram *Gram, classes []int, negative, positive int, options Options) {
	s.gram, s.options, s.c = gram, options, 1
	s.variables, s.heldOut, s.sums = s.variables[:0], s.heldOut[:0], pages.Zeroed(s.sums, gram.stride)
	for sample, class := range classes {
		switch class {
		case negative:
			s.variables = append(s.variables, variable{sample: sample, low: -options.weight(class)})
		case positive:
			s.variables = append(s.variables, variable{sample: sample, high: options.weight(class)})
		case HeldOut:
			s.heldOut = append(s.heldOut, sample)
		}
	}
	s.saturate()
}

// saturate puts as many variables at their bounds as Σβ = 0 allows. That is near the solution for
// a small C, and one pass over the rows costs far less than getting there pair by pair.
func (s *solver) saturate() {
	var rises, falls float64
	for _, v := range s.variables {
		rises, falls = rises+v.high, falls-v.low
	}
	rises, falls = min(rises, falls), min(rises, falls)
	start := slices.Clone(s.variables)
	for i := range start {
		v := &start[i]
		rise, fall := min(rises, v.high), min(falls, -v.low)
		v.move(rise - fall)
		rises, falls = rises-rise, falls-fall
	}
	s.adopt(start)
}

func (s *solver) gradient(v *variable) float64 { return v.y() - s.sums[v.sample] }

// terms returns Σyβ and βᵀKβ.
func (s *solver) terms() (linear, quadratic float64) {
	for _, v := range s.variables {
		linear += math.Abs(v.beta)
		quadratic += float64(v.beta * s.sums[v.sample])
	}
	return linear, quadratic
}

// widen moves to another C. Every multiple of the solution up to the ratio of the two is feasible
// and has a known gradient, so the best of them is the start. If that is most of the way, it goes
// all the way, which keeps variables at their bounds.
func (s *solver) widen(c float64) {
	ratio := c / s.c
	scale := ratio
	if linear, quadratic := s.terms(); quadratic > 0 {
		scale = min(ratio, linear/quadratic)
	}
	if scale*scale > ratio {
		scale = ratio
	}
	for i := range s.variables {
		v := &s.variables[i]
		v.beta, v.low, v.high = v.beta*scale, v.low*ratio, v.high*ratio
	}
	for i := range s.sums {
		s.sums[i] *= scale
	}
	s.c = c
}

// passReduction is the share of the gap at which a pass ends, to look again at what it set aside.
const passReduction = 0.003

func (s *solver) solve(job *parallel.Job, c float64) (m Machine) {
	s.widen(c)
	for stuck := false; ; {
		whole := emptySpan
		for i := range s.variables {
			whole.include(&s.variables[i], s.gradient(&s.variables[i]))
		}
		gap := whole.top - whole.bottom
		if m.Converged = gap < s.options.Tolerance; m.Converged || stuck || m.Iterations == s.options.MaxIterations || job.Stopped() {
			s.describe(&m, whole)
			return m
		}
		// Gradients are taken from the middle of the span, where float32 has digits to spare.
		middle := (whole.top + whole.bottom) / 2
		s.active.reset(s.gram)
		for i := range s.variables {
			if v := &s.variables[i]; whole.holds(v, s.gradient(v), gap) {
				s.active.add(*v, s.gradient(v)-middle)
			}
		}
		// Aiming just under the tolerance keeps rounding from costing another pass.
		target := max(0.9*s.options.Tolerance, passReduction*gap)
		m.Iterations += s.active.improve(job, target, s.options.MaxIterations-m.Iterations)
		stuck = !s.adopt(s.active.variables)
	}
}

// adopt takes new values for some variables, in their order, and reports whether any differs.
func (s *solver) adopt(improved []variable) (changed bool) {
	var rows [4][]float32
	var changes [4]float64
	i, waiting := 0, 0
	for _, v := range improved {
		for s.variables[i].sample != v.sample {
			i++
		}
		if change := v.beta - s.variables[i].beta; change != 0 {
			s.variables[i].beta, rows[waiting], changes[waiting], changed = v.beta, s.gram.row(v.sample), change, true
			if waiting = (waiting + 1) % len(rows); waiting == 0 {
				smo.AddRows(s.sums, &rows, &changes)
			}
		}
	}
	if waiting > 0 {
		for ; waiting < len(rows); waiting++ {
			rows[waiting], changes[waiting] = rows[0], 0
		}
		smo.AddRows(s.sums, &rows, &changes)
	}
	return changed
}

// describe fills in the solution. The bias is the mean gradient of the free variables, or without
// any, the middle of the range that the others allow.
func (s *solver) describe(m *Machine, whole span) {
	free, sum := 0, 0.0
	for i := range s.variables {
		v := &s.variables[i]
		if v.beta != 0 {
			m.Support, m.Coefficients = append(m.Support, v.sample), append(m.Coefficients, v.beta)
		}
		if v.canRise() && v.canFall() {
			free, sum = free+1, sum+s.gradient(v)
		}
	}
	if m.Bias = (whole.top + whole.bottom) / 2; free > 0 {
		m.Bias = sum / float64(free)
	}
	linear, quadratic := s.terms()
	m.Objective = quadratic/2 - linear
	m.HeldOut = make([]float64, len(s.heldOut))
	for i, sample := range s.heldOut {
		m.HeldOut[i] = s.sums[sample] + m.Bias
	}
}

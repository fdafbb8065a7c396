package svm

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/smo"
)

// CacheBytes bounds the memory that one call takes for rows of the matrix.
const CacheBytes = 32 << 20

var cacheCells = CacheBytes / 4

const (
	// overshoot lengthens each step, as in successive over-relaxation. Any factor below 2 still
	// gains, and this one saves a tenth to a fifth of the iterations on graph kernels.
	overshoot = 1.3
	// The set is shrunk when, at a look every shrinkEvery iterations, at most shrinkTo of it would stay.
	shrinkEvery = 200
	shrinkTo    = 0.75
)

// An activeSet is the variables of one pass. Those that have not been shrunk away have places, and
// their gradients and rows are packed side by side, so that an iteration is two short vector loops.
type activeSet struct {
	gram      *Gram
	variables []variable

	// By place. The vectors are padded with places that can neither rise nor fall.
	members                       []int // indices into variables
	samples                       []int
	rows                          [][]float32 // nil until needed
	gradients, halves, rise, fall []float32

	fromGram, fromCache smo.Packer
	kept                []int
	cache, spare        []float32
}

func (a *activeSet) reset(gram *Gram) {
	a.gram, a.variables, a.members, a.gradients = gram, a.variables[:0], a.members[:0], a.gradients[:0]
}

func (a *activeSet) add(v variable, gradient float64) {
	a.members, a.gradients = append(a.members, len(a.variables)), append(a.gradients, float32(gradient))
	a.variables = append(a.variables, v)
}

func (a *activeSet) at(place int) *variable { return &a.variables[a.members[place]] }

// arrange derives the other vectors from the members and their gradients.
func (a *activeSet) arrange() {
	size := len(a.members)
	padded := smo.Padded(size)
	a.gradients = append(a.gradients[:size], make([]float32, padded-size)...)
	a.halves, a.rise, a.fall = pages.Zeroed(a.halves, padded), pages.Resized(a.rise, padded), pages.Resized(a.fall, padded)
	a.samples = pages.Resized(a.samples, size)
	for place := range size {
		a.samples[place] = a.at(place).sample
		a.halves[place] = a.gram.diagonal[a.samples[place]] / 2
		a.mark(place)
	}
	for place := size; place < padded; place++ {
		a.rise[place], a.fall[place] = smo.Barred, smo.Barred
	}
	a.fromGram.Reset(a.samples)
}

func (a *activeSet) mark(place int) {
	a.rise[place], a.fall[place] = smo.Barred, smo.Barred
	if a.at(place).canRise() {
		a.rise[place] = 0
	}
	if a.at(place).canFall() {
		a.fall[place] = 0
	}
}

// rowCells is the room for a packed row, in whole cache lines.
func (a *activeSet) rowCells() int { return (len(a.members) + smo.Width + 15) &^ 15 }

func (a *activeSet) emptyCache() {
	a.rows, a.spare = pages.Zeroed(a.rows, len(a.members)), a.cache
}

func (a *activeSet) row(place int) []float32 {
	if a.rows[place] == nil {
		a.rows[place], a.spare = a.spare[:a.rowCells()], a.spare[a.rowCells():]
		a.fromGram.Pack(a.rows[place], a.gram.row(a.samples[place]))
	}
	return a.rows[place]
}

// steepest returns the place with the greatest gradient that can rise, or -1.
func (a *activeSet) steepest() int { return smo.Step(a.gradients, a.rise, a.halves, a.halves, 0) }

// improve exchanges between pairs of variables until no slope reaches the tolerance.
func (a *activeSet) improve(job *parallel.Job, tolerance float64, limit int) (iterations int) {
	if len(a.members) == 0 {
		return 0
	}
	a.arrange()
	a.cache = pages.Resized(a.cache, min(cacheCells, (len(a.members)+2)*a.rowCells()))
	a.emptyCache()
	for i := a.steepest(); i >= 0 && iterations < limit && !job.Stopped(); {
		if len(a.spare) < 2*a.rowCells() {
			a.emptyCache()
		}
		j, gap := smo.Partner(a.gradients, a.fall, a.halves, a.row(i), i)
		if j < 0 || float64(gap) < tolerance {
			break
		}
		i = smo.Step(a.gradients, a.rise, a.row(j), a.row(i), a.exchange(i, j))
		if iterations++; iterations%shrinkEvery == 0 && a.shrink() {
			i = a.steepest()
		}
	}
	return iterations
}

// exchange raises variable i and lowers variable j by the same step, which it returns.
func (a *activeSet) exchange(i, j int) float32 {
	up, down := a.at(i), a.at(j)
	curvature := 2 * max(smo.Flat, float64(a.halves[i])+float64(a.halves[j])-float64(a.rows[i][j]))
	step := min(overshoot*float64(a.gradients[i]-a.gradients[j])/curvature, up.high-up.beta, down.beta-down.low)
	up.move(step)
	down.move(-step)
	a.mark(i)
	a.mark(j)
	return float32(step)
}

// shrink drops the variables that are in no violating pair, if they are enough to pay for packing
// the rows again, and reports whether it did.
func (a *activeSet) shrink() bool {
	current := emptySpan
	for place := range a.members {
		current.include(a.at(place), float64(a.gradients[place]))
	}
	a.kept = a.kept[:0]
	for place := range a.members {
		if current.holds(a.at(place), float64(a.gradients[place]), 0) {
			a.kept = append(a.kept, place)
		}
	}
	if len(a.kept) == 0 || float64(len(a.kept)) > shrinkTo*float64(len(a.members)) {
		return false
	}
	a.fromCache.Reset(a.kept)
	for to, from := range a.kept {
		a.members[to], a.gradients[to], a.rows[to] = a.members[from], a.gradients[from], a.rows[from]
		if row := a.rows[to]; row != nil {
			a.fromCache.Pack(row, row)
		}
	}
	a.members, a.rows = a.members[:len(a.kept)], a.rows[:len(a.kept)]
	a.arrange()
	return true
}

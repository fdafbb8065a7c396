package svm

import (
	"fmt"
	"math"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/smo"
)

// A Gram is a kernel's value for each two samples, rounded to float32 as in LIBSVM's cache.
// Any number of solvers may read one at once. The zero value is empty.
type Gram struct {
	size, stride int
	values       []float32
	diagonal     []float32
}

// largest keeps the solver's sums of kernel values within float32.
const largest = 1e30

// Set replaces the matrix with a copy of a symmetric one, given row by row, and reuses its
// memory. After an error the matrix is empty.
func (g *Gram) Set(size int, values []float64) error {
	g.size = 0
	if size < 0 || size > len(values) || size*size != len(values) {
		return fmt.Errorf("svm: %d values do not make a matrix of %d by %d", len(values), size, size)
	}
	g.stride = smo.Padded(size)
	g.values, g.diagonal = pages.Resized(g.values, size*g.stride), pages.Resized(g.diagonal, size)
	for i := range size {
		row := g.row(i)
		for j, value := range values[i*size:][:size] {
			if !(math.Abs(value) <= largest) {
				return fmt.Errorf("svm: the kernel of samples %d and %d is %v; it must be a number within ±%v", i, j, value, largest)
			}
			row[j] = float32(value)
		}
		clear(row[size:])
		g.diagonal[i] = row[i]
	}
	g.size = size
	return nil
}

// Size returns the number of samples.
func (g *Gram) Size() int { return g.size }

func (g *Gram) row(i int) []float32 { return g.values[i*g.stride:][:g.stride] }

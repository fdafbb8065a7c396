package tally

import (
	"math/bits"
	"sync/atomic"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/wide"
)

// privateBytes bounds the extra copies of one column. A larger column is shared: few of its
// cells are then contended, and the cache miss hides the cost of the atomic add.
const privateBytes = 32 << 20

// A Counter is a column to which all workers add.
type Counter struct {
	copies []wide.Column
	shared bool
}

// NewCounter returns a column of zeros for the workers of a job.
func NewCounter(job *parallel.Job, limbs, rows int) *Counter {
	copies := make([]wide.Column, job.Threads())
	copies[0] = wide.Make(limbs, rows)
	return &Counter{copies, 8*limbs*rows*(job.Threads()-1) > privateBytes}
}

// Adder returns one worker's access to the column.
func (c *Counter) Adder(worker int) Adder {
	if c.shared {
		return Adder{c.copies[0].Words, true}
	}
	if c.copies[worker].Limbs == 0 {
		c.copies[worker] = wide.Make(c.copies[0].Limbs, c.copies[0].Rows())
	}
	return Adder{cells: c.copies[worker].Words}
}

// Sum returns the column. It is called once, after the workers have finished.
func (c *Counter) Sum() wide.Column {
	for _, private := range c.copies[1:] {
		if private.Limbs > 0 {
			c.copies[0].AddScaled(private, 1)
		}
	}
	return c.copies[0]
}

// An Adder is one worker's access to a [Counter]. What it adds must have the column's width.
type Adder struct {
	cells  []uint64
	shared bool
}

func (a Adder) add(cell int, x uint64) (sum uint64) {
	if a.shared {
		return atomic.AddUint64(&a.cells[cell], x)
	}
	a.cells[cell] += x
	return a.cells[cell]
}

// Add adds x to a row of one limb.
func (a Adder) Add(row uint32, x uint64) { a.add(int(row), x) }

// AddDouble adds x to a row of two limbs.
func (a Adder) AddDouble(row uint32, x wide.Double) {
	if a.add(2*int(row), x.Low) < x.Low {
		x.High++
	}
	if x.High != 0 {
		a.add(2*int(row)+1, x.High)
	}
}

// AddNumber adds x to a row of any width.
func (a Adder) AddNumber(row uint32, x wide.Number) {
	carry := uint64(0)
	for i, limb := range x {
		if limb, carry = bits.Add64(limb, 0, carry); limb != 0 && a.add(len(x)*int(row)+i, limb) < limb {
			carry = 1
		}
	}
}

package kernel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/gram"
)

// A sum is the base kernel added up over some rounds, ready to give any of its rows.
type sum struct {
	*call
	// self holds each graph's value with itself.
	self []float64
	// The rounds that have features make up product, and the others are compared pair by pair.
	parts   []gram.Features
	held    int // entries in parts
	product *gram.Product
	pairs   []rowAdder
	// paired has the round of each of those, and halved the rounds that go by [middles].
	paired, halved []int
}

// A rowAdder adds one round's values to some rows, but not to the diagonal. Half is as for [sum.rows].
type rowAdder func(worker int, out []float64, first, count int, half bool)

// A comparer is a base kernel of two graphs that may use a worker's scratch space.
type comparer func(worker int, g, h *Colored) (float64, error)

// sumRounds prepares the sum over the rounds from first to last.
func (c *call) sumRounds(first, last int) (*sum, error) {
	s := &sum{call: c, self: make([]float64, len(c.graphs))}
	for round := first; round <= last; round++ {
		var err error
		switch base := c.Base.(type) {
		case FeatureMap:
			err = s.addFeatures(round, c.newExtraction(s.held), c.counting(round, base))
		case RandomWalk:
			err = s.addWalks(round, base)
		case Pairwise:
			err = s.addPairs(round, false, func(_ int, g, h *Colored) (float64, error) { return base.Compare(c.ctx, g, h) })
		}
		if err != nil {
			return nil, err
		}
	}
	if last == *c.Rounds {
		c.chunks = nil
	}
	s.product, s.parts = gram.New(c.job, c.shape, s.parts), nil
	return s, c.ctx.Err()
}

func (s *sum) addFeatures(round int, x *extraction, count func(*counter)) error {
	self, err := s.extract(round, x, count)
	if err != nil {
		return err
	}
	addTo(s.self, self)
	parts, _ := s.group(x)
	for _, part := range parts {
		s.parts, s.held = append(s.parts, part), s.held+len(part.Graph)
	}
	return s.ctx.Err()
}

func (s *sum) addPairs(round int, sorted bool, compare comparer) error {
	graphs := make([]Colored, len(s.graphs))
	s.job.Each(fmt.Sprint("round ", round), len(graphs), func(worker, i int) {
		g := &graphs[i]
		if *g = s.colored(round, i); sorted {
			g.sorted = g.byColor()
		}
		self := s.checked(compare(worker, g, g))
		if s.self[i] += self; self < 0 {
			s.fail(fmt.Errorf("the base kernel %s gave %g for a graph and itself, which cannot be negative", s.Base, self))
		}
	})
	s.paired, s.pairs = append(s.paired, round), append(s.pairs, func(worker int, out []float64, first, count int, half bool) {
		for i := first; i < first+count; i++ {
			row := out[(i-first)*s.shape.Columns():][:s.shape.Columns()]
			if half {
				row = row[:i]
			}
			for column := 0; column < len(row) && !s.job.Stopped(); column++ {
				// A pair is always given in one order, so that rounding cannot break symmetry.
				if j := s.shape.First + column; j != i {
					row[column] += s.checked(compare(worker, &graphs[min(i, j)], &graphs[max(i, j)]))
				}
			}
		}
	})
	return s.ctx.Err()
}

// checked passes on what a [comparer] gave, and ends the call if that is no value.
func (s *sum) checked(value float64, err error) float64 {
	if err != nil {
		s.fail(err)
	} else if !finite(value) {
		s.fail(fmt.Errorf("the base kernel %s gave %g", s.Base, value))
	}
	return value
}

func addTo(sums, values []float64) {
	for i, x := range values {
		sums[i] += x
	}
}

// height returns the number of rows in a block. Pairs cost enough to share out a few rows one by one.
func (s *sum) height() int {
	const fewestBlocks = 64
	if len(s.pairs) > 0 {
		return max(1, min(gram.Height, s.shape.Rows/fewestBlocks))
	}
	return gram.Height
}

// blocks returns the number of blocks, and block the first row and the number of rows of one.
func (s *sum) blocks() int { return (s.shape.Rows + s.height() - 1) / s.height() }

func (s *sum) block(block int) (first, count int) {
	return block * s.height(), min(s.height(), s.shape.Rows-block*s.height())
}

// A rowRun is some consecutive rows.
type rowRun struct{ first, count int }

// runs returns all the rows, in blocks.
func (s *sum) runs() []rowRun {
	runs := make([]rowRun, s.blocks())
	for i := range runs {
		runs[i].first, runs[i].count = s.block(i)
	}
	return runs
}

// halves reports whether computing half of the matrix would save much.
func (s *sum) halves() bool { return s.shape.Square() && len(s.pairs) > 0 }

// rows fills out with some rows. If half, the cells above the diagonal are left incomplete.
func (s *sum) rows(worker int, out []float64, first, count int, half bool) {
	s.product.Rows(out, first, count)
	for i := 0; i < count && s.shape.Square(); i++ {
		out[i*s.shape.Columns()+first+i] = s.self[first+i]
	}
	for _, add := range s.pairs {
		add(worker, out, first, count, half)
	}
}

// fill computes the whole matrix.
func (s *sum) fill(values []float64) error {
	columns := s.shape.Columns()
	s.job.Each("matrix", s.blocks(), func(worker, block int) {
		first, count := s.block(block)
		s.rows(worker, values[first*columns:], first, count, s.halves())
	})
	if s.halves() {
		s.job.Each("matrix", columns, func(_, i int) {
			for j := i + 1; j < columns; j++ {
				values[i*columns+j] = values[j*columns+i]
			}
		})
	}
	return s.ctx.Err()
}

// exactLimit is the first integer whose successor a float64 cannot hold.
const exactLimit = 1 << 53

// finisher returns what turns a row of sums into the kernel's values, given the sums of the
// graphs with themselves.
func (c *call) finisher(self []float64) (finish func(row int, values []float64), err error) {
	if c.Normalize {
		squares := make([]float64, len(self))
		for i, x := range self {
			squares[i] = cmp.Or(x, math.Inf(1)) // dividing by it gives 0
		}
		return func(row int, values []float64) { gram.Cosines(values, squares[c.shape.First:], squares[row]) }, nil
	}
	if walk, ok := c.Base.(RandomWalk); ok {
		_, scale := walk.weights()
		return func(_ int, values []float64) {
			for i := range values {
				values[i] /= scale
			}
		}, nil
	}
	// By Cauchy and Schwarz, no cell or partial sum passes the geometric mean of two diagonals.
	if rows, columns := self[:c.shape.Rows], self[c.shape.First:]; countsExactly(c.Base) && len(rows) > 0 && len(columns) > 0 {
		if slices.Max(rows)*slices.Max(columns) >= exactLimit*(exactLimit-64.0) {
			return nil, ErrTooLarge
		}
	}
	return func(int, []float64) {}, nil
}

package motif

import (
	"math"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/wide"
)

// pairIndex returns the place of the pair i >= j in a lower triangle that has its diagonal.
func pairIndex(i, j int) int { return i*(i+1)/2 + j }

// correlations returns Pearson's coefficients for the pairs of different columns, row by row of
// the lower triangle. The columns have the mean 0, and no entry is larger than their length. Their
// products are summed exactly, so the order of the rows does not matter. A constant column
// correlates 0 with every other.
func correlations(job *parallel.Job, columns [][]int32) []float64 {
	const cachedRows = 1024
	rows := len(columns[0])
	block := int(max(1, min(cachedRows, math.MaxInt64/int64(rows)/int64(rows))))
	sums := make([][]wide.Double, job.Threads())
	job.EachRange("correlations", rows, block, func(worker, first, end int) {
		if sums[worker] == nil {
			sums[worker] = make([]wide.Double, pairIndex(len(columns), 0))
		}
		for i, x := range columns {
			row := sums[worker][pairIndex(i, 0):]
			for j, y := range columns[:i+1] {
				row[j] = row[j].Plus(wide.Signed(dot(x[first:end], y[first:end])))
			}
		}
	})
	product := func(i, j int) float64 {
		var total wide.Double
		for _, part := range sums {
			if part != nil {
				total = total.Plus(part[pairIndex(i, j)])
			}
		}
		return float64(int64(total.High+total.Low>>63))*0x1p64 + float64(int64(total.Low))
	}
	all, squares := make([]float64, 0, pairIndex(len(columns)-1, 0)), make([]float64, len(columns))
	for i := range columns {
		squares[i] = product(i, i)
		for j := range i {
			r := 0.0
			if scale := squares[i] * squares[j]; scale > 0 {
				r = product(i, j) / math.Sqrt(scale)
			}
			all = append(all, r)
		}
	}
	return all
}

func dot(x, y []int32) int64 {
	var a, b int64
	y = y[:len(x)]
	for len(x) >= 4 && len(y) >= 4 {
		a += int64(x[0])*int64(y[0]) + int64(x[1])*int64(y[1])
		b += int64(x[2])*int64(y[2]) + int64(x[3])*int64(y[3])
		x, y = x[4:], y[4:]
	}
	for i := range x {
		a += int64(x[i]) * int64(y[i])
	}
	return a + b
}

func euclidean(x, y []float64) float64 {
	var a, b, c, d float64
	square := func(x float64) float64 { return x * x }
	for len(x) >= 4 && len(y) >= 4 {
		a, b, c, d = a+square(x[0]-y[0]), b+square(x[1]-y[1]), c+square(x[2]-y[2]), d+square(x[3]-y[3])
		x, y = x[4:], y[4:]
	}
	for i := range x {
		a += square(x[i] - y[i])
	}
	return math.Sqrt(a + b + c + d)
}

package gram

import (
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
)

// Panels are wide, with a float64 for each value, or narrow, with 16-bit integers in pairs.
const (
	wideBytes, narrowBytes = 8, 2
	// A feature goes into panels if one column in this many has it: vector code is about that
	// much faster for each cell than scattering.
	wideShare, narrowShare = 12, 32
	maxPanelBytes          = 256 << 20
)

// common returns the features that belong in panels, commonest first, so that those which share
// a cell tend to occur together. They are all that at least threshold columns have.
func (s Shape) common(job *parallel.Job, parts []Features, share, bytes int) (features []feature, threshold int) {
	threshold = max(s.Columns()/share, 4)
	s.each(job, parts, threshold, math.MaxInt, func(f *feature) { features = append(features, *f) })
	slices.SortStableFunc(features, func(a, b feature) int { return len(b.columns) - len(a.columns) })
	if room := maxPanelBytes / bytes / (s.Columns() + width); len(features) > room {
		threshold = len(features[room].columns) + 1
		features = slices.DeleteFunc(features, func(f feature) bool { return len(f.columns) < threshold })
	}
	return features, threshold
}

// fitsNarrow reports whether all values and factors are counts of 15 bits, and all sums of 31.
// By Cauchy and Schwarz, no sum passes the largest of a graph with itself.
func (s Shape) fitsNarrow(features []feature) bool {
	squares := make([]float64, s.Graphs)
	fit := func(weight float64, graphs []uint32, values []float64) bool {
		for i, x := range values {
			if x < 0 || weight*x > math.MaxInt16 || x != float64(int32(x)) {
				return false
			}
			squares[graphs[i]] += weight * x * x
		}
		return weight >= 1 && weight == math.Floor(weight)
	}
	for _, f := range features {
		if !fit(f.weight, f.rows, f.rowValues) || !s.Square() && !fit(f.weight, f.columns, f.columnValues) {
			return false
		}
	}
	return !slices.ContainsFunc(squares, func(x float64) bool { return x > math.MaxInt32 })
}

// panels holds common features in full. A panel is a run of width columns, with a line of cells
// for each group of features. A row of the product is the sum of the lines that the row has.
type panels[T float64 | uint32] struct {
	columns, lines int
	cells          []T
	// A row's lines, and its weighted values in them, run from its start to its end.
	start, end []int
	line       []uint32
	factor     []T
	combine    func(sums *[width]float64, panel []T, lines []uint32, factors []T)
}

// newPanels puts as many features in a cell as there are units, each as a multiple of its unit.
func newPanels[T float64 | uint32](shape Shape, features []feature, units []T, combine func(*[width]float64, []T, []uint32, []T)) *panels[T] {
	p := &panels[T]{columns: shape.Columns(), lines: (len(features) + len(units) - 1) / len(units), combine: combine}
	p.cells, p.start = pages.Make[T]((p.columns+width-1)/width*width*p.lines), make([]int, shape.Rows+1)
	for _, f := range features {
		for _, row := range f.rows {
			p.start[row+1]++
		}
	}
	for row := range shape.Rows {
		p.start[row+1] += p.start[row]
	}
	p.end, p.line, p.factor = slices.Clone(p.start), pages.Make[uint32](p.start[shape.Rows]), pages.Make[T](p.start[shape.Rows])
	for k, f := range features {
		line, unit := k/len(units), units[k%len(units)]
		for i, graph := range f.columns {
			column := int(graph) - shape.First
			p.cells[(column/width*p.lines+line)*width+column%width] += T(f.columnValues[i]) * unit
		}
		for i, row := range f.rows {
			if end := p.end[row]; end == p.start[row] || p.line[end-1] != uint32(line) {
				p.line[end], p.end[row] = uint32(line), end+1
			}
			p.factor[p.end[row]-1] += T(f.weight*f.rowValues[i]) * unit
		}
	}
	return p
}

func (p *panels[T]) tile(out []float64, first, count, from, to int) {
	var last [width]float64
	columns := to - from
	for left := from; left < to; left += width {
		panel := p.cells[left*p.lines:][:width*p.lines]
		for i := range count {
			start, end := p.start[first+i], p.end[first+i]
			if cells := out[i*columns:][left-from : columns]; len(cells) >= width {
				p.combine((*[width]float64)(cells), panel, p.line[start:end], p.factor[start:end])
			} else {
				p.combine(&last, panel, p.line[start:end], p.factor[start:end])
				copy(cells, last[:])
			}
		}
	}
}

// Package gram multiplies a sparse matrix of features by its transpose, a few rows at a time.
//
// A few features occur in much of a collection and very many in little of it. The first are
// kept dense, in panels that vector code combines; the second are scattered from their lists.
// Sums are taken in an order that does not depend on the threads or the processor.
package gram

import (
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
)

// A Shape says which of the graphs 0..Graphs-1 a product compares: its rows are those below
// Rows, and its columns those from First. The two ranges are the same or do not overlap.
type Shape struct{ Rows, First, Graphs int }

// Columns returns the length of a row.
func (s Shape) Columns() int { return s.Graphs - s.First }

// Square reports whether the rows and the columns are the same graphs.
func (s Shape) Square() bool { return s.First == 0 && s.Rows == s.Graphs }

// Joins reports whether a feature adds to any cell off the diagonal, given the lowest and the
// highest graph that have it.
func (s Shape) Joins(lowest, highest uint32) bool {
	return lowest != highest && int(lowest) < s.Rows && int(highest) >= s.First
}

// Features lists some features' values. Feature f has Value[i] in Graph[i], for i from Start[f]
// to Start[f+1], with graphs ascending. Its products count Weight[f] times.
type Features struct {
	Start         []int
	Graph         []uint32
	Value, Weight []float64
}

// A Product computes rows of dot products. It is safe for concurrent use.
type Product struct {
	shape Shape

	// panels holds, for each run of width columns, a row for each dense feature.
	panels []float64
	dense  int
	// A row's dense features and their weighted values begin at its denseStart.
	denseStart  []int
	denseRow    []uint32
	denseFactor []float64

	// A row's other features begin at its listStart, and point into column and value.
	listStart []int
	lists     []list
	column    []uint32
	value     []float64
}

type list struct {
	start, end int
	factor     float64
}

const (
	// denseShare: a feature is dense if one column in this many has it. Vector code is about
	// that much faster for each cell than scattering.
	denseShare = 12
	// maxDenseCells bounds the panels, at 256 MB.
	maxDenseCells = 1 << 25
)

// sides returns the ends of the part of a feature's entries that is in rows, and the start of
// the part that is in columns.
func (s Shape) sides(graphs []uint32) (rowsEnd, columnsStart int) {
	if s.Square() {
		return len(graphs), 0
	}
	split, _ := slices.BinarySearch(graphs, uint32(s.First))
	return split, split
}

// threshold returns the number of columns from which a feature is dense.
func (s Shape) threshold(parts []Features) int {
	least := max(s.Columns()/denseShare, 4)
	var sizes []int
	for _, p := range parts {
		for f := range p.Weight {
			if graphs := p.Graph[p.Start[f]:p.Start[f+1]]; len(graphs) >= least {
				_, from := s.sides(graphs)
				sizes = append(sizes, len(graphs)-from)
			}
		}
	}
	if room := maxDenseCells / (s.Columns() + width); len(sizes) > room {
		slices.Sort(sizes)
		return max(least, sizes[len(sizes)-room-1]+1)
	}
	return least
}

// A share is a run of the parts, which one thread files. Its numbers are first the room that it
// needs, and then the places where it writes next.
type share struct {
	parts           []Features
	dense, entries  int
	denseAt, listAt []int // by row
}

// each passes every feature's entries in rows, and in columns, to visit.
func (s *share) each(job *parallel.Job, shape Shape, visit func(weight float64, rows, columns []uint32, rowValues, columnValues []float64)) {
	for _, p := range s.parts {
		if job.Stopped() {
			return
		}
		for f, weight := range p.Weight {
			graphs, values := p.Graph[p.Start[f]:p.Start[f+1]], p.Value[p.Start[f]:p.Start[f+1]]
			to, from := shape.sides(graphs)
			visit(weight, graphs[:to], graphs[from:], values[:to], values[from:])
		}
	}
}

// divide cuts the parts into runs with about as many entries each.
func divide(parts []Features, runs int) (shares []*share) {
	total, sum, begin := 0, 0, 0
	for _, p := range parts {
		total += len(p.Graph)
	}
	for i, p := range parts {
		if sum += len(p.Graph); sum*runs > total*(len(shares)+1) || i == len(parts)-1 {
			shares, begin = append(shares, &share{parts: parts[begin : i+1]}), i+1
		}
	}
	return shares
}

// New prepares the product of the features in parts, which it does not keep. If the job is
// stopped, the result must not be used.
func New(job *parallel.Job, shape Shape, parts []Features) *Product {
	const maxShares = 16 // each has two numbers a row
	shares, threshold := divide(parts, min(job.Threads(), maxShares)), shape.threshold(parts)
	job.Each("indexing", len(shares), func(_, item int) {
		s := shares[item]
		s.denseAt, s.listAt = make([]int, shape.Rows), make([]int, shape.Rows)
		s.each(job, shape, func(_ float64, rows, columns []uint32, _, _ []float64) {
			counts := s.listAt
			if len(columns) >= threshold {
				s.dense, counts = s.dense+1, s.denseAt
			} else {
				s.entries += len(columns)
			}
			for _, row := range rows {
				counts[row]++
			}
		})
	})
	if job.Stopped() {
		return nil
	}
	p := allot(shape, shares)
	job.Each("indexing", len(shares), func(_, item int) { p.file(job, shares[item], threshold) })
	return p
}

// allot makes room for what the shares have counted, and gives each its places.
func allot(shape Shape, shares []*share) *Product {
	p := &Product{shape: shape, denseStart: make([]int, shape.Rows+1), listStart: make([]int, shape.Rows+1)}
	entries, factors, lists := 0, 0, 0
	for _, s := range shares {
		s.dense, p.dense = p.dense, p.dense+s.dense
		s.entries, entries = entries, entries+s.entries
	}
	for row := range shape.Rows {
		for _, s := range shares {
			s.denseAt[row], factors = factors, factors+s.denseAt[row]
			s.listAt[row], lists = lists, lists+s.listAt[row]
		}
		p.denseStart[row+1], p.listStart[row+1] = factors, lists
	}
	p.panels = pages.Make[float64]((shape.Columns() + width - 1) / width * width * p.dense)
	p.denseRow, p.denseFactor = pages.Make[uint32](factors), pages.Make[float64](factors)
	p.lists, p.column, p.value = pages.Make[list](lists), pages.Make[uint32](entries), pages.Make[float64](entries)
	return p
}

func (p *Product) file(job *parallel.Job, s *share, threshold int) {
	first := uint32(p.shape.First)
	s.each(job, p.shape, func(weight float64, rows, columns []uint32, rowValues, columnValues []float64) {
		if len(columns) >= threshold {
			for i, graph := range columns {
				column := int(graph - first)
				p.panels[(column/width*p.dense+s.dense)*width+column%width] = columnValues[i]
			}
			for i, row := range rows {
				at := s.denseAt[row]
				p.denseRow[at], p.denseFactor[at], s.denseAt[row] = uint32(s.dense), weight*rowValues[i], at+1
			}
			s.dense++
			return
		}
		start := s.entries
		for i, graph := range columns {
			p.column[start+i], p.value[start+i] = graph-first, columnValues[i]
		}
		s.entries += len(columns)
		for i, row := range rows {
			p.lists[s.listAt[row]] = list{start, s.entries, weight * rowValues[i]}
			s.listAt[row]++
		}
	})
}

// Height is the number of rows that are best computed at once: enough to use a panel many times
// while it is in cache, and few enough to stay there themselves.
const Height = 16

// Rows fills out with that many consecutive rows of the product, from first.
func (p *Product) Rows(out []float64, first, count int) {
	columns := p.shape.Columns()
	for left := 0; left < columns; left += width {
		panel := p.panels[left*p.dense:][:width*p.dense]
		for i := range count {
			from, to := p.denseStart[first+i], p.denseStart[first+i+1]
			if cells := out[i*columns+left : (i+1)*columns]; len(cells) >= width {
				combine((*[width]float64)(cells), panel, p.denseRow[from:to], p.denseFactor[from:to])
			} else {
				var sums [width]float64
				combine(&sums, panel, p.denseRow[from:to], p.denseFactor[from:to])
				copy(cells, sums[:])
			}
		}
	}
	for i := range count {
		p.scatter(out[i*columns:][:columns], p.lists[p.listStart[first+i]:p.listStart[first+i+1]])
	}
}

func (p *Product) scatter(row []float64, lists []list) {
	for _, l := range lists {
		columns := p.column[l.start:l.end]
		values := p.value[l.start:][:len(columns)]
		for i, column := range columns {
			row[column] += float64(l.factor * values[i])
		}
	}
}

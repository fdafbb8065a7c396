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

// A feature is one of [Features], with its entries among the rows and among the columns.
type feature struct {
	weight                  float64
	rows, columns           []uint32
	rowValues, columnValues []float64
}

// each passes visit the features that from least to below most columns have.
func (s Shape) each(job *parallel.Job, parts []Features, least, most int, visit func(*feature)) {
	var f feature
	for i := 0; i < len(parts) && !job.Stopped(); i++ {
		p := &parts[i]
		for j, weight := range p.Weight {
			start, end := p.Start[j], p.Start[j+1]
			if end-start < least {
				continue
			}
			rowsEnd, columnsStart := end, start
			if !s.Square() {
				split, _ := slices.BinarySearch(p.Graph[start:end], uint32(s.First))
				rowsEnd, columnsStart = start+split, start+split
			}
			if size := end - columnsStart; size >= least && size < most {
				f.weight, f.rows, f.rowValues = weight, p.Graph[start:rowsEnd], p.Value[start:rowsEnd]
				f.columns, f.columnValues = p.Graph[columnsStart:end], p.Value[columnsStart:end]
				visit(&f)
			}
		}
	}
}

// A Product computes rows of dot products. It is safe for concurrent use.
type Product struct {
	shape Shape
	dense interface {
		tile(out []float64, first, count, from, to int)
	}

	// A row's other features begin at its start, and point into column and value.
	start  []int
	lists  []list
	column []uint32
	value  []float64
}

type list struct {
	start, end int
	factor     float64
}

// A share is a run of the parts, whose rare features one thread files. Its numbers are first the
// room that it needs, and then the places where it writes next.
type share struct {
	parts   []Features
	entries int
	lists   []int // by row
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
	const maxShares = 16 // each has a number for every row
	p, shares := &Product{shape: shape}, divide(parts, min(4*job.Threads()-3, maxShares))
	common, threshold := shape.common(job, parts, narrowShare, narrowBytes)
	narrow := shape.fitsNarrow(common)
	if !narrow {
		common, threshold = shape.common(job, parts, wideShare, wideBytes)
	}
	job.Each("indexing", len(shares), func(_, item int) {
		s := shares[item]
		s.lists = make([]int, shape.Rows)
		shape.each(job, s.parts, 1, threshold, func(f *feature) {
			s.entries += len(f.columns)
			for _, row := range f.rows {
				s.lists[row]++
			}
		})
	})
	if job.Stopped() {
		return nil
	}
	p.allot(shares)
	job.Each("indexing", len(shares)+1, func(_, item int) {
		switch {
		case item < len(shares):
			shape.each(job, shares[item].parts, 1, threshold, func(f *feature) { p.file(shares[item], f) })
		case narrow:
			p.dense = newPanels(shape, common, []uint32{1, 1 << 16}, combineNarrow)
		default:
			p.dense = newPanels(shape, common, []float64{1}, combineWide)
		}
	})
	return p
}

// allot makes room for what the shares have counted, and gives each its places.
func (p *Product) allot(shares []*share) {
	entries, lists := 0, 0
	for _, s := range shares {
		s.entries, entries = entries, entries+s.entries
	}
	p.start = make([]int, p.shape.Rows+1)
	for row := range p.shape.Rows {
		for _, s := range shares {
			s.lists[row], lists = lists, lists+s.lists[row]
		}
		p.start[row+1] = lists
	}
	p.lists, p.column, p.value = pages.Make[list](lists), pages.Make[uint32](entries), pages.Make[float64](entries)
}

func (p *Product) file(s *share, f *feature) {
	start := s.entries
	for i, graph := range f.columns {
		p.column[start+i], p.value[start+i] = graph-uint32(p.shape.First), f.columnValues[i]
	}
	s.entries += len(f.columns)
	for i, row := range f.rows {
		p.lists[s.lists[row]] = list{start, s.entries, f.weight * f.rowValues[i]}
		s.lists[row]++
	}
}

// Height is the number of rows that are best computed at once: enough to use a panel many times
// while it is in cache, and few enough to stay there themselves.
const Height = 16

// Rows fills out with that many consecutive rows of the product, from first.
func (p *Product) Rows(out []float64, first, count int) {
	p.Tile(out, first, count, 0, p.shape.Columns())
}

// TileWidth is a number of columns whose common features stay in cache while many rows use them.
const TileWidth = 8 * width

// Tile is [Product.Rows] for the columns from a multiple of [TileWidth] to below another number.
func (p *Product) Tile(out []float64, first, count, from, to int) {
	p.dense.tile(out, first, count, from, to)
	columns := to - from
	for i := range count {
		for _, l := range p.lists[p.start[first+i]:p.start[first+i+1]] {
			if all := p.column[l.start:l.end]; columns < p.shape.Columns() {
				left, _ := slices.BinarySearch(all, uint32(from))
				right, _ := slices.BinarySearch(all, uint32(to))
				l.start, l.end = l.start+left, l.start+right
			}
			scatter(out[i*columns:][:columns], uint32(from), p.column[l.start:l.end], p.value[l.start:l.end], l.factor)
		}
	}
}

// scatter is kept out of line, where its loop has the registers to itself.
//
//go:noinline
func scatter(row []float64, from uint32, columns []uint32, values []float64, factor float64) {
	values = values[:len(columns)]
	for i, column := range columns {
		row[column-from] += float64(factor * values[i])
	}
}

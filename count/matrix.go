package count

import (
	"math"
	"sync"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/wide"
)

// A Matrix is a table of exact counts. It takes eight bytes for a count that fits in them.
type Matrix struct {
	rows, columns int
	cells         []uint64

	large   map[int]exact.Int // by cell, for those that hold isLarge
	writing sync.Mutex
}

const isLarge = math.MaxUint64

func newMatrix(rows, columns int) *Matrix {
	return &Matrix{rows: rows, columns: columns, cells: make([]uint64, rows*columns), large: map[int]exact.Int{}}
}

// Dims returns the number of rows and of columns.
func (m *Matrix) Dims() (rows, columns int) { return m.rows, m.columns }

// At returns one count.
func (m *Matrix) At(row, column int) exact.Int {
	if small := m.cells[row*m.columns:][:m.columns][column]; small != isLarge {
		return exact.FromUint64(small)
	}
	return m.large[row*m.columns+column]
}

// setRow copies row i of the columns. Different rows may be set at the same time.
func (m *Matrix) setRow(row int, columns []wide.Column, i int) {
	cells := m.cells[row*m.columns:][:len(columns)]
	for j, c := range columns {
		cells[j] = c.Words[i*c.Limbs]
		if cells[j] == isLarge || c.Limbs > 1 && !c.Row(i).Small() {
			cells[j] = isLarge
			m.writing.Lock()
			m.large[row*m.columns+j] = c.Row(i).Int()
			m.writing.Unlock()
		}
	}
}

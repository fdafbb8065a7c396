package count

import (
	"math"
	"slices"
	"sync"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/wide"
)

// A Matrix is a table of exact counts. It takes at most about eight bytes for a count that fits in them.
type Matrix struct {
	rows, columns int
	// cells holds the rows in order, unless the matrix is packed: each is then at its place in a tile.
	cells  []uint64
	places []place
	tiles  []*tile

	large   map[int]exact.Int // by cell, for those that hold isLarge
	writing sync.Mutex
}

type place struct{ tile, row uint32 }

const isLarge = math.MaxUint64

func newMatrix(rows, columns int) *Matrix {
	return &Matrix{rows: rows, columns: columns, cells: pages.Make[uint64](rows * columns), large: map[int]exact.Int{}}
}

// newPackedMatrix returns a matrix that only [Matrix.set] can fill, with all columns at once.
func newPackedMatrix(rows, columns int) *Matrix {
	return &Matrix{rows: rows, columns: columns, places: pages.Make[place](rows), large: map[int]exact.Int{}}
}

func (m *Matrix) packed() bool { return m.places != nil }

// Dims returns the number of rows and of columns.
func (m *Matrix) Dims() (rows, columns int) { return m.rows, m.columns }

// At returns one count.
func (m *Matrix) At(row, column int) exact.Int {
	var small uint64
	if m.packed() {
		at := m.places[row]
		t := m.tiles[at.tile]
		small = t.fields[column].in(t.row(at.row))
	} else {
		small = m.cells[row*m.columns:][:m.columns][column]
	}
	if small == isLarge {
		return m.large[row*m.columns+column]
	}
	return exact.FromUint64(small)
}

// Uint64s copies a row to the start of cells, and reports whether all its counts are below 2^64-1.
// Any other shows as that number. It is much faster than [Matrix.At] on each.
func (m *Matrix) Uint64s(row int, cells []uint64) bool {
	if cells = cells[:m.columns]; m.packed() {
		m.tiles[m.places[row].tile].unpack(cells, m.places[row].row)
	} else {
		copy(cells, m.cells[row*m.columns:])
	}
	return len(m.large) == 0 || !slices.Contains(cells, isLarge)
}

// set copies row i of values[j] to the cell in row firstRow+rows[i] and column columns[j].
// Different cells may be set at the same time.
func (m *Matrix) set(firstRow int, rows []int32, columns []int, values []wide.Column) {
	rows, values = rows[:values[0].Rows()], slices.Clone(values)
	widths := make([]int, len(values))
	for j, c := range values {
		if widths[j] = c.BitLen(); c.Limbs > 1 || widths[j] == 64 {
			values[j] = m.withoutLarge(firstRow, rows, columns[j], c)
			widths[j] = values[j].BitLen()
		}
	}
	var tile uint32
	if m.packed() {
		tile = m.addTile(newTile(values, widths))
	}
	for i, row := range rows {
		switch {
		case row == noRow:
		case m.packed():
			m.places[firstRow+int(row)] = place{tile, uint32(i)}
		default:
			cells := m.cells[(firstRow+int(row))*m.columns:]
			for j, column := range columns {
				cells[column] = values[j].Words[i]
			}
		}
	}
}

// withoutLarge sets the large counts of a column aside, and returns its cells.
func (m *Matrix) withoutLarge(firstRow int, rows []int32, column int, c wide.Column) wide.Column {
	cells := wide.Make(1, len(rows))
	for i, row := range rows {
		count := c.Row(i)
		if cells.Words[i] = count[0]; row != noRow && (count[0] == isLarge || !count.Small()) {
			cells.Words[i] = isLarge
			m.setLarge((firstRow+int(row))*m.columns+column, count.Int())
		}
	}
	return cells
}

func (m *Matrix) addTile(t *tile) uint32 {
	m.writing.Lock()
	defer m.writing.Unlock()
	m.tiles = append(m.tiles, t)
	return uint32(len(m.tiles) - 1)
}

func (m *Matrix) setLarge(cell int, x exact.Int) {
	m.writing.Lock()
	defer m.writing.Unlock()
	m.large[cell] = x
}

// setInt sets a cell of a matrix that is not packed, given by its position among all.
func (m *Matrix) setInt(cell int, x exact.Int) {
	small, ok := x.Uint64()
	if m.cells[cell] = small; !ok || small == isLarge {
		m.cells[cell] = isLarge
		m.setLarge(cell, x)
	}
}

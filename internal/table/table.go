// Package table streams rows of names and exact counts as aligned text, TSV, CSV, JSON
// or a NumPy array, with no allocation for a cell or a row.
package table

import (
	"encoding/binary"
	"fmt"
	"io"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/decimal"
)

// A Format is a way to write a table as one stream. See [NewNPY] for NumPy files.
type Format int

// The formats.
const (
	TSV Format = iota
	CSV
	JSON
	Aligned
	// Bare has spaces between cells and no header. It is for tables of counts alone.
	Bare
	// Arrays is the binary form that the Python package reads.
	Arrays
)

// A Column is a heading and the kind of the cells below it.
type Column struct {
	Name string
	// Count marks the table's results, as against the columns that say what a row is about.
	// Counts are integers, and they alone go into an array.
	Count bool
}

// Keys returns columns that say what a row is about. Their cells are text or integers.
func Keys(names ...string) []Column { return columns(names, false) }

// Counts returns columns of results. Their cells are integers.
func Counts(names ...string) []Column { return columns(names, true) }

func columns(names []string, count bool) []Column {
	list := make([]Column, len(names))
	for i, name := range names {
		list[i] = Column{name, count}
	}
	return list
}

// flushSize keeps the buffer within the processor's cache, and system calls rare.
const flushSize = 64 << 10

// A Writer takes the cells of each row from left to right, then [Writer.EndRow].
// The first error stops all output, and is returned by EndRow and Close.
type Writer struct {
	out     io.Writer
	format  Format
	columns []Column
	array   *array  // if set, the counts go there and only the keys come here
	arrays  *arrays // if set, every cell goes there

	buf       []byte // every cell in it is followed by separator
	separator byte
	keys      []string // JSON: what precedes each column's value
	widths    []int    // Aligned: the widest cell so far
	column    int
	rows      int
	held      bool // the rows stay in buf, for another writer to take
	err       error
}

// New returns a writer of a table with at least one column. Nothing reaches out before
// the buffer fills or Close is called, so a run that fails early prints nothing.
func New(out io.Writer, format Format, columns []Column) *Writer {
	if format == Arrays {
		return &Writer{format: format, columns: columns, arrays: newArrays(out, columns)}
	}
	w := &Writer{out: out, format: format, columns: columns, separator: '\t', buf: make([]byte, 0, flushSize+4096)}
	if format == CSV || format == JSON {
		w.separator = ','
	}
	if format == Bare {
		w.separator = ' '
		return w
	}
	if format == JSON {
		w.buf = append(w.buf, '[')
		w.keys = jsonKeys(columns)
		return w
	}
	for _, column := range columns {
		w.Text(column.Name)
	}
	w.buf[len(w.buf)-1], w.column = '\n', 0
	return w
}

// Text adds a cell of text.
func (w *Writer) Text(text string) { addText(w, text) }

// Bytes is [Writer.Text] for a byte slice, which it does not keep.
func (w *Writer) Bytes(text []byte) { addText(w, text) }

func addText[T string | []byte](w *Writer, text T) {
	if w.arrays != nil {
		w.addCell(textCell(w.arrays, text))
		return
	}
	w.beginCell()
	w.buf = append(appendText(w.buf, w.format, text), w.separator)
}

// A Cell is text that was escaped once, for use in many rows.
type Cell []byte

// Prepare returns text as a cell for this writer.
func (w *Writer) Prepare(text string) Cell {
	if w.arrays != nil {
		return binary.LittleEndian.AppendUint64(nil, uint64(textCell(w.arrays, text)))
	}
	return append(appendText(nil, w.format, text), w.separator)
}

// Cell adds a prepared cell.
func (w *Writer) Cell(cell Cell) {
	if w.arrays != nil {
		w.addCell(int64(binary.LittleEndian.Uint64(cell)))
		return
	}
	w.beginCell()
	w.buf = append(w.buf, cell...)
}

// Uint adds an integer.
func (w *Writer) Uint(x uint64) {
	if w.typed() {
		w.typedInteger(exact.FromUint64(x))
		return
	}
	w.column++
	w.buf = append(decimal.Append(w.buf, x), w.separator)
}

// Uints adds a cell for each integer.
func (w *Writer) Uints(xs []uint64) {
	if w.arrays != nil && w.arrays.addCounts(w.column, xs) {
		w.column += len(xs)
		return
	}
	if w.typed() {
		for _, x := range xs {
			w.typedInteger(exact.FromUint64(x))
		}
		return
	}
	w.buf = decimal.AppendAll(w.buf, xs, w.separator)
	w.column += len(xs)
}

// Int adds an integer of any size.
func (w *Writer) Int(x exact.Int) {
	if small, ok := x.Uint64(); ok {
		w.Uint(small)
	} else if w.typed() {
		w.typedInteger(x)
	} else {
		w.column++
		w.buf = append(x.Append(w.buf), w.separator)
	}
}

// typed reports whether the format's numbers have a limited range.
func (w *Writer) typed() bool { return w.format == JSON || w.format == Arrays }

func (w *Writer) typedInteger(x exact.Int) {
	if w.arrays != nil {
		w.addInteger(x)
		return
	}
	if w.array != nil && w.column < len(w.columns) && w.columns[w.column].Count {
		if !w.array.add(x) && w.err == nil {
			w.err = fmt.Errorf("the count %s in row %d, column %s, does not fit the int64 of a .npy file; write .tsv, .csv or .json instead",
				x, w.rows+1, w.columns[w.column].Name)
		}
		w.column++
		return
	}
	w.beginCell()
	w.buf = append(appendJSONInteger(w.buf, x), w.separator)
}

func (w *Writer) beginCell() {
	if w.column < len(w.keys) {
		if w.rows > 0 && w.keys[w.column][0] == '\n' {
			w.buf = append(w.buf, ',')
		}
		w.buf = append(w.buf, w.keys[w.column]...)
	}
	w.column++
}

// EndRow ends the row, which must have a cell for every column.
func (w *Writer) EndRow() error {
	if w.column != len(w.columns) && w.err == nil {
		w.err = fmt.Errorf("table: row %d has %d cells for %d columns", w.rows+1, w.column, len(w.columns))
	}
	w.column = 0
	if w.err != nil {
		w.buf = w.buf[:0]
		return w.err
	}
	if w.rows++; w.arrays != nil {
		w.err = w.arrays.endRow()
		return w.err
	}
	w.buf[len(w.buf)-1] = '\n'
	if w.format == JSON {
		w.buf[len(w.buf)-1] = '}'
	}
	if len(w.buf) >= flushSize && !w.held || w.array != nil && len(w.array.buf) >= flushSize {
		w.flush()
	}
	return w.err
}

// Close writes what is buffered and ends the table. It does not close the destination.
func (w *Writer) Close() error {
	if w.arrays != nil {
		if w.err == nil {
			w.err = w.arrays.close(w.rows)
		}
		return w.err
	}
	if w.format == JSON {
		w.buf = append(w.buf, "\n]"...)
		if w.array != nil {
			w.buf = append(w.buf, '}')
		}
		w.buf = append(w.buf, '\n')
	}
	w.flush()
	if w.array != nil && w.err == nil {
		w.err = w.array.writeHeader(w.rows)
	}
	return w.err
}

func (w *Writer) flush() {
	if w.err != nil {
		return
	}
	text := w.buf
	if w.format == Aligned {
		text = w.aligned()
	}
	_, w.err = w.out.Write(text)
	w.buf = w.buf[:0]
	if w.array != nil && w.err == nil {
		w.err = w.array.flush()
	}
}

package table

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"github.com/leman-graph/leman/exact"
)

// npyHeaderSize has room for any shape, so the header can be written last, when the
// number of rows is known.
const npyHeaderSize = 128

// An array is the matrix of a .npy file, version 1.0.
type array struct {
	out     io.WriterAt
	kind    string // NumPy's name for the type of a cell
	columns int
	buf     []byte
	written int64
}

// NewNPY returns a writer that puts the counts into matrix, as a NumPy array of int64, and
// the rest into names, as JSON: {"columns": [the counts' headings], "rows": [{the keys}, ...]}.
// The first column must be a key.
func NewNPY(matrix io.WriterAt, names io.Writer, columns []Column) *Writer {
	w := New(names, JSON, columns)
	w.array = &array{out: matrix, kind: "<i8"}
	w.buf = append(w.buf[:0], `{"columns":[`...)
	for _, column := range columns {
		if !column.Count {
			continue
		}
		if w.array.columns++; w.array.columns > 1 {
			w.buf = append(w.buf, ',')
		}
		w.buf = appendText(w.buf, JSON, column.Name)
	}
	w.buf = append(w.buf, `],"rows":[`...)
	return w
}

func (a *array) add(x exact.Int) (fits bool) {
	small, ok := x.Uint64()
	a.buf = binary.LittleEndian.AppendUint64(a.buf, small)
	return ok && small <= math.MaxInt64
}

func (a *array) flush() error {
	cells := a.buf
	a.buf = a.buf[:0]
	return a.write(cells)
}

func (a *array) write(cells []byte) error {
	n, err := a.out.WriteAt(cells, npyHeaderSize+a.written)
	a.written += int64(n)
	return err
}

func (a *array) writeHeader(rows int) error {
	const magic = "\x93NUMPY\x01\x00"
	const length = npyHeaderSize - len(magic) - 2
	description := fmt.Sprintf("{'descr': '%s', 'fortran_order': False, 'shape': (%d, %d), }", a.kind, rows, a.columns)
	header := binary.LittleEndian.AppendUint16([]byte(magic), uint16(length))
	_, err := a.out.WriteAt(fmt.Appendf(header, "%-*s\n", length-1, description), 0)
	return err
}

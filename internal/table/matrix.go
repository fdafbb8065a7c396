package table

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"slices"
	"strconv"
	"sync"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/leman-graph/leman/internal/decimal"
	"github.com/leman-graph/leman/internal/inorder"
)

// AppendNumber appends a finite number without an exponent, in as few digits as read back as it.
func AppendNumber(dst []byte, x float64) []byte {
	if x >= 0 && x <= maxSafeInteger {
		if whole := int64(x); float64(whole) == x {
			return decimal.Append(dst, uint64(whole))
		}
	}
	return strconv.AppendFloat(dst, x, 'f', -1, 64)
}

// AppendTSV appends text as [Writer.Bytes] would to a TSV table, without a separator.
func AppendTSV(dst, text []byte) []byte { return appendText(dst, TSV, text) }

// NewRealNPY is [NewNPY] for an array of float64, whose rows all come from [Writer.Matrix].
func NewRealNPY(matrix io.WriterAt, names io.Writer, columns []Column) *Writer {
	w := NewNPY(matrix, names, columns)
	w.array.kind = "<f8"
	return w
}

// Matrix adds whole rows to a table whose first column alone is a key: for each name, the next
// run of the values, which must be finite. Text is formatted on that many threads, since that
// can cost more than computing the values.
func (w *Writer) Matrix(ctx context.Context, threads int, names []string, values []float64) error {
	width := len(w.columns) - 1
	endRow := func(row int, cells []byte) error {
		w.Text(names[row])
		w.buf, w.column = append(w.buf, cells...), w.column+width
		return w.EndRow()
	}
	if w.array != nil || w.arrays != nil {
		if w.array != nil {
			w.err = cmp.Or(w.err, w.array.write(littleEndian(values)))
		} else {
			w.err = cmp.Or(w.err, w.arrays.addMatrix(values))
		}
		for row := range names {
			_ = endRow(row, nil) // the first error stays in w.err
		}
		return w.err
	}
	run := 1 + cellsAtOnce/max(1, width)
	return inorder.Each(ctx, threads, (len(names)+run-1)/run, func(_ int, held **lines, item int) {
		l, rows := spareLines.Get().(*lines), min(run, len(names)-item*run)
		*held, l.texts = l, slices.Grow(l.texts[:0], rows)[:rows]
		for i, text := range l.texts {
			l.texts[i] = w.appendReals(text[:0], values[(item*run+i)*width:][:width])
		}
	}, func(held **lines, item int) (err error) {
		defer spareLines.Put(*held)
		for i := 0; i < len((*held).texts) && err == nil; i++ {
			err = endRow(item*run+i, (*held).texts[i])
		}
		return err
	})
}

// lines holds the texts of a run of rows. A matrix comes in many blocks, which share their memory through spareLines.
type lines struct{ texts [][]byte }

var spareLines = sync.Pool{New: func() any { return new(lines) }}

// appendReals appends the cells of a row that follow its key.
func (w *Writer) appendReals(dst []byte, values []float64) []byte {
	for i, x := range values {
		if w.format == JSON {
			dst = append(dst, w.keys[i+1]...)
		}
		dst = append(AppendNumber(dst, x), w.separator)
	}
	return dst
}

// littleEndian returns the bytes of some numbers, in their own memory where it can.
func littleEndian[T float64 | uint64](values []T) []byte {
	if !cpu.IsBigEndian {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 8*len(values))
	}
	bytes, _ := binary.Append(nil, binary.LittleEndian, values) // numbers always encode
	return bytes
}

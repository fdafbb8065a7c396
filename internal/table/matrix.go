package table

import (
	"cmp"
	"context"
	"encoding/binary"
	"io"
	"strconv"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/leman-graph/leman/internal/decimal"
	"github.com/leman-graph/leman/internal/parallel"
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

// Lines formats long rows on several threads, since that can cost more than computing them.
type Lines struct {
	// Threads limits the number of threads, if it is positive.
	Threads int
	texts   [64][]byte
}

// Each calls format for rows 0..n-1, from several threads, and write with each text in order.
func (l *Lines) Each(ctx context.Context, n int, format func(dst []byte, row int) []byte, write func(row int, text []byte) error) error {
	for first := 0; first < n; first += len(l.texts) {
		texts := l.texts[:min(len(l.texts), n-first)]
		err := parallel.Run(ctx, l.Threads, nil, func(job *parallel.Job) {
			job.Each("", len(texts), func(_, i int) { texts[i] = format(texts[i][:0], first+i) })
		})
		for i := 0; i < len(texts) && err == nil; i++ {
			err = write(first+i, texts[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// NewRealNPY is [NewNPY] for an array of float64, whose rows all come from [Writer.Matrix].
func NewRealNPY(matrix io.WriterAt, names io.Writer, columns []Column) *Writer {
	w := NewNPY(matrix, names, columns)
	w.array.kind = "<f8"
	return w
}

// Matrix adds whole rows to a table whose first column alone is a key: for each name, the next
// run of the values, which must be finite.
func (w *Writer) Matrix(ctx context.Context, lines *Lines, names []string, values []float64) error {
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
	return lines.Each(ctx, len(names), func(dst []byte, row int) []byte {
		for i, x := range values[row*width:][:width] {
			if w.format == JSON {
				dst = append(dst, w.keys[i+1]...)
			}
			dst = append(AppendNumber(dst, x), w.separator)
		}
		return dst
	}, endRow)
}

// littleEndian returns the bytes of some numbers, in their own memory where it can.
func littleEndian[T float64 | uint64](values []T) []byte {
	if !cpu.IsBigEndian {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), 8*len(values))
	}
	bytes, _ := binary.Append(nil, binary.LittleEndian, values) // numbers always encode
	return bytes
}

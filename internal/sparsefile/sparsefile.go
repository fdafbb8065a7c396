// Package sparsefile writes matrices in the text formats that name each value's column:
// Matrix Market's coordinates, and LIBSVM's. Both count rows and columns from 1.
package sparsefile

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/leman-graph/leman/internal/decimal"
	"github.com/leman-graph/leman/internal/inorder"
	"github.com/leman-graph/leman/internal/table"
)

// A Matrix gives the values of each row that are not zero, with ascending columns from 0.
type Matrix interface {
	Rows() int
	Columns() int
	Entries() int
	Row(row int) (columns []uint32, values []float64)
}

// A Writer buffers a file until [Writer.Flush].
type Writer struct {
	out     *bufio.Writer
	threads int
}

// New returns a writer that formats on that many threads, or on all cores if that is not positive.
func New(out io.Writer, threads int) *Writer {
	return &Writer{bufio.NewWriterSize(out, 64<<10), threads}
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }

// rows writes n rows that have that many values in all.
func (w *Writer) rows(ctx context.Context, n, values int, format func(dst []byte, row int) []byte) error {
	const runValues = 1 << 13
	return inorder.Write(ctx, w.out, w.threads, n, 1+runValues/(1+values/max(1, n)), func(dst []byte, from, to int) []byte {
		for row := from; row < to; row++ {
			dst = format(dst, row)
		}
		return dst
	})
}

// MatrixMarket writes a whole matrix. Integers says that all its values are.
func (w *Writer) MatrixMarket(ctx context.Context, m Matrix, integers bool) error {
	field := "real"
	if integers {
		field = "integer"
	}
	if _, err := fmt.Fprintf(w.out, "%%%%MatrixMarket matrix coordinate %s general\n%d %d %d\n", field, m.Rows(), m.Columns(), m.Entries()); err != nil {
		return err
	}
	return w.rows(ctx, m.Rows(), m.Entries(), func(dst []byte, row int) []byte {
		columns, values := m.Row(row)
		for i, column := range columns {
			dst = append(decimal.Append(dst, uint64(row)+1), ' ')
			dst = append(decimal.Append(dst, uint64(column)+1), ' ')
			dst = append(table.AppendNumber(dst, values[i]), '\n')
		}
		return dst
	})
}

func appendPair(dst []byte, index int, value float64) []byte {
	return table.AppendNumber(append(decimal.Append(append(dst, ' '), uint64(index)), ':'), value)
}

// LIBSVM writes a whole matrix of features, each row after its class.
func (w *Writer) LIBSVM(ctx context.Context, m Matrix, classes []string) error {
	return w.rows(ctx, m.Rows(), m.Entries(), func(dst []byte, row int) []byte {
		dst = append(dst, classes[row]...)
		columns, values := m.Row(row)
		for i, column := range columns {
			dst = appendPair(dst, int(column)+1, values[i])
		}
		return append(dst, '\n')
	})
}

// Precomputed writes some rows of a kernel for LIBSVM's -t 4, one for each class, the first of
// them having that number from 0. It keeps zeros, since LIBSVM finds values by their position.
func (w *Writer) Precomputed(ctx context.Context, first int, classes []string, values []float64) error {
	return w.rows(ctx, len(classes), len(values), func(dst []byte, row int) []byte {
		dst = appendPair(append(dst, classes[row]...), 0, float64(first+row+1))
		width := len(values) / len(classes)
		for i, x := range values[row*width:][:width] {
			dst = appendPair(dst, i+1, x)
		}
		return append(dst, '\n')
	})
}

// KeepsApart reports whether LIBSVM would read these distinct classes as they are meant. It
// truncates each to a 32-bit integer, so they must be such integers, and of different values.
func KeepsApart(classes []string) bool {
	seen := map[float64]bool{}
	for _, class := range classes {
		x, err := strconv.ParseFloat(class, 64)
		if err != nil || strings.Trim(class, "0123456789+-.eE") != "" || x != float64(int32(x)) || seen[x] {
			return false
		}
		seen[x] = true
	}
	return true
}

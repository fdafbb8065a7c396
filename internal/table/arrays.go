package table

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/leman-graph/leman/exact"
)

// arrays writes the format [Arrays]. It is read from the end, so one table may follow another.
// A cell has 64 bits and is little-endian. The parts are:
//
//   - the counts, as a matrix of cells, row by row;
//   - the keys, likewise;
//   - the texts, laid out as in Arrow: cells that give their bounds, and then their UTF-8;
//   - an [arraysLayout] as JSON, and then its length as one more cell.
//
// In a column of "reals" a cell is a float64. Otherwise one that is not negative is that integer,
// and any other is the complement of a text's position. In a column of "long integers" such a text
// holds digits. In one of "texts" an integer stands for its digits. One of "integers" has no texts.
type arrays struct {
	out     io.Writer
	columns []Column
	kinds   []cellKinds // by column

	hasCounts                   bool
	counts, keys, bounds, texts spool
	stored, storedBytes         int // of texts
	// recent finds, by its hash, a text that was stored before.
	recent  [1 << 12]storedText
	scratch []byte
}

type arraysLayout struct {
	Rows      int      `json:"rows"`
	Columns   []string `json:"columns"`
	IsCount   []bool   `json:"is_count"`
	Kinds     []string `json:"kinds"`
	Texts     int      `json:"texts"`
	TextBytes int      `json:"text_bytes"`
}

type storedText struct {
	text []byte
	cell int64
}

// cellKinds is a set of the kinds of cell.
type cellKinds uint8

const (
	integerCells cellKinds = 1 << iota
	longCells
	textCells
	realCells
)

// A spool gathers bytes in blocks, so that none is copied as it grows.
type spool struct {
	full [][]byte
	last []byte
}

// reserve makes room for n more bytes in s.last.
func (s *spool) reserve(n int) {
	if cap(s.last)-len(s.last) < n {
		s.full, s.last = append(s.full, s.last), make([]byte, 0, max(n, flushSize))
	}
}

func (s *spool) addCell(cell uint64) {
	s.reserve(8)
	s.last = binary.LittleEndian.AppendUint64(s.last, cell)
}

// drain writes the bytes so far, and forgets them.
func (s *spool) drain(out io.Writer) error {
	for _, block := range append(s.full, s.last) {
		if len(block) == 0 {
			continue
		}
		if _, err := out.Write(block); err != nil {
			return err
		}
	}
	s.full, s.last = s.full[:0], s.last[:0]
	return nil
}

func newArrays(out io.Writer, columns []Column) *arrays {
	hasCounts := slices.ContainsFunc(columns, func(c Column) bool { return c.Count })
	a := &arrays{out: out, columns: columns, kinds: make([]cellKinds, len(columns)), hasCounts: hasCounts}
	a.bounds.addCell(0)
	return a
}

func (a *arrays) add(column int, cell uint64, kind cellKinds) {
	if column >= len(a.columns) {
		return // EndRow reports it
	}
	if a.kinds[column] |= kind; a.columns[column].Count {
		a.counts.addCell(cell)
	} else {
		a.keys.addCell(cell)
	}
}

// addCounts adds a run of cells at once, if they are all counts that fit.
func (a *arrays) addCounts(first int, xs []uint64) bool {
	if first+len(xs) > len(a.columns) {
		return false
	}
	for i, column := range a.columns[first:][:len(xs)] {
		if !column.Count || xs[i] > math.MaxInt64 {
			return false
		}
	}
	a.counts.reserve(8 * len(xs))
	a.counts.last = append(a.counts.last, littleEndian(xs)...)
	return true
}

// addMatrix adds the counts of whole rows, which are reals.
func (a *arrays) addMatrix(values []float64) error {
	for i, column := range a.columns {
		if column.Count {
			a.kinds[i] |= realCells
		}
	}
	_, err := a.out.Write(littleEndian(values))
	return err
}

// store returns the cell of a text.
func (a *arrays) store(text []byte) int64 {
	if !utf8.Valid(text) {
		text = []byte(string(bytes.Runes(text))) // as in JSON, each stray byte becomes U+FFFD
	}
	earlier := &a.recent[xxh3.Hash(text)%uint64(len(a.recent))]
	if earlier.cell == 0 || !bytes.Equal(earlier.text, text) {
		a.texts.reserve(len(text))
		a.texts.last = append(a.texts.last, text...)
		a.stored, a.storedBytes = a.stored+1, a.storedBytes+len(text)
		a.bounds.addCell(uint64(a.storedBytes))
		*earlier = storedText{a.texts.last[len(a.texts.last)-len(text):], int64(-a.stored)}
	}
	return earlier.cell
}

func textCell[T string | []byte](a *arrays, text T) int64 {
	const mostDigits = 18
	whole, plain := int64(0), len(text) > 0 && len(text) <= mostDigits && (text[0] != '0' || len(text) == 1)
	for i := 0; plain && i < len(text); i++ {
		whole, plain = 10*whole+int64(text[i]-'0'), text[i]-'0' < 10
	}
	if plain {
		return whole
	}
	a.scratch = append(a.scratch[:0], text...)
	return a.store(a.scratch)
}

// endRow passes on the first of the parts, once enough of it has gathered. The others have to wait.
func (a *arrays) endRow() error {
	first := &a.keys
	if a.hasCounts {
		first = &a.counts
	}
	if len(first.full) == 0 && len(first.last) < flushSize/2 {
		return nil
	}
	return first.drain(a.out)
}

func (a *arrays) close(rows int) error {
	layout := arraysLayout{Rows: rows, Texts: a.stored, TextBytes: a.storedBytes}
	for i, column := range a.columns {
		kind := "integers"
		switch kinds := a.kinds[i]; {
		case kinds == realCells:
			kind = "reals"
		case kinds&realCells != 0:
			return fmt.Errorf("table: the column %s has reals among other cells", column.Name)
		case kinds&textCells != 0:
			kind = "texts"
		case kinds&longCells != 0:
			kind = "long integers"
		}
		layout.Columns, layout.IsCount = append(layout.Columns, column.Name), append(layout.IsCount, column.Count)
		layout.Kinds = append(layout.Kinds, kind)
	}
	ending, _ := json.Marshal(layout) // plain values always marshal
	ending = binary.LittleEndian.AppendUint64(ending, uint64(len(ending)))
	for _, part := range []*spool{&a.counts, &a.keys, &a.bounds, &a.texts, {last: ending}} {
		if err := part.drain(a.out); err != nil {
			return err
		}
	}
	return nil
}

// addCell, addInteger and addReal are for a writer of [Arrays]. The first takes a result of [textCell].
func (w *Writer) addCell(cell int64) {
	kind := integerCells
	if cell < 0 {
		kind = textCells
	}
	w.arrays.add(w.column, uint64(cell), kind)
	w.column++
}

func (w *Writer) addInteger(x exact.Int) {
	if small, ok := x.Uint64(); ok && small <= math.MaxInt64 {
		w.arrays.add(w.column, small, integerCells)
	} else {
		w.arrays.add(w.column, uint64(w.arrays.store(x.Append(nil))), longCells)
	}
	w.column++
}

func (w *Writer) addReal(x float64) {
	if math.IsInf(x, 0) {
		x = math.NaN()
	}
	w.arrays.add(w.column, math.Float64bits(x), realCells)
	w.column++
}

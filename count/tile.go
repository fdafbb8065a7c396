package count

import (
	"slices"

	"github.com/leman-graph/leman/internal/wide"
)

// A tile holds some rows of a [Matrix], with as many bits for each column as its largest count
// there needs. A plan emits rows in the order of their degrees, so that those of a tile are alike.
type tile struct {
	words  []uint64
	stride int     // the words of a row
	fields []field // by column
	used   []field // those that have any bits
}

// A field is the place of a column in each row of a tile. It lies within one word, and is small
// since rows that are read in turn are in different tiles.
type field struct {
	column, word uint16
	shift, width uint8
}

func (f field) in(row []uint64) uint64 { return row[f.word] >> (f.shift % 64) & (1<<f.width - 1) }

func (f field) fill(rows []uint64, stride int, counts []uint64) {
	at, shift := int(f.word), f.shift%64
	for _, count := range counts {
		rows[at] |= count << shift
		at += stride
	}
}

// newTile packs columns of one limb, given the bits that each needs.
func newTile(columns []wide.Column, widths []int) *tile {
	t, taken := &tile{stride: 1, fields: make([]field, len(columns))}, 0
	for i, width := range widths {
		if taken+width > 64 {
			t.stride, taken = t.stride+1, 0
		}
		t.fields[i] = field{uint16(i), uint16(t.stride - 1), uint8(taken), uint8(width)}
		taken += width
	}
	t.used = slices.DeleteFunc(slices.Clone(t.fields), func(f field) bool { return f.width == 0 })
	t.words = make([]uint64, t.stride*columns[0].Rows())
	for _, f := range t.used {
		f.fill(t.words, t.stride, columns[f.column].Words)
	}
	return t
}

func (t *tile) row(i uint32) []uint64 { return t.words[int(i)*t.stride:][:t.stride] }

// unpack sets cells to row i.
func (t *tile) unpack(cells []uint64, i uint32) {
	clear(cells)
	row := t.row(i)
	for _, f := range t.used {
		cells[f.column] = f.in(row)
	}
}

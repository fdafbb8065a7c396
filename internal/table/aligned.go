package table

import (
	"bytes"
	"unicode/utf8"
)

// aligned pads the buffered rows into columns. A table longer than the buffer is still
// streamed: its columns widen when a later block needs it.
func (w *Writer) aligned() []byte {
	if w.widths == nil {
		w.widths = make([]int, len(w.columns))
	}
	w.eachCell(func(column int, cell []byte) {
		w.widths[column] = max(w.widths[column], utf8.RuneCount(cell))
	})
	var text []byte
	pad := func(spaces int) {
		for range spaces {
			text = append(text, ' ')
		}
	}
	w.eachCell(func(column int, cell []byte) {
		slack := w.widths[column] - utf8.RuneCount(cell)
		if w.columns[column].Count {
			pad(slack)
			slack = 0
		}
		text = append(text, cell...)
		if column == len(w.columns)-1 {
			text = append(text, '\n')
		} else {
			pad(slack + 2)
		}
	})
	return text
}

func (w *Writer) eachCell(visit func(column int, cell []byte)) {
	for line := range bytes.Lines(w.buf) {
		column := 0
		for cell := range bytes.SplitSeq(line[:len(line)-1], []byte{'\t'}) {
			visit(column, cell)
			column++
		}
	}
}

package table

import (
	"cmp"
	"context"

	"github.com/leman-graph/leman/internal/inorder"
)

// cellsAtOnce is about how many cells a thread formats before it hands them over.
const cellsAtOnce = 1 << 15

// A Place is that of a row: its group, its position in the group, and that among the rows of all groups.
type Place struct{ Group, Item, Row int }

// An Adder adds the cells of one row, and does not end it.
type Adder func(Place)

// Groups adds size(g) rows for each group g below n, such as the vertices of each graph. Plain text is formatted on that many
// threads, each through a writer and an adder of its own. Cells that w prepared serve those writers too.
func (w *Writer) Groups(ctx context.Context, threads, n int, size func(group int) int, newAdder func(*Writer) Adder) error {
	run, rows := 1+cellsAtOnce/len(w.columns), 0
	var starts []Place // of every run of rows
	for g := range n {
		first := rows
		rows += size(g)
		for next := len(starts) * run; next < rows; next += run {
			starts = append(starts, Place{g, next - first, next})
		}
	}
	addRun := func(to *Writer, add Adder, at Place) {
		for end, items := min(rows, at.Row+run), size(at.Group); at.Row < end; at.Item, at.Row = at.Item+1, at.Row+1 {
			for at.Item == items {
				at.Group, at.Item, items = at.Group+1, 0, size(at.Group+1)
			}
			add(at)
			_ = to.EndRow() // the first error stays in to.err
		}
	}
	if w.format != TSV && w.format != CSV && w.format != Bare {
		add := newAdder(w)
		for i := 0; i < len(starts) && w.err == nil && ctx.Err() == nil; i++ {
			addRun(w, add, starts[i])
		}
		return cmp.Or(w.err, ctx.Err())
	}
	type part struct {
		Writer
		add Adder
	}
	return inorder.Each(ctx, threads, len(starts), func(_ int, p *part, i int) {
		if p.add == nil {
			p.Writer = Writer{format: w.format, columns: w.columns, separator: w.separator, held: true}
			p.add = newAdder(&p.Writer)
		}
		p.buf, p.rows = p.buf[:0], starts[i].Row
		addRun(&p.Writer, p.add, starts[i])
	}, func(p *part, i int) error {
		w.err, w.rows = cmp.Or(w.err, p.err), w.rows+p.rows-starts[i].Row
		w.flush()
		w.buf, p.buf = p.buf, w.buf
		return w.err
	})
}

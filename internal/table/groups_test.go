package table

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestGroupsWriteWhatALoopWouldOnAnyThreads(t *testing.T) {
	columns := slices.Concat(Keys("group", "item"), Counts("row"))
	const run = 1 + cellsAtOnce/3
	for _, sizes := range [][]int{nil, {0}, {0, 2, 0, 0, 1, 0}, {run, 0, run - 1, 2, 3*run + 5, 0}, slices.Repeat([]int{0, 1, 7}, run/2)} {
		for _, format := range []Format{TSV, CSV, JSON, Bare, Arrays} {
			write := func(fill func(w *Writer, newAdder func(*Writer) Adder) error) string {
				var out strings.Builder
				w := New(&out, format, columns)
				err := fill(w, func(to *Writer) Adder {
					return func(at Place) { to.Uints([]uint64{uint64(at.Group), uint64(at.Item), uint64(at.Row)}) }
				})
				if err := errors.Join(err, w.Close()); err != nil {
					t.Fatal(err)
				}
				return out.String()
			}
			want := write(func(w *Writer, newAdder func(*Writer) Adder) (err error) {
				add, row := newAdder(w), 0
				for g, size := range sizes {
					for item := range size {
						add(Place{g, item, row})
						row, err = row+1, w.EndRow()
					}
				}
				return err
			})
			for _, threads := range []int{1, 3} {
				got := write(func(w *Writer, newAdder func(*Writer) Adder) error {
					return w.Groups(t.Context(), threads, len(sizes), func(g int) int { return sizes[g] }, newAdder)
				})
				if got != want {
					t.Errorf("format %d, %d groups, %d threads: the text differs", format, len(sizes), threads)
				}
			}
		}
	}
}

func TestGroupsStopAtAFault(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, format := range []Format{TSV, JSON} {
		groups := func(ctx context.Context) error {
			return New(io.Discard, format, Counts("count")).Groups(ctx, 2, 3, func(int) int { return 5 }, func(*Writer) Adder { return func(Place) {} })
		}
		if err := groups(t.Context()); err == nil || !strings.Contains(err.Error(), "row 1 has 0 cells") {
			t.Errorf("rows without cells gave %v", err)
		}
		if err := groups(cancelled); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled context gave %v", err)
		}
	}
}

package kernel

import (
	"context"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/inorder"
	"github.com/leman-graph/leman/internal/pages"
)

// maxHeldCells bounds, at 256 MB, the matrix that a stream holds whole in order to compare each
// pair of graphs only once.
const maxHeldCells = 1 << 25

// Stream passes the rows of the [Gram] matrix to visit, a block at a time and in order, so that
// memory does not grow with the square of the number of graphs. If train is not nil, the matrix
// is that of [Against]. First is the number of the block's first row.
//
// Calls of visit never overlap, and the block is valid only during one. An error ends the stream.
func Stream(ctx context.Context, graphs, train graph.Collection, options Options, visit func(first int, block *Matrix) error) error {
	return streamRows(ctx, comparison(graphs, train, options), visit)
}

func streamRows(ctx context.Context, c *call, visit func(first int, block *Matrix) error) error {
	return c.run(ctx, func() error {
		s, finish, err := c.sumAll()
		if err != nil {
			return err
		}
		if !s.holdsHalves() {
			return s.stream(s.runs(), false, finish, visit)
		}
		m, err := s.whole(finish)
		for row := 0; err == nil && row < m.Rows; row++ {
			if err = c.ctx.Err(); err == nil {
				err = visit(row, &Matrix{1, m.Columns, m.Row(row)})
			}
		}
		return err
	})
}

// holdsHalves reports whether a stream compares each pair only once, and holds the whole matrix for that.
func (s *sum) holdsHalves() bool {
	return s.halves() && s.shape.Rows <= maxHeldCells/max(1, s.shape.Rows)
}

// comparison returns the call that compares graphs with train, or with themselves if that is nil.
func comparison(graphs, train graph.Collection, options Options) *call {
	c := &call{Options: options, graphs: graphs, shape: square(graphs)}
	if train != nil {
		c.graphs, c.shape = joined(graphs, train)
	}
	return c
}

// stream computes blocks on all threads, and passes them to visit in order. Half is as for [sum.rows].
func (s *sum) stream(runs []rowRun, half bool, finish func(int, []float64), visit func(int, *Matrix) error) error {
	columns := s.shape.Columns()
	return inorder.Each(s.ctx, s.job.Threads(), len(runs), func(worker int, m *Matrix, block int) {
		first, count := runs[block].first, runs[block].count
		*m = Matrix{count, columns, pages.Resized(m.Values, count*columns)}
		s.rows(worker, m.Values, first, count, half)
		for i := range count {
			finish(first+i, m.Row(i))
		}
	}, func(m *Matrix, block int) error {
		if err := s.ctx.Err(); err != nil { // the block may be incomplete, and the loop not know yet
			return err
		}
		err := visit(runs[block].first, &Matrix{m.Rows, m.Columns, m.Values})
		if err == nil && s.Progress != nil {
			s.Progress("matrix", block+1, len(runs))
		}
		return err
	})
}

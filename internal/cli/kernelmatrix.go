package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/sparsefile"
	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/kernel"
)

// A kernelMatrix is a kernel to print, which is computed or else merged from parts.
type kernelMatrix struct {
	rows, columns []string
	against       bool
	stream        func(context.Context, func(first int, block *kernel.Matrix) error) error
	exact         func(context.Context, func(row int, values []exact.Int) error) error
}

func (m kernelMatrix) writeLIBSVM(ctx context.Context, r *run, result *graphio.Result) error {
	classes, err := libsvmClasses(r, result, m.against)
	if err != nil {
		return err
	}
	out := sparsefile.New(r.output.text, r.threads)
	err = m.eachBlock(ctx, r, func(first int, block *kernel.Matrix) error {
		return out.Precomputed(ctx, first, classes[first:first+block.Rows], block.Values)
	})
	if err != nil {
		return withRemedy(err)
	}
	return out.Flush()
}

// eachBlock streams the matrix, with a notice of the graphs that --against says nothing about.
func (m kernelMatrix) eachBlock(ctx context.Context, r *run, visit func(first int, block *kernel.Matrix) error) error {
	zeros := 0
	err := m.stream(ctx, func(first int, block *kernel.Matrix) error {
		for i := 0; m.against && i < block.Rows; i++ {
			if !slices.ContainsFunc(block.Row(i), func(x float64) bool { return x != 0 }) {
				zeros++
			}
		}
		return visit(first, block)
	})
	if err == nil && zeros > 0 {
		r.say("%d of %d graphs have nothing in common with those of --against, so their rows are zero; %s", zeros, len(m.rows), checkLabels)
	}
	return err
}

const checkLabels = "if that is unexpected, check that both have the same kind of labels"

func (m kernelMatrix) writeTable(ctx context.Context, r *run) error {
	r.realTable(table.Counts(m.columns...))
	err := m.eachBlock(ctx, r, func(first int, block *kernel.Matrix) error {
		return r.rows.Matrix(ctx, r.threads, m.rows[first:first+block.Rows], block.Values)
	})
	if !errors.Is(err, kernel.ErrTooLarge) || r.output.matrix != nil {
		return withRemedy(err)
	}
	return m.exact(ctx, func(row int, values []exact.Int) error {
		r.rows.Text(m.rows[row])
		for _, value := range values {
			r.rows.Int(value)
		}
		return r.rows.EndRow()
	})
}

// realTable starts a table of floats with a row for each graph, in the array if there is one.
func (r *run) realTable(headings []table.Column) *table.Writer {
	if r.output.matrix == nil {
		return r.table(table.Keys("graph"), headings)
	}
	r.rows = table.NewRealNPY(r.output.matrix, r.output.text, append(table.Keys("graph"), headings...))
	return r.rows
}

func withRemedy(err error) error {
	if errors.Is(err, kernel.ErrTooLarge) {
		return fmt.Errorf("%w; write .tsv, .csv or .json, which hold them in full, or add --normalize", err)
	}
	return err
}

func graphNames(graphs graph.Collection) []string {
	names := make([]string, len(graphs))
	for i := range names {
		names[i] = graphs.Name(i)
	}
	return names
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/sparsefile"
	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/kernel"
)

// A kernelRun is one run of the kernel command.
type kernelRun struct {
	matrixFlags
	against string

	settings      kernel.Options
	graphs, train graph.Collection
}

func (a *app) kernelCommand() *cobra.Command {
	var k kernelRun
	cmd := a.tableCommand(&cobra.Command{
		Use:   "kernel GRAPHS...",
		Short: "Compute the Gram matrix of a Weisfeiler-Leman kernel",
		Long: `Compare every two graphs by a base kernel, summed over the colourings of rounds 0 to H. The
default is the subtree kernel. The matrix is written as it is computed, so it need not fit in memory.`,
		Example: "  leman kernel examples/karate.txt examples/srg16.g6 --rounds 3\n" +
			"  leman kernel examples/srg16.g6 --method local -k 2 -r 1 --normalize",
	}, k.run)
	k.register(cmd, "table", "tsv", "csv", "json", "npy", libsvmFormat)
	cmd.Flags().StringVar(&k.against, "against", "", "take the columns from the graphs in `TRAIN`")
	return cmd
}

func (k *kernelRun) run(ctx context.Context, r *run) (err error) {
	if k.settings, err = k.options(r); err != nil {
		return err
	}
	// Reading refuses an array on behalf of the commands whose tables hold no numbers.
	array := r.output.matrix
	r.output.matrix = nil
	if err := k.readTrain(ctx, r); err != nil {
		return err
	}
	result, err := k.readInputs(ctx, r)
	if err != nil {
		return err
	}
	if k.graphs = result.Graphs; k.format != libsvmFormat {
		return k.writeTable(ctx, r, array)
	}
	classes, err := libsvmClasses(r, result, k.train != nil)
	if err != nil {
		return err
	}
	out := sparsefile.New(r.output.text, r.threads)
	err = kernel.Stream(ctx, k.graphs, k.train, k.settings, func(first int, block *kernel.Matrix) error {
		return out.Precomputed(ctx, first, classes[first:first+block.Rows], block.Values)
	})
	if err != nil {
		return withRemedy(err)
	}
	return out.Flush()
}

func (k *kernelRun) readTrain(ctx context.Context, r *run) error {
	if !r.cmd.Flags().Changed("against") {
		return nil
	}
	if k.against == "-" && (slices.Contains(r.paths, "-") || r.classesPath() == "-") {
		return usageErrorf("standard input cannot hold both --against and another input")
	}
	train := *r
	train.paths = []string{k.against}
	if err := r.app.spare(train.paths, r.output.path); err != nil {
		return err
	}
	graphs, err := k.read(ctx, &train)
	k.train = append(graph.Collection{}, graphs...)
	return err
}

func (k *kernelRun) writeTable(ctx context.Context, r *run, array io.WriterAt) error {
	names := graphNames(k.graphs)
	headings := table.Counts(names...)
	if k.train != nil {
		headings = table.Counts(graphNames(k.train)...)
	}
	if array != nil {
		r.rows = table.NewRealNPY(array, r.output.text, append(table.Keys("graph"), headings...))
	} else {
		r.table(table.Keys("graph"), headings)
	}
	lines := &table.Lines{Threads: r.threads}
	err := kernel.Stream(ctx, k.graphs, k.train, k.settings, func(first int, block *kernel.Matrix) error {
		return r.rows.Matrix(ctx, lines, names[first:first+block.Rows], block.Values)
	})
	if !errors.Is(err, kernel.ErrTooLarge) || array != nil {
		return withRemedy(err)
	}
	return kernel.Exact(ctx, k.graphs, k.train, k.settings, func(row int, values []exact.Int) error {
		r.rows.Text(names[row])
		for _, value := range values {
			r.rows.Int(value)
		}
		return r.rows.EndRow()
	})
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
		names[i] = graphName(graphs, i)
	}
	return names
}

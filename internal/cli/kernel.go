package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/kernel"
)

// A kernelRun is one run of the kernel command.
type kernelRun struct {
	matrixFlags
	against  string
	diagonal bool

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
	}, tablesAnd(npyFormat, libsvmFormat), k.run)
	k.register(cmd)
	cmd.Flags().Var(inputFile(&k.against), "against", "take the columns from the graphs in `TRAIN`")
	cmd.Flags().BoolVar(&k.diagonal, "diagonal", false, "give only each graph's value with itself")
	addShardFlag(cmd)
	return cmd
}

func (k *kernelRun) run(ctx context.Context, r *run) (err error) {
	if k.settings, err = k.options(r); err != nil {
		return err
	}
	if k.diagonal {
		return k.printDiagonal(ctx, r)
	}
	if err := k.readTrain(ctx, r); err != nil {
		return err
	}
	result, err := k.readInputs(ctx, r)
	if err != nil {
		return err
	}
	k.graphs = result.Graphs
	if at, sharded := r.shard(); sharded {
		var classes []string
		if r.hasClasses(result) {
			if classes, err = r.classes(result); err != nil {
				return err
			}
		}
		return kernel.Part(ctx, r.output.text, k.graphs, k.train, classes, at, k.settings)
	}
	if r.output.format == libsvmFormat {
		return k.matrix().writeLIBSVM(ctx, r, result)
	}
	return k.matrix().writeTable(ctx, r)
}

func (k *kernelRun) printDiagonal(ctx context.Context, r *run) error {
	if _, sharded := r.shard(); sharded || k.against != "" || r.output.format == libsvmFormat {
		return usageErrorf("--diagonal goes with none of --against, --shard and --format libsvm")
	}
	result, err := k.readInputs(ctx, r)
	if err != nil {
		return err
	}
	values, err := kernel.Diagonal(ctx, result.Graphs, k.settings)
	if err != nil {
		return err
	}
	return r.realTable(table.Counts("value")).Matrix(ctx, r.threads, graphNames(result.Graphs), values)
}

func (k *kernelRun) matrix() kernelMatrix {
	m := kernelMatrix{
		rows: graphNames(k.graphs), against: k.train != nil,
		stream: func(ctx context.Context, visit func(int, *kernel.Matrix) error) error {
			return kernel.Stream(ctx, k.graphs, k.train, k.settings, visit)
		},
		exact: func(ctx context.Context, visit func(int, []exact.Int) error) error {
			return kernel.Exact(ctx, k.graphs, k.train, k.settings, visit)
		},
	}
	if m.columns = m.rows; m.against {
		m.columns = graphNames(k.train)
	}
	return m
}

func (k *kernelRun) readTrain(ctx context.Context, r *run) error {
	if k.against == "" {
		return nil
	}
	train := *r
	train.paths = []string{k.against}
	graphs, err := k.read(ctx, &train)
	k.train = append(graph.Collection{}, graphs...)
	return err
}

package cli

import (
	"context"
	"math"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/classify"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/table"
)

type evaluateFlags struct {
	learningFlags
	protocol classify.Protocol
	folds    string
	perFold  bool
}

func (a *app) evaluateCommand() *cobra.Command {
	var f evaluateFlags
	cmd := a.tableCommand(&cobra.Command{
		Use:   "evaluate DATASET...",
		Short: "Measure how well a graph kernel predicts classes",
		Long: `Run stratified 10-fold cross-validation of a support vector machine on a normalised kernel.
For each fold, the rounds and C are chosen on the other folds alone. There is a row for each
repeat, in percent, and the last row is the mean.`,
		Example: "  leman evaluate examples/models.g6 --classes examples/models-classes.txt --seed 1\n" +
			"  leman evaluate examples/models.g6 --classes examples/models-classes.txt --base assignment --repeats 10",
	}, tablesAnd(), f.run)
	f.register(cmd)
	cmd.Flags().IntVar(&f.protocol.Repeats, "repeats", 1, "cross-validate `N` times, each on new folds")
	cmd.Flags().Var(inputFile(&f.folds), "folds", "take each graph's fold from `FILE`, which is laid out as for --classes")
	cmd.Flags().IntVar(&f.protocol.InnerFolds, "inner-folds", 0, "validate rounds and C on `N` training folds (default: all, or as many as hold 1,500 graphs)")
	cmd.Flags().BoolVar(&f.perFold, "per-fold", false, "print a row for each fold, with the rounds and C that it chose")
	return cmd
}

func (f *evaluateFlags) run(ctx context.Context, r *run) error {
	options, err := f.options(r)
	if err != nil {
		return err
	}
	protocol := f.protocol
	if protocol.Repeats < 1 {
		return usageErrorf("--repeats must be at least 1")
	}
	if r.cmd.Flags().Changed("inner-folds") && options.FixRounds && len(options.Costs) == 1 {
		return usageErrorf("--inner-folds is for choosing the rounds and C, and --fix-rounds with one --cost leaves no choice")
	}
	if f.folds != "" {
		protocol.Folds = []string{} // they can be read only after the graphs
	}
	if err := protocol.Check(); err != nil {
		return usageError{err}
	}
	graphs, classes, err := f.readClassified(ctx, r)
	if err != nil {
		return err
	}
	if f.folds != "" {
		if protocol.Folds, err = readFolds(ctx, r, f.folds, graphs); err != nil {
			return err
		}
	}
	e, err := classify.Evaluate(ctx, graphs, classes, protocol, options)
	if err != nil {
		return err
	}
	for _, notice := range e.Notices {
		r.app.console.say(notice)
	}
	if f.perFold {
		return writeFolds(r, e)
	}
	return writeRepeats(r, e)
}

func readFolds(ctx context.Context, r *run, path string, graphs graph.Collection) ([]string, error) {
	values, err := graphio.ReadValues(ctx, path, graphs, r.readOptions(), "fold", "split")
	if err != nil {
		return nil, err
	}
	r.notify(values.Notices)
	return values.Of, nil
}

var scoreColumns = table.Keys("accuracy", "sd", "balanced_accuracy", "auc")

func writePercents(rows *table.Writer, shares ...float64) {
	for _, share := range shares {
		rows.Real(100*share, 2)
	}
}

func writeRepeats(r *run, e *classify.Evaluation) error {
	rows := r.table(scoreColumns, table.Keys("sd_of_repeats", "repeat"))
	for i, repeat := range e.Repeats {
		writePercents(rows, repeat.Accuracy, repeat.FoldSD, repeat.BalancedAccuracy, repeat.AUC, math.NaN())
		rows.Uint(uint64(i + 1))
		if err := rows.EndRow(); err != nil {
			return err
		}
	}
	writePercents(rows, e.Accuracy, e.FoldSD, e.BalancedAccuracy, e.AUC, e.RepeatSD)
	rows.Text("mean")
	return rows.EndRow()
}

func writeFolds(r *run, e *classify.Evaluation) error {
	rows := r.table(scoreColumns, table.Keys("repeat", "fold", "rounds", "c"))
	for i, repeat := range e.Repeats {
		for _, fold := range repeat.Folds {
			writePercents(rows, fold.Accuracy, math.NaN(), fold.BalancedAccuracy, fold.AUC)
			rows.Uint(uint64(i + 1))
			rows.Text(fold.Name)
			rows.Real(float64(fold.Rounds), 0)
			rows.Real(fold.C, -1)
			if err := rows.EndRow(); err != nil {
				return err
			}
		}
	}
	writePercents(rows, e.Accuracy, e.FoldSD, e.BalancedAccuracy, e.AUC)
	rows.Text("mean")
	rows.Text("all")
	rows.Real(math.NaN(), 0)
	rows.Real(math.NaN(), 0)
	return rows.EndRow()
}

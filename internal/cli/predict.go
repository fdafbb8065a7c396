package cli

import (
	"context"
	"io"
	"math"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/classify"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
)

func (a *app) predictCommand() *cobra.Command {
	var reasons int
	cmd := a.tableCommand(&cobra.Command{
		Use:   "predict MODEL GRAPH...",
		Short: "Classify graphs with a model from 'leman train'",
		Long: `Classify each graph with a saved model, which holds the kernel's settings. With two classes, the
score is positive for the later one in order, such as 1 against 0. With more, it is the margin
over the nearest rival.`,
		Example: "  leman train examples/models.g6 --classes examples/models-classes.txt -o models.model\n  leman predict models.model examples/karate.txt --explain 3",
	}, tablesAnd(), func(ctx context.Context, r *run) error { return runPredict(ctx, r, reasons) })
	addDirectedFlag(cmd)
	cmd.Flags().IntVar(&reasons, "explain", 0, "give each graph a row for each of the `N` substructures that weigh most in its score")
	cmd.Args = modelAndGraphs
	return cmd
}

func runPredict(ctx context.Context, r *run, reasons int) error {
	if reasons < 0 {
		return usageErrorf("--explain cannot be negative")
	}
	model, err := loadModel(r, func(file io.Reader) (*classify.Model, error) { return classify.Load(file) }, classify.ErrNotModel)
	if err != nil {
		return err
	}
	graphs, err := new(viewFlags).read(ctx, r)
	if err != nil {
		return err
	}
	predictions, err := model.Predict(ctx, graphs, classify.PredictOptions{Reasons: reasons, Threads: r.threads, Progress: r.progress})
	if err != nil {
		return err
	}
	foreign := 0
	for _, p := range predictions {
		if p.Foreign {
			foreign++
		}
	}
	if foreign > 0 {
		r.say("%d of %d graphs have nothing in common with the model's support graphs, so its bias alone decides their class; %s",
			foreign, len(graphs), checkLabels)
	}
	return writePredictions(ctx, r, graphs, predictions, reasons > 0)
}

func writePredictions(ctx context.Context, r *run, graphs graph.Collection, predictions []classify.Prediction, explained bool) error {
	const decimals = 6
	columns := table.Keys("graph", "prediction", "score")
	if explained {
		columns = append(columns, table.Keys("rival", "weight", "round", "substructure")...)
	}
	rows := r.table(columns)
	for i, p := range predictions {
		for k := range max(1, len(p.Reasons)) {
			rows.Text(graphs.Name(i))
			rows.Text(p.Class)
			rows.Real(p.Score, decimals)
			if explained {
				weight, round, text := math.NaN(), math.NaN(), ""
				if k < len(p.Reasons) {
					weight, round, text = p.Reasons[k].Weight, float64(p.Reasons[k].Round), p.Reasons[k].Substructure
				}
				rows.Text(p.Rival)
				rows.Real(weight, decimals)
				rows.Real(round, 0)
				rows.Text(text)
			}
			if err := endRow(ctx, rows); err != nil {
				return err
			}
		}
	}
	return nil
}

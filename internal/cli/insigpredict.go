package cli

import (
	"context"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/insig"
	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/pattern"
)

func (a *app) insigPredictCommand() *cobra.Command {
	var per string
	var check bool
	cmd := a.tableCommand(&cobra.Command{
		Use:   "predict MODEL GRAPH...",
		Short: "Estimate counts with a model from 'leman insig train'",
		Long: `Estimate the copies of a model's pattern in each graph, or those in which each vertex is the
pattern's key vertex. The column in_range tells whether the graph's size and largest degree lie
within those on which the model was validated.`,
		Example: insigExample,
	}, tablesAnd(), func(ctx context.Context, r *run) error { return runInsigPredict(ctx, r, per, check) })
	cmd.Flags().StringVar(&per, "per", perGraph, "estimate for each `UNIT`: graph or vertex")
	cmd.Flags().BoolVar(&check, "check", false, "add the exact count beside each estimate")
	cmd.Args = modelAndGraphs
	return cmd
}

func runInsigPredict(ctx context.Context, r *run, per string, check bool) error {
	if per != perGraph && per != perVertex {
		return usageErrorf("--per must be graph or vertex, not %q", per)
	}
	model, err := loadModel(r, insig.Load, insig.ErrNotModel)
	if err != nil {
		return err
	}
	graphs, err := r.readHosts(ctx, []pattern.Parsed{{Pattern: model.Role().Pattern}})
	if err != nil {
		return err
	}
	estimates, err := model.Predict(ctx, graphs, insig.PredictOptions{Threads: r.threads, Progress: r.progress})
	if err != nil {
		return err
	}
	var counts *count.Matrix
	if options := (count.PatternOptions{Mode: model.Mode(), Options: r.counting()}); check && per == perVertex {
		counts, err = count.PerVertex(ctx, graphs, []pattern.Orbit{model.Role()}, options)
	} else if check {
		counts, err = count.Total(ctx, graphs, []pattern.Pattern{model.Role().Pattern}, options)
	}
	if err != nil {
		return err
	}
	noteReliability(r, model, estimates)
	return printEstimates(ctx, r, graphs, per == perVertex, estimates, counts)
}

func noteReliability(r *run, model *insig.Model, estimates []insig.Estimate) {
	outside := 0
	for _, e := range estimates {
		if !e.InRange {
			outside++
		}
	}
	if outside > 0 {
		r.say("%d of %d graphs are out of range; %s", outside, len(estimates), describeValidation(model))
	} else if model.Validation().Share() < 1 {
		r.app.console.say(describeValidation(model))
	}
}

// printEstimates adds the counts, which have the same rows, unless they are nil.
func printEstimates(ctx context.Context, r *run, graphs graph.Collection, byVertex bool, estimates []insig.Estimate, counts *count.Matrix) error {
	names := []string{"graph"}
	if byVertex {
		names = append(names, "vertex")
	}
	if names = append(names, "estimate"); counts != nil {
		names = append(names, "exact")
	}
	rows, row := r.table(table.Keys(append(names, "in_range")...)), 0
	var id []byte
	for i, e := range estimates {
		name, values := rows.Prepare(graphs.Name(i)), []float64{e.Copies}
		if byVertex {
			values = e.Vertices
		}
		for v, value := range values {
			if rows.Cell(name); byVertex {
				id = graphs[i].AppendID(id[:0], v)
				rows.Bytes(id)
			}
			if rows.Real(value, 0); counts != nil {
				rows.Int(counts.At(row, 0))
			}
			rows.Text(strconv.FormatBool(e.InRange))
			if err := endRow(ctx, rows); err != nil {
				return err
			}
			row++
		}
	}
	return nil
}

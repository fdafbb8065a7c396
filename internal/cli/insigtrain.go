package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/insig"
	"github.com/leman-graph/leman/internal/table"
)

type insigFlags struct {
	patternFlags
	options      insig.Options
	model, curve string
}

func (a *app) insigTrainCommand() *cobra.Command {
	var f insigFlags
	cmd := &cobra.Command{
		Use:   "train GRAPH... -p PATTERN -o MODEL",
		Short: "Train a model of one pattern, and save it",
		Long: `Learn to count a connected pattern of up to 8 vertices, from exact counts. The graphs are split
80/10/10 in their order into train, validation and test. For each split, the table gives the mean
absolute error of the rounded estimates, and the fraction of them that are exact.`,
		Example: "  leman insig train examples/models.g6 -p triangle -o triangle.insig --seed 1 --curve loss.svg",
	}
	flags := cmd.Flags()
	r := a.readingCommand(cmd, func(ctx context.Context, r *run) error { return runInsigTrain(ctx, r, &f) })
	f.register(cmd)
	_ = flags.MarkHidden("directed") // it is there to be refused with the reason
	flags.VarP(outputFile(&f.model), "output", "o", "write the model to `FILE`")
	r.output.registerFormat(flags, tablesAnd())
	flags.Var(outputFile(&f.curve), "curve", "draw the loss curves in the SVG `FILE`")
	flags.StringVar((*string)(&f.options.Preset), "preset", string(insig.Default), "`NAME` of the recipe: default, which extrapolates, or paper")
	flags.Uint64Var(&f.options.Seed, "seed", 1, "seed `S` of the weights, the batches and the generated graphs")
	flags.IntVar(&f.options.Epochs, "epochs", 0, "give each network at most `N` epochs (default: 40, or the paper preset's 100)")
	flags.Float64Var(&f.options.LearningRate, "learning-rate", 0, "start Adam at `RATE` (default: 0.02, or the paper preset's 0.0001)")
	flags.BoolVar(&f.options.OwnGraphsOnly, "own-graphs-only", false, "add no generated graphs to training and validation")
	flags.BoolVar(&f.options.Baselines, "baselines", false, "also score an untrained model, and the trained one without its first stage")
	return cmd
}

func (f *insigFlags) check(r *run) error {
	changed := r.cmd.Flags().Changed
	switch {
	case isStdout(f.model):
		return usageErrorf("name a file for the model with -o")
	case f.curve != "" && !strings.EqualFold(filepath.Ext(f.curve), ".svg"):
		return usageErrorf("the curves are drawn as SVG; name a file that ends in .svg")
	case r.input.Directed:
		return usageErrorf("InSig takes no direction; 'leman count --directed' counts patterns of arcs")
	case changed("epochs") && f.options.Epochs == 0, changed("learning-rate") && f.options.LearningRate == 0:
		return usageErrorf("--epochs and --learning-rate must be positive")
	case f.options.OwnGraphsOnly && f.options.Preset == insig.Paper:
		return usageErrorf("the paper's preset generates no graphs; leave out --own-graphs-only")
	}
	return nil
}

func runInsigTrain(ctx context.Context, r *run, f *insigFlags) error {
	if err := f.check(r); err != nil {
		return err
	}
	patterns, err := f.parse(ctx, r)
	if err != nil {
		return err
	}
	if len(patterns) != 1 {
		return usageErrorf("a model counts one pattern, not %d", len(patterns))
	}
	options := f.options
	options.Induced, options.Threads, options.Progress = f.induced, r.threads, r.progress
	if err := options.Check(patterns[0].Pattern); errors.Is(err, insig.ErrUnsupported) {
		return err
	} else if err != nil {
		return usageError{err}
	}
	if err := r.output.open(r.app); err != nil {
		return err
	}
	model, err := r.app.create(f.model)
	var curve io.Writer
	if err == nil && f.curve != "" {
		curve, err = r.app.create(f.curve)
	}
	if err != nil {
		return err
	}
	graphs, err := r.readHosts(ctx, patterns)
	if err != nil {
		return err
	}
	training, err := insig.Train(ctx, graphs, patterns[0].Pattern, options)
	if err != nil {
		return err
	}
	if err := training.Model.Save(model); err != nil {
		return err
	}
	if curve != nil {
		if err := training.WriteCurves(curve); err != nil {
			return err
		}
	}
	r.say("trained %d parameters; %s", training.Model.Parameters(), describeValidation(training.Model))
	return printInsigScores(r, training.Scores)
}

func describeValidation(m *insig.Model) string {
	_, validated := m.Ranges()
	return fmt.Sprintf("the model was exact on %d of %d validation graphs, of %v", m.Validation().Exact, m.Validation().Graphs, validated)
}

func printInsigScores(r *run, scores []insig.Score) error {
	rows := r.table(table.Keys("split", "graphs", "mae", "exact"))
	for _, s := range scores {
		rows.Text(s.Split)
		rows.Uint(uint64(s.Graphs))
		rows.Real(s.MAE(), -1)
		rows.Real(s.Share(), -1)
		if err := rows.EndRow(); err != nil {
			return err
		}
	}
	return rows.Close()
}

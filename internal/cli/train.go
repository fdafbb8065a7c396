package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/classify"
	"github.com/leman-graph/leman/graph"
)

// learningFlags are the flags that train and evaluate share.
type learningFlags struct {
	kernelFlags
	chosen  classify.Options
	weights []string
}

func (f *learningFlags) register(cmd *cobra.Command) {
	f.kernelFlags.register(cmd)
	addClassesFlag(cmd)
	flags := cmd.Flags()
	flags.Lookup("rounds").Usage = "choose among 0 to `H` rounds"
	flags.BoolVar(&f.chosen.FixRounds, "fix-rounds", false, "use exactly --rounds rounds")
	flags.Float64SliceVarP(&f.chosen.Costs, "cost", "C", nil, "choose C among these `VALUES`, or fix it by giving one (default: 0.001,0.01,...,1000)")
	flags.Lookup("cost").DefValue = ""
	flags.StringArrayVar(&f.weights, "class-weight", nil, "weigh errors on a class, as `CLASS=W`, or on all by their rarity, as balanced; may be repeated")
	flags.Uint64Var(&f.chosen.Seed, "seed", 1, "seed `S` of the folds")
	flags.IntVar(&f.chosen.MaxIterations, "max-iterations", 0, "stop each run of the solver after `N` iterations (default: ten million)")
}

func (f *learningFlags) options(r *run) (options classify.Options, err error) {
	options = f.chosen
	if options.Kernel, err = f.kernelFlags.options(r); err != nil {
		return options, err
	}
	options.Weights = map[string]float64{}
	for _, text := range f.weights {
		if text == "balanced" {
			options.Balance = true
			continue
		}
		equals := strings.LastIndexByte(text, '=')
		weight, err := strconv.ParseFloat(text[equals+1:], 64)
		if equals < 0 || err != nil {
			return options, usageErrorf("--class-weight takes CLASS=NUMBER or balanced, not %q", text)
		}
		options.Weights[text[:equals]] = weight
	}
	if err := options.Check(); err != nil {
		return options, usageError{err}
	}
	return options, nil
}

func (f *learningFlags) readClassified(ctx context.Context, r *run) (graph.Collection, []string, error) {
	result, err := f.readInputs(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	classes, err := r.classes(result)
	return result.Graphs, classes, err
}

func (a *app) trainCommand() *cobra.Command {
	var flags learningFlags
	cmd := &cobra.Command{
		Use:   "train DATASET... -o MODEL",
		Short: "Train a classifier of graphs, and save it",
		Long: `Train a support vector machine on a normalised kernel, for 'leman predict'. The rounds and C are
chosen by 10-fold cross-validation, unless --fix-rounds and one --cost fix them.`,
		Example: "  leman train examples/models.g6 --classes examples/models-classes.txt -o models.model\n" +
			"  leman train examples/models.g6 --classes examples/models-classes.txt --rounds 3 --fix-rounds -C 10 -o models.model",
	}
	r := a.readingCommand(cmd, func(ctx context.Context, r *run) error { return runTrain(ctx, r, &flags) })
	flags.register(cmd)
	cmd.Flags().VarP(outputFile(&r.output.path), "output", "o", "write the model to `FILE`")
	return cmd
}

func runTrain(ctx context.Context, r *run, flags *learningFlags) error {
	options, err := flags.options(r)
	if err != nil {
		return err
	}
	if isStdout(r.output.path) {
		return usageErrorf("name a file for the model with -o")
	}
	file, err := r.app.create(r.output.path)
	if err != nil {
		return err
	}
	graphs, classes, err := flags.readClassified(ctx, r)
	if err != nil {
		return err
	}
	training, err := classify.Train(ctx, graphs, classes, options)
	if err != nil {
		return err
	}
	for _, notice := range training.Notices {
		r.app.console.say(notice)
	}
	r.say("trained on %d graphs with --rounds %d and -C %v", len(graphs), training.Model.Rounds(), training.Model.C())
	return training.Model.Save(file)
}

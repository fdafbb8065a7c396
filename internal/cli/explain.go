package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/leman-graph/leman/explain"
	"github.com/leman-graph/leman/graph"
)

type explainFlags struct {
	countFlags
	input inputFlags
	// reading holds the flags that have no use without a graph.
	reading *pflag.FlagSet
}

func (a *app) explainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain -p PATTERN... [GRAPH...]",
		Short: "Show a pattern's structure, and the plan by which it is counted",
		Long: `Show each pattern's key vertex, radius, orbits and treewidths, the k for which Local k-WL is
sure to count it, and the plan that count runs with the same flags: the fragments, their
coefficients, the steps and a rough forecast of the time. Nothing is counted. Without a graph,
the plan is for a generated stand-in.`,
		Example: `  leman explain -p house
  leman explain -p claw --induced examples/karate.txt -o plan.svg`,
	}
	flags, r := explainFlags{reading: pflag.NewFlagSet("", pflag.ContinueOnError)}, a.newRun()
	flags.register(cmd)
	flags.input.register(flags.reading)
	flags.reading.IntVar(&r.threads, "threads", 0, "read with `N` threads (default: all cores)")
	cmd.Flags().AddFlagSet(flags.reading)
	r.output.register(cmd.Flags(), []string{"text", svgFormat})
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if err := r.begin(cmd, args, &flags.input); err != nil {
			return err
		}
		if err := flags.check(r); err != nil {
			return err
		}
		return runExplain(ctx, r, &flags)
	})
	return cmd
}

func (f *explainFlags) check(r *run) (err error) {
	f.reading.VisitAll(func(flag *pflag.Flag) {
		if flag.Changed && len(r.paths) == 0 {
			err = usageErrorf("--%s is for reading a graph, and none is named", flag.Name)
		}
	})
	return err
}

func runExplain(ctx context.Context, r *run, flags *explainFlags) error {
	if err := r.output.open(r.app); err != nil {
		return err
	}
	q, err := flags.question(ctx, r)
	if err != nil {
		return err
	}
	subjects := make([]explain.Subject, len(q.patterns))
	for i, p := range q.patterns {
		subjects[i].Parsed = p
		if subjects[i].Roles, err = flags.rolesOf(p); err != nil {
			return err
		}
	}
	var graphs graph.Collection
	if len(r.paths) > 0 {
		if graphs, err = r.readHosts(ctx, q.patterns); err != nil {
			return err
		}
	}
	report, err := explain.Explain(ctx, graphs, subjects, q.options)
	if err != nil {
		return err
	}
	if r.output.format == svgFormat {
		return report.WriteSVG(ctx, r.output.text)
	}
	return report.WriteText(r.output.text)
}

package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/motif"
	"github.com/leman-graph/leman/pattern"
)

// nullFlags are the flags of the commands that compare a census with random graphs.
type nullFlags struct{ motif.Options }

func (f *nullFlags) register(cmd *cobra.Command, samples int) {
	flags := cmd.Flags()
	flags.IntVar(&f.Size, "size", count.DefaultSize,
		fmt.Sprintf("test the patterns of 3 to `K` vertices; at most %d, or %d with --directed", count.MaxSize, count.MaxDirectedSize))
	flags.IntVar(&f.Samples, "samples", samples, "compare each graph with `N` random graphs")
	flags.Uint64Var(&f.Seed, "seed", 1, "seed `S` of the random graphs")
	flags.IntVar(&f.Swaps, "swaps", 0, "try `N` swaps for each edge in each random graph (default: as many as trial runs show are needed)")
}

func (f *nullFlags) options(r *run) (motif.Options, error) {
	const mostSamples = 1_000_000_000
	options := f.Options
	options.Directed, options.Options = r.input.Directed, r.counting()
	if f.Samples < 1 || f.Samples > mostSamples {
		return options, usageErrorf("--samples must be from 1 to %d, not %d", mostSamples, f.Samples)
	}
	if r.cmd.Flags().Changed("swaps") && (f.Swaps < 1 || f.Swaps > motif.MaxSwaps) {
		return options, usageErrorf("--swaps is for each edge, and must be from 1 to %d, not %d", motif.MaxSwaps, f.Swaps)
	}
	return options, r.checkCensusSize(f.Size, 3)
}

type motifsFlags struct {
	nullFlags
	chosen patternFlags
}

func (a *app) motifsCommand() *cobra.Command {
	var f motifsFlags
	cmd := a.tableCommand(&cobra.Command{
		Use:   "motifs GRAPH...",
		Short: "Find the patterns that are more common, or rarer, than the degrees explain",
		Long: `Compare the induced count of each pattern with its counts in random graphs that have the same
degrees: with --directed, the same out-, in- and mutual degrees. Vertices keep their labels, and
the labels of edges are dealt out at random.

z is (count - mean) / sd. If sd is 0, 1/sqrt(N) takes its place, so z is 0 where all N samples
equal the count. p is (1 + k) / (1 + N), where k samples reach the count, and p_lower is the other
tail. profile is z scaled to length 1 among the patterns of one size, or among those of -p.`,
		Example: `  leman motifs examples/karate.txt --size 4 --samples 1000 --seed 1
  leman motifs examples/karate.txt --directed -p feed-forward -p bi-fan`,
	}, tablesAnd(), f.run)
	f.register(cmd, motif.DefaultSamples)
	f.chosen.registerPatterns(cmd)
	cmd.Flags().BoolVar(&f.NonInduced, "non-induced", false, "count copies whatever further edges their vertices have")
	return cmd
}

func (f *motifsFlags) run(ctx context.Context, r *run) error {
	var chosen []pattern.Parsed
	if len(f.chosen.texts) > 0 && r.cmd.Flags().Changed("size") {
		return usageErrorf("--size and -p both choose the patterns; give one of them")
	}
	options, err := f.options(r)
	if err == nil && len(f.chosen.texts) > 0 {
		chosen, err = f.chosen.parse(ctx, r)
	}
	if err != nil {
		return err
	}
	graphs, err := r.readHosts(ctx, chosen)
	if err != nil {
		return err
	}
	for _, p := range chosen {
		options.Patterns = append(options.Patterns, p.Pattern)
	}
	result, err := motif.Significance(ctx, graphs, options)
	if err != nil {
		return err
	}
	r.noteStiff(graphs, result.Stiff)
	return r.printScores(ctx, graphs, chosen, result)
}

func (r *run) noteStiff(graphs graph.Collection, stiff []int) {
	if len(stiff) == 0 {
		return
	}
	which := "graph " + graphs.Name(stiff[0])
	if len(stiff) > 1 {
		which += fmt.Sprintf(" and %d more", len(stiff)-1)
	}
	r.app.console.say("some edges of " + which + " moved slowly or never in trial runs; either the degrees leave little freedom " +
		"or the samples are not mixed, so raise --swaps and see whether the means stay")
}

func (r *run) printScores(ctx context.Context, graphs graph.Collection, chosen []pattern.Parsed, result *motif.Result) error {
	rows := r.table(table.Keys("graph", "pattern", "edges"), table.Counts("count", "mean", "sd", "z", "p", "p_lower", "profile"))
	var patterns [][2]table.Cell
	for i, p := range result.Patterns {
		var name string
		if chosen != nil {
			name = chosen[i].Name
		} else {
			name = p.Name()
		}
		patterns = append(patterns, [2]table.Cell{rows.Prepare(name), rows.Prepare(p.String())})
	}
	short, long := r.output.decimals(2), r.output.decimals(max(3, len(fmt.Sprint(result.Samples))))
	for g, scores := range result.Scores {
		name := rows.Prepare(graphs.Name(g))
		for i, s := range scores {
			for _, cell := range [...]table.Cell{name, patterns[i][0], patterns[i][1]} {
				rows.Cell(cell)
			}
			rows.Int(s.Count)
			for _, x := range [...]float64{s.Mean, s.SD, s.Z} {
				rows.Real(x, short)
			}
			for _, x := range [...]float64{s.P, s.PLower, s.Profile} {
				rows.Real(x, long)
			}
			if err := endRow(ctx, rows); err != nil {
				return err
			}
		}
	}
	return nil
}

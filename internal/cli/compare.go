package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/wl"
)

type compareFlags struct {
	methodFlags
	pairs, mapping bool
}

func (a *app) compareCommand() *cobra.Command {
	var flags compareFlags
	cmd := a.tableCommand(&cobra.Command{
		Use:   "compare GRAPH GRAPH",
		Short: "Tell whether graphs are isomorphic, and which test shows it",
		Long: `Say whether two graphs are isomorphic or different, exactly, and name the weakest test that
settled it. With --method or another flag of a test, run only that test; the verdict is then
different or undecided.

Given two inputs, each graph of the first is compared with each of the second. Given one, or
more than two, each two graphs are. With --pairs, graphs 1 and 2 are, then 3 and 4, and so on.`,
		Example: "  leman compare --pairs examples/srg16.g6\n  leman compare examples/srg16.g6 --method wl -k 2\n" +
			"  leman compare examples/karate.txt examples/karate.txt --mapping",
	}, tablesAnd(), func(ctx context.Context, r *run) error { return runCompare(ctx, r, &flags) })
	flags.register(cmd)
	cmd.Flags().BoolVar(&flags.pairs, "pairs", false, "compare graphs 1 and 2, then 3 and 4, and so on")
	cmd.Flags().BoolVar(&flags.mapping, "mapping", false, "give isomorphic graphs a row for each vertex of a, with its image in b")
	return cmd
}

func runCompare(ctx context.Context, r *run, flags *compareFlags) error {
	options, err := flags.options(r)
	if err != nil {
		return err
	}
	compare := wl.Compare
	if flags.given() {
		if compare = wl.Test; flags.mapping {
			return usageErrorf("--mapping needs the exact comparison; leave out the flags of a test")
		}
	}
	inputs, err := flags.readInputs(ctx, r)
	if err != nil {
		return err
	}
	pairs, err := choosePairs(inputs, flags.pairs)
	if err != nil {
		return err
	}
	results, err := compare(ctx, inputs.Graphs, pairs, options)
	if err != nil {
		return err
	}
	columns := table.Keys("a", "b", "verdict", "by")
	if flags.mapping {
		columns = append(columns, table.Keys("vertex", "image")...)
	}
	rows := r.table(columns)
	for i, result := range results {
		if err := printVerdict(ctx, rows, inputs.Graphs, pairs[i], result, flags.mapping); err != nil {
			return err
		}
	}
	return nil
}

func printVerdict(ctx context.Context, rows *table.Writer, graphs graph.Collection, pair wl.Pair, result wl.Result, mapping bool) error {
	row := func(more ...string) error {
		for _, text := range append([]string{graphs.Name(pair.A), graphs.Name(pair.B), result.Verdict.String(), result.By}, more...) {
			rows.Text(text)
		}
		return endRow(ctx, rows)
	}
	if !mapping {
		return row()
	}
	if len(result.Mapping) == 0 {
		return row("", "")
	}
	for v, image := range result.Mapping {
		if err := row(graphs[pair.A].ID(v), graphs[pair.B].ID(image)); err != nil {
			return err
		}
	}
	return nil
}

// mostPairs bounds the pairs that are implied. Sorting a collection into classes needs none.
const mostPairs = 10_000_000

func choosePairs(inputs *graphio.Result, consecutive bool) (pairs []wl.Pair, err error) {
	n := len(inputs.Graphs)
	switch {
	case n < 2:
		return nil, usageErrorf("there is one graph, and nothing to compare it with; name a second")
	case consecutive && n%2 == 1:
		return nil, fmt.Errorf("--pairs needs an even number of graphs, and there are %d", n)
	case consecutive:
		for a := 0; a < n; a += 2 {
			pairs = append(pairs, wl.Pair{A: a, B: a + 1})
		}
		return pairs, nil
	}
	firsts, seconds, total := n, 0, n*(n-1)/2
	if len(inputs.Files) == 2 {
		firsts = inputs.Files[0].Graphs
		seconds, total = firsts, firsts*(n-firsts)
	}
	if total > mostPairs {
		return nil, fmt.Errorf("that is %d pairs, and the limit is %d; use --pairs, or 'leman unique' for classes", total, mostPairs)
	}
	for a := range firsts {
		for b := max(a+1, seconds); b < n; b++ {
			pairs = append(pairs, wl.Pair{A: a, B: b})
		}
	}
	return pairs, nil
}

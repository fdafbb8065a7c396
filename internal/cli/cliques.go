package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
)

func (a *app) cliquesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cliques GRAPH...",
		Short: "Count cliques of one size or of every size",
		Long: `Count the sets of mutually adjacent vertices, exactly, whether or not they lie in a larger
one. Without --size there is a row for each size from 1 to that of the largest clique.`,
		Example: "  leman cliques examples/karate.txt\n  leman cliques examples/karate.txt --size 3",
	}
	size := cmd.Flags().Int("size", 0, "count only the cliques of `K` vertices")
	a.tableCommand(cmd, tablesAnd(npyFormat), func(ctx context.Context, r *run) error {
		if cmd.Flags().Changed("size") && *size < 1 {
			return usageErrorf("--size must be at least 1, not %d", *size)
		}
		return runCliques(ctx, r, *size)
	})
	addShardFlag(cmd)
	return cmd
}

func runCliques(ctx context.Context, r *run, size int) error {
	graphs, err := r.read(ctx)
	if err != nil {
		return err
	}
	if at, sharded := r.shard(); sharded {
		return count.CliquesPart(ctx, r.output.text, graphs, at, size, r.counting())
	}
	counts, err := cliqueRows(ctx, graphs, size, r.counting())
	if err != nil {
		return err
	}
	return r.printCliques(ctx, graphs, max(size, 1), counts)
}

func (r *run) printCliques(ctx context.Context, graphs graph.Collection, smallest int, counts [][]exact.Int) error {
	rows := r.table(table.Keys("graph", "size"), table.Counts("count"))
	return rows.Groups(ctx, r.threads, len(counts), func(g int) int { return len(counts[g]) }, func(rows *table.Writer) table.Adder {
		keys := newRowKeys(rows, graphs)
		return func(at table.Place) {
			keys.graph(at.Group)
			rows.Uint(uint64(smallest + at.Item))
			rows.Int(counts[at.Group][at.Item])
		}
	})
}

// cliqueRows returns each graph's counts of that one size or, if it is 0, of every size.
func cliqueRows(ctx context.Context, graphs graph.Collection, size int, options count.Options) ([][]exact.Int, error) {
	if size == 0 {
		return count.AllCliques(ctx, graphs, options)
	}
	counts, err := count.Cliques(ctx, graphs, size, options)
	rows := make([][]exact.Int, len(counts))
	for g := range counts {
		rows[g] = counts[g : g+1]
	}
	return rows, err
}

package cli

import (
	"context"
	"math"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/internal/table"
)

func (a *app) findCommand() *cobra.Command {
	var flags patternFlags
	var limit int64
	cmd := &cobra.Command{
		Use:   "find GRAPH... -p PATTERN",
		Short: "List the copies of a pattern",
		Long: `List each copy of a pattern once, in the ids of the input, with a column for each vertex of
the pattern. Rows are streamed, and there are as many as 'leman count' says.`,
		Example: "  leman find examples/karate.txt -p clique:5\n  leman find examples/karate.txt -p 'a-b-c-d-a' --induced --limit 10",
	}
	a.tableCommand(cmd, tablesAnd(), func(ctx context.Context, r *run) error {
		if !cmd.Flags().Changed("limit") {
			limit = math.MaxInt64
		} else if limit < 0 {
			return usageErrorf("--limit cannot be negative")
		}
		return runFind(ctx, r, &flags, limit)
	})
	flags.register(cmd)
	cmd.Flags().Int64Var(&limit, "limit", 0, "stop after `N` copies in all")
	return cmd
}

func runFind(ctx context.Context, r *run, flags *patternFlags, limit int64) error {
	patterns, err := flags.parse(ctx, r)
	if err != nil {
		return err
	}
	if len(patterns) > 1 {
		return usageErrorf("find takes one pattern, not %d", len(patterns))
	}
	graphs, err := r.readHosts(ctx, patterns)
	if err != nil {
		return err
	}
	rows := r.table(table.Keys("graph"), table.Keys(patterns[0].VertexNames...))
	if limit == 0 {
		return nil
	}
	keys := newRowKeys(rows, graphs)
	// A failed write ends the listing, and closing the table reports it.
	return count.Find(ctx, graphs, patterns[0].Pattern, count.FindOptions{Induced: flags.induced}, func(g int, image []int) bool {
		keys.graph(g)
		for _, v := range image {
			keys.vertex(v)
		}
		limit--
		return rows.EndRow() == nil && limit > 0
	})
}

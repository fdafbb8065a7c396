package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/canon"
	"github.com/leman-graph/leman/internal/table"
)

func (a *app) uniqueCommand() *cobra.Command {
	var view viewFlags
	cmd := a.tableCommand(&cobra.Command{
		Use:   "unique GRAPH...",
		Short: "Sort graphs into exact isomorphism classes",
		Long: `Name, for each graph, the first graph that is isomorphic to it. The rows in which
the two columns agree are the input without its duplicates.

The answer is exact: it comes from canonical forms, and each duplicate's mapping is
checked edge by edge. Direction and labels count, if the input declares them.`,
		Example: "  leman generate gnm --vertices 5 --edges 4 --count 20 | leman unique -",
	}, tablesAnd(), func(ctx context.Context, r *run) error { return runUnique(ctx, r, &view) })
	view.register(cmd)
	return cmd
}

func runUnique(ctx context.Context, r *run, view *viewFlags) error {
	graphs, err := view.read(ctx, r)
	if err != nil {
		return err
	}
	classes, err := canon.Classes(ctx, graphs, canon.Options{Threads: r.threads, Progress: r.progress, IgnoreLabels: view.noLabels})
	if err != nil {
		return err
	}
	rows := r.table(table.Keys("graph", "class"))
	return rows.Groups(ctx, r.threads, len(graphs), each(1), func(rows *table.Writer) table.Adder {
		return func(at table.Place) {
			rows.Text(graphs.Name(at.Group))
			rows.Text(graphs.Name(classes[at.Group]))
		}
	})
}

package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/wl"
)

func (a *app) colorsCommand() *cobra.Command {
	var flags methodFlags
	cmd := a.tableCommand(&cobra.Command{
		Use:   "colors GRAPH...",
		Short: "Give each vertex a 128-bit colour",
		Long: `Colour each vertex by a Weisfeiler-Leman test. A colour depends on structure alone, so colours
from the same flags and version can be compared between graphs and between runs.`,
		Example: "  leman colors examples/karate.txt --rounds 2",
	}, tablesAnd(), func(ctx context.Context, r *run) error { return runColors(ctx, r, &flags) })
	flags.register(cmd)
	return cmd
}

func runColors(ctx context.Context, r *run, flags *methodFlags) error {
	graphs, options, err := flags.readWithOptions(ctx, r)
	if err != nil {
		return err
	}
	colors, err := wl.Colors(ctx, graphs, options)
	if err != nil {
		return err
	}
	rows := r.table(table.Keys("graph", "vertex", "color", "version"))
	return rows.Groups(ctx, r.threads, len(graphs), func(g int) int { return len(colors[g]) }, func(rows *table.Writer) table.Adder {
		keys := newRowKeys(rows, graphs)
		return func(at table.Place) {
			keys.graph(at.Group)
			keys.vertex(at.Item)
			addColor(rows, colors[at.Group][at.Item])
		}
	})
}

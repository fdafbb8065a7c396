package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/wl"
)

func (a *app) hashCommand() *cobra.Command {
	var flags methodFlags
	cmd := a.tableCommand(&cobra.Command{
		Use:   "hash GRAPH...",
		Short: "Give each graph a 128-bit invariant",
		Long: `Hash each graph by a Weisfeiler-Leman test. Isomorphic graphs get equal hashes, on any machine
and in any release with the same version column. Other graphs can too, if the test is too weak
for them; 'leman unique' and 'leman compare' are exact.`,
		Example: "  leman hash examples/karate.txt\n  leman hash examples/srg16.g6 --method local -k 2 -r 1",
	}, tablesAnd(), func(ctx context.Context, r *run) error { return runHash(ctx, r, &flags) })
	flags.register(cmd)
	return cmd
}

func runHash(ctx context.Context, r *run, flags *methodFlags) error {
	graphs, options, err := flags.readWithOptions(ctx, r)
	if err != nil {
		return err
	}
	hashes, err := wl.Hashes(ctx, graphs, options)
	if err != nil {
		return err
	}
	rows := r.table(table.Keys("graph", "hash", "version"))
	return rows.Groups(ctx, r.threads, len(graphs), each(1), func(rows *table.Writer) table.Adder {
		return func(at table.Place) {
			rows.Text(graphs.Name(at.Group))
			addColor(rows, hashes[at.Group])
		}
	})
}

func addColor(rows *table.Writer, c wl.Color) {
	var digits [32]byte
	rows.Bytes(c.Append(digits[:0]))
	rows.Uint(wl.Version)
}

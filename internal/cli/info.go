package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
)

func (a *app) infoCommand() *cobra.Command {
	cmd := a.tableCommand(&cobra.Command{
		Use:   "info GRAPH...",
		Short: "Show what was read, and what was dropped",
		Long: `Show the size of each graph as the counting commands see it, the loops and repeated
edges that were dropped to make it simple, and the format in which it was read.`,
		Example: "  leman info examples/karate.txt",
	}, tablesAnd(npyFormat), runInfo)
	addDirectedFlag(cmd)
	return cmd
}

func runInfo(ctx context.Context, r *run) error {
	input, err := r.readInputs(ctx)
	if err != nil {
		return err
	}
	rows := r.table(
		table.Keys("graph"),
		table.Counts("vertices", "edges", "isolated", "max_degree", "loops", "repeats", "vertex_labels", "edge_labels"),
		table.Keys("format"),
	)
	for _, file := range input.Files {
		format := rows.Prepare(string(file.Format))
		for i := file.First; i < file.First+file.Graphs; i++ {
			g := input.Graphs[i]
			summary := graph.Summarize(g)
			rows.Text(input.Graphs.Name(i))
			for _, n := range [...]int{
				g.NumVertices(), g.NumEdges(), summary.Isolated, summary.MaxDegree,
				g.Dropped().Loops, g.Dropped().Repeats, summary.VertexLabels, summary.EdgeLabels,
			} {
				rows.Uint(uint64(n))
			}
			rows.Cell(format)
			if err := rows.EndRow(); err != nil {
				return err
			}
		}
	}
	return nil
}

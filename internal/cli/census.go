package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
)

func (a *app) censusCommand() *cobra.Command {
	var options count.CensusOptions
	cmd := a.tableCommand(&cobra.Command{
		Use:   "census GRAPH...",
		Short: "Count every small pattern",
		Long: `Count every connected pattern of 2 to K vertices, exactly. The induced count is the
number of vertex sets that form the pattern with no further edge; the non-induced count
allows further edges. With --directed the patterns have arcs, and up to 4 vertices; adding
--disconnected at size 3 gives the triad census, under its names 003 to 300.`,
		Example: `  leman census examples/karate.txt --size 5
  leman census examples/karate.txt --directed --size 3 --disconnected`,
	}, tablesAnd(npyFormat), func(ctx context.Context, r *run) error { return runCensus(ctx, r, options) })
	cmd.Flags().IntVar(&options.Size, "size", count.DefaultSize, fmt.Sprintf("count patterns of up to `K` vertices, from 2 to %d", count.MaxSize))
	cmd.Flags().BoolVar(&options.Disconnected, "disconnected", false, "also count the patterns that are not connected")
	addDirectedFlag(cmd)
	addShardFlag(cmd)
	return cmd
}

// counting returns the library's options for this run.
func (r *run) counting() count.Options {
	return count.Options{Threads: r.threads, Progress: r.progress}
}

func badSize(size, smallest int) error {
	return usageErrorf("--size must be from %d to %d, not %d", smallest, count.MaxSize, size)
}

// checkCensusSize checks --size for a command that runs a census.
func (r *run) checkCensusSize(size, smallest int) error {
	if r.input.Directed && (size < smallest || size > count.MaxDirectedSize) {
		return usageErrorf("with --directed, --size must be from %d to %d, not %d", smallest, count.MaxDirectedSize, size)
	}
	if size < smallest || size > count.MaxSize {
		return badSize(size, smallest)
	}
	return nil
}

func runCensus(ctx context.Context, r *run, options count.CensusOptions) error {
	if err := r.checkCensusSize(options.Size, 2); err != nil {
		return err
	}
	options.Directed = r.input.Directed
	graphs, err := r.read(ctx)
	if err != nil {
		return err
	}
	if err := r.output.admit(graphs, options.Floor); err != nil {
		return err
	}
	options.Options = r.counting()
	if at, sharded := r.shard(); sharded {
		return count.CensusPart(ctx, r.output.text, graphs, at, options)
	}
	census, err := count.Census(ctx, graphs, options)
	if err != nil {
		return err
	}
	return r.printCensus(ctx, graphs, options.Labels(), func(g, column int) exact.Int {
		if column%2 == 0 {
			return census.Induced(g, column/2)
		}
		return census.NonInduced(g, column/2)
	})
}

// printCensus takes counts with two columns for each pattern: the induced one, and the non-induced.
func (r *run) printCensus(ctx context.Context, graphs graph.Collection, patterns []count.Label, counts func(g, column int) exact.Int) error {
	rows := r.table(table.Keys("graph", "pattern", "edges", "vertices"), table.Counts("induced", "non_induced"))
	var names, edges []table.Cell
	for _, p := range patterns {
		names, edges = append(names, rows.Prepare(p.Name)), append(edges, rows.Prepare(p.Edges))
	}
	return rows.Groups(ctx, r.threads, len(graphs), each(len(patterns)), func(rows *table.Writer) table.Adder {
		keys := newRowKeys(rows, graphs)
		return func(at table.Place) {
			keys.graph(at.Group)
			rows.Cell(names[at.Item])
			rows.Cell(edges[at.Item])
			rows.Uint(uint64(patterns[at.Item].Vertices))
			rows.Int(counts(at.Group, 2*at.Item))
			rows.Int(counts(at.Group, 2*at.Item+1))
		}
	})
}

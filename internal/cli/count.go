package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/pattern"
)

func (a *app) countCommand() *cobra.Command {
	var flags countFlags
	cmd := a.tableCommand(&cobra.Command{
		Use:   "count GRAPH... -p PATTERN...",
		Short: "Count chosen patterns in each graph, or at each vertex or edge",
		Long: `Count the copies of patterns of up to 16 vertices, exactly. Patterns may be disconnected,
labelled or directed, and several share their work. With --per vertex or --per edge there is
a column for each role in each pattern, named PATTERN@VERTEX or PATTERN@EDGE.`,
		Example: `  leman count examples/karate.txt -p house -p cycle:3..8
  leman count examples/karate.txt -p 'hub-a hub-b hub-c' --induced --per vertex --root hub`,
	}, tablesAnd(npyFormat), func(ctx context.Context, r *run) error { return runCount(ctx, r, &flags) })
	flags.register(cmd)
	addShardFlag(cmd)
	return cmd
}

func runCount(ctx context.Context, r *run, flags *countFlags) error {
	q, err := flags.question(ctx, r)
	if err != nil {
		return err
	}
	graphs, err := r.readHosts(ctx, q.patterns)
	if err != nil {
		return err
	}
	if at, sharded := r.shard(); sharded {
		return count.PatternsPart(ctx, r.output.text, graphs, at, q.roles, q.names, q.options)
	}
	if err := r.output.admit(graphs, func(graphs graph.Collection) exact.Int { return q.options.Floor(graphs, q.roles) }); err != nil {
		return err
	}
	counts, err := q.count(ctx, graphs, flags.per)
	if err != nil {
		return err
	}
	return r.printCounts(ctx, graphs, flags.per, q.names, q.options.Mode.String(), counts)
}

func (q question) count(ctx context.Context, graphs graph.Collection, per string) (*count.Matrix, error) {
	switch per {
	case perVertex:
		return count.PerVertex(ctx, graphs, q.roles, q.options)
	case perEdge:
		return count.PerEdge(ctx, graphs, q.roles, q.options)
	}
	var patterns []pattern.Pattern
	for _, p := range q.patterns {
		patterns = append(patterns, p.Pattern)
	}
	return count.Total(ctx, graphs, patterns, q.options)
}

func (r *run) printCounts(ctx context.Context, graphs graph.Collection, per string, names []string, modeName string, counts *count.Matrix) error {
	if per != perGraph {
		return r.printLocalCounts(ctx, graphs, per, names, counts)
	}
	rows := r.table(table.Keys("graph", "pattern", "mode"), table.Counts("count"))
	mode := rows.Prepare(modeName)
	return rows.Groups(ctx, r.threads, len(graphs), each(len(names)), func(rows *table.Writer) table.Adder {
		keys := newRowKeys(rows, graphs)
		return func(at table.Place) {
			keys.graph(at.Group)
			rows.Text(names[at.Item])
			rows.Cell(mode)
			rows.Int(counts.At(at.Group, at.Item))
		}
	})
}

// printLocalCounts prints a matrix that has a row for each vertex or for each edge.
func (r *run) printLocalCounts(ctx context.Context, graphs graph.Collection, per string, names []string, counts *count.Matrix) error {
	keys := table.Keys("graph", "vertex")
	if per == perEdge {
		keys = table.Keys("graph", "source", "target")
	}
	size := func(g int) int {
		if per == perEdge {
			return graphs[g].NumEdges()
		}
		return graphs[g].NumVertices()
	}
	return r.table(keys, table.Counts(names...)).Groups(ctx, r.threads, len(graphs), size, func(rows *table.Writer) table.Adder {
		keys, addCounts := newRowKeys(rows, graphs), countAdder(rows, counts)
		return func(at table.Place) {
			if keys.graph(at.Group); per == perEdge {
				edge := graphs[at.Group].Edges()[at.Item]
				keys.vertex(int(edge.From))
				keys.vertex(int(edge.To))
			} else {
				keys.vertex(at.Item)
			}
			addCounts(at.Row)
		}
	})
}

// countAdder returns a function that adds a row of counts to a table.
func countAdder(rows *table.Writer, counts *count.Matrix) func(row int) {
	_, columns := counts.Dims()
	cells := make([]uint64, columns)
	return func(row int) {
		if counts.Uint64s(row, cells) {
			rows.Uints(cells)
			return
		}
		for column := range columns {
			rows.Int(counts.At(row, column))
		}
	}
}

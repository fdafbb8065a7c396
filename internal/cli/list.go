package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/table"
)

// listCommand lets the Python package use the readers.
func (a *app) listCommand() *cobra.Command {
	cmd := a.tableCommand(&cobra.Command{
		Use:     "list GRAPH...",
		Short:   "List what was read, in three tables: the graphs, their vertices, and their edges with ends by position from 0",
		Example: "  leman list examples/karate.txt",
		Hidden:  true,
	}, tablesAnd(), runList)
	addDirectedFlag(cmd)
	addClassesFlag(cmd)
	return cmd
}

func runList(ctx context.Context, r *run) error {
	result, err := new(viewFlags).readInputs(ctx, r)
	if err != nil {
		return err
	}
	if err := listGraphs(ctx, r, result); err != nil {
		return err
	}
	var id []byte
	vertices := itemList{table.Keys("vertex"), (*graph.Graph).NumVertices, (*graph.Graph).VertexLabels, func(g *graph.Graph, v int) {
		id = g.AppendID(id[:0], v)
		r.rows.Bytes(id)
	}}
	edges := itemList{table.Keys("source", "target"), (*graph.Graph).NumEdges, (*graph.Graph).EdgeLabels, func(g *graph.Graph, i int) {
		r.rows.Uint(uint64(g.Edges()[i].From))
		r.rows.Uint(uint64(g.Edges()[i].To))
	}}
	for _, list := range []itemList{vertices, edges} {
		if err := r.rows.Close(); err != nil {
			return err
		}
		if err := list.print(ctx, r, result.Graphs); err != nil {
			return err
		}
	}
	return nil
}

func listGraphs(ctx context.Context, r *run, result *graphio.Result) (err error) {
	keys, classes := table.Keys(), []string(nil)
	if r.hasClasses(result) {
		if classes, err = r.classes(result); err != nil {
			return err
		}
		keys = table.Keys("class")
	}
	rows := r.table(keys, table.Counts("vertices", "edges", "directed", "vertex_labels", "edge_labels"))
	bit := map[bool]uint64{true: 1}
	for i, g := range result.Graphs {
		if classes != nil {
			rows.Text(classes[i])
		}
		rows.Uints([]uint64{
			uint64(g.NumVertices()), uint64(g.NumEdges()), bit[g.Directed()], bit[!g.VertexLabels().Empty()], bit[!g.EdgeLabels().Empty()],
		})
		if err := endRow(ctx, rows); err != nil {
			return err
		}
	}
	return nil
}

// An itemList is a table of vertices or of edges. It has a column of labels if any graph has them.
type itemList struct {
	keys    []table.Column
	size    func(*graph.Graph) int
	labels  func(*graph.Graph) graph.Labels
	addKeys func(g *graph.Graph, item int)
}

func (l itemList) print(ctx context.Context, r *run, graphs graph.Collection) error {
	var label []table.Column
	if slices.ContainsFunc(graphs, func(g *graph.Graph) bool { return !l.labels(g).Empty() }) {
		label = table.Keys("label")
	}
	rows := r.table(l.keys, label)
	for _, g := range graphs {
		labels := l.labels(g)
		for item := range l.size(g) {
			if l.addKeys(g, item); label != nil {
				rows.Text(labels.At(item))
			}
			if err := rows.EndRow(); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

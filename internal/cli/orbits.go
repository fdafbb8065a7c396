package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
)

func (a *app) orbitsCommand() *cobra.Command {
	var size int
	var per string
	cmd := a.tableCommand(&cobra.Command{
		Use:   "orbits GRAPH...",
		Short: "Count the roles of each vertex or edge in small patterns",
		Long: `Count, for each vertex or edge, the induced patterns of up to K vertices in which it takes
each role. Sizes 4 and 5 give 15 and 73 vertex orbits, or 12 and 68 edge orbits, in ORCA's
numbering; size 6 gives 480 and 545. With --format orca the output has ORCA's own layout.`,
		Example: `  leman orbits examples/karate.txt --size 5
  leman orbits examples/karate.txt --per edge --format orca`,
	}, tablesAnd(npyFormat, orcaFormat), func(ctx context.Context, r *run) error { return runOrbits(ctx, r, size, per) })
	cmd.Flags().IntVar(&size, "size", count.DefaultSize, fmt.Sprintf("use patterns of up to `K` vertices, at most %d", count.MaxSize))
	cmd.Flags().StringVar(&per, "per", perVertex, "count for each `UNIT`: vertex or edge")
	addShardFlag(cmd)
	return cmd
}

func runOrbits(ctx context.Context, r *run, size int, per string) error {
	if per != perVertex && per != perEdge {
		return usageErrorf("--per must be vertex or edge, not %q", per)
	}
	options := count.OrbitOptions{Size: size, Edges: per == perEdge, Options: r.counting()}
	if _, err := options.Roles(); err != nil || size == 0 {
		return badSize(size, map[string]int{perVertex: 2, perEdge: 3}[per])
	}
	graphs, err := r.read(ctx)
	if err != nil {
		return err
	}
	if at, sharded := r.shard(); sharded {
		return count.OrbitsPart(ctx, r.output.text, graphs, at, options)
	}
	if err := r.admitORCA(graphs); err != nil {
		return err
	}
	if err := r.output.admit(graphs, options.Floor); err != nil {
		return err
	}
	counts, err := count.Orbits(ctx, graphs, options)
	if err != nil {
		return err
	}
	return r.printOrbits(ctx, graphs, per, options.Labels(), counts)
}

func (r *run) admitORCA(graphs graph.Collection) error {
	if r.output.format == orcaFormat && len(graphs) != 1 {
		return usageErrorf("ORCA's layout holds one graph, not %d; leave out --format orca", len(graphs))
	}
	return nil
}

func labelNames(labels []count.Label) []string {
	names := make([]string, len(labels))
	for i, label := range labels {
		names[i] = label.Name
	}
	return names
}

func (r *run) printOrbits(ctx context.Context, graphs graph.Collection, per string, orbits []count.Label, counts *count.Matrix) error {
	names := labelNames(orbits)
	if r.output.format == orcaFormat {
		return r.printORCA(ctx, graphs[0], per, names, counts)
	}
	return r.printLocalCounts(ctx, graphs, per, names, counts)
}

// printORCA prints the counts alone: edges in the order of the input, and vertices by id.
func (r *run) printORCA(ctx context.Context, g *graph.Graph, per string, names []string, counts *count.Matrix) error {
	var byID []int
	if per == perVertex {
		if byID = verticesByID(g); byID == nil {
			r.say("the vertex ids are not 0 to n-1, so rows are in the order of the input; leave out --format orca to see the ids")
		}
	}
	size, _ := counts.Dims()
	return r.table(table.Counts(names...)).Groups(ctx, r.threads, 1, each(size), func(rows *table.Writer) table.Adder {
		addCounts := countAdder(rows, counts)
		return func(at table.Place) {
			if byID != nil {
				at.Row = byID[at.Row]
			}
			addCounts(at.Row)
		}
	})
}

// verticesByID returns the vertex that has each of the ids 0..n-1, or nil if the ids are others.
func verticesByID(g *graph.Graph) []int {
	byID := make([]int, g.NumVertices())
	var text []byte
	for v := range byID {
		text = g.AppendID(text[:0], v)
		id, err := strconv.ParseUint(string(text), 10, 32)
		if err != nil || id >= uint64(len(byID)) || len(text) > 1 && text[0] == '0' {
			return nil
		}
		byID[id] = v
	}
	return byID
}

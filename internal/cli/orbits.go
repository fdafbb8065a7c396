package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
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
	}, func(ctx context.Context, r *run) error { return runOrbits(ctx, r, size, per) })
	cmd.Flags().IntVar(&size, "size", count.DefaultSize, fmt.Sprintf("use patterns of up to `K` vertices, at most %d", count.MaxSize))
	cmd.Flags().StringVar(&per, "per", perVertex, "count for each `UNIT`: vertex or edge")
	return cmd
}

func runOrbits(ctx context.Context, r *run, size int, per string) error {
	prefix, known := map[string]string{perVertex: "o", perEdge: "e"}[per]
	if !known {
		return usageErrorf("--per must be vertex or edge, not %q", per)
	}
	options := count.OrbitOptions{Size: size, Edges: per == perEdge, Options: r.counting()}
	roles, err := options.Roles()
	if err != nil || size == 0 {
		return usageErrorf("--size must be from 2 (for edges, 3) to %d, not %d", count.MaxSize, size)
	}
	graphs, err := r.read(ctx)
	if err != nil {
		return err
	}
	counts, err := count.Orbits(ctx, graphs, options)
	if err != nil {
		return err
	}
	names := make([]string, len(roles))
	for i := range names {
		names[i] = fmt.Sprint(prefix, i)
	}
	return r.printLocalCounts(ctx, graphs, per, names, counts)
}

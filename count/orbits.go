package count

import (
	"context"
	"strconv"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

// OrbitOptions says which orbits are counted.
type OrbitOptions struct {
	// Size is the most vertices in a pattern, up to [MaxSize], or 0 for [DefaultSize].
	// It is at least 2, or 3 for edges.
	Size int
	// Edges counts the orbits of edges instead of those of vertices.
	Edges bool
	Options
}

// Roles returns the orbits, those of [pattern.VertexOrbitsUpTo] or [pattern.EdgeOrbitsUpTo].
func (o OrbitOptions) Roles() ([]pattern.Orbit, error) {
	smallest, list := 2, pattern.VertexOrbitsUpTo
	if o.Edges {
		smallest, list = 3, pattern.EdgeOrbitsUpTo
	}
	size, err := checkSize(o.Size, smallest)
	if err != nil {
		return nil, err
	}
	return list(size), nil
}

// Labels names the orbits o0, o1, ..., or those of edges e0, e1, ..., if the options are valid.
func (o OrbitOptions) Labels() (labels []Label) {
	prefix := "o"
	if o.Edges {
		prefix = "e"
	}
	roles, _ := o.Roles()
	for i, role := range roles {
		labels = append(labels, labelOf(prefix+strconv.Itoa(i), role.Pattern))
	}
	return labels
}

// Orbits counts, for each vertex or edge, the induced copies of each small connected pattern
// in which it takes each role. Rows are as in [PerVertex] and [PerEdge], and columns follow
// [OrbitOptions.Roles], which up to five vertices is ORCA's numbering. It ignores direction
// and labels.
func Orbits(ctx context.Context, graphs graph.Collection, options OrbitOptions) (*Matrix, error) {
	level, queries, err := options.queries(graphs)
	if err != nil {
		return nil, err
	}
	return options.tabulate(ctx, graphs, level, queries, plan.ByFragments)
}

func (o OrbitOptions) queries(graphs graph.Collection) (tally.Level, []plan.Query, error) {
	roles, err := o.Roles()
	if err != nil {
		return 0, nil, err
	}
	level := tally.Level(len(roles[0].Roots))
	queries, err := PatternOptions{Mode: Induced}.queries(graphs, level, roles)
	return level, queries, err
}

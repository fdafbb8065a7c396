package count

import (
	"context"
	"errors"
	"fmt"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

// A Mode says what counts as one occurrence of a pattern.
type Mode int

// The modes. A mapping sends the pattern's vertices to different vertices of the graph, and
// its edges to edges, keeping their labels and direction.
const (
	// NonInduced counts copies: mappings up to the pattern's automorphisms.
	NonInduced Mode = iota
	// Induced counts the copies whose vertices have no further edge among them.
	Induced
	// Mappings counts each copy once for each automorphism.
	Mappings
	// InducedMappings counts each induced copy once for each automorphism.
	InducedMappings
	// Homomorphisms counts like Mappings, but lets vertices of the pattern coincide.
	Homomorphisms
)

var modes = [...]struct {
	name string
	plan.Maps
}{
	NonInduced:      {"non-induced", plan.Maps{Injective: true, UpToSymmetry: true}},
	Induced:         {"induced", plan.Maps{Injective: true, Induced: true, UpToSymmetry: true}},
	Mappings:        {"mappings", plan.Maps{Injective: true}},
	InducedMappings: {"induced-mappings", plan.Maps{Injective: true, Induced: true}},
	Homomorphisms:   {"homomorphisms", plan.Maps{}},
}

func (m Mode) known() bool { return m >= 0 && int(m) < len(modes) }

// String returns the mode's name in the command line's output.
func (m Mode) String() string {
	if !m.known() {
		return fmt.Sprintf("Mode(%d)", int(m))
	}
	return modes[m].name
}

// PatternOptions says how chosen patterns are counted. The zero value counts non-induced copies.
//
// A vertex or edge of a pattern that has no label matches any. A directed pattern needs
// directed graphs, and an undirected one is counted in [graph.Graph.Undirected].
type PatternOptions struct {
	Mode Mode
	Options
}

// Total counts each pattern in each graph. The result has a row for each graph and a column
// for each pattern. Patterns that are counted together share their work.
func Total(ctx context.Context, graphs graph.Collection, patterns []pattern.Pattern, options PatternOptions) (*Matrix, error) {
	roles := make([]pattern.Orbit, len(patterns))
	for i, p := range patterns {
		roles[i].Pattern = p
	}
	return options.count(ctx, graphs, tally.Part, roles)
}

// PerVertex counts, for each vertex, the copies in which it takes a role, or the mappings or
// homomorphisms that send the role's root to it. The result has a column for each role, such
// as those of [pattern.Pattern.VertexRoles], and a row for each vertex of each graph, in order.
func PerVertex(ctx context.Context, graphs graph.Collection, roles []pattern.Orbit, options PatternOptions) (*Matrix, error) {
	return options.count(ctx, graphs, tally.Vertex, roles)
}

// PerEdge is [PerVertex] for the roles of [pattern.Pattern.EdgeRoles] and the rows of
// [graph.Graph.Edges]. An undirected pattern's edge may lie on an edge either way round, and
// in a directed graph two opposite arcs both get the count of the edge that they form.
func PerEdge(ctx context.Context, graphs graph.Collection, roles []pattern.Orbit, options PatternOptions) (*Matrix, error) {
	return options.count(ctx, graphs, tally.Edge, roles)
}

func (o PatternOptions) count(ctx context.Context, graphs graph.Collection, level tally.Level, roles []pattern.Orbit) (*Matrix, error) {
	queries, err := o.queries(graphs, level, roles)
	if err != nil {
		return nil, err
	}
	return o.tabulate(ctx, graphs, level, queries, plan.ByCost)
}

func (o PatternOptions) queries(graphs graph.Collection, level tally.Level, roles []pattern.Orbit) ([]plan.Query, error) {
	if !o.Mode.known() {
		return nil, fmt.Errorf("there is no counting mode %d", int(o.Mode))
	}
	queries := make([]plan.Query, len(roles))
	for i, role := range roles {
		if err := checkRole(graphs, level, role); err != nil {
			return nil, err
		}
		queries[i] = plan.Query{Pattern: role.Pattern, Roots: role.Roots, Maps: modes[o.Mode].Maps}
	}
	return queries, nil
}

func checkRole(graphs graph.Collection, level tally.Level, role pattern.Orbit) error {
	p, roots := role.Pattern, role.Roots
	if p.NumVertices() == 0 {
		return errors.New("a pattern needs at least one vertex")
	}
	if len(roots) != int(level) {
		return fmt.Errorf("a role in %q has %d roots where %d are needed", p, len(roots), level)
	}
	for _, root := range roots {
		if root < 0 || root >= p.NumVertices() {
			return fmt.Errorf("the pattern %q has no vertex %d", p, root)
		}
	}
	if level == tally.Edge && !p.HasEdge(roots[0], roots[1]) {
		return fmt.Errorf("the pattern %q has no edge from %d to %d", p, roots[0], roots[1])
	}
	for i := 0; i < len(graphs) && p.Directed(); i++ {
		if !graphs[i].Directed() {
			return fmt.Errorf("the pattern %q is directed, but graph %d is not", p, i+1)
		}
	}
	return nil
}

package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/pattern"
)

// countFlags are the flags that say what is counted of each pattern.
type countFlags struct {
	patternFlags
	mappings, homomorphisms bool
	per, root               string
}

func (f *countFlags) register(cmd *cobra.Command) {
	f.patternFlags.register(cmd)
	cmd.Flags().BoolVar(&f.mappings, "mappings", false, "count each copy once for each automorphism of the pattern")
	cmd.Flags().BoolVar(&f.homomorphisms, "homomorphisms", false, "count mappings in which vertices may coincide")
	cmd.Flags().StringVar(&f.per, "per", perGraph, "count for each `UNIT`: graph, vertex or edge")
	cmd.Flags().Func("root", "keep only the role of the pattern's `VERTEX`, or with --per edge of its edge a-b", func(root string) error {
		if f.root = root; root == "" {
			return errors.New("name a vertex or an edge of the pattern")
		}
		return nil
	})
}

// The values of --per.
const (
	perGraph  = "graph"
	perVertex = "vertex"
	perEdge   = "edge"
)

func (f *countFlags) mode() (count.Mode, error) {
	switch {
	case f.homomorphisms && (f.induced || f.mappings):
		return 0, usageErrorf("--homomorphisms goes with neither --induced nor --mappings")
	case f.homomorphisms:
		return count.Homomorphisms, nil
	case f.induced && f.mappings:
		return count.InducedMappings, nil
	case f.induced:
		return count.Induced, nil
	case f.mappings:
		return count.Mappings, nil
	default:
		return count.NonInduced, nil
	}
}

// A question is what the flags ask to count: a named role for each column or row.
type question struct {
	patterns []pattern.Parsed
	roles    []pattern.Orbit
	names    []string
	options  count.PatternOptions
}

func (f *countFlags) question(ctx context.Context, r *run) (q question, err error) {
	if !slices.Contains([]string{perGraph, perVertex, perEdge}, f.per) {
		return q, usageErrorf("--per must be graph, vertex or edge, not %q", f.per)
	}
	if f.root != "" && f.per == perGraph {
		return q, usageErrorf("--root needs --per vertex or --per edge")
	}
	q.options.Options = r.counting()
	if q.options.Mode, err = f.mode(); err != nil {
		return q, err
	}
	if q.patterns, err = f.parse(ctx, r); err != nil {
		return q, err
	}
	for _, p := range q.patterns {
		roles, err := f.rolesOf(p)
		if err != nil {
			return q, err
		}
		for _, role := range roles {
			name := p.Name
			if f.per != perGraph {
				name += "@" + p.PathName(role.Roots...)
			}
			q.roles, q.names = append(q.roles, role), append(q.names, name)
		}
	}
	return q, nil
}

func (f *countFlags) rolesOf(p pattern.Parsed) ([]pattern.Orbit, error) {
	switch {
	case f.per == perGraph:
		return []pattern.Orbit{{Pattern: p.Pattern}}, nil
	case f.per == perEdge && p.Pattern.NumEdges() == 0:
		return nil, usageErrorf("the pattern %q has no edge to count by", p.Name)
	case f.root != "":
		return f.chosenRole(p)
	case f.per == perVertex:
		return p.Pattern.VertexRoles(), nil
	default:
		return p.Pattern.EdgeRoles(), nil
	}
}

func (f *countFlags) chosenRole(p pattern.Parsed) ([]pattern.Orbit, error) {
	var choices [][]int
	for v := range p.Pattern.NumVertices() {
		if f.per == perVertex {
			choices = append(choices, []int{v})
			continue
		}
		for u := range p.Pattern.NumVertices() {
			if p.Pattern.HasEdge(v, u) {
				choices = append(choices, []int{v, u})
			}
		}
	}
	var names []string
	for _, roots := range choices {
		if name := p.PathName(roots...); name == f.root {
			return []pattern.Orbit{{Pattern: p.Pattern, Roots: roots}}, nil
		} else if p.Pattern.Directed() || slices.IsSorted(roots) {
			names = append(names, name)
		}
	}
	return nil, usageErrorf("the pattern %q has no %s %q; it has %s", p.Name, f.per, f.root, strings.Join(names, " "))
}

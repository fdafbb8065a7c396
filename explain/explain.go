// Package explain tells how patterns are counted: their structure, the dimension of Local k-WL
// that is sure to count them, and the plan that package count runs, as text or as a picture.
//
// Theorems and corollaries have the numbers of the paper on Local k-WL. The file
// docs/explain.md states them, with the conditions under which they hold.
package explain

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/pattern"
)

// A Subject is a pattern to explain, in its user's words.
type Subject struct {
	pattern.Parsed
	// Roles are what [count.PerVertex] or [count.PerEdge] is asked of the pattern. Without
	// any, its total is explained. The roles of all subjects must have equally many roots.
	Roles []pattern.Orbit
}

// A Report explains some patterns that are counted together.
type Report struct {
	Mode    count.Mode
	Entries []Entry
	// Host is what the plan was made for.
	Host Host
	// Steps are the passes over the graph, for all entries, each after those that it needs.
	Steps []count.Step
	// Seconds is a rough forecast of the time on one thread.
	Seconds float64
}

// An Entry explains one pattern. Its orbits, radius and the like are methods of its Pattern.
type Entry struct {
	pattern.Parsed
	// Hereditary bounds the hereditary treewidth.
	Hereditary Bounds
	// WholeK is a k for which k-WL on the whole graph is sure to give the total.
	WholeK int
	// Local holds what is sure of the total.
	Local Guarantees
	// Counts has the total, or else each role.
	Counts []Count
}

// Bounds enclose a number, which is known if they are equal.
type Bounds struct{ Lower, Upper int }

// A Count explains one column of results.
type Count struct {
	// Roots are none for a total, or the vertex or the ends of the edge that has the role.
	Roots []int
	// Local holds what is sure of the count at each vertex. It is empty unless the role is
	// that of a vertex in a connected pattern.
	Local Guarantees
	// Formula refers to the Steps of the [Report].
	count.Formula
}

// Explain reports on counting the subjects in the graphs. It counts nothing. Without graphs,
// the plan is for a stand-in, which is always the same for the same subjects.
func Explain(ctx context.Context, graphs graph.Collection, subjects []Subject, options count.PatternOptions) (*Report, error) {
	if len(subjects) == 0 {
		return nil, errors.New("there is no pattern to explain")
	}
	r := &Report{Mode: options.Mode}
	for _, s := range subjects {
		entry, err := entryFor(s)
		if err != nil {
			return nil, err
		}
		r.Entries = append(r.Entries, entry)
	}
	hosts, standsIn := graphs, len(graphs) == 0
	if standsIn {
		g, err := standIn(ctx, subjects)
		if err != nil {
			return nil, err
		}
		hosts = graph.Collection{g}
	}
	for _, directed := range []bool{false, true} {
		if err := r.plan(ctx, hosts, directed, options); err != nil {
			return nil, err
		}
	}
	r.Host = hostOf(hosts, standsIn)
	survey := &survey{graphs: graphs, host: &r.Host}
	for i := range r.Entries {
		if err := r.Entries[i].prove(ctx, options.Mode, survey); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func entryFor(s Subject) (Entry, error) {
	e := Entry{Parsed: s.Parsed}
	if len(s.VertexNames) != s.Pattern.NumVertices() {
		return e, fmt.Errorf("the pattern %q has %d vertices but %d names for them", s.Name, s.Pattern.NumVertices(), len(s.VertexNames))
	}
	for _, role := range s.Roles {
		if role.Pattern != s.Pattern {
			return e, fmt.Errorf("a role of the pattern %q belongs to another pattern", s.Name)
		}
		e.Counts = append(e.Counts, Count{Roots: slices.Clone(role.Roots)})
	}
	if len(s.Roles) == 0 {
		e.Counts = make([]Count, 1)
	}
	return e, nil
}

// plan adds the plan that the directed patterns share, or that of the undirected ones.
func (r *Report) plan(ctx context.Context, graphs graph.Collection, directed bool, options count.PatternOptions) error {
	var roles []pattern.Orbit
	var counts []*Count
	for _, e := range r.Entries {
		for i, c := range e.Counts {
			if len(c.Roots) != len(r.Entries[0].Counts[0].Roots) {
				return errors.New("totals, vertex roles and edge roles cannot be explained together")
			}
			if e.Pattern.Directed() == directed {
				roles, counts = append(roles, pattern.Orbit{Pattern: e.Pattern, Roots: c.Roots}), append(counts, &e.Counts[i])
			}
		}
	}
	if len(roles) == 0 {
		return nil
	}
	plan, err := count.PlanFor(ctx, graphs, roles, options)
	if err != nil {
		return err
	}
	renumber := func(steps []int) {
		for i := range steps {
			steps[i] += len(r.Steps)
		}
	}
	for i, formula := range plan.Formulas {
		renumber(formula.Steps)
		for _, fragment := range formula.Fragments {
			renumber(fragment.Steps)
		}
		counts[i].Formula = formula
	}
	r.Steps, r.Seconds = append(r.Steps, plan.Steps...), r.Seconds+plan.Seconds
	return nil
}

package plan

import (
	"slices"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/pattern"
)

// An Outline describes a plan for people. Its times are forecasts, in seconds on one thread.
type Outline struct {
	// Formulas has an entry for each count that was asked for.
	Formulas []Formula
	// Steps are the passes over the graph that do the work, each after those that it needs.
	Steps   []Step
	Seconds float64
}

// A Formula gives one count: the mappings that a search finds, or else a signed sum of the
// homomorphisms of fragments, over a divisor.
type Formula struct {
	Searched  bool
	Fragments []Fragment
	Divisor   uint64
	// BothWays says that each edge adds up its two directions.
	BothWays bool
	// Steps are the positions of the steps that the count needs.
	Steps []int
}

// A Fragment is a term of a [Formula]. Its first vertices, none, one or two, are its roots.
type Fragment struct {
	Pattern     pattern.Pattern
	Roots       int
	Coefficient int64
	// Steps is empty if the fragment is a product of degrees, or if it cancels against the
	// part of another term that a one-to-one step leaves out.
	Steps []int
}

// A Step counts one core in each graph, at each vertex or at each edge: for 0, 1 or 2 roots.
type Step struct {
	Method string
	Core   pattern.Pattern
	Roots  int
	// Weighted says that the counts of smaller pieces hang on the core's vertices or edges.
	Weighted bool
	// Details are lines that describe the loops, naming Core's vertices by number.
	Details []string
	Seconds float64
}

const second = 1e9

// Outline describes the plan that [Book.For] runs in g. It is incomplete if the job stops.
func (b *Book) Outline(job *parallel.Job, g *ranked.Attributed, repeats int) *Outline {
	p := b.For(g, repeats).planner(job, g)
	answers, o := p.answerAll(b.queries), new(Outline)
	stepOf, firstOf := map[*sweep.Kind]int{}, map[*sweep.Family]int{}
	for _, n := range below(nodesOf(answers)...) {
		if job.Stopped() {
			return o
		}
		if n.op != swept {
			o.Seconds += p.ownTime(n) / second
			continue
		}
		kind := n.call.kind
		if at, shared := firstOf[kind.Family]; shared && kind.Family.Search != nil {
			stepOf[kind] = at
			continue
		}
		if _, known := stepOf[kind]; !known {
			stepOf[kind], firstOf[kind.Family] = len(o.Steps), len(o.Steps)
			o.Steps = append(o.Steps, describe(job, g, kind))
		}
		if kind.Family.Search == nil {
			o.Steps[stepOf[kind]].Seconds += p.ownTime(n) / second
		}
	}
	for _, step := range o.Steps {
		o.Seconds += step.Seconds
	}
	for _, a := range answers {
		if job.Stopped() {
			break
		}
		o.Formulas = append(o.Formulas, p.outline(a, stepOf))
	}
	return o
}

// describe returns the step for a kind, which for a search includes its time.
func describe(job *parallel.Job, g *ranked.Attributed, kind *sweep.Kind) Step {
	step := Step{Method: kind.Family.Name, Core: kind.Core, Roots: kind.Roots, Weighted: len(kind.Slots) > 0}
	if search := kind.Family.Search; search != nil {
		lines, time := search.Describe(job, g, kind.Roots > 0)
		step.Details, step.Seconds = lines, time/second
	} else if kind.Family.Describe != nil {
		step.Details = kind.Family.Describe(g, kind)
	}
	return step
}

func (p *planner) outline(a answer, stepOf map[*sweep.Kind]int) Formula {
	steps := func(nodes ...*Node) (positions []int) {
		for _, n := range below(nodes...) {
			if n.op != swept {
				continue
			}
			if at, runs := stepOf[n.call.kind]; runs {
				positions = append(positions, at)
			}
		}
		slices.Sort(positions)
		return slices.Compact(positions)
	}
	f := Formula{Searched: a.searched, Divisor: a.divisor, BothWays: a.bothWays(), Steps: steps(a.node)}
	if a.searched {
		return f
	}
	var all terms
	for _, t := range p.terms(a.formula) {
		if !a.Injective {
			all.add(t.coefficient, t.fragment)
			continue
		}
		for _, part := range p.expansion(t.fragment) {
			all.add(t.coefficient*part.coefficient, part.fragment)
		}
	}
	for _, t := range all.list {
		if t.coefficient != 0 {
			c := p.settled(t.fragment)
			f.Fragments = append(f.Fragments, Fragment{t.Pattern, t.roots, t.coefficient, steps(c.up, c.down)})
		}
	}
	slices.SortStableFunc(f.Fragments, func(a, b Fragment) int { return b.Pattern.NumVertices() - a.Pattern.NumVertices() })
	return f
}

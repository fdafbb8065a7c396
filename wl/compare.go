package wl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/leman-graph/leman/canon"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
)

// A Pair is two positions in a collection.
type Pair struct{ A, B int }

// A Verdict is what is known of two graphs.
type Verdict int

// The verdicts. Different and Isomorphic are always right.
const (
	Undecided Verdict = iota
	Different
	Isomorphic
)

func (v Verdict) String() string {
	switch v {
	case Different:
		return "different"
	case Isomorphic:
		return "isomorphic"
	default:
		return "undecided"
	}
}

// A Result is a verdict and its ground.
type Result struct {
	Verdict Verdict
	// By names the test that gave the verdict.
	By string
	// Mapping gives, for isomorphic graphs, the image in B of each vertex of A.
	Mapping []int
}

// Test runs one test on each pair. Its verdicts are [Different] or [Undecided].
func Test(ctx context.Context, graphs graph.Collection, pairs []Pair, options Options) ([]Result, error) {
	c, err := newComparison(graphs, pairs)
	if err == nil {
		err = c.climb(ctx, rung{options.String(), options, anySize})
	}
	if err != nil {
		return nil, err
	}
	return c.results, nil
}

// Compare decides whether each pair is isomorphic. It climbs through "size", "labels", "degrees",
// "1-wl", "local k=1 r=2" and "2-wl", leaving out the last two where they would be slow, to
// "canonical-form". Only that says [Isomorphic], with a mapping that was checked edge by edge.
// The options must not choose a test, or ignore only the labels of edges.
func Compare(ctx context.Context, graphs graph.Collection, pairs []Pair, options Options) ([]Result, error) {
	if options.String() != (Options{}).String() || options.IgnoreEdgeLabels {
		return nil, errors.New("an exact comparison chooses its own tests, and takes all labels or none; call Test to run one test")
	}
	c, err := newComparison(graphs, pairs)
	if err != nil {
		return nil, err
	}
	for i, pair := range pairs {
		if a, b := graphs[pair.A], graphs[pair.B]; a.NumVertices() != b.NumVertices() || a.NumEdges() != b.NumEdges() {
			c.results[i] = Result{Verdict: Different, By: "size"}
		}
	}
	// A brief try at the exact answer spares isomorphic pairs the costly rungs. It changes no result.
	for i, r := range ladder(options) {
		if i == cheapRungs {
			err = c.tryForms(ctx, options, true)
		}
		if err = cmp.Or(err, c.climb(ctx, r)); err != nil {
			return nil, err
		}
	}
	if err := c.tryForms(ctx, options, false); err != nil {
		return nil, err
	}
	for _, i := range c.undecided() {
		c.results[i] = Result{Verdict: Different, By: byForm}
	}
	return c.results, nil
}

// A rung is a test, and the graphs on which it is cheap. Those that lower rungs leave undecided
// agree in size and degrees, so it takes both of a pair or neither.
type rung struct {
	name    string
	options Options
	affords func(*graph.Graph) bool
}

func anySize(*graph.Graph) bool { return true }

const (
	cheapRungs       = 3
	mostPairVertices = 1000 // for 2-WL
	byForm           = "canonical-form"
)

func ladder(base Options) []rung {
	const mostBallLinks = 2e7
	labels, degrees, local, pairs := base, base, base, base
	labels.Rounds, degrees.Rounds, degrees.IgnoreLabels, local.Method, pairs.K = new(0), new(1), true, Local, 2
	return []rung{
		{"labels", labels, func(*graph.Graph) bool { return !base.IgnoreLabels }},
		{"degrees", degrees, anySize},
		{base.String(), base, anySize},
		{local.String(), local, func(g *graph.Graph) bool {
			degree := float64(graph.Summarize(g).MaxDegree)
			return float64(g.NumVertices())*min(degree*degree*degree, float64(2*g.NumEdges())) <= mostBallLinks
		}},
		{pairs.String(), pairs, func(g *graph.Graph) bool {
			return g.NumVertices() <= mostPairVertices && (base.MaxMemory == 0 || pairs.admit(g.NumVertices()) == nil)
		}},
	}
}

type comparison struct {
	graphs  graph.Collection
	pairs   []Pair
	results []Result
	// distinct marks the pairs whose canonical forms differ, which a weaker test may yet show.
	distinct []bool
}

func newComparison(graphs graph.Collection, pairs []Pair) (*comparison, error) {
	for _, pair := range pairs {
		if min(pair.A, pair.B) < 0 || max(pair.A, pair.B) >= len(graphs) {
			return nil, fmt.Errorf("the pair %d, %d is not among the %d graphs", pair.A, pair.B, len(graphs))
		}
	}
	return &comparison{graphs, pairs, make([]Result, len(pairs)), make([]bool, len(pairs))}, nil
}

// climb hashes each graph of the undecided pairs once.
func (c *comparison) climb(ctx context.Context, r rung) error {
	const unseen, skipped = -1, -2
	var chosen graph.Collection
	position := slices.Repeat([]int{unseen}, len(c.graphs))
	for i, pair := range c.pairs {
		for _, g := range [2]int{pair.A, pair.B} {
			if c.results[i].Verdict != Undecided || position[g] != unseen {
				continue
			}
			if position[g] = skipped; r.affords(c.graphs[g]) {
				position[g], chosen = len(chosen), append(chosen, c.graphs[g])
			}
		}
	}
	hashes, err := Hashes(ctx, chosen, r.options)
	if err != nil {
		return err
	}
	for i, pair := range c.pairs {
		if a, b := position[pair.A], position[pair.B]; c.results[i].Verdict == Undecided && min(a, b) >= 0 {
			if c.results[i].By = r.name; hashes[a] != hashes[b] {
				c.results[i].Verdict = Different
			}
		}
	}
	return nil
}

func (c *comparison) undecided() (open []int) {
	for i, result := range c.results {
		if result.Verdict == Undecided {
			open = append(open, i)
		}
	}
	return open
}

// tryForms finds each undecided pair isomorphic or distinct. If brief, it gives up on a pair after
// about the time that 2-WL would take.
func (c *comparison) tryForms(ctx context.Context, options Options, brief bool) error {
	exact := canon.Options{IgnoreLabels: options.IgnoreLabels, Threads: options.Threads, Progress: options.Progress}
	open := slices.DeleteFunc(c.undecided(), func(i int) bool { return c.distinct[i] })
	if len(open) > len(c.graphs) {
		if brief {
			return nil // with so many pairs, tests that look at each graph once are cheaper
		}
		classes, err := canon.Classes(ctx, c.graphs, exact)
		if err != nil {
			return err
		}
		open = slices.DeleteFunc(open, func(i int) bool { return classes[c.pairs[i].A] != classes[c.pairs[i].B] })
	}
	exact.Threads, exact.Progress = 1, nil
	failures := make([]error, len(open))
	err := parallel.Run(ctx, options.Threads, options.Progress, func(job *parallel.Job) {
		job.Each("canonical forms", len(open), func(_, item int) { failures[item] = c.tryPair(ctx, open[item], exact, brief) })
	})
	return cmp.Or(err, errors.Join(failures...))
}

func (c *comparison) tryPair(ctx context.Context, i int, exact canon.Options, brief bool) error {
	a, b := c.graphs[c.pairs[i].A], c.graphs[c.pairs[i].B]
	if n := time.Duration(a.NumVertices()); brief && n > mostPairVertices {
		return nil
	} else if brief {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Millisecond+n*n*n)
		defer cancel()
	}
	mapping, found, err := canon.Isomorphism(ctx, a, b, exact)
	if brief && ctx.Err() != nil {
		return nil
	}
	if c.distinct[i] = !found; found {
		c.results[i] = Result{Isomorphic, byForm, mapping}
	}
	return err
}

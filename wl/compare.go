package wl

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	for _, r := range ladder(options) {
		if err := c.climb(ctx, r); err != nil {
			return nil, err
		}
	}
	if err := c.settle(ctx, options); err != nil {
		return nil, err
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

func ladder(base Options) []rung {
	const mostBallLinks, mostPairVertices = 2e7, 1000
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
}

func newComparison(graphs graph.Collection, pairs []Pair) (*comparison, error) {
	for _, pair := range pairs {
		if min(pair.A, pair.B) < 0 || max(pair.A, pair.B) >= len(graphs) {
			return nil, fmt.Errorf("the pair %d, %d is not among the %d graphs", pair.A, pair.B, len(graphs))
		}
	}
	return &comparison{graphs, pairs, make([]Result, len(pairs))}, nil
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

// settle decides the remaining pairs by their canonical forms.
func (c *comparison) settle(ctx context.Context, options Options) error {
	var open []int
	for i, result := range c.results {
		if result.Verdict == Undecided {
			open = append(open, i)
		}
	}
	exact := canon.Options{IgnoreLabels: options.IgnoreLabels, Threads: 1}
	if len(open) == 1 {
		exact.Threads = options.Threads
	}
	failures := make([]error, len(open))
	err := parallel.Run(ctx, options.Threads, options.Progress, func(job *parallel.Job) {
		job.Each("canonical forms", len(open), func(_, item int) {
			pair, result := c.pairs[open[item]], &c.results[open[item]]
			mapping, found, err := canon.Isomorphism(ctx, c.graphs[pair.A], c.graphs[pair.B], exact)
			if *result, failures[item] = (Result{Different, "canonical-form", mapping}), err; found {
				result.Verdict = Isomorphic
			}
		})
	})
	if err != nil {
		return err
	}
	return errors.Join(failures...)
}

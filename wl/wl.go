// Package wl tells graphs and vertices apart by Weisfeiler-Leman refinement: 1-WL, k-WL, and the
// Local, Layer and Recursive forms of the paper "Local Fragments, Global Gains", with its rivals.
//
// Results depend on structure, labels and direction alone: not on the numbering of vertices, the
// other graphs of a collection, the threads or the platform. Different results prove that graphs
// are not isomorphic. Equal ones prove nothing; [Compare] goes on to an exact answer.
package wl

import (
	"context"
	"errors"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
)

// Hashes returns an invariant of each graph. Two are equal if the test cannot tell the graphs apart.
func Hashes(ctx context.Context, graphs graph.Collection, options Options) ([]Color, error) {
	hashes := make([]Color, len(graphs))
	if err := options.each(ctx, graphs, func(_ *parallel.Job, _ *worker, i int, hash Color) { hashes[i] = hash }); err != nil {
		return nil, err
	}
	return hashes, nil
}

// Colors returns the colour of each vertex of each graph. For k-WL it is that of the tuple which
// repeats the vertex. Colours from the same options can be compared between graphs and runs.
func Colors(ctx context.Context, graphs graph.Collection, options Options) ([][]Color, error) {
	all := make([][]Color, len(graphs))
	take := func(_ *parallel.Job, w *worker, i int, _ Color) { all[i], w.host.colors = w.host.colors, nil }
	if err := options.each(ctx, graphs, take); err != nil {
		return nil, err
	}
	return all, nil
}

// Sequences calls visit with each graph's WL sequence, from several threads at once: rounds[h][v]
// is vertex v's colour in round h, from 0 to last. The slices are valid only during the call.
//
// Round 0 names the labels. Under any method but 1-WL, round 1 has the [Colors] of the options.
// Every other round is a step of 1-WL, so the options of 1-WL itself must give no rounds.
func Sequences(ctx context.Context, graphs graph.Collection, last int, options Options, visit func(graph int, rounds [][]Color)) error {
	if err := options.Check(); err != nil {
		return err
	}
	if options.Rounds != nil && options.IsOneWL() || last < 0 {
		return errors.New("a sequence of 1-WL takes its rounds from its argument, which cannot be negative")
	}
	ready := 1 // the round that the method gives
	if options.IsOneWL() || last == 0 {
		options.Method, options.K, options.Radius, options.Sweep, options.Global = WL, 1, 0, false, false
		options.Rounds, ready = new(0), 0
	}
	return options.each(ctx, graphs, func(job *parallel.Job, w *worker, i int, _ Color) {
		h := &w.host
		w.sequence = pages.Resized(w.sequence, last+1)
		w.sequence[0] = h.labelColors(w.sequence[0])
		for round := 1; round <= last; round++ {
			if round > ready {
				w.rounds(job, h.view, h.colors, 1)
			}
			w.sequence[round] = append(w.sequence[round][:0], h.colors...)
		}
		if !job.Stopped() {
			visit(i, w.sequence)
		}
	})
}

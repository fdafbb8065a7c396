package wl

import (
	"context"
	"errors"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/prefetch"
)

// A team is the workers that colour one graph. The first holds the graph.
type team struct {
	Options
	workers []*worker
	// runs is the number of runs of k-WL that fit in memory at once.
	runs int
}

// each passes each graph's hash, and the worker that holds its colours, to visit, from several
// threads at once. A graph that is much of the work gets all threads, for its roots or its
// tuples, and the others get one each.
func (o Options) each(ctx context.Context, graphs graph.Collection, visit func(job *parallel.Job, w *worker, i int, hash Color)) error {
	if err := o.Check(); err != nil {
		return err
	}
	t, err := newTeam(ctx, graphs, o.completed())
	if err != nil {
		return err
	}
	attributes := map[int][]Color{} // by graph, for the one method that finds them beforehand
	if t.Method == Subgraphs && t.K > 1 {
		all, err := t.subgraphCounts(ctx, graphs)
		if err != nil {
			return err
		}
		for i, g := range graphs {
			attributes[i], all = all[:g.NumVertices()], all[g.NumVertices():]
		}
	}
	running, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	err = parallel.Run(running, o.Threads, o.Progress, func(job *parallel.Job) {
		run := func(job *parallel.Job, t team, i int) {
			h := &t.workers[0].host
			h.load(graphs[i], &t.Options)
			if hash, err := t.color(job, h, attributes[i]); err != nil {
				fail(err)
			} else if !job.Stopped() {
				visit(job, t.workers[0], i, hash)
			}
		}
		for range job.Threads() {
			t.workers = append(t.workers, new(worker))
		}
		large, small := t.divide(graphs, job.Threads())
		for _, i := range large {
			if !job.Stopped() {
				run(job, t, i)
			}
		}
		serial := job.Serial()
		job.Limit(t.runs).Each("graphs", len(small), func(worker, item int) {
			run(serial, team{t.Options, t.workers[worker : worker+1], 1}, small[item])
		})
	})
	if refusal, refused := errors.AsType[*MemoryError](context.Cause(running)); refused {
		refusal.Instead = t.weaker(ctx, graphs)
		return refusal
	}
	return err
}

// divide returns the positions of the graphs that would hold up a thread, and of the others.
func (t team) divide(graphs graph.Collection, threads int) (large, small []int) {
	work := func(g *graph.Graph) float64 {
		size := float64(g.NumVertices() + g.NumEdges())
		if t.K > 1 {
			return size * size
		}
		return size
	}
	total := 0.0
	for _, g := range graphs {
		total += work(g)
	}
	for i, g := range graphs {
		// Recursive learns its need for memory late, so its share of that must be small.
		if work(g)*float64(4*threads) > total || t.Method == Recursive && t.admit(threads*g.NumVertices()) != nil {
			large = append(large, i)
		} else {
			small = append(small, i)
		}
	}
	return large, small
}

// color runs the method on a loaded graph, and returns its hash. Attributes are given if the
// method's were computed beforehand.
func (t team) color(job *parallel.Job, h *host, attributes []Color) (hash Color, err error) {
	w := t.workers[0]
	var tuples Color
	switch {
	case t.Method == Recursive:
		err = t.recursive(job, h, t.K)
	case t.Method == WL && t.K > 1 && t.Rounds != nil:
		tuples = w.refineForRounds(job, h.view, h.colors, t.K, *t.Rounds)
	case t.Method == WL && t.K > 1:
		tag(h.colors, w.refine(job, h.view, h.colors, t.K))
	default:
		if t.Global {
			tag(h.colors, w.refine(job, h.view, h.colors, t.K))
		}
		for v, attribute := range attributes {
			h.colors[v] = h.colors[v].then(attribute)
		}
		if t.Method != WL && t.Method != Subgraphs {
			t.addBallAttributes(job, h)
		}
		if t.Rounds != nil {
			w.rounds(job, h.view, h.colors, *t.Rounds)
		} else {
			w.stabilize(job, h.view, h.colors)
		}
	}
	return sumOf(h.colors).mixed().then(tuples), err
}

func (t team) addBallAttributes(job *parallel.Job, h *host) {
	h.orient()
	serial, radius := job.Serial(), t.Radius
	if t.Method == Neighborhoods {
		radius = t.K
	}
	t.workers[0].chooseRoots(h)
	roots := &t.workers[0].roots
	job.Limit(t.runs).Each("balls", len(roots.vertices), func(worker, root int) {
		w := t.workers[worker]
		if root%rootBatch == rootBatch-1 && prefetch.Worthwhile(h.Start) { // the roots come in descending order
			w.ball.prepare(h, roots.vertices[root+1-rootBatch:root+1], radius)
		}
		w.ball.around(h, roots.vertices[root], radius)
		var attribute Color
		switch t.Method {
		case Local:
			attribute = w.local(serial, h, t.K)
		case Layer:
			attribute = w.layered(serial, h, t.K, t.Sweep)
		case Neighborhoods:
			attribute = w.neighborhood(serial, h)
		default:
			attribute = w.markings(serial, h, t.K)
		}
		roots.attributes[root] = attribute
	})
	for v, root := range roots.of {
		h.colors[v] = h.colors[v].then(roots.attributes[root])
	}
}

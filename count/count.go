// Package count counts subgraphs exactly.
//
// Every call takes a collection, which may hold one graph, and gives the same result on any
// number of threads. A call that is cancelled returns its context's error and no result.
package count

import (
	"context"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// Options are the settings that every call has. The zero value uses all cores.
type Options struct {
	// Threads limits the number of threads, if it is positive.
	Threads int
	// Progress, if not nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int)
}

// A batch is some consecutive graphs of a collection, loaded as one.
type batch struct {
	*ranked.Graph
	first  int // the position of the first graph in the collection
	graphs graph.Collection
}

// batchSize is the number of vertices and edges at which a batch is full: enough to hide the
// set-up of the sweeps, and few enough for their tables to stay in cache.
const batchSize = 1 << 13

// eachBatch visits all the graphs. A large one gets all threads, and batches of small ones
// are visited by several threads at once.
func (o Options) eachBatch(ctx context.Context, graphs graph.Collection, visit func(*parallel.Job, batch)) error {
	return parallel.Run(ctx, o.Threads, o.Progress, func(job *parallel.Job) {
		large, small := divide(graphs, job.Threads())
		loaded := make([]ranked.Graph, job.Threads())
		run := func(job *parallel.Job, worker int, b batch) {
			b.Graph = &loaded[worker]
			b.load()
			visit(job, b)
		}
		for _, b := range large {
			if !job.Stopped() {
				run(job, 0, b)
			}
		}
		job.Each("graphs", len(small), func(worker, item int) { run(job.Serial(), worker, small[item]) })
	})
}

func (b batch) load() {
	undirected := make([]*graph.Graph, len(b.graphs))
	for i, g := range b.graphs {
		undirected[i] = g.Undirected()
	}
	b.Load(undirected)
}

// divide cuts a collection into batches. Small ones that are too few to keep the threads busy
// count as large.
func divide(graphs graph.Collection, threads int) (large, small []batch) {
	const largeSize = 16 * batchSize
	for first, end := 0, 0; first < len(graphs); first = end {
		size := 0
		for ; end < len(graphs) && size < batchSize; end++ {
			size += 1 + graphs[end].NumVertices() + graphs[end].NumEdges()
			if size > largeSize && end > first {
				size = batchSize
				break
			}
		}
		if b := (batch{first: first, graphs: graphs[first:end]}); size > largeSize {
			large = append(large, b)
		} else {
			small = append(small, b)
		}
	}
	if len(small) < 4*threads {
		return append(large, small...), nil
	}
	return large, small
}

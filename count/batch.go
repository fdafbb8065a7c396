package count

import (
	"context"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/pattern"
)

// A batch is some consecutive graphs of a collection, loaded as one.
type batch struct {
	*ranked.Graph
	first              int // the position of the first graph in the collection
	graphs, undirected graph.Collection
	large              bool
	// peers is the number of batches of about this size, itself included.
	peers int
}

// batchSize is the number of vertices and edges at which a batch is full: enough to hide the
// set-up of the sweeps, and few enough for their tables to stay in cache.
const batchSize = 1 << 13

// divide cuts a collection into batches.
func divide(graphs graph.Collection) (batches []batch) {
	const largeSize = 16 * batchSize
	small := 0
	for first, end := 0, 0; first < len(graphs); first = end {
		size := 0
		for ; end < len(graphs) && size < batchSize; end++ {
			size += 1 + graphs[end].NumVertices() + graphs[end].NumEdges()
			if size > largeSize && end > first {
				size = batchSize
				break
			}
		}
		batches = append(batches, batch{first: first, graphs: graphs[first:end], large: size > largeSize, peers: 1})
		if size <= largeSize {
			small++
		}
	}
	for i := range batches {
		if !batches[i].large {
			batches[i].peers = small
		}
	}
	return batches
}

// eachBatch visits all the graphs. A large one gets all threads, and batches of small ones
// are visited by several threads at once, if they are enough to keep the threads busy.
func (o Options) eachBatch(ctx context.Context, graphs graph.Collection, visit func(*parallel.Job, batch)) error {
	return parallel.Run(ctx, o.Threads, o.Progress, func(job *parallel.Job) {
		loaded := make([]ranked.Graph, job.Threads())
		var small []batch
		for _, b := range divide(graphs) {
			if b.peers >= 4*job.Threads() {
				small = append(small, b)
			} else if !job.Stopped() {
				visit(job, b.loadedInto(job, &loaded[0]))
			}
		}
		job.Each("graphs", len(small), func(worker, item int) {
			serial := job.Serial()
			visit(serial, small[item].loadedInto(serial, &loaded[worker]))
		})
	})
}

func (b batch) loadedInto(job *parallel.Job, g *ranked.Graph) batch {
	b.Graph, b.undirected = g, slices.Clone(b.graphs)
	for i, part := range b.graphs {
		b.undirected[i] = part.Undirected()
	}
	b.LoadBy(job, b.undirected)
	return b
}

// A view is what some patterns see of a graph beyond its edges.
type view struct{ directed, labelled bool }

func viewOf(p pattern.Pattern) view { return view{p.Directed(), p.Labelled()} }

func (b batch) seenAs(v view, edges *ranked.Edges) *ranked.Attributed {
	switch {
	case v.directed:
		return ranked.Attribute(edges, b.graphs)
	case v.labelled:
		return ranked.Attribute(edges, b.undirected)
	default:
		return ranked.Attribute(edges, nil)
	}
}

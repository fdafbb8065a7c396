package insig

import (
	"context"
	"errors"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
)

// PredictOptions are the settings of [Model.Predict]. The zero value uses all cores.
type PredictOptions struct {
	// Threads limits the number of threads, if it is positive.
	Threads int
	// Progress, if not nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int)
}

// An Estimate is what a model makes of one graph. Its numbers are rounded to whole ones.
type Estimate struct {
	// Copies estimates the copies in the graph.
	Copies float64
	// Vertices estimates, for each vertex, the copies in which it has [Model.Role].
	Vertices []float64
	// InRange reports whether the graph lies in the [Range] of the validation graphs.
	InRange bool
}

var errEmpty = errors.New("the model is empty; get one from Train or Load")

// Predict estimates the copies of the model's pattern in each graph. It ignores direction, and gives
// the same result on any number of threads.
func (m *Model) Predict(ctx context.Context, graphs graph.Collection, options PredictOptions) ([]Estimate, error) {
	if m == nil || m.content.Counters == nil {
		return nil, errEmpty
	}
	h, err := newHost(graphs, m.content.Labels)
	if err != nil {
		return nil, err
	}
	local := make([]float64, len(h.marks))
	// The leaves of a hub are twins, and the balls of radius 2 around them are large.
	var twins []int32
	if m.content.Counters[m.content.Local.Counter].Radius > 1 {
		twins = h.twins()
	}
	err = parallel.Run(ctx, options.Threads, options.Progress, func(job *parallel.Job) {
		workers := make([]*worker, job.Threads())
		job.Each("estimating", len(local), func(w, root int) {
			if workers[w] == nil {
				workers[w] = newWorker(job, m.content.Counters)
			}
			if twins == nil || twins[root] == int32(root) {
				local[root] = workers[w].sum(m.content.Local, h, int32(root), int32(root)+1)
			}
		})
	})
	if err != nil {
		return nil, err
	}
	for v, twin := range twins {
		local[v] = local[twin]
	}
	estimates, gamma := make([]Estimate, len(graphs)), m.content.Gamma.network()
	for i, g := range graphs {
		n := g.NumVertices()
		e := Estimate{Vertices: local[:n:n], InRange: m.content.Validated.Contains(g)}
		e.Copies = rounded(gamma.Forward([]float64{e.localSum()})[0])
		estimates[i], local = e, local[n:]
	}
	return estimates, nil
}

func (e Estimate) localSum() (sum float64) {
	for _, x := range e.Vertices {
		sum += x
	}
	return sum
}

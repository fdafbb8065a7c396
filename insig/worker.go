package insig

import (
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/neural"
	"github.com/leman-graph/leman/internal/parallel"
)

// A worker runs a model's counters on one goroutine.
type worker struct {
	job     *parallel.Job
	runners []runner
	rows    [smallSize]uint64 // of the outermost small ball
}

// A runner is a counter with its scratch space. A counter never calls itself, so one is enough.
type runner struct {
	*counter
	prune, count *neural.GIN
	join         *neural.Polynomial

	ball  ball
	small smallBall
	sums  []float64
	// known holds the networks' result on tiny balls, most of which recur.
	known map[uint64]float64
	// blind tells that the result does not depend on the edges within the ball. That of a direct
	// counter then follows from the ball's size, and bySize holds it, or -1 until it is needed.
	blind  bool
	bySize []float64
}

const mostKnown = 1 << 15

func newWorker(job *parallel.Job, counters []counter) *worker {
	w := &worker{job: job, runners: make([]runner, len(counters))}
	for i := range counters {
		r := &w.runners[i]
		r.counter, r.known = &counters[i], map[uint64]float64{}
		if r.Prune != nil {
			r.prune = r.Prune.network()
		}
		if r.Count != nil {
			r.count, r.blind = r.Count.network(), r.Radius == 0 || r.Radius == 1 && r.keepsOnlySpokes()
		} else {
			r.join, r.sums = r.Join.network(), make([]float64, len(r.Fragments))
			r.blind = !slices.ContainsFunc(r.Fragments, func(u use) bool { return counters[u.Counter].Radius > 0 })
		}
	}
	return w
}

// keepsOnlySpokes reports whether the first stage, with its present weights, drops every edge
// among the root's neighbours in every ball. After one layer whose only input is the root's mark,
// all neighbours have one state, so a triangle tells.
func (r *runner) keepsOnlySpokes() bool {
	if r.prune == nil || r.Prune.Layers > 1 || !r.Prune.MarksRoot {
		return false
	}
	return r.prune.Forward(neural.Ball{Vertices: 3, Edges: [][2]int32{{0, 1}, {0, 2}, {1, 2}}})[2] <= 0
}

func rounded(estimate float64) float64 { return max(0, math.Round(estimate)) }

// sum adds up the rounded estimates of the copies at the roots from first to below end.
func (w *worker) sum(u use, h *host, first, end int32) (sum float64) {
	r := &w.runners[u.Counter]
	for root := first; root < end && !w.job.Stopped(); root++ {
		if !h.marks[root].has(u.Root) {
			continue
		}
		if r.blind && r.join == nil {
			size := 0
			if r.Radius > 0 {
				size = h.degree(root, u.Others)
			}
			if estimate, known := r.knownBySize(size); known {
				sum += estimate
				continue
			}
		}
		if r.ball.extract(h, root, r.Radius, u.Others, r.Mark, !r.blind); r.join == nil {
			sum += r.direct()
		} else {
			sum += rounded(r.join.Forward(w.fragmentSums(r))[0])
		}
	}
	return sum
}

func (r *runner) knownBySize(size int) (estimate float64, known bool) {
	if size >= len(r.bySize) {
		return 0, false
	}
	return r.bySize[size], r.bySize[size] >= 0
}

// direct returns the first two stages' rounded estimate for the latest ball.
func (r *runner) direct() float64 {
	code, tiny := r.ball.code()
	if estimate, ok := r.known[code]; ok && tiny {
		return estimate
	}
	estimate := rounded(r.count.Forward(r.pruned())[0])
	if size := len(r.ball.marks); r.blind {
		for len(r.bySize) <= size {
			r.bySize = append(r.bySize, -1)
		}
		r.bySize[size] = estimate
	} else if tiny && len(r.known) < mostKnown {
		r.known[code] = estimate
	}
	return estimate
}

// pruned returns the latest ball, with the edges that the first stage keeps.
func (r *runner) pruned() neural.Ball {
	ball := r.ball.rooted()
	if r.prune != nil {
		kept := ball.Edges[:0]
		for i, logit := range r.prune.Forward(ball) {
			if logit > 0 {
				kept = append(kept, ball.Edges[i])
			}
		}
		ball.Edges = kept
	}
	return ball
}

// fragmentSums is Algorithm 8's inner loops: it counts each fragment at each vertex of the latest ball.
func (w *worker) fragmentSums(r *runner) []float64 {
	if len(r.ball.marks) <= smallSize {
		r.small.load(&r.ball.host, &w.rows)
		return w.smallFragmentSums(r)
	}
	for i, fragment := range r.Fragments {
		r.sums[i] = w.sum(fragment, &r.ball.host, 0, int32(len(r.ball.marks)))
	}
	return r.sums
}

package wl

import (
	"slices"

	"github.com/leman-graph/leman/internal/parallel"
)

// The methods in this file and in layer.go give each root an attribute from its ball.

// local is the attribute of Local k-WL, the paper's Algorithm 1.
func (w *worker) local(job *parallel.Job, h *host, k int) Color {
	return w.refine(job, w.ball.induce(h, w.ball.vertices), w.ball.colors, k)
}

// neighborhood is the attribute of N_k: the name of the ball's canonical form.
func (w *worker) neighborhood(job *parallel.Job, h *host) Color {
	g, colors := w.ball.induce(h, w.ball.vertices), w.ball.colors
	w.labeling.Quick = true
	order := w.labeling.Order(job, g.Graph, w.rank(colors))
	if job.Stopped() {
		return Color{}
	}
	for position, v := range order {
		colors[v] = colors[v].thenNumber(uint64(position))
	}
	w.rounds(job, g, colors, 1)
	return sumOf(colors)
}

// markings is the attribute of M_k: the multiset of the results of 1-WL, over the ways to mark
// k vertices of the ball, or all if it has fewer.
func (w *worker) markings(job *parallel.Job, h *host, k int) (multiset Color) {
	g, colors := w.ball.induce(h, w.ball.vertices), w.ball.colors
	w.stabilize(job, g, colors)
	marked := countingUp(nil, min(k, len(colors)))
	for more := true; more && !job.Stopped(); more = advance(marked, len(colors)) {
		w.ball.spare = append(w.ball.spare[:0], colors...)
		for _, v := range marked {
			w.ball.spare[v] = colors[v].mixed()
		}
		multiset = multiset.plus(w.refine(job, g, w.ball.spare, 1).mixed())
	}
	return multiset
}

// advance moves to the next ascending subset of 0..n-1, if there is one.
func advance(subset []uint32, n int) bool {
	for i := range slices.Backward(subset) {
		if int(subset[i]) < n-len(subset)+i {
			for j, next := i, subset[i]+1; j < len(subset); j, next = j+1, next+1 {
				subset[j] = next
			}
			return true
		}
	}
	return false
}

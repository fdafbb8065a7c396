package wl

import (
	"slices"
	"sync"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// recursive is the paper's Algorithm 3: it alternates 1-WL on the whole graph with k-WL within
// each class and within each two, until nothing splits.
//
// It skips the runs whose outcome is known. In a stable colouring, two classes without links
// between them, or one of which has one vertex, tell nothing that each does not tell alone, and
// a class without links tells only its size. The closing tag gives each vertex all of that.
func (t team) recursive(job *parallel.Job, h *host, k int) error {
	w := t.workers[0]
	h.orient()
	w.stabilize(job, h.view, h.colors)
	var classes refine.Grouping
	for before := 0; !job.Stopped(); {
		_, sizes := w.classify(h.colors)
		if len(sizes) <= before {
			break
		}
		before = len(sizes)
		for _, between := range []bool{false, true} {
			class, sizes := w.classify(h.colors)
			classes.Fill(class, len(sizes))
			within, across := linkedClasses(h, class, &classes)
			// Later unions are parts of these, so that too large a run is refused before any starts.
			if refusal := t.admit(largestUnion(&classes, within, across)); refusal != nil {
				return refusal
			}
			if between {
				within = across
			}
			t.refineUnions(job, h, k, &classes, within)
			w.stabilize(job, h.view, h.colors)
		}
	}
	tag(h.colors, sumOf(h.colors))
	return nil
}

// A union is two classes, or one twice.
type union [2]uint32

func (u union) vertices(classes *refine.Grouping) []uint32 {
	if u[0] == u[1] {
		return classes.Of(u[0])
	}
	return slices.Concat(classes.Of(u[0]), classes.Of(u[1]))
}

// linkedClasses returns the classes of several vertices that have links within, and the pairs of
// such classes that have links between. In a stable colouring any one vertex shows them.
func linkedClasses(h *host, class []uint32, classes *refine.Grouping) (within, across []union) {
	var others []uint32
	for c := range classes.Classes() {
		if len(classes.Of(c)) == 1 {
			continue
		}
		others = others[:0]
		for _, far := range h.Links(classes.Of(c)[0]) {
			if other := class[far]; other >= c && len(classes.Of(other)) > 1 {
				others = append(others, other)
			}
		}
		slices.Sort(others)
		for _, other := range slices.Compact(others) {
			if other == c {
				within = append(within, union{c, c})
			} else {
				across = append(across, union{c, other})
			}
		}
	}
	return within, across
}

func (u union) size(classes *refine.Grouping) int {
	if u[0] == u[1] {
		return len(classes.Of(u[0]))
	}
	return len(classes.Of(u[0])) + len(classes.Of(u[1]))
}

func largestUnion(classes *refine.Grouping, within, across []union) (largest int) {
	for _, u := range slices.Concat(within, across) {
		largest = max(largest, u.size(classes))
	}
	return largest
}

// refineUnions runs k-WL on each union, all from the same colours, and then gives each vertex the
// multiset of its results. A large union gets all threads, and small ones get one each.
func (t team) refineUnions(job *parallel.Job, h *host, k int, classes *refine.Grouping, unions []union) {
	const smallBytes = 1 << 20
	results := make([]Color, len(h.colors))
	var adding sync.Mutex
	run := func(job *parallel.Job, w *worker, u union) {
		vertices := u.vertices(classes)
		w.ball.colors = gather(w.ball.colors, h.colors, vertices)
		multiset := w.refine(job, w.ball.induce(h, vertices), w.ball.colors, k)
		adding.Lock()
		defer adding.Unlock()
		for i, v := range vertices {
			results[v] = results[v].plus(w.ball.colors[i].then(multiset))
		}
	}
	var small []union
	for _, u := range unions {
		if tupleBytes(k, float64(u.size(classes))) <= smallBytes {
			small = append(small, u)
		} else if !job.Stopped() {
			run(job, t.workers[0], u)
		}
	}
	serial := job.Serial()
	job.Each("classes", len(small), func(worker, item int) { run(serial, t.workers[worker], small[item]) })
	for v, result := range results {
		h.colors[v] = h.colors[v].then(result)
	}
}

package homs

import (
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// A loop is one level of a route, for one worker.
type loop struct {
	vertex int
	images *cell
	weight wide.Number // the product of the entries of this loop and those around it
}

// A walker follows a route on one thread, and adds to the stage's table.
type walker struct {
	worker
	loops         []loop
	byArc, peaked bool
	table         tally.Adder
}

// run returns the table of a route: by arc from the first root if there are two, else by vertex.
func (h *host) run(job *parallel.Job, r *route, roots int) wide.Column {
	byArc, rows := roots == 2, h.Vertices()
	if byArc {
		rows = len(h.Head)
	}
	job = job.Limit(1 + int(min(r.cost/threadCost, 1<<20)))
	table, walkers := tally.NewCounter(job, h.limbs, rows), make([]*walker, job.Threads())
	for i := range walkers {
		walkers[i] = &walker{worker: worker{host: h, job: job}, loops: h.loops(r), peaked: r.peak != 0, byArc: byArc, table: table.Adder(i)}
		walkers[i].ends[noCeiling] = math.MaxUint32
	}
	job.EachRoot("homomorphisms", h.Vertices(), func(worker, item int) {
		if h.within(r.tierOf(r.vertex), uint32(item)) {
			walkers[worker].start(uint32(item))
		}
	})
	if loops := walkers[0].loops; byArc && loops[len(loops)-1].vertex == 0 {
		return gathered(table.Sum(), h.Mates())
	}
	return table.Sum()
}

func (h *host) loops(r *route) (loops []loop) {
	book := workbook{h, map[*term]*cell{}, map[string]*cell{}}
	for ; r != nil; r = r.next {
		loops = append(loops, loop{r.vertex, book.cell(r.images), make(wide.Number, h.limbs)})
	}
	return loops
}

// start follows the route from one image of its first vertex.
func (w *walker) start(image uint32) {
	if w.Degree(image) == 0 {
		return
	}
	if image < w.partFrom || image >= w.partTo {
		part := w.Part(image)
		w.partFrom, w.partTo = w.PartStart[part], w.PartStart[part+1]
	}
	if w.peaked {
		w.raiseCeilings(image)
	}
	w.fix(w.loops[0].vertex, image)
	w.follow(w.loops, w.ones.Row(0))
}

func (w *walker) follow(loops []loop, weight wide.Number) {
	l := &loops[0]
	w.evaluate(l.images)
	if len(loops) == 1 {
		w.record(l, weight)
		return
	}
	for i, image := range l.images.ids {
		if w.job.Stopped() {
			return
		}
		w.fix(l.vertex, image)
		w.follow(loops[1:], scale(l.weight, weight, l.images, i))
	}
}

// record adds the vector of the last loop to the table. Its rows are the vertices, or the
// arcs from the image of the other root.
func (w *walker) record(l *loop, weight wide.Number) {
	var heads []uint32
	var first uint32
	if w.byArc {
		tail := w.image[1-l.vertex]
		heads, first = w.Neighbors(tail), w.Start[tail]
	}
	next := 0
	for i, row := range l.images.ids {
		if w.byArc {
			next = locate(heads, next, row)
			row = first + uint32(next)
		}
		if value := scale(l.weight, weight, l.images, i); len(value) == 1 {
			w.table.Add(row, value[0])
		} else {
			w.table.AddNumber(row, value)
		}
	}
}

// locate returns the position of a vertex in a sorted list that holds it. It first looks just
// past the last position found, since a support usually keeps the order of its list.
func locate(list []uint32, last int, v uint32) int {
	for i := last; i < min(last+searchCost, len(list)); i++ {
		if list[i] == v {
			return i
		}
	}
	i, _ := slices.BinarySearch(list, v)
	return i
}

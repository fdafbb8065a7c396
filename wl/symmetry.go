package wl

import (
	"context"
	"time"

	"github.com/leman-graph/leman/internal/labeling"
	"github.com/leman-graph/leman/internal/parallel"
)

// A symmetry spares a round most of its products. An automorphism keeps the colours of tuples, so
// only those that start with one vertex of each orbit are refined, and the others are copied.
// A slab is the tuples that start with one vertex.
type symmetry struct {
	// leaders has the lowest vertex of each orbit. It is empty if no automorphism is in use.
	leaders []uint32
	// copies reach every other vertex, each from a leader or an earlier one.
	copies []slabCopy
	image  []uint32 // the identity between copies
}

// A slabCopy is an automorphism and one of its moves.
type slabCopy struct {
	labeling.Move
	moves []labeling.Move
}

// seekSymmetry gives the tuples, which have just started from a graph, its automorphisms. The
// search may be exponential, so it gets about the time of a round. That changes no colour.
func (w *worker) seekSymmetry(g view, colors []Color) {
	products := w.tuples.products()
	if products < manyProducts {
		return
	}
	const productsPerNanosecond, longest = 8, 200 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), min(longest, time.Millisecond+time.Duration(products/productsPerNanosecond)))
	defer cancel()
	w.labeling.Quick = true
	if parallel.Run(ctx, 1, nil, func(job *parallel.Job) { w.labeling.Order(job, g.Graph, w.rank(colors)) }) == nil {
		w.tuples.use(w.labeling.Group())
	}
}

// use plans the copies for a group, which must not change while the rounds last.
func (t *tuples) use(group *labeling.Group) {
	if group.Generators() == 0 {
		return
	}
	leaving := make([][]slabCopy, t.n)
	for i := range group.Generators() {
		for _, move := range group.Generator(i) {
			leaving[move.From] = append(leaving[move.From], slabCopy{move, group.Generator(i)})
		}
	}
	t.image = countingUp(t.image, t.n)
	reached := make([]bool, t.n)
	for v := range uint32(t.n) {
		if reached[v] {
			continue
		}
		reached[v], t.leaders = true, append(t.leaders, v)
		for queue := []uint32{v}; len(queue) > 0; queue = queue[1:] {
			for _, c := range leaving[queue[0]] {
				if !reached[c.To] {
					reached[c.To], queue, t.copies = true, append(queue, c.To), append(t.copies, c)
				}
			}
		}
	}
}

func (t *tuples) slab(v uint32) []uint64 {
	size := t.rows()
	return t.colors[int(v)*size:][:size]
}

// copySlabs fills the slabs of all vertices but the leaders.
func (t *tuples) copySlabs() {
	for _, c := range t.copies {
		if t.job.Stopped() {
			return
		}
		for _, move := range c.moves {
			t.image[move.From] = move.To
		}
		t.permute(t.slab(c.To), t.slab(c.From))
		for _, move := range c.moves {
			t.image[move.From] = move.From
		}
	}
}

// permute copies some colours, with the vertex in each place of a tuple replaced by its image.
func (t *tuples) permute(to, from []uint64) {
	size := len(from) / t.n
	if size == 1 {
		for v, image := range t.image {
			to[image] = from[v]
		}
		return
	}
	for v, image := range t.image {
		t.permute(to[int(image)*size:][:size], from[v*size:][:size])
	}
}

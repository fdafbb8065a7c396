package homs

import (
	"math"
	"math/bits"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

// A worker evaluates terms on one thread. It computes a cell only when the cell is asked for
// and a vertex that it reads has moved, which hoists each term out of the loops that it
// does not depend on.
type worker struct {
	*host
	job   *parallel.Job
	image [pattern.MaxVertices]uint32
	// moved holds the clock when each vertex last took a new image.
	moved [pattern.MaxVertices]uint64
	clock uint64
	// partFrom..partTo-1 are the vertices of the part that holds the images.
	partFrom, partTo uint32
	// ends holds the first vertex that each ceiling shuts out.
	ends [ceilings]uint32
}

// searchCost is the cost of a binary search, in entries read in order.
const searchCost = 16

func (w *worker) fix(vertex int, image uint32) {
	if w.image[vertex] != image || w.moved[vertex] == 0 {
		w.clock++
		w.image[vertex], w.moved[vertex] = image, w.clock
	}
}

func (w *worker) fresh(c *cell) bool {
	for reads := uint16(c.reads); reads != 0; reads &= reads - 1 {
		if w.moved[bits.TrailingZeros16(reads)%pattern.MaxVertices] > c.computed {
			return false
		}
	}
	return true
}

// evaluate brings a cell up to date. Once the job has stopped, its value is arbitrary.
func (w *worker) evaluate(c *cell) {
	if w.fresh(c) {
		return
	}
	c.reset()
	switch c.op {
	case point:
		c.keep(c.put(0, w.image[c.vertex], w.ones.Row(0)))
	case row:
		if c.ids, c.values = c.along.list(w.image[c.vertex], w.ends[c.ceiling]); c.values == nil {
			c.values = w.ones.Words[:len(c.ids)*c.limbs]
		}
	case push:
		w.push(c)
	case reach:
		w.reach(c)
	case spread:
		w.spread(c)
	default:
		w.multiply(c)
	}
	c.computed = w.clock
}

// push carries a vector along the arcs from its support. When those outnumber the part's
// vertices, one pass over the part finds the new support for less than noting each head.
func (w *worker) push(c *cell) {
	source := c.inputs[0]
	w.evaluate(source)
	crowded := c.along.volume(source.ids) > int(w.partTo-w.partFrom)
	for i, tail := range source.ids {
		heads, weights := c.along.list(tail, w.ends[c.ceiling])
		if c.add(heads, weights, c.at(source.values, i)); !crowded {
			c.note(heads)
		}
	}
	if crowded {
		c.settleRange(w.partFrom, w.partTo)
	} else {
		c.settle()
	}
}

func (w *worker) reach(c *cell) {
	source := c.inputs[0]
	w.evaluate(source)
	for _, tail := range source.ids {
		heads, _ := c.along.list(tail, w.ends[c.ceiling])
		c.note(heads)
	}
	c.add(c.ids, nil, w.ones.Row(0))
	c.settle()
}

func (w *worker) spread(c *cell) {
	images, body := c.inputs[0], c.inputs[1]
	w.evaluate(images)
	for i, image := range images.ids {
		if w.job.Stopped() {
			break
		}
		w.fix(c.vertex, image)
		w.evaluate(body)
		c.add(body.ids, body.values, c.at(images.values, i))
		c.note(body.ids)
	}
	c.settle()
}

// multiply starts from the factor that is cheapest to list and narrows it by the others, the
// costliest last, so that these are found only where they matter.
func (w *worker) multiply(c *cell) {
	first := w.firstFactor(c)
	if first == nil {
		return
	}
	c.ids, c.values = first.ids, first.values
	pending := first
	for _, f := range c.inputs {
		switch {
		case f == pending:
			pending = nil
		case f.op == row && !f.scattered && (w.alwaysSearch || searchCost*len(c.ids) < len(f.ids) && f.reads.Has(c.innermost)):
			c.timesSorted(&f.vector)
		default:
			c.times(f.lookup())
		}
	}
	for _, f := range c.pulls {
		if f != pending && len(c.ids) > 0 {
			w.timesStep(c, f)
		}
	}
	for _, total := range c.totals {
		w.timesTotal(c, total)
	}
}

// firstFactor evaluates the factors that are not to be pulled, and returns the one to start
// from, or nil if the product is zero.
func (w *worker) firstFactor(c *cell) (first *cell) {
	least := math.MaxInt
	for _, f := range c.inputs {
		if f.op == weights {
			continue
		}
		if w.evaluate(f); len(f.ids) == 0 {
			return nil
		}
		// Starting from a short-lived factor saves scattering and clearing it.
		price := len(f.ids)
		if f.scattered || !f.reads.Has(c.innermost) {
			price *= 3
		}
		if price < least {
			first, least = f, price
		}
	}
	for _, f := range c.pulls {
		if first != nil && (w.alwaysPull || len(first.ids) <= searchCost) {
			break
		}
		source := f.inputs[0]
		w.evaluate(source)
		if price := 3 * f.along.volume(source.ids); price < least {
			first, least = f, price
		}
	}
	w.evaluate(first)
	return first
}

// timesStep multiplies c by a push, from whichever side has fewer arcs to follow.
func (w *worker) timesStep(c, step *cell) {
	source := step.inputs[0]
	w.evaluate(source)
	if !w.alwaysPull && (w.alwaysPush || w.fresh(step) || 2*step.along.volume(source.ids) < step.against.volume(c.ids)) {
		w.evaluate(step)
		c.times(step.lookup())
		return
	}
	dense, entries := source.lookup(), 0
	for i, head := range c.ids {
		tails, weights := step.against.list(head, w.ends[min(step.ceiling, upToPeak)])
		c.dot(c.factor, tails, weights, dense)
		entries = c.putProduct(entries, i, c.factor)
	}
	c.keep(entries)
}

// timesTotal multiplies each entry of c by the sum of a vector, with c's vertex fixed there.
func (w *worker) timesTotal(c, total *cell) {
	entries := 0
	for i, image := range c.ids {
		if w.job.Stopped() {
			break
		}
		w.fix(c.vertex, image)
		w.evaluate(total)
		total.sum(c.factor)
		entries = c.putProduct(entries, i, c.factor)
	}
	c.keep(entries)
}

// scale returns x times entry i of c, in room.
func scale(room, x wide.Number, c *cell, i int) wide.Number {
	if len(room) == 1 {
		room[0] = x[0] * c.values[i]
		return room
	}
	clear(room)
	c.addProduct(room, x, c.values, i)
	return room
}

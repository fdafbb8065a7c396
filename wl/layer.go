package wl

import (
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
)

// A layer is the vertices at one distance from the root, with what the last window over them
// found out about their tuples.
type layer struct {
	size int
	// members are the vertices that share their colour, by position in the layer, and colors
	// has those of their tuples. Any other tuple's colour follows from these and its vertices'.
	members []uint32
	colors  []uint64
	// classes counts the colours of the vertices and of those tuples, when sweeping.
	classes [2]int
}

// layered is the attribute of Layer k-WL, the paper's Algorithm 2: the sequence of the results
// of windows of two layers. With sweep, the windows move out and in until no layer splits.
func (w *worker) layered(job *parallel.Job, h *host, k int, sweep bool) Color {
	b := &w.ball
	attribute, depth := b.colors[0], b.depth()
	if depth == 0 {
		return attribute
	}
	w.colorByLinkToRoot(h)
	w.layers = slices.Grow(w.layers[:0], depth+1)[:depth+1]
	for d := range w.layers {
		l := &w.layers[d]
		l.size, l.members, l.classes = b.starts[d+1]-b.starts[d], l.members[:0], [2]int{}
	}
	last := max(1, depth-1) // the inner layer of the last window
	for inner, step, split := 1, 1, false; !job.Stopped(); inner += step {
		layers := w.layers[inner : min(inner+1, depth)+1]
		from, to := b.starts[inner], b.starts[inner+len(layers)]
		colors := b.colors[from:to]
		attribute = attribute.then(w.refine(job, b.induce(h, b.vertices[from:to]), colors, k, layers...))
		atEnd := inner+step < 1 || inner+step > last
		if atEnd && (!sweep || last == 1) || job.Stopped() {
			break
		}
		w.bequeath(colors, layers, k, sweep)
		split = sweep && w.recount(colors, layers) || split
		if atEnd && !split {
			break
		} else if atEnd {
			step, split = -step, false
		}
	}
	return attribute
}

// colorByLinkToRoot gives the first layer the kinds of its links to the root, which no window holds.
func (w *worker) colorByLinkToRoot(h *host) {
	b := &w.ball
	if len(h.Kind) == 0 {
		return
	}
	g := b.induce(h, b.vertices[:b.starts[2]])
	b.spare = pages.Zeroed(b.spare, b.starts[2])
	for link, v := range g.Links(0) {
		b.spare[v] = b.spare[v].plus(h.kinds[g.Kind[link]])
	}
	for v, kinds := range b.spare {
		if kinds != (Color{}) {
			b.colors[v] = b.colors[v].then(kinds)
		}
	}
}

// bequeath stores the colours that a window ended with in its layers. Without sweeps no later
// window holds the inner one.
func (w *worker) bequeath(colors []Color, layers []layer, k int, both bool) {
	if k == 1 {
		return
	}
	class, sizes := w.classify(colors)
	first := 0
	for i := range layers {
		l, places := &layers[i], w.order[:0]
		l.members = l.members[:0]
		for place, v := range w.core {
			if at := int(v) - first; at >= 0 && at < l.size && sizes[class[v]] > 1 && (both || i > 0) {
				l.members, places = append(l.members, uint32(at)), append(places, uint32(place))
			}
		}
		l.colors, w.order, first = w.tuples.appendRestricted(l.colors[:0], places, 0, k), places, first+l.size
	}
}

// appendRestricted appends the colours of the tuples that extend a prefix by that many of some vertices.
func (t *tuples) appendRestricted(dst []uint64, vertices []uint32, prefix, places int) []uint64 {
	for _, v := range vertices {
		if longer := prefix*t.n + int(v); places == 1 {
			dst = append(dst, t.colors[longer])
		} else {
			dst = t.appendRestricted(dst, vertices, longer, places-1)
		}
	}
	return dst
}

// recount reports whether any of a window's layers has split since it was last counted.
func (w *worker) recount(colors []Color, layers []layer) (split bool) {
	for i := range layers {
		l := &layers[i]
		_, sizes := w.classify(colors[:l.size])
		classes := [2]int{len(sizes), w.tuples.distinct(l.colors)}
		split = split || classes[0] > l.classes[0] || classes[0] == l.classes[0] && classes[1] > l.classes[1]
		l.classes, colors = classes, colors[l.size:]
	}
	return split
}

// inherit adds to each tuple the stored colour of its part in each layer. The core begins with
// the inner layer's members and ends with the outer one's, wherever a layer has any.
// It reports whether one has.
func (w *worker) inherit(layers []layer) (some bool) {
	for i := range layers {
		if l := &layers[i]; len(l.members) > 0 {
			first := i * (w.tuples.n - len(l.members))
			w.tuples.inherit(l, first, 0, 0, part{})
			some = true
		}
	}
	return some
}

// A part is the places of a tuple that lie in one layer: their number, the first's vertex, and
// all their vertices as the digits of an index.
type part struct{ places, first, index int }

func (p part) with(member, size int) part {
	if p.places == 0 {
		p.first = member
	}
	return part{p.places + 1, p.first, p.index*size + member}
}

// padded returns the index of a part that its first vertex fills up to k places.
func (p part) padded(k, size int) int {
	for range k - p.places {
		p.index = p.index*size + p.first
	}
	return p.index
}

// inherit serves the tuples that extend a prefix. The layer's members are the vertices from first on.
func (t *tuples) inherit(l *layer, first, prefix, place int, p part) {
	size := len(l.members)
	if place+1 < t.k {
		for v := 0; v < t.n && !t.job.Stopped(); v++ {
			longer := p
			if member := v - first; member >= 0 && member < size {
				longer = p.with(member, size)
			}
			t.inherit(l, first, prefix*t.n+v, place+1, longer)
		}
		return
	}
	row := t.colors[prefix*t.n:][:t.n]
	start, stride := p.with(0, size).padded(t.k, size), 0
	if size > 1 {
		stride = p.with(1, size).padded(t.k, size) - start
	}
	for member := range size {
		row[first+member] = scrambled(row[first+member]*root11 + l.colors[start+member*stride])
	}
	if p.places > 0 {
		outside := l.colors[p.padded(t.k, size)]
		for _, others := range [2][]uint64{row[:first], row[first+size:]} {
			for v, c := range others {
				others[v] = scrambled(c*root11 + outside)
			}
		}
	}
}

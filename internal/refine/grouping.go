package refine

import (
	"slices"

	"github.com/leman-graph/leman/internal/pages"
)

// A Grouping lists the items of each class together, in ascending order.
type Grouping struct{ items, starts []uint32 }

// Fill groups the items 0, 1, ... by their classes, which are below a number.
func (g *Grouping) Fill(class []uint32, classes int) {
	g.items, g.starts = pages.Resized(g.items, len(class)), pages.Zeroed(g.starts, classes+1)
	for _, c := range class {
		g.starts[c]++
	}
	for c := range classes {
		g.starts[c+1] += g.starts[c]
	}
	for item, c := range slices.Backward(class) {
		g.starts[c]--
		g.items[g.starts[c]] = uint32(item)
	}
}

// Classes returns the number of classes.
func (g *Grouping) Classes() uint32 { return uint32(len(g.starts) - 1) }

// Of returns the items of a class.
func (g *Grouping) Of(class uint32) []uint32 { return g.items[g.starts[class]:g.starts[class+1]] }

// FillComponents groups a graph's vertices by component, in the order of their lowest vertices.
// Scratch must have a place for each vertex.
func (g *Grouping) FillComponents(of *Graph, scratch []uint32) {
	sets := Forest(scratch[:of.Vertices()])
	if of.hasAscendingTree() {
		g.items, g.starts = pages.Resized(g.items, len(sets)), append(g.starts[:0], 0, uint32(len(sets)))
		Forest(g.items).Reset()
		return
	}
	sets.Reset()
	// Two links of each vertex join most of a giant component, which is likely to hold any given
	// vertex. Its members can skip their other links, since those that leave it are listed twice.
	few := 2
	if len(sets) < 64 {
		few = len(of.Head) // a second pass would cost more than it spares
	}
	for v := range uint32(len(sets)) {
		sets.Join(v, of.Links(v)[:min(few, len(of.Links(v)))]...)
	}
	for v := range uint32(len(sets)) {
		if links := of.Links(v); len(links) > few && sets.Root(v) != sets.Root(of.Head[len(of.Head)/2]) {
			sets.Join(v, links[few:]...)
		}
	}
	// A parent is never above its child, so it has its number by the child's turn.
	count := 0
	for v, parent := range sets {
		if sets[v] = sets[parent]; int(parent) == v {
			sets[v] = uint32(count)
			count++
		}
	}
	g.Fill(sets, count)
}

// hasAscendingTree reports whether there is a first vertex, and every other has a lower neighbour.
// That proves a graph connected, and holds for any that was numbered by a search, as balls are.
func (g *Graph) hasAscendingTree() bool {
	for v := uint32(1); int(v) < g.Vertices(); v++ {
		if !slices.ContainsFunc(g.Links(v), func(far uint32) bool { return far < v }) {
			return false
		}
	}
	return g.Vertices() > 0
}

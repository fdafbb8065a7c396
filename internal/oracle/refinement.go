package oracle

import (
	"fmt"
	"slices"
)

// Names gives exact names to colours, by remembering every description that it has met. The
// refinements below follow their definitions to the letter, and can be compared between the
// graphs that share one Names.
type Names map[string]int

// Of returns the name of a sequence of parts.
func (n Names) Of(parts ...any) int {
	text := fmt.Sprintf("%#v", parts)
	if _, known := n[text]; !known {
		n[text] = len(n) + 1
	}
	return n[text]
}

// Multiset returns the name of some colours in any order.
func (n Names) Multiset(colors []int) int {
	return n.Of(append([]int{}, slices.Sorted(slices.Values(colors))...))
}

// Classes returns the number of different colours.
func Classes(colors []int) int { return len(slices.Compact(slices.Sorted(slices.Values(colors)))) }

// Link names the edges or arcs from u to v and back.
func (n Names) Link(g *Graph, u, v int) int {
	var links []string
	for _, e := range g.Edges() {
		switch {
		case e.From == u && e.To == v && g.Directed():
			links = append(links, "out "+e.Label)
		case e.From == v && e.To == u && g.Directed():
			links = append(links, "in "+e.Label)
		case e.From == u && e.To == v || e.From == v && e.To == u:
			links = append(links, "edge "+e.Label)
		}
	}
	slices.Sort(links)
	return n.Of(links)
}

// Round is one round of 1-WL.
func (n Names) Round(g *Graph, colors []int) []int {
	around := make([][]int, len(colors))
	for _, e := range g.Edges() {
		around[e.From] = append(around[e.From], n.Of(e.Label, g.Directed(), true, colors[e.To]))
		around[e.To] = append(around[e.To], n.Of(e.Label, g.Directed(), !g.Directed(), colors[e.From]))
	}
	next := make([]int, len(colors))
	for v := range next {
		next[v] = n.Of(colors[v], n.Multiset(around[v]))
	}
	return next
}

// Tuples lists the tuples of k of that many vertices, in lexicographic order.
func Tuples(vertices, k int) [][]int {
	if k == 0 {
		return [][]int{nil}
	}
	var all [][]int
	for _, prefix := range Tuples(vertices, k-1) {
		for v := range vertices {
			all = append(all, append(slices.Clone(prefix), v))
		}
	}
	return all
}

// TupleIndex returns a tuple's position in [Tuples].
func TupleIndex(vertices int, tuple []int) (index int) {
	for _, v := range tuple {
		index = index*vertices + v
	}
	return index
}

// AtomicTypes returns the first colour of each tuple, given those of the vertices.
func (n Names) AtomicTypes(g *Graph, k int, colors []int) (types []int) {
	var links []int
	for _, pair := range Tuples(len(colors), 2) {
		links = append(links, n.Of(pair[0] == pair[1], n.Link(g, pair[0], pair[1])))
	}
	for _, tuple := range Tuples(len(colors), k) {
		var parts []int
		for _, u := range tuple {
			parts = append(parts, colors[u])
			for _, v := range tuple {
				parts = append(parts, links[u*len(colors)+v])
			}
		}
		types = append(types, n.Of(parts))
	}
	return types
}

// TupleRound is one round of folklore k-WL, or of 1-WL if k is 1.
func (n Names) TupleRound(g *Graph, k int, colors []int) (next []int) {
	if k == 1 {
		return n.Round(g, colors)
	}
	for i, tuple := range Tuples(g.NumVertices(), k) {
		var around []int
		for w := range g.NumVertices() {
			var changed []int
			for place := range k {
				other := slices.Clone(tuple)
				other[place] = w
				changed = append(changed, colors[TupleIndex(g.NumVertices(), other)])
			}
			around = append(around, n.Of(changed))
		}
		next = append(next, n.Of(colors[i], n.Multiset(around)))
	}
	return next
}

// Stable returns the colours of the first round that splits nothing.
func (n Names) Stable(g *Graph, k int, colors []int) []int {
	for {
		next := n.TupleRound(g, k, colors)
		if Classes(next) == Classes(colors) {
			return next
		}
		colors = next
	}
}

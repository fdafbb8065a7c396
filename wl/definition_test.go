package wl_test

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/wl"
)

// A definition runs a method as docs/wl.md defines it, with exact names and no shortcuts.
type definition struct {
	oracle.Names
	wl.Options
	// balls holds one of each type of ball met so far.
	balls []*oracle.Graph
}

func pick(colors, vertices []int) (picked []int) {
	for _, v := range vertices {
		picked = append(picked, colors[v])
	}
	return picked
}

// run returns the colours of the vertices, and the graph's result.
func (d *definition) run(g *oracle.Graph) (colors []int, whole int) {
	for _, label := range g.Labels {
		colors = append(colors, d.Of(label))
	}
	switch {
	case d.Method == wl.Recursive:
		colors = d.recursive(g, colors)
	case d.Method == wl.WL && d.K > 1 && d.Rounds != nil:
		tuples := d.AtomicTypes(g, d.K, colors)
		for range *d.Rounds {
			tuples = d.TupleRound(g, d.K, tuples)
		}
		return d.diagonal(g, tuples), d.Multiset(tuples)
	case d.Method == wl.WL && d.K > 1:
		colors = d.tagged(g, colors)
	default:
		if d.Global {
			colors = d.tagged(g, colors)
		}
		for v := range colors {
			colors[v] = d.Of(colors[v], d.attribute(g, v))
		}
		colors = d.oneWL(g, colors)
	}
	return colors, d.Multiset(colors)
}

// oneWL takes enough rounds to settle any two graphs of this size together.
func (d *definition) oneWL(g *oracle.Graph, colors []int) []int {
	for range *cmp.Or(d.Rounds, new(2*g.NumVertices())) {
		colors = d.Round(g, colors)
	}
	return colors
}

func (d *definition) diagonal(g *oracle.Graph, tuples []int) (colors []int) {
	for v := range g.NumVertices() {
		colors = append(colors, tuples[oracle.TupleIndex(g.NumVertices(), slices.Repeat([]int{v}, d.K))])
	}
	return colors
}

// tagged returns each vertex's colour under stable k-WL, together with the multiset of all.
func (d *definition) tagged(g *oracle.Graph, colors []int) []int {
	tuples := d.Stable(g, d.K, d.AtomicTypes(g, d.K, colors))
	colors = d.diagonal(g, tuples)
	for v := range colors {
		colors[v] = d.Of(colors[v], d.Multiset(tuples))
	}
	return colors
}

func (d *definition) attribute(g *oracle.Graph, root int) int {
	layers := g.Layers(root, cmp.Or(d.Radius, d.K))
	ball := g.Induced(slices.Concat(layers...))
	var colors []int
	for distance, layer := range layers {
		for _, v := range layer {
			colors = append(colors, d.Of(distance, g.Labels[v]))
		}
	}
	switch d.Method {
	case wl.Local:
		return d.Multiset(d.Stable(ball, d.K, d.AtomicTypes(ball, d.K, colors)))
	case wl.Layer:
		return d.layered(g, layers)
	case wl.Subgraphs:
		return d.subgraphs(g, root)
	case wl.Neighborhoods:
		ball.Labels[0] += " at the root"
		if known := slices.IndexFunc(d.balls, func(other *oracle.Graph) bool { return oracle.Isomorphic(ball, other) }); known >= 0 {
			return known
		}
		d.balls = append(d.balls, ball)
		return len(d.balls) - 1
	case wl.Markings:
		var results []int
		for marks := range uint(1) << len(colors) {
			if bits.OnesCount(marks) == min(d.K, len(colors)) {
				marked := make([]int, len(colors))
				for v := range marked {
					marked[v] = d.Of(colors[v], marks>>v&1)
				}
				results = append(results, d.Multiset(d.Stable(ball, 1, marked)))
			}
		}
		return d.Multiset(results)
	default:
		return 0
	}
}

func (d *definition) subgraphs(g *oracle.Graph, root int) int {
	skeleton := oracle.New(g.NumVertices())
	for _, e := range g.Edges() {
		skeleton.Add(e.From, e.To)
	}
	var shapes []int
	for set := range uint(1) << g.NumVertices() {
		if set>>root&1 == 0 || bits.OnesCount(set) > d.K {
			continue
		}
		var vertices []int
		for rest := set; rest != 0; rest &= rest - 1 {
			vertices = append(vertices, bits.TrailingZeros(rest))
		}
		if piece := skeleton.Induced(vertices); len(slices.Concat(piece.Layers(0, d.K)...)) == len(vertices) {
			shapes = append(shapes, d.Of(oracle.ShapeOf(piece)))
		}
	}
	return d.Multiset(shapes)
}

func (d *definition) layered(g *oracle.Graph, layers [][]int) int {
	root, depth := layers[0][0], len(layers)-1
	results := []int{d.Of(g.Labels[root])}
	latest := map[int]int{} // by the name of a tuple within one layer
	window := func(inner int) (classes int) {
		vertices := slices.Concat(layers[inner : min(inner+1, depth)+1]...)
		var colors []int
		for _, v := range vertices {
			colors = append(colors, d.Of(slices.Contains(layers[inner], v), inner, g.Labels[v], d.Link(g, root, v)))
		}
		piece, all := g.Induced(vertices), oracle.Tuples(len(vertices), d.K)
		// parts returns the names of a tuple's two padded parts, and the one that is all of it, if any.
		parts := func(tuple []int) (names [2]int, whole int) {
			for side := range names {
				part := slices.DeleteFunc(pick(vertices, tuple), func(v int) bool { return slices.Contains(layers[inner], v) != (side == 0) })
				if len(part) > 0 {
					names[side] = d.Of(append(part, slices.Repeat(part[:1], d.K-len(part))...))
				}
				if len(part) == d.K {
					whole = names[side]
				}
			}
			return names, whole
		}
		tuples := d.AtomicTypes(piece, d.K, colors)
		for i, tuple := range all {
			names, _ := parts(tuple)
			tuples[i] = d.Of(tuples[i], latest[names[0]], latest[names[1]])
		}
		tuples = d.Stable(piece, d.K, tuples)
		for i, tuple := range all {
			if _, whole := parts(tuple); whole != 0 {
				latest[whole] = tuples[i]
			}
		}
		results = append(results, d.Multiset(tuples))
		return oracle.Classes(tuples)
	}
	for before := -1; depth > 0; {
		classes := 0
		for inner := 1; inner <= max(1, depth-1); inner++ {
			classes += window(inner)
		}
		for inner := depth - 2; inner >= 1 && d.Sweep; inner-- {
			classes += window(inner)
		}
		if !d.Sweep || classes == before {
			break
		}
		before = classes
	}
	return d.Of(results)
}

func (d *definition) recursive(g *oracle.Graph, colors []int) []int {
	for colors = d.oneWL(g, colors); ; {
		before := oracle.Classes(colors)
		for _, between := range []bool{false, true} {
			results := make([][]int, len(colors))
			classes := slices.Compact(slices.Sorted(slices.Values(colors)))
			for i, a := range classes {
				for _, b := range classes[i:] {
					if between != (a != b) {
						continue
					}
					var vertices []int
					for v, c := range colors {
						if c == a || c == b {
							vertices = append(vertices, v)
						}
					}
					for at, c := range d.tagged(g.Induced(vertices), pick(colors, vertices)) {
						results[vertices[at]] = append(results[vertices[at]], c)
					}
				}
			}
			for v := range colors {
				colors[v] = d.Of(colors[v], d.Multiset(results[v]))
			}
			colors = d.oneWL(g, colors)
		}
		if oracle.Classes(colors) == before {
			return colors
		}
	}
}

package labeling

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/refine"
)

// A Group is a group of permutations of vertices.
type Group struct {
	// Factors multiply to the group's order.
	Factors []uint32

	moves []Move
	ends  []int // of each generator in moves
}

// A Move says where a permutation takes a vertex that it does not fix.
type Move struct{ From, To uint32 }

// Generators returns the number of generators. None is the identity, but some may be redundant.
func (g *Group) Generators() int { return len(g.ends) }

// Generator returns the moves of one generator, in no particular order.
func (g *Group) Generator(i int) []Move { return g.moves[g.start(i):g.ends[i]:g.ends[i]] }

// Orbits returns the lowest vertex in the orbit of each of n vertices, in the memory of dst.
func (g *Group) Orbits(dst []uint32, n int) []uint32 {
	orbits := refine.Forest(pages.Resized(dst, n))
	orbits.Reset()
	for _, m := range g.moves {
		orbits.Join(m.From, m.To)
	}
	orbits.Flatten()
	return orbits
}

func (g *Group) start(generator int) int {
	if generator == 0 {
		return 0
	}
	return g.ends[generator-1]
}

// add adds the generator that takes one order of the vertices to another.
func (g *Group) add(from, to []uint32) {
	for i, v := range from {
		if v != to[i] {
			g.moves = append(g.moves, Move{v, to[i]})
		}
	}
	g.ends = append(g.ends, len(g.moves))
}

// exchange adds the generator that exchanges two disjoint lists of vertices.
func (g *Group) exchange(a, b []uint32) {
	for i := range a {
		g.moves = append(g.moves, Move{a[i], b[i]}, Move{b[i], a[i]})
	}
	g.ends = append(g.ends, len(g.moves))
}

// include adds a range of another group's generators.
func (g *Group) include(other *Group, first, end int) {
	for i := first; i < end; i++ {
		g.moves = append(g.moves, other.Generator(i)...)
		g.ends = append(g.ends, len(g.moves))
	}
}

// rename calls each vertex by another name.
func (g *Group) rename(names []uint32) {
	for i, m := range g.moves {
		g.moves[i] = Move{names[m.From], names[m.To]}
	}
}

func (g *Group) multiply(factor uint32) {
	if factor > 1 {
		g.Factors = append(g.Factors, factor)
	}
}

// An extent is how much a group held at some time.
type extent struct{ generators, factors int }

func (g *Group) extent() extent { return extent{len(g.ends), len(g.Factors)} }

func (g *Group) truncate(to extent) {
	g.moves, g.ends, g.Factors = g.moves[:g.start(to.generators)], g.ends[:to.generators], g.Factors[:to.factors]
}

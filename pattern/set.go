package pattern

import (
	"iter"
	"math/bits"
)

// A Set is a set of pattern vertices: bit v stands for vertex v.
type Set uint16

// SetOf returns the set of the given vertices.
func SetOf(vertices ...int) Set {
	var s Set
	for _, v := range vertices {
		s |= 1 << v
	}
	return s
}

// Len returns the number of vertices in s.
func (s Set) Len() int { return bits.OnesCount16(uint16(s)) }

// Has reports whether v is in s.
func (s Set) Has(v int) bool { return s>>uint(v)&1 != 0 }

// Min returns the lowest vertex in s, or [MaxVertices] if s is empty.
func (s Set) Min() int { return bits.TrailingZeros16(uint16(s)) }

// All yields the vertices of s in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(rest.Min()) {
				return
			}
		}
	}
}

// A relation is an adjacency matrix: row u holds the vertices that u is joined to.
type relation [MaxVertices]Set

func (r *relation) transposed() relation {
	var t relation
	for u, row := range r {
		for v := range row.All() {
			t[v] |= 1 << u
		}
	}
	return t
}

// image returns the union of the rows of the given vertices.
func (r *relation) image(of Set) Set {
	var union Set
	for v := range of.All() {
		union |= r[v]
	}
	return union
}

// reach returns start and the vertices that paths inside within lead to from it.
func (r *relation) reach(start int, within Set) Set {
	reached := SetOf(start)
	for frontier := reached; frontier != 0; reached |= frontier {
		frontier = r.image(frontier) & within &^ reached
	}
	return reached
}

// renumbered returns the row of v with vertex order[i] renumbered i.
func (r *relation) renumbered(v int, order []int) Set {
	var row Set
	for i, w := range order {
		row |= (r[v] >> uint(w) & 1) << uint(i)
	}
	return row
}

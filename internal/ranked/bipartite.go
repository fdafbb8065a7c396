package ranked

import "github.com/leman-graph/leman/internal/pages"

// Bipartite reports whether g has no odd cycle. It adds the vertices to a union-find forest from
// the highest rank down, which reads the lists in order, and in most networks soon closes one.
func (g *Graph) Bipartite() bool {
	forest := sides(pages.Make[uint32](g.Vertices()))
	for v := uint32(g.Vertices()); v > 0; {
		v--
		own := v << 1
		forest[v] = own
		for _, w := range g.Higher(v) {
			opposite := forest.find(w) ^ 1
			if opposite == own^1 {
				return false
			}
			if opposite != own {
				lower := min(own, opposite)
				own = max(own, opposite)
				forest[lower>>1] = own ^ lower&1
			}
		}
	}
	return true
}

// sides holds twice each vertex's parent, plus 1 if the two are on different sides.
type sides []uint32

// find returns v's entry as if its parent were its root. It halves the path.
func (s sides) find(v uint32) uint32 {
	side := uint32(0)
	for {
		parent := s[v] >> 1
		entry := s[parent] ^ s[v]&1
		if entry>>1 == parent {
			return entry ^ side
		}
		s[v], side, v = entry, side^entry&1, entry>>1
	}
}

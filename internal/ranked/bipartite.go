package ranked

import "github.com/leman-graph/leman/internal/pages"

// Bipartite reports whether g has no odd cycle. It searches breadth first from the highest ranks,
// and so in most networks soon meets one.
func (g *Graph) Bipartite() bool {
	const unseen, bothSides = 0, 3
	side, start, head := pages.Make[uint8](g.Vertices()), g.Start, g.Head
	var layer, next []uint32
	for root := len(side) - 1; root >= 0; root-- {
		if side[root] != unseen {
			continue
		}
		side[root], layer = 1, append(layer, uint32(root))
		for other := uint8(2); len(layer) > 0; other ^= bothSides {
			for _, v := range layer {
				for _, w := range head[start[v]:start[v+1]] {
					if side[w] == unseen {
						side[w], next = other, append(next, w)
					} else if side[w] != other {
						return false
					}
				}
			}
			layer, next = next, layer[:0]
		}
	}
	return true
}

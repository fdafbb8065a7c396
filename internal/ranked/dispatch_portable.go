//go:build !amd64 || purego

package ranked

// prefetch does nothing, since Go has no such instruction and a hint changes no result.
func prefetch(_, _, _ *uint32, _ int) {}

func (g *Graph) below(room, middles []uint32, top uint32) (found, taken int) {
	return g.belowPortable(room, middles, top)
}

//go:build !purego

package ranked

import "golang.org/x/sys/cpu"

var accelerated = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

func (g *Graph) below(room, middles []uint32, top uint32) (found, taken int) {
	if !accelerated {
		return g.belowPortable(room, middles, top)
	}
	return copyBelow(&room[0], enoughBelow, &g.Head[0], &g.Start[0], &middles[0], len(middles), uint64(top))
}

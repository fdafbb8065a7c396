package ranked

// The wedges from one top are many short lists. Copying them into one costs less than the
// mispredicted end of each would in a loop over them, and lets that loop's cache misses overlap.

const (
	// enoughBelow is the length at which [Graph.Below] begins no further list.
	enoughBelow = 2048
	// lanes is how many heads are read and written at once, and so how far that may overshoot.
	lanes = 8
)

// RoomBelow returns the scratch space for [Graph.Below].
func (g *Graph) RoomBelow() []uint32 { return make([]uint32, enoughBelow+g.MaxDegree+lanes) }

// Below takes some neighbours of top. For the first few, at least one, it lists their own
// neighbours below top in room. It returns those, and the rest of the middles.
func (g *Graph) Below(room, middles []uint32, top uint32) (fars, rest []uint32) {
	found, taken := g.below(room[:enoughBelow+g.MaxDegree+lanes], middles, top)
	return room[:found], middles[taken:]
}

func (g *Graph) belowPortable(room, middles []uint32, top uint32) (found, taken int) {
	for ; taken < len(middles) && found < enoughBelow; taken++ {
		for _, far := range g.Neighbors(middles[taken]) {
			if far == top {
				break
			}
			room[found] = far
			found++
		}
	}
	return found, taken
}

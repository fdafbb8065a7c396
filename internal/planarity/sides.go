package planarity

// An interval is a chain of back arcs that must share a side, from the highest return to the lowest.
type interval struct{ top, bottom int32 }

var empty = interval{none, none}

// A pair is two intervals that must take opposite sides.
type pair [2]interval

// hasSides reports whether all back arcs can be given sides. It is false if it was stopped.
func (f *forest) hasSides() bool {
	// older holds, for each vertex, how many pairs there were before its current arc.
	older := make([]int32, len(f.nodes))
	for root, start := range f.nodes {
		if start.parent != none {
			continue
		}
		for v, next := int32(root), start.first; next != none || v != int32(root); {
			if f.stopped() {
				return false
			}
			if next == none {
				next = f.nodes[v].parent
				v = f.arcs[next].from
				f.dropReturnsTo(f.nodes[v].height)
			} else {
				older[v] = int32(len(f.pairs))
				if w := f.arcs[next].to; f.nodes[w].parent == next {
					v, next = w, f.nodes[w].first
					continue
				}
				f.pairs = append(f.pairs, pair{empty, {next, next}})
			}
			a, at := f.arcs[next], f.nodes[v]
			if next != at.first && a.low < at.height && !f.fitInside(a.low, f.arcs[at.parent].low, int(older[v])) {
				return false
			}
			next = a.sibling
		}
	}
	return true
}

// fitInside merges the pairs of an arc that returns as far as low with the older ones of its
// outer siblings, which return as far as lowest. It is false if that is impossible.
func (f *forest) fitInside(low, lowest int32, older int) bool {
	own, opposite := empty, empty
	for len(f.pairs) > older {
		side, _, ok := f.pop(0)
		if !ok {
			return false
		}
		// Arcs that return to the lowest height follow the outermost one, and constrain no more.
		if f.arcs[side.bottom].low > lowest {
			own = f.join(own, side)
		}
	}
	for len(f.pairs) > 0 {
		if top := f.pairs[len(f.pairs)-1]; !f.above(top[0], low) && !f.above(top[1], low) {
			break
		}
		side, other, ok := f.pop(low)
		if !ok {
			return false
		}
		own, opposite = f.join(own, other), f.join(opposite, side)
	}
	if merged := (pair{opposite, own}); merged != (pair{empty, empty}) {
		f.pairs = append(f.pairs, merged)
	}
	return true
}

// pop takes the top pair, with first the interval that returns above a height. It is false if both do.
func (f *forest) pop(height int32) (side, other interval, ok bool) {
	top := f.pairs[len(f.pairs)-1]
	f.pairs = f.pairs[:len(f.pairs)-1]
	if side, other = top[0], top[1]; f.above(other, height) {
		side, other = other, side
	}
	return side, other, !f.above(other, height)
}

func (f *forest) above(i interval, height int32) bool {
	return i != empty && f.arcs[i.top].low > height
}

func (f *forest) join(upper, lower interval) interval {
	switch {
	case upper == empty:
		return lower
	case lower == empty:
		return upper
	}
	f.arcs[upper.bottom].below = lower.top
	return interval{upper.top, lower.bottom}
}

// dropReturnsTo forgets the back arcs that end at the height to which the search has come back.
func (f *forest) dropReturnsTo(height int32) {
	for ; len(f.pairs) > 0; f.pairs = f.pairs[:len(f.pairs)-1] {
		top := &f.pairs[len(f.pairs)-1]
		for side := range top {
			for i := &top[side]; f.above(*i, height-1); {
				if i.top = f.arcs[i.top].below; i.top == none {
					*i = empty
				}
			}
		}
		if *top != (pair{empty, empty}) {
			return
		}
	}
}

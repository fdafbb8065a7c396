package sweep

import "github.com/leman-graph/leman/internal/pages"

// groups inverts lists of vertices: it tells, for each vertex, which lists hold it.
type groups struct {
	// keys are the vertices that enough lists hold, and the numbers of the lists
	// that hold keys[i] are holders[ends[i]:ends[i+1]], in ascending order.
	keys    []uint32
	ends    []uint32
	holders []uint32

	cursor  []uint32 // by vertex, zero between calls
	touched []uint32
}

func newGroups(vertices int) groups {
	return groups{cursor: pages.Make[uint32](vertices), touched: pages.Make[uint32](vertices + 1)}
}

// fill is a counting sort that keeps only the vertices in at least that many lists. Which
// those are is unpredictable, so no loop branches on it: the others are written to place 0.
func (s *groups) fill(lists [][]uint32, atLeast uint32) {
	cursor, touched, distinct := s.cursor, s.touched, uint64(0)
	for _, list := range lists {
		for _, v := range list {
			seen := cursor[v]
			cursor[v] = seen + 1
			touched[distinct] = v
			distinct += (uint64(seen) - 1) >> 63
		}
	}
	ends := pages.Resized(s.ends, int(distinct)+2)
	kept, place := uint64(0), uint32(1)
	for _, v := range touched[:distinct] {
		size := cursor[v]
		keep := (uint64(atLeast) - 1 - uint64(size)) >> 63
		mask := uint32(-keep)
		touched[kept], ends[kept], cursor[v] = v, place, place&mask
		place += size & mask
		kept += keep
	}
	ends[kept] = place
	s.keys, s.ends = touched[:kept], ends
	if kept == 0 {
		return
	}
	s.holders = pages.Resized(s.holders, int(place))
	holders := s.holders
	for i, list := range lists {
		for _, v := range list {
			at := cursor[v]
			holders[at] = uint32(i)
			cursor[v] = at + uint32(-uint64(at)>>63)
		}
	}
	for _, v := range s.keys {
		cursor[v] = 0
	}
}

func (s *groups) holdersOf(i int) []uint32 { return s.holders[s.ends[i]:s.ends[i+1]] }

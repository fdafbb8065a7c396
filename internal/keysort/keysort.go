// Package keysort sorts the 128-bit names of colours and features.
package keysort

import (
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/wl"
)

type numbered struct {
	wl.Color
	was uint32
}

// Sort sorts distinct keys, and returns where each went. It takes linear time if their leading bits
// in use are evenly spread, as those of hashes are.
func Sort(keys []wl.Color) (ranks []uint32) {
	used := uint64(0)
	for _, k := range keys {
		used |= k.High
	}
	width := bits.Len(uint(len(keys) / 2))
	shift := max(0, bits.Len64(used)-width)
	// ends has first the start of each bucket, and after the deal its end.
	ends, all := pages.Make[uint32](1<<width+1), pages.Make[numbered](len(keys))
	for _, k := range keys {
		ends[k.High>>shift+1]++
	}
	for bucket := range 1 << width {
		ends[bucket+1] += ends[bucket]
	}
	for i, k := range keys {
		all[ends[k.High>>shift]] = numbered{k, uint32(i)}
		ends[k.High>>shift]++
	}
	start := uint32(0)
	for _, end := range ends[:1<<width] {
		if end-start > 1 {
			slices.SortFunc(all[start:end], func(a, b numbered) int { return a.Compare(b.Color) })
		}
		start = end
	}
	ranks = pages.Make[uint32](len(keys))
	for rank, k := range all {
		keys[rank], ranks[k.was] = k.Color, uint32(rank)
	}
	return ranks
}

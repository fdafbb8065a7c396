// Package numbering gives consecutive numbers to keys, as they first appear. Unlike a map, it
// takes the caller's hash, and keeps its memory from one use to the next.
package numbering

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/prefetch"
)

// A Table is ready after [Table.Reset].
type Table[T comparable] struct {
	// Keys holds each key at its number. While it is empty, the caller may give it other memory.
	Keys []T
	// The slots are openly addressed. Each is 0, or holds 1 + a position in Keys, and in the bits
	// that no position needs a part of that key's hash, which spares fetching most other keys.
	slots []uint32
	mask  uint64 // of a position among the slots
	shift uint
}

// Reset forgets all keys, and makes room for that many. The table does not grow by itself.
func (t *Table[T]) Reset(most int) {
	// A small table is cheap to clear, and is kept emptier so that searches seldom take a second step.
	width := bits.Len(uint(max(most+most/2+1, min(4*most, 1<<10))))
	t.Keys, t.slots, t.shift = t.Keys[:0], pages.Zeroed(t.slots, 1<<width), uint(64-width)
	t.mask = 1<<width - 1
}

// Number returns a key's number. The high bits of its hash must look random.
func (t *Table[T]) Number(key T, hash uint64) uint32 {
	// This is just small enough to be inlined.
	tag := uint32(hash &^ t.mask)
	for hash >>= t.shift; ; hash++ {
		slot := &t.slots[hash&t.mask]
		if *slot == 0 {
			t.Keys = append(t.Keys, key)
			*slot = tag | uint32(len(t.Keys))
		}
		if number := (*slot ^ tag) - 1; uint(number) < uint(len(t.Keys)) && t.Keys[number] == key {
			return number
		}
	}
}

// Crowded reports whether more than half the slots are taken.
func (t *Table[T]) Crowded() bool { return 2*len(t.Keys) > len(t.slots) }

// Batch is the number of hashes that are best given to [Table.Expect] at once.
const Batch = 128

// Large reports whether [Table.Expect] is worth its time.
func (t *Table[T]) Large() bool { return prefetch.Worthwhile(t.slots) }

// Expect starts to load the slots at which the searches for some hashes begin.
func (t *Table[T]) Expect(hashes []uint64) {
	slots := make([]uint32, 0, Batch)
	for _, hash := range hashes {
		slots = append(slots, uint32(hash>>t.shift))
	}
	prefetch.Items(t.slots, slots)
}

// Mix scrambles a word, for use as a hash or in a digest. It is the finaliser of SplitMix64.
// Canonical orders depend on it, so it must not change.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

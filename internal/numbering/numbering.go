// Package numbering gives consecutive numbers to keys, as they first appear. Unlike a map, it
// takes the caller's hash, and keeps its memory from one use to the next.
package numbering

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/pages"
)

// A Table is ready after [Table.Reset].
type Table[T comparable] struct {
	// Keys holds each key at its number. While it is empty, the caller may give it other memory.
	Keys  []T
	slots []uint32 // open addressing: 1 + a position in Keys, or 0
	shift uint
}

// Reset forgets all keys, and makes room for that many. The table does not grow by itself.
func (t *Table[T]) Reset(most int) {
	width := bits.Len(uint(most + most/2 + 1))
	t.Keys, t.slots, t.shift = t.Keys[:0], pages.Zeroed(t.slots, 1<<width), uint(64-width)
}

// Number returns a key's number. The high bits of its hash must look random.
func (t *Table[T]) Number(key T, hash uint64) uint32 {
	for at := hash >> (t.shift & 63); ; at = (at + 1) & uint64(len(t.slots)-1) {
		slot := t.slots[at]
		if slot == 0 {
			t.Keys = append(t.Keys, key)
			t.slots[at] = uint32(len(t.Keys))
			return uint32(len(t.Keys) - 1)
		}
		if t.Keys[slot-1] == key {
			return slot - 1
		}
	}
}

// Crowded reports whether more than half the slots are taken.
func (t *Table[T]) Crowded() bool { return 2*len(t.Keys) > len(t.slots) }

// Touch reads the slot where a search for a hash starts, so that it is in the cache by then.
// The caller must store the result, or the compiler may drop the load.
func (t *Table[T]) Touch(hash uint64) uint32 { return t.slots[hash>>(t.shift&63)] }

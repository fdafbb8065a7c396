package kernel

import (
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/wl"
)

// A key names a colour or a feature within one round: a hash, or four numbers.
type key = wl.Color

func pack(a, b, c, d uint32) key {
	return key{High: uint64(a)<<32 | uint64(b), Low: uint64(c)<<32 | uint64(d)}
}

func unpack(k key) (a, b, c, d uint32) {
	return uint32(k.High >> 32), uint32(k.High), uint32(k.Low >> 32), uint32(k.Low)
}

func hashed(text []byte) key {
	h := xxh3.Hash128(text)
	return key{High: h.Hi, Low: h.Lo}
}

// spread makes every bit of its result depend on all of a key.
func spread(k key) uint64 {
	const golden, silver = 0x9e3779b97f4a7c15, 0x6a09e667f3bcc909
	high, low := bits.Mul64(k.High^silver, k.Low^golden)
	high, low = bits.Mul64(high^low, golden)
	return high ^ low
}

// address is a key's hash in a [keyTable]. It leads with the low bits of [spread], since the high
// ones deal keys into parts, and are alike within each.
func address(k key) uint64 { return bits.RotateLeft64(spread(k), 32) }

// A keyTable gives keys the numbers 0, 1, ... as it first meets them, and grows as it must.
type keyTable struct{ numbering.Table[key] }

// reset forgets all keys, and makes room for that many without crowding.
func (n *keyTable) reset(room int) { n.Reset(room + room/3 + 1) }

func (n *keyTable) of(k key) (number uint32, isNew bool) {
	known := len(n.Keys)
	if number = n.Number(k, address(k)); int(number) < known {
		return number, false
	}
	if keys := n.Keys; n.Crowded() {
		n.reset(2 * len(keys))
		for _, k := range keys {
			n.Number(k, address(k))
		}
	}
	return number, true
}

// A tally adds up the values of equal keys.
type tally struct {
	keyTable
	values []float64
}

func (t *tally) reset(room int) {
	t.keyTable.reset(room)
	t.values = t.values[:0]
}

func (t *tally) add(k key, value float64) {
	if number, isNew := t.of(k); isNew {
		t.values = append(t.values, value)
	} else {
		t.values[number] += value
	}
}

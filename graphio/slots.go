package graphio

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"

	"github.com/leman-graph/leman/internal/pages"
)

// A slotTable holds keys and their codes by open addressing. Looking up ids is most of the time
// that a large file takes, and nearly all of that is cache misses. A slot holds a short key
// itself, which is found with one miss where a map has three, and which can be fetched ahead.
type slotTable []slot

// A slot is empty if its tail is zero. It holds a text of up to inlineBytes, the value of a longer
// number such as a 64-bit id, or any other text's hash.
type slot struct {
	head uint64
	tail uint32 // three more bytes, and in the highest 1 + the size; or hashedTail
	code uint32
}

const (
	inlineBytes = 11
	hashedTail  = 0xff << 24
)

var hashSeed = maphash.MakeSeed()

// slotFor reads a short text in a few loads, which overlap where they must.
func slotFor(text []byte) (s slot) {
	switch size := len(text); {
	case size > inlineBytes:
		var isNumber bool
		if s.head, isNumber = parseLongCount(text); !isNumber {
			return slot{head: maphash.Bytes(hashSeed, text), tail: hashedTail}
		}
	case size >= 8:
		s.head, s.tail = binary.LittleEndian.Uint64(text), binary.LittleEndian.Uint32(text[size-4:])>>8
	case size >= 4:
		s.head = pack(binary.LittleEndian.Uint32(text), binary.LittleEndian.Uint32(text[size-4:]))
	case size > 0:
		s.head = uint64(text[0])<<16 | uint64(text[size/2])<<8 | uint64(text[size-1])
	}
	s.tail |= uint32(len(text)+1) << 24
	return s
}

func (t slotTable) home(s slot) int {
	high, low := bits.Mul64(s.head^0xbf58476d1ce4e5b9, uint64(s.tail)<<16^0x9e3779b97f4a7c15)
	return int((high^low)*0x94d049bb133111eb>>32) & (len(t) - 1)
}

// probe returns the first slot from a position on that is empty or has the key.
func (t slotTable) probe(key slot, at int) int {
	for ; ; at++ {
		at &= len(t) - 1
		if s := &t[at]; s.head == key.head && s.tail == key.tail || s.tail == 0 {
			return at
		}
	}
}

// reserve keeps the table at most half full with that many keys.
func (t *slotTable) reserve(keys int) {
	if 2*keys <= len(*t) {
		return
	}
	larger := slotTable(pages.Make[slot](max(16, 1<<bits.Len(uint(2*keys-1)))))
	for _, s := range *t {
		if s.tail != 0 {
			larger[larger.probe(slot{}, larger.home(s))] = s
		}
	}
	*t = larger
}

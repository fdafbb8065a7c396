// Package decimal converts integers to and from text eight digits at a time, with one
// machine word as the vector. It serves the loops where strconv would be most of the run.
package decimal

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	zeros     = 0x3030303030303030 // "00000000"
	wordLimit = 100_000_000        // the least number with more digits than a word has bytes
)

// Append appends the digits of x to dst. It may overwrite dst's spare capacity.
func Append(dst []byte, x uint64) []byte {
	if x < 10 {
		return append(dst, '0'+byte(x))
	}
	if x >= wordLimit {
		return binary.LittleEndian.AppendUint64(Append(dst, x/wordLimit), spread(x%wordLimit)|zeros)
	}
	digits := spread(x)
	padding := bits.TrailingZeros64(digits) & 56
	dst = slices.Grow(dst, 8)
	binary.LittleEndian.PutUint64(dst[len(dst):len(dst)+8], (digits|zeros)>>padding)
	return dst[:len(dst)+8-padding/8]
}

// AppendAll is [Append] for each number, with a separator after it.
func AppendAll(dst []byte, xs []uint64, separator byte) []byte {
	const longest = len("18446744073709551615 ")
	at, fourZeros := len(dst), uint64(separator)<<8*0x0001000100010001|0x0030003000300030
	dst = slices.Grow(dst, longest*len(xs))
	dst = dst[:cap(dst)]
	for len(xs) > 0 {
		if len(xs) >= 4 && xs[0]|xs[1]|xs[2]|xs[3] < 10 {
			binary.LittleEndian.PutUint64(dst[at:at+8], fourZeros|xs[0]|xs[1]<<16|xs[2]<<32|xs[3]<<48)
			at, xs = at+8, xs[4:]
			continue
		}
		some := xs[:min(4, len(xs))]
		for _, x := range some {
			if x < uint64(len(short)) {
				binary.LittleEndian.PutUint32(dst[at:at+4], short[x])
				at += int(short[x] >> 24)
			} else {
				at = len(Append(dst[:at], x)) + 1
			}
			dst[at-1] = separator
		}
		xs = xs[len(some):]
	}
	return dst[:at]
}

// short holds each small number's digits, and in the last byte their count plus one.
var short = func() (texts [1000]uint32) {
	for x := range texts {
		var text [8]byte
		text[3] = byte(len(Append(text[:0], uint64(x))) + 1)
		texts[x] = binary.LittleEndian.Uint32(text[:])
	}
	return texts
}()

// spread returns the eight digits of x, one a byte, the most significant in the lowest byte.
// Each step halves every lane, dividing by a multiplication that is exact in the lane's range.
func spread(x uint64) uint64 {
	fours := x/10000 | x%10000<<32
	hundreds := fours * 10486 >> 20 & 0x0000007f0000007f
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000f000f000f000f
	return tens | (twos-10*tens)<<8
}

// Stops returns a mask whose bit i is set if character i of word, read as little-endian, is
// not a digit. It may also set the bit after a character that is not ASCII.
func Stops(word uint64) uint32 {
	word ^= zeros
	return uint32((word + 0x7676767676767676 | word) & 0x8080808080808080 * 0x0002040810204081 >> 56)
}

// Value returns the number spelt by the first characters of word, which must be 1 to 8 digits.
func Value(word uint64, digits int) uint32 {
	word = word << ((64 - 8*uint(digits)) & 63) & 0x0f0f0f0f0f0f0f0f
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return uint32(word * (10000<<32 + 1) >> 32)
}

package wl

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"math/bits"

	"github.com/zeebo/xxh3"
)

// Version numbers the definition of colours and hashes. Those of one version are the same on
// every platform and in every release.
const Version = 1

// A Color names the structure around a vertex, or that of a whole graph.
//
// It is a hash of that structure, so different colours prove a difference, and equal ones are
// evidence of sameness. It is not cryptographic: someone who sets out to can make a collision.
type Color struct{ High, Low uint64 }

// String returns 32 hexadecimal digits.
func (c Color) String() string { return string(c.Append(nil)) }

// Append appends [Color.String] to dst.
func (c Color) Append(dst []byte) []byte {
	var raw [16]byte
	binary.BigEndian.PutUint64(raw[:], c.High)
	binary.BigEndian.PutUint64(raw[8:], c.Low)
	return hex.AppendEncode(dst, raw[:])
}

// Compare orders colours as their strings are ordered.
func (c Color) Compare(d Color) int {
	if c.High != d.High {
		return cmp.Compare(c.High, d.High)
	}
	return cmp.Compare(c.Low, d.Low)
}

// Odd constants with no structure: the first fractional digits of the square roots of primes.
const (
	root2  = 0x6a09e667f3bcc909
	root3  = 0xbb67ae8584caa73b
	root5  = 0x3c6ef372fe94f82b
	root7  = 0xa54ff53a5f1d36f1
	root11 = 0x510e527fade682d1
	root13 = 0x9b05688c2b3e6c1f
)

// fold mixes all of x into every bit of its result. It is not one-to-one.
func fold(x, factor uint64) uint64 {
	high, low := bits.Mul64(x^root13, factor)
	return high ^ low
}

// mixed is a one-to-one function whose values look independent: a Feistel network of folds.
func (c Color) mixed() Color {
	c.High += fold(c.Low, root2)
	c.Low ^= fold(c.High, root3)
	c.High += fold(c.Low, root5)
	c.Low ^= fold(c.High, root7)
	return c
}

// plus merges multisets, which are named by the sums of their members' colours.
func (c Color) plus(d Color) Color { return Color{c.High + d.High, c.Low + d.Low} }

func (c Color) minus(d Color) Color { return Color{c.High - d.High, c.Low - d.Low} }

// then names an ordered pair. The first part must be a colour; the second may be a sum or a number.
func (c Color) then(d Color) Color { return Color{c.High*root11 + d.High, c.Low*root7 + d.Low}.mixed() }

func (c Color) thenNumber(x uint64) Color { return c.then(Color{Low: x}) }

func sumOf(colors []Color) (sum Color) {
	for _, c := range colors {
		sum = sum.plus(c)
	}
	return sum
}

// nameOf hashes a label by itself, so that neighbouring labels cannot run together.
func nameOf(label string) Color {
	h := xxh3.HashString128Seed(label, Version)
	return Color{h.Hi, h.Lo}
}

// scrambled is a one-to-one mix of one word, for the colours of tuples.
func scrambled(x uint64) uint64 {
	x = (x ^ x>>32) * root3
	x = (x ^ x>>29) * root13
	return x ^ x>>32
}

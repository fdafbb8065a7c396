// Package wide does arithmetic on columns of unsigned integers of a fixed number of
// 64-bit limbs. Every operation wraps around at the width of its destination, so a result
// is exact whenever its true value fits there, however large the steps on the way.
package wide

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/exact"
)

// A Number is one integer, least significant limb first. Operands may have any width.
type Number []uint64

func (z Number) limb(i int) uint64 {
	if i < len(z) {
		return z[i]
	}
	return 0
}

// Set makes z equal to x.
func (z Number) Set(x Number) {
	for i := range z {
		z[i] = x.limb(i)
	}
}

// Add adds x to z.
func (z Number) Add(x Number) {
	carry := uint64(0)
	for i := range z {
		z[i], carry = bits.Add64(z[i], x.limb(i), carry)
	}
}

// AddScaled adds x·factor to z.
func (z Number) AddScaled(x Number, factor uint64) {
	carry := uint64(0)
	for i := range z {
		high, low := bits.Mul64(x.limb(i), factor)
		low, first := bits.Add64(low, carry, 0)
		sum, second := bits.Add64(z[i], low, 0)
		z[i], carry = sum, high+first+second
	}
}

// Mul multiplies z by x, which must not overlap it.
func (z Number) Mul(x Number) {
	for i, limb := range slices.Backward(z) {
		if limb != 0 {
			z[i] = 0
			z[i:].AddScaled(x, limb)
		}
	}
}

// Negate replaces z by its two's complement.
func (z Number) Negate() {
	borrow := uint64(0)
	for i := range z {
		z[i], borrow = bits.Sub64(0, z[i], borrow)
	}
}

// Divide divides z by a positive divisor, rounding down.
func (z Number) Divide(divisor uint64) {
	remainder := uint64(0)
	for i, limb := range slices.Backward(z) {
		z[i], remainder = bits.Div64(remainder, limb, divisor)
	}
}

// Small reports whether z is all in its first limb.
func (z Number) Small() bool {
	for _, limb := range z[1:] {
		if limb != 0 {
			return false
		}
	}
	return true
}

// Int returns z's value.
func (z Number) Int() exact.Int {
	if z.Small() {
		return exact.FromUint64(z[0])
	}
	var bytes []byte
	for _, limb := range slices.Backward(z) {
		bytes = binary.BigEndian.AppendUint64(bytes, limb)
	}
	return exact.FromBig(new(big.Int).SetBytes(bytes))
}

// SetInt makes z equal to x.
func (z Number) SetInt(x exact.Int) {
	if small, ok := x.Uint64(); ok {
		z.Set(Number{small})
		return
	}
	rest, mask := x.Big(), new(big.Int).SetUint64(1<<64-1)
	for i := range z {
		z[i] = new(big.Int).And(rest, mask).Uint64()
		rest.Rsh(rest, 64)
	}
}

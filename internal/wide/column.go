package wide

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/pages"
)

// A Column is a sequence of numbers of one width. Operations go row by row over columns of
// equal length, and run as plain machine-word loops where all have one limb.
type Column struct {
	Limbs int
	Words []uint64
}

// Make returns a column of zeros.
func Make(limbs, rows int) Column { return Column{limbs, pages.Make[uint64](limbs * rows)} }

// Rows returns the length of c.
func (c Column) Rows() int { return len(c.Words) / c.Limbs }

// Row returns one number, sharing c's memory.
func (c Column) Row(i int) Number { return c.Words[i*c.Limbs:][:c.Limbs] }

// Slice returns the rows from..to-1, sharing c's memory.
func (c Column) Slice(from, to int) Column {
	return Column{c.Limbs, c.Words[from*c.Limbs : to*c.Limbs]}
}

func (c Column) narrow(x Column) bool { return c.Limbs == 1 && x.Limbs == 1 }

// Narrowed returns c if it has at most that many limbs, and otherwise a copy that wraps there.
func (c Column) Narrowed(limbs int) Column {
	if c.Limbs <= limbs {
		return c
	}
	narrowed := Make(limbs, c.Rows())
	narrowed.Set(c)
	return narrowed
}

// double returns the first two limbs of a row. Columns of up to two limbs, which a hub
// soon needs, are computed from these in registers.
func (c Column) double(i int) Double {
	if c.Limbs == 1 {
		return Double{Low: c.Words[i]}
	}
	return Double{c.Words[i*c.Limbs], c.Words[i*c.Limbs+1]}
}

func (c Column) setDouble(i int, x Double) {
	if c.Words[i*c.Limbs] = x.Low; c.Limbs == 2 {
		c.Words[2*i+1] = x.High
	}
}

// Fill sets every row to x.
func (c Column) Fill(x uint64) {
	clear(c.Words)
	for i := 0; i < len(c.Words); i += c.Limbs {
		c.Words[i] = x
	}
}

// Set copies x into c.
func (c Column) Set(x Column) {
	if c.Limbs == x.Limbs {
		copy(c.Words, x.Words)
		return
	}
	if c.Limbs <= 2 {
		for i := range c.Rows() {
			c.setDouble(i, x.double(i))
		}
		return
	}
	for i := range c.Rows() {
		c.Row(i).Set(x.Row(i))
	}
}

// Mul multiplies c by x.
func (c Column) Mul(x Column) {
	if c.narrow(x) {
		words := c.Words[:len(x.Words)]
		for i, word := range x.Words {
			words[i] *= word
		}
		return
	}
	if c.Limbs <= 2 {
		for i := range c.Rows() {
			c.setDouble(i, c.double(i).Times(x.double(i)))
		}
		return
	}
	for i := range c.Rows() {
		c.Row(i).Mul(x.Row(i))
	}
}

// AddScaled adds x·factor to c.
func (c Column) AddScaled(x Column, factor int64) {
	if c.narrow(x) {
		words := c.Words[:len(x.Words)]
		for i, word := range x.Words {
			words[i] += word * uint64(factor)
		}
		return
	}
	if c.Limbs <= 2 {
		for i := range c.Rows() {
			c.setDouble(i, c.double(i).Plus(x.double(i).Times(Signed(factor))))
		}
		return
	}
	for i := range c.Rows() {
		row := c.Row(i)
		if factor >= 0 {
			row.AddScaled(x.Row(i), uint64(factor))
			continue
		}
		row.Negate()
		row.AddScaled(x.Row(i), -uint64(factor))
		row.Negate()
	}
}

// DivideExactly divides c by a positive divisor of all its rows.
func (c Column) DivideExactly(divisor uint64) {
	if divisor == 1 {
		return
	}
	if c.Limbs > 1 {
		for i := range c.Rows() {
			c.Row(i).Divide(divisor)
		}
		return
	}
	// With no remainder, dividing by an odd number is multiplying by its inverse
	// modulo 2⁶⁴. Each Newton step doubles the inverse's three correct bits.
	shift := bits.TrailingZeros64(divisor) & 63
	odd := divisor >> shift
	inverse := odd
	for range 5 {
		inverse *= 2 - odd*inverse
	}
	for i, word := range c.Words {
		c.Words[i] = (word >> shift) * inverse
	}
}

// Gather sets row i of c to row index[i] of x.
func (c Column) Gather(x Column, index []uint32) {
	if c.narrow(x) {
		words := c.Words[:len(index)]
		for i, at := range index {
			words[i] = x.Words[at]
		}
		return
	}
	for i, at := range index {
		c.Row(i).Set(x.Row(int(at)))
	}
}

// GatherSums sets row i of c to the sum of the rows of x that index[starts[i]:starts[i+1]] lists.
func (c Column) GatherSums(x Column, index, starts []uint32) {
	for i, end := range starts[1:] {
		listed := index[starts[i]:end]
		switch {
		case c.narrow(x):
			sum := uint64(0)
			for _, at := range listed {
				sum += x.Words[at]
			}
			c.Words[i] = sum
		case c.Limbs <= 2:
			var sum Double
			for _, at := range listed {
				sum = sum.Plus(x.double(int(at)))
			}
			c.setDouble(i, sum)
		default:
			clear(c.Row(i))
			for _, at := range listed {
				c.Row(i).Add(x.Row(int(at)))
			}
		}
	}
}

// Scatter adds row i of x to row index[i] of c.
func (c Column) Scatter(x Column, index []uint32) {
	if c.narrow(x) {
		words := x.Words[:len(index)]
		for i, at := range index {
			c.Words[at] += words[i]
		}
		return
	}
	if c.Limbs <= 2 {
		for i, at := range index {
			c.setDouble(int(at), c.double(int(at)).Plus(x.double(i)))
		}
		return
	}
	for i, at := range index {
		c.Row(int(at)).Add(x.Row(i))
	}
}

// SumInto adds all rows of c to z.
func (c Column) SumInto(z Number) {
	if c.Limbs > 1 {
		for i := range c.Rows() {
			z.Add(c.Row(i))
		}
		return
	}
	var low, high uint64
	for _, word := range c.Words {
		var carry uint64
		low, carry = bits.Add64(low, word, 0)
		high, _ = bits.Add64(high, 0, carry)
	}
	z.Add(Number{low, high})
}

// BitLen returns the bits that the largest limb needs.
func (c Column) BitLen() int {
	words, union := c.Words, uint64(0)
	for ; len(words) >= 8; words = words[8:] {
		union |= words[0] | words[1] | words[2] | words[3] | words[4] | words[5] | words[6] | words[7]
	}
	for _, word := range words {
		union |= word
	}
	return bits.Len64(union)
}

// FoldSigns reads each row in two's complement, and moves its sign to the lowest bit, so that small
// numbers stay small: 0, -1, 1, -2 become 0, 1, 2, 3.
func (c Column) FoldSigns() {
	for i := range c.Rows() {
		row := c.Row(i)
		sign, carry := uint64(int64(row[len(row)-1])>>63), uint64(0)
		for j, limb := range row {
			row[j], carry = (limb<<1|carry)^sign, limb>>63
		}
	}
}

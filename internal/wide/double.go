package wide

import "math/bits"

// A Double is a two-limb number that stays in registers, for the sums of inner loops.
type Double struct{ Low, High uint64 }

// Product returns x·y.
func Product(x, y uint64) Double {
	high, low := bits.Mul64(x, y)
	return Double{low, high}
}

// Plus returns x+y.
func (x Double) Plus(y Double) Double {
	low, carry := bits.Add64(x.Low, y.Low, 0)
	high, _ := bits.Add64(x.High, y.High, carry)
	return Double{low, high}
}

// Times returns x·y.
func (x Double) Times(y Double) Double {
	high, low := bits.Mul64(x.Low, y.Low)
	return Double{low, high + x.Low*y.High + x.High*y.Low}
}

// Number returns x's limbs.
func (x Double) Number() Number { return Number{x.Low, x.High} }

// Signed returns x in two's complement.
func Signed(x int64) Double { return Double{uint64(x), uint64(x >> 63)} }

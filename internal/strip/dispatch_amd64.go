//go:build !purego

package strip

import "golang.org/x/sys/cpu"

var hasAVX512, hasAVX2 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ, cpu.X86.HasAVX2

// dotFast serves one strip or two, which is k-WL for k of 2 or 3.
func dotFast(sums *[Width]uint64, scalars []uint64, strips [][]uint64) (done bool) {
	if len(strips) > 2 || !hasAVX2 {
		return false
	}
	cells := Width * len(scalars)
	first, last := &strips[0][:cells][0], &strips[len(strips)-1][:cells][0]
	switch {
	case hasAVX512 && len(strips) == 1:
		dot1AVX512(sums, &scalars[0], first, last, len(scalars))
	case hasAVX512:
		dot2AVX512(sums, &scalars[0], first, last, len(scalars))
	case len(strips) == 1:
		dot1AVX2(sums, &scalars[0], first, last, len(scalars))
	default:
		dot2AVX2(sums, &scalars[0], first, last, len(scalars))
	}
	return true
}

// productFast serves the first rows, in blocks, and returns their number.
func productFast(sums []uint64, stride int, matrix []uint64, n int, strip []uint64) (rows int) {
	const height = 4
	for ; hasAVX512 && (rows+height)*n <= len(matrix); rows += height {
		blockAVX512(&sums[rows*stride:][:(height-1)*stride+Width][0], stride, &matrix[rows*n], &strip[:Width*n][0], n)
	}
	return rows
}

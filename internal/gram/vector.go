package gram

import "math"

//go:generate go run -C ../asmgen . -pkg gram -out ../gram/kernels_amd64.s -stubs ../gram/kernels_amd64.go

// width is the number of graphs in a panel: as many sums as eight of the widest registers hold.
const width = 64

// combineWidePortable sets sums to the sum of some lines of a panel, each times its factor.
func combineWidePortable(sums *[width]float64, panel []float64, lines []uint32, factors []float64) {
	clear(sums[:])
	for term, line := range lines {
		factor := factors[term]
		for i, x := range (*[width]float64)(panel[int(line)*width:]) {
			sums[i] += float64(factor * x) // the conversion forbids fusing, which would round otherwise
		}
	}
}

// combineNarrowPortable is [combineWidePortable] where each cell and factor is two numbers of 15 bits,
// and their product is the dot product. The sums must fit 31 bits.
func combineNarrowPortable(sums *[width]float64, panel []uint32, lines []uint32, factors []uint32) {
	var counts [width]uint32
	for term, line := range lines {
		low, high := factors[term]&0xffff, factors[term]>>16
		for i, x := range (*[width]uint32)(panel[int(line)*width:]) {
			counts[i] += low*(x&0xffff) + high*(x>>16)
		}
	}
	for i, count := range counts {
		sums[i] = float64(count)
	}
}

// cosinesPortable is [Cosines].
func cosinesPortable(values, others []float64, own float64) {
	for i := range values {
		values[i] /= math.Sqrt(own * others[i])
	}
}

// Cosines divides each of a row's values by the root of the product of two squared lengths,
// the row's own and the column's. Taking one root of the product gives equal vectors exactly 1.
func Cosines(values, others []float64, own float64) {
	done := cosinesFast(values, others[:len(values)], own)
	cosinesPortable(values[done:], others[done:], own)
}

package gram

import "math"

//go:generate go run -C ../asmgen . -pkg gram -out ../gram/kernels_amd64.s -stubs ../gram/kernels_amd64.go

// width is the number of graphs in a panel: as many sums as eight of the widest registers hold.
const width = 64

// combinePortable sets sums to the sum of some rows of a panel, each times its factor.
func combinePortable(sums *[width]float64, panel []float64, rows []uint32, factors []float64) {
	clear(sums[:])
	for term, row := range rows {
		factor := factors[term]
		for i, x := range (*[width]float64)(panel[int(row)*width:]) {
			sums[i] += float64(factor * x) // the conversion forbids fusing, which would round otherwise
		}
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

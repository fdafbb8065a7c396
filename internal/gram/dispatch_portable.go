//go:build !amd64 || purego

package gram

func combine(sums *[width]float64, panel []float64, rows []uint32, factors []float64) {
	combinePortable(sums, panel, rows, factors)
}

func cosinesFast(_, _ []float64, _ float64) (done int) { return 0 }

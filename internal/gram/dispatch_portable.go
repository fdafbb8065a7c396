//go:build !amd64 || purego

package gram

var combineWide, combineNarrow = combineWidePortable, combineNarrowPortable

func cosinesFast(_, _ []float64, _ float64) (done int) { return 0 }

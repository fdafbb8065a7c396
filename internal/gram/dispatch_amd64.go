//go:build !purego

package gram

import "golang.org/x/sys/cpu"

var hasAVX512, hasAVX = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ, cpu.X86.HasAVX

// combine is [combinePortable]. The rows must lie within the panel.
func combine(sums *[width]float64, panel []float64, rows []uint32, factors []float64) {
	switch {
	case len(rows) == 0 || !hasAVX:
		combinePortable(sums, panel, rows, factors)
	case hasAVX512:
		combineAVX512(sums, &panel[0], &rows[0], &factors[0], len(rows))
	default:
		combineAVX(sums, &panel[0], &rows[0], &factors[0], len(rows))
	}
}

func cosinesFast(values, others []float64, own float64) (done int) {
	if len(values) < 4 || !hasAVX {
		return 0
	}
	cosinesAVX(&values[0], &others[0], own, len(values)/4)
	return len(values) &^ 3
}

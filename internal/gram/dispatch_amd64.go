//go:build !purego

package gram

import "golang.org/x/sys/cpu"

var hasAVX512, hasAVX2 = cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512BW, cpu.X86.HasAVX2

// combineWide is [combineWidePortable]. The lines must lie within the panel.
func combineWide(sums *[width]float64, panel []float64, lines []uint32, factors []float64) {
	switch {
	case len(lines) == 0 || !hasAVX2:
		combineWidePortable(sums, panel, lines, factors)
	case hasAVX512:
		combineWideAVX512(sums, &panel[0], &lines[0], &factors[0], len(lines))
	default:
		combineWideAVX2(sums, &panel[0], &lines[0], &factors[0], len(lines))
	}
}

// combineNarrow is [combineNarrowPortable]. The lines must lie within the panel.
func combineNarrow(sums *[width]float64, panel []uint32, lines []uint32, factors []uint32) {
	switch {
	case len(lines) == 0 || !hasAVX2:
		combineNarrowPortable(sums, panel, lines, factors)
	case hasAVX512:
		combineNarrowAVX512(sums, &panel[0], &lines[0], &factors[0], len(lines))
	default:
		combineNarrowAVX2(sums, &panel[0], &lines[0], &factors[0], len(lines))
	}
}

func cosinesFast(values, others []float64, own float64) (done int) {
	if len(values) < 4 || !hasAVX2 {
		return 0
	}
	cosinesAVX(&values[0], &others[0], own, len(values)/4)
	return len(values) &^ 3
}

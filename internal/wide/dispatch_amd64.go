//go:build !purego

package wide

import (
	"math"

	"golang.org/x/sys/cpu"
)

// combineFast combines as many of the first rows as the vector kernel can, and says how many.
func (c Column) combineFast(columns []Column, factors []int64) (rows int) {
	const blockRows, mostTerms = 16, 64
	if !cpu.X86.HasAVX2 || c.Limbs > 1 || len(c.Words) < blockRows {
		return 0
	}
	rows = len(c.Words) / blockRows * blockRows
	// The terms to add go before the middle, and those to subtract after it.
	var starts [2*mostTerms + 1]*uint64
	var sizes [2*mostTerms + 1]uint64
	first, end := mostTerms, mostTerms
	for i, factor := range factors {
		if columns[i].Limbs > 1 || factor > math.MaxUint32 || factor < -math.MaxUint32 || first == 0 || end == 2*mostTerms {
			return 0
		}
		start := &columns[i].Words[:rows][0]
		if factor >= 0 {
			first--
			starts[first], sizes[first] = start, uint64(factor)
		} else {
			starts[end], sizes[end] = start, uint64(-factor)
			end++
		}
	}
	combineBlocks(&c.Words[0], rows/blockRows, &starts[first], &sizes[first], mostTerms-first, end-mostTerms)
	return rows
}

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func wideKernels() { combine() }

// combine keeps the sums of 16 rows in registers while it goes through the terms. AVX2
// multiplies only 32-bit halves, so the products of the high halves are summed apart.
func combine() {
	const vectors, vectorBytes = 4, 32
	function("combineBlocks", "func(sums *uint64, blocks int, columns **uint64, factors *uint64, added, subtracted int)",
		"sets 16·blocks sums to that many multiples of columns, less that many more. Factors have 32 bits.")
	sums, blocks, offset := argument("sums"), argument("blocks"), zero()
	at := func(base reg.Register, i int) operand.Mem {
		return operand.Mem{Base: base, Index: offset, Scale: 1, Disp: vectorBytes * i}
	}
	countDown(blocks, func() {
		var low, high [vectors]reg.VecVirtual
		for i := range vectors {
			low[i], high[i] = build.YMM(), build.YMM()
			build.VPXOR(low[i], low[i], low[i])
			build.VPXOR(high[i], high[i], high[i])
		}
		columns, factors := argument("columns"), argument("factors")
		terms := func(count reg.Register, accumulate func(_, _, _ operand.Op)) {
			none := newLabel("none")
			build.TESTQ(count, count)
			build.JZ(none)
			countDown(count, func() {
				column, factor := copyOf(word(columns, 0)), build.YMM()
				build.VPBROADCASTQ(word(factors, 0), factor)
				for i := range vectors {
					lower, upper := build.YMM(), build.YMM()
					build.VMOVDQU(at(column, i), lower)
					build.VPSHUFD(operand.U8(0b11_11_01_01), lower, upper)
					build.VPMULUDQ(factor, lower, lower)
					build.VPMULUDQ(factor, upper, upper)
					accumulate(lower, low[i], low[i])
					accumulate(upper, high[i], high[i])
				}
				build.ADDQ(operand.U8(8), columns)
				build.ADDQ(operand.U8(8), factors)
			})
			place(none)
		}
		terms(argument("added"), func(x, y, z operand.Op) { build.VPADDQ(x, y, z) })
		terms(argument("subtracted"), func(x, y, z operand.Op) { build.VPSUBQ(x, y, z) })
		for i := range vectors {
			build.VPSLLQ(operand.U8(32), high[i], high[i])
			build.VPADDQ(high[i], low[i], low[i])
			build.VMOVDQU(low[i], at(sums, i))
		}
		build.ADDQ(operand.U32(vectors*vectorBytes), offset)
	})
	build.VZEROUPPER()
	build.RET()
}

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// prefetchKernels loads into the second cache, which can have far more misses under way than the first.
func prefetchKernels() {
	function("prefetch", "func(items, size uintptr, indices *uint32, count int)",
		"starts to load the items of that size at a positive count of indices.")
	items, size, indices, count := argument("items"), argument("size"), argument("indices"), argument("count")
	countDown(count, func() {
		offset := build.GP64()
		build.MOVL(operand.Mem{Base: indices}, offset.As32())
		build.IMULQ(size, offset)
		build.PREFETCHT1(operand.Mem{Base: items, Index: offset, Scale: 1})
		build.ADDQ(operand.U8(4), indices)
	})
	build.RET()
}

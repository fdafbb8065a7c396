package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func rankedKernels() {
	function("prefetch", "func(heads, starts, vertices *uint32, count int)",
		"starts to load the two cache lines at heads[starts[v]], for a positive count of vertices.")
	heads, starts, vertices, count := argument("heads"), argument("starts"), argument("vertices"), argument("count")
	countDown(count, func() {
		at := build.GP64()
		build.MOVL(operand.Mem{Base: vertices}, at.As32())
		build.MOVL(operand.Mem{Base: starts, Index: at, Scale: 4}, at.As32())
		build.PREFETCHT0(operand.Mem{Base: heads, Index: at, Scale: 4})
		build.PREFETCHT0(operand.Mem{Base: heads, Index: at, Scale: 4, Disp: 60})
		build.ADDQ(operand.U8(4), vertices)
	})
	build.RET()
}

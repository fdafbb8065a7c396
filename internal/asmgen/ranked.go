package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func rankedKernels() {
	prefetch()
	copyBelow()
}

func prefetch() {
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

// copyBelow copies eight heads at a time, and keeps those before the first that is top.
func copyBelow() {
	function("copyBelow", "func(room *uint32, enough int, heads, starts, middles *uint32, count int, top uint64) (found, taken int)",
		"copies heads from starts[middle] up to top, for a positive count of middles or until it has enough.")
	room, enough, heads, starts := argument("room"), argument("enough"), argument("heads"), argument("starts")
	middles, count, found, taken := argument("middles"), argument("count"), zero(), zero()
	tops, at, before, vector := build.YMM(), build.GP64(), build.GP64(), build.YMM()
	build.VMOVQ(argument("top"), tops.AsX())
	build.VPBROADCASTD(tops.AsX(), tops)
	nextMiddle, nextVector, done := newLabel("middle"), newLabel("vector"), newLabel("done")
	place(nextMiddle)
	build.MOVL(operand.Mem{Base: middles, Index: taken, Scale: 4}, at.As32())
	build.MOVL(operand.Mem{Base: starts, Index: at, Scale: 4}, at.As32())
	place(nextVector)
	build.VMOVDQU(operand.Mem{Base: heads, Index: at, Scale: 4}, vector)
	build.VMOVDQU(vector, operand.Mem{Base: room, Index: found, Scale: 4})
	build.VPCMPEQD(tops, vector, vector)
	build.VMOVMSKPS(vector, before.As32())
	build.ADDQ(operand.U8(8), at)
	build.ADDQ(operand.U8(8), found)
	build.TESTQ(before, before)
	build.JZ(nextVector)
	build.TZCNTQ(before, before)
	build.LEAQ(operand.Mem{Base: found, Index: before, Scale: 1, Disp: -8}, found)
	build.INCQ(taken)
	build.CMPQ(found, enough)
	build.JGE(done)
	build.CMPQ(taken, count)
	build.JL(nextMiddle)
	place(done)
	build.Store(found, build.Return("found"))
	build.Store(taken, build.Return("taken"))
	build.VZEROUPPER()
	build.RET()
}

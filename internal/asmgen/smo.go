package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func smoKernels() {
	smoStep()
	smoPartner()
	smoPack()
	smoAddRows()
}

func floatLanes(name string) reg.VecVirtual {
	// Loading the argument first would take an SSE instruction, which some processors punish amid AVX.
	scalar, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	lanes := build.YMM()
	build.VBROADCASTSS(scalar.Addr, lanes)
	return lanes
}

func constantLanes(bits uint32) reg.VecVirtual {
	scalar, lanes := build.GP32(), build.YMM()
	build.MOVL(operand.U32(bits), scalar)
	build.VMOVD(scalar, lanes.AsX())
	build.VPBROADCASTD(lanes.AsX(), lanes)
	return lanes
}

// acrossLanes returns the lanes of x combined into one value, in every lane.
func acrossLanes(x reg.VecVirtual, combine func(...operand.Op)) reg.VecVirtual {
	all, other := build.YMM(), build.YMM()
	build.VPERM2F128(operand.U8(1), x, x, other)
	combine(other, x, all)
	for _, order := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} {
		build.VPSHUFD(order, all, other)
		combine(other, all, all)
	}
	return all
}

// argmax emits a loop over the argument "length", and returns as result 0 the first place of the
// greatest value above floor, or a negative number. Value gives eight values from eight cells.
func argmax(floor uint32, value func(cells func(base reg.Register) operand.Mem) reg.VecVirtual) {
	const equal, greater = operand.U8(0), operand.U8(0x1e)
	length, at := argument("length"), zero()
	best, where, here, eight := constantLanes(floor), constantLanes(0xffffff00), constantLanes(0), constantLanes(8)
	next, mask := newLabel("next"), build.YMM()
	place(next)
	x := value(func(base reg.Register) operand.Mem { return operand.Mem{Base: base, Index: at, Scale: 4} })
	build.VCMPPS(greater, best, x, mask)
	build.VMAXPS(best, x, best)
	build.VBLENDVPS(mask, here, where, where)
	build.VPADDD(eight, here, here)
	build.ADDQ(operand.U8(8), at)
	build.CMPQ(at, length)
	build.JL(next)

	lane, first := build.YMM(), build.GP64()
	build.MOVQ(operand.U64(0x0706050403020100), first)
	build.VMOVQ(first, lane.AsX())
	build.VPMOVZXBD(lane.AsX(), lane)
	build.VPADDD(lane, where, where)
	build.VCMPPS(equal, acrossLanes(best, build.VMAXPS), best, mask)
	build.VBLENDVPS(mask, where, here, where)
	build.VMOVD(acrossLanes(where, build.VPMINSD).AsX(), first.As32())
	build.Store(first.As32(), build.ReturnIndex(0))
}

func smoStep() {
	function("stepAVX2", "func(gradient, rise, from, to *float32, length int, step float32) int32", "is stepPortable.")
	gradient, rise, from, to, step := argument("gradient"), argument("rise"), argument("from"), argument("to"), floatLanes("step")
	const minusInfinity = 0xff800000
	argmax(minusInfinity, func(cells func(reg.Register) operand.Mem) reg.VecVirtual {
		x := build.YMM()
		build.VMOVUPS(cells(from), x)
		build.VSUBPS(cells(to), x, x)
		build.VMULPS(step, x, x)
		build.VADDPS(cells(gradient), x, x)
		build.VMOVUPS(x, cells(gradient))
		build.VADDPS(cells(rise), x, x)
		return x
	})
	build.VZEROUPPER()
	build.RET()
}

func smoPartner() {
	function("partnerAVX2", "func(gradient, fall, halves, row *float32, length int, top, half, flat float32) (partner int32, gap float32)",
		"is partnerPortable.")
	gradient, fall, halves, row := argument("gradient"), argument("fall"), argument("halves"), argument("row")
	top, half, flat, nothing, gap := floatLanes("top"), floatLanes("half"), floatLanes("flat"), constantLanes(0), constantLanes(0)
	argmax(0, func(cells func(reg.Register) operand.Mem) reg.VecVirtual {
		slope, curvature := build.YMM(), build.YMM()
		build.VSUBPS(cells(gradient), top, slope)
		build.VADDPS(cells(fall), slope, slope)
		build.VMAXPS(nothing, slope, slope)
		build.VPMAXSD(slope, gap, gap) // floats that are not negative are ordered as their bits are
		build.VADDPS(cells(halves), half, curvature)
		build.VSUBPS(cells(row), curvature, curvature)
		build.VMAXPS(flat, curvature, curvature)
		build.VMULPS(slope, slope, slope)
		build.VDIVPS(curvature, slope, slope)
		return slope
	})
	widest := acrossLanes(gap, build.VPMAXSD)
	build.VZEROUPPER()
	build.Store(widest.AsX(), build.ReturnIndex(1))
	build.RET()
}

func smoPack() {
	function("packAVX2", "func(packed, row *float32, moves *uint32, count int)", "makes a positive count of moves.")
	packed, row, moves, count := argument("packed"), argument("row"), argument("moves"), argument("count")
	countDown(count, func() {
		from, to, x := build.GP64(), build.GP64(), build.YMM()
		build.MOVL(operand.Mem{Base: moves}, from.As32())
		build.MOVL(operand.Mem{Base: moves, Disp: 4}, to.As32())
		build.VPMOVZXBD(word(moves, 1), x)
		build.VPERMPS(operand.Mem{Base: row, Index: from, Scale: 4}, x, x)
		build.VMOVUPS(x, operand.Mem{Base: packed, Index: to, Scale: 4})
		build.ADDQ(operand.U8(16), moves)
	})
	build.VZEROUPPER()
	build.RET()
}

func smoAddRows() {
	function("addRowsAVX2", "func(sums *float64, rows *[4][]float32, factors *[4]float64, length int)", "is addRowsPortable.")
	sums, headers, scalars, length := argument("sums"), argument("rows"), argument("factors"), argument("length")
	var rows [4]reg.Register
	var factors [4]reg.VecVirtual
	for r := range rows {
		rows[r], factors[r] = copyOf(word(headers, 3*r)), build.YMM()
		build.VBROADCASTSD(word(scalars, r), factors[r])
	}
	at, next := zero(), newLabel("next")
	place(next)
	for half := range 2 {
		sum, cells := build.YMM(), operand.Mem{Base: sums, Index: at, Scale: 8, Disp: 32 * half}
		build.VMOVUPD(cells, sum)
		for r, row := range rows {
			x := build.YMM()
			build.VCVTPS2PD(operand.Mem{Base: row, Index: at, Scale: 4, Disp: 16 * half}, x)
			build.VMULPD(factors[r], x, x)
			build.VADDPD(x, sum, sum)
		}
		build.VMOVUPD(sum, cells)
	}
	build.ADDQ(operand.U8(8), at)
	build.CMPQ(at, length)
	build.JL(next)
	build.VZEROUPPER()
	build.RET()
}

package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func gramKernels() {
	combinePanel("AVX512", 64, build.ZMM)
	combinePanel("AVX", 32, build.YMM)
	cosines()
}

// combinePanel keeps eight vectors of sums in registers, and passes over the terms as often as
// it takes to cover a row of the panel. It does not fuse multiplication with addition, so that
// it rounds as the portable form does.
func combinePanel(set string, vectorBytes int, vector func() reg.VecVirtual) {
	const rowShift, vectors = 9, 8
	function("combine"+set, "func(sums *[64]float64, panel *float64, rows *uint32, factors *float64, terms int)",
		"is combinePortable for at least one term.")
	out, panel, rows, factors := argument("sums"), argument("panel"), argument("rows"), argument("factors")
	for part := 0; part < 1<<rowShift; part += vectors * vectorBytes {
		var sums [vectors]reg.VecVirtual
		for i := range sums {
			sums[i] = vector()
			build.VXORPD(sums[i], sums[i], sums[i])
		}
		term := zero()
		countDown(argument("terms"), func() {
			row, factor := build.GP64(), vector()
			build.MOVL(operand.Mem{Base: rows, Index: term, Scale: 4}, row.As32())
			build.SHLQ(operand.U8(rowShift), row)
			build.ADDQ(panel, row)
			build.VBROADCASTSD(operand.Mem{Base: factors, Index: term, Scale: 8}, factor)
			for i, sum := range sums {
				product := vector()
				build.VMULPD(operand.Mem{Base: row, Disp: part + i*vectorBytes}, factor, product)
				build.VADDPD(product, sum, sum)
			}
			build.INCQ(term)
		})
		for i, sum := range sums {
			build.VMOVUPD(sum, operand.Mem{Base: out, Disp: part + i*vectorBytes})
		}
	}
	build.VZEROUPPER()
	build.RET()
}

func cosines() {
	function("cosinesAVX", "func(values, others *float64, own float64, quads int)",
		"is cosinesPortable for a positive number of groups of four values.")
	values, others, own := argument("values"), argument("others"), build.YMM()
	address, err := build.Param("own").Resolve()
	if err != nil {
		panic(err)
	}
	build.VBROADCASTSD(address.Addr, own)
	countDown(argument("quads"), func() {
		norm, value := build.YMM(), build.YMM()
		build.VMULPD(word(others, 0), own, norm)
		build.VSQRTPD(norm, norm)
		build.VMOVUPD(word(values, 0), value)
		build.VDIVPD(norm, value, value)
		build.VMOVUPD(value, word(values, 0))
		build.ADDQ(operand.U8(32), values)
		build.ADDQ(operand.U8(32), others)
	})
	build.VZEROUPPER()
	build.RET()
}

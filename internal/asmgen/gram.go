package main

import (
	"fmt"
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func gramKernels() {
	for _, set := range []vectorSet{{"AVX512", 64, build.ZMM}, {"AVX2", 32, build.YMM}} {
		combineWide(set)
		combineNarrow(set)
	}
	cosines()
}

type vectorSet struct {
	name   string
	bytes  int
	vector func() reg.VecVirtual
}

// A panelKind is the arithmetic of one kind of cell.
type panelKind struct {
	name, cell               string
	cellBytes                int
	broadcast, multiply, add func(...operand.Op)
	// store writes a vector of sums as float64.
	store func(sums reg.VecVirtual, to operand.Mem)
}

// combineWide does not fuse multiplication with addition, so that it rounds as the portable form does.
func combineWide(set vectorSet) {
	combinePanel(set, panelKind{"Wide", "float64", 8, build.VBROADCASTSD, build.VMULPD, build.VADDPD,
		func(sums reg.VecVirtual, to operand.Mem) { build.VMOVUPD(sums, to) }})
}

func combineNarrow(set vectorSet) {
	combinePanel(set, panelKind{"Narrow", "uint32", 4, build.VPBROADCASTD, build.VPMADDWD, build.VPADDD,
		func(sums reg.VecVirtual, to operand.Mem) {
			for half := range 2 {
				reals, counts := set.vector(), build.XMM()
				if set.bytes == 64 {
					counts = build.YMM()
					build.VEXTRACTI64X4(operand.U8(half), sums, counts)
				} else {
					build.VEXTRACTI128(operand.U8(half), sums, counts)
				}
				build.VCVTDQ2PD(counts, reals)
				build.VMOVUPD(reals, to.Offset(half*set.bytes))
			}
		}})
}

// combinePanel keeps up to eight vectors of sums in registers, and passes over the terms as often
// as it takes to cover a line of the panel.
func combinePanel(set vectorSet, kind panelKind) {
	function("combine"+kind.name+set.name,
		fmt.Sprintf("func(sums *[64]float64, panel *%s, lines *uint32, factors *%[1]s, terms int)", kind.cell),
		"is combine"+kind.name+"Portable for at least one term.")
	out, panel, lines, factors := argument("sums"), argument("panel"), argument("lines"), argument("factors")
	lineBytes := 64 * kind.cellBytes
	sums := make([]reg.VecVirtual, min(8, lineBytes/set.bytes))
	for part := 0; part < lineBytes; part += len(sums) * set.bytes {
		for i := range sums {
			sums[i] = set.vector()
			build.VXORPD(sums[i], sums[i], sums[i])
		}
		term := zero()
		countDown(argument("terms"), func() {
			line, factor := build.GP64(), set.vector()
			build.MOVL(operand.Mem{Base: lines, Index: term, Scale: 4}, line.As32())
			build.SHLQ(operand.U8(bits.TrailingZeros(uint(lineBytes))), line)
			build.ADDQ(panel, line)
			kind.broadcast(operand.Mem{Base: factors, Index: term, Scale: uint8(kind.cellBytes)}, factor)
			for i, sum := range sums {
				product := set.vector()
				kind.multiply(operand.Mem{Base: line, Disp: part + i*set.bytes}, factor, product)
				kind.add(product, sum, sum)
			}
			build.INCQ(term)
		})
		for i, sum := range sums {
			kind.store(sum, operand.Mem{Base: out, Disp: (part + i*set.bytes) * 8 / kind.cellBytes})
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

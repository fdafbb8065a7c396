package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func stripKernels() {
	for strips := 1; strips <= 2; strips++ {
		dotAVX512(strips)
		dotAVX2(strips)
	}
	blockAVX512()
}

// dot writes the frame of a kernel. Start makes the sums, and returns what adds one row to them
// and what stores them.
func dot(strips int, set string, start func() (add func(scalar, first, last operand.Mem), store func(sums operand.Mem))) {
	function(fmt.Sprint("dot", strips, set), "func(sums *[8]uint64, scalars, first, last *uint64, rows int)",
		fmt.Sprintf("is dotPortable for %d of the strips first and last.", strips))
	scalars, first, last, rows := argument("scalars"), argument("first"), argument("last"), argument("rows")
	add, store := start()
	offset := zero()
	countDown(rows, func() {
		row := func(base reg.Register, scale uint8) operand.Mem {
			return operand.Mem{Base: base, Index: offset, Scale: scale}
		}
		add(row(scalars, 1), row(first, 8), row(last, 8))
		build.ADDQ(operand.U8(8), offset)
	})
	store(operand.Mem{Base: argument("sums")})
	build.VZEROUPPER()
	build.RET()
}

func dotAVX512(strips int) {
	dot(strips, "AVX512", func() (func(_, _, _ operand.Mem), func(operand.Mem)) {
		sum := build.ZMM()
		build.VPXORQ(sum, sum, sum)
		add := func(scalar, first, last operand.Mem) {
			product := build.ZMM()
			build.VPBROADCASTQ(scalar, product)
			build.VPMULLQ(first, product, product)
			if strips == 2 {
				build.VPMULLQ(last, product, product)
			}
			build.VPADDQ(product, sum, sum)
		}
		return add, func(sums operand.Mem) { build.VMOVDQU64(sum, sums) }
	})
}

// dotAVX2 multiplies words by their halves. The two cross products come from one 32-bit
// multiplication by the word with its halves exchanged, and are summed apart until the end.
func dotAVX2(strips int) {
	const exchangeHalves = operand.U8(0b10_11_00_01)
	parts := func(x reg.VecVirtual, y operand.Op) (low, cross reg.VecVirtual) {
		low, cross = build.YMM(), build.YMM()
		build.VPMULUDQ(y, x, low)
		build.VPSHUFD(exchangeHalves, x, cross)
		build.VPMULLD(y, cross, cross)
		return low, cross
	}
	join := func(low, cross reg.VecVirtual) reg.VecVirtual {
		upper := build.YMM()
		build.VPSRLQ(operand.U8(32), cross, upper)
		build.VPADDD(upper, cross, upper)
		build.VPSLLQ(operand.U8(32), upper, upper)
		build.VPADDQ(upper, low, upper)
		return upper
	}
	dot(strips, "AVX2", func() (func(_, _, _ operand.Mem), func(operand.Mem)) {
		var lows, crosses [2]reg.VecVirtual
		for half := range 2 {
			lows[half], crosses[half] = build.YMM(), build.YMM()
			build.VPXOR(lows[half], lows[half], lows[half])
			build.VPXOR(crosses[half], crosses[half], crosses[half])
		}
		add := func(scalar, first, last operand.Mem) {
			factor := build.YMM()
			build.VPBROADCASTQ(scalar, factor)
			for half := range 2 {
				low, cross := parts(factor, first.Offset(32*half))
				if strips == 2 {
					low, cross = parts(join(low, cross), last.Offset(32*half))
				}
				build.VPADDQ(low, lows[half], lows[half])
				build.VPADDD(cross, crosses[half], crosses[half])
			}
		}
		return add, func(sums operand.Mem) {
			for half := range 2 {
				build.VMOVDQU(join(lows[half], crosses[half]), sums.Offset(32*half))
			}
		}
	})
}

// blockAVX512 reads each row of a strip once for several rows of scalars.
func blockAVX512() {
	const height = 4
	function("blockAVX512", "func(sums *uint64, sumStride int, scalars, strip *uint64, rows int)",
		fmt.Sprintf("is dotPortable for one strip and %d rows of scalars, which follow each other.", height))
	strip, rows := argument("strip"), argument("rows")
	var scalars [height]reg.Register
	var sums [height]reg.VecVirtual
	for i := range height {
		if i == 0 {
			scalars[i] = argument("scalars")
		} else {
			scalars[i] = build.GP64()
			build.LEAQ(operand.Mem{Base: scalars[i-1], Index: rows, Scale: 8}, scalars[i])
		}
		sums[i] = build.ZMM()
		build.VPXORQ(sums[i], sums[i], sums[i])
	}
	offset := zero()
	countDown(rows, func() {
		cells := build.ZMM()
		build.VMOVDQU64(operand.Mem{Base: strip, Index: offset, Scale: 8}, cells)
		for i, sum := range sums {
			// Some processors wait for the destination of a product, so it is written first.
			product := build.ZMM()
			build.VPBROADCASTQ(operand.Mem{Base: scalars[i], Index: offset, Scale: 1}, product)
			build.VPMULLQ(cells, product, product)
			build.VPADDQ(product, sum, sum)
		}
		build.ADDQ(operand.U8(8), offset)
	})
	out, stride := argument("sums"), argument("sumStride")
	for _, sum := range sums {
		build.VMOVDQU64(sum, operand.Mem{Base: out})
		build.LEAQ(operand.Mem{Base: out, Index: stride, Scale: 8}, out)
	}
	build.VZEROUPPER()
	build.RET()
}

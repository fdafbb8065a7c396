// Command gen writes the assembly of package bitset. Run it with go generate there.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// narrowWords is bitset.NarrowWords.
const narrowWords = 4

func main() {
	build.ConstraintExpr("!purego")
	for words := 1; words <= narrowWords; words++ {
		survey(words)
		triples(words)
	}
	induce()
	build.Generate()
}

func function(name, signature, doc string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
	build.Doc(name + " " + doc)
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

func copyOf(source operand.Op) reg.GPVirtual {
	r := build.GP64()
	build.MOVQ(source, r)
	return r
}

func zero() reg.GPVirtual {
	r := build.GP64()
	build.XORL(r.As32(), r.As32())
	return r
}

func word(base reg.Register, i int) operand.Mem { return operand.Mem{Base: base, Disp: 8 * i} }

var labels int

func newLabel(purpose string) operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint(purpose, labels))
}

func place(label operand.LabelRef) { build.Label(string(label)) }

// eachBit emits body once for each bit of set, lowest first. The body sees the position of
// the bit, and set without that bit and those below it.
func eachBit(set reg.Register, body func(position reg.GPVirtual)) {
	next, done := newLabel("next"), newLabel("done")
	build.TESTQ(set, set)
	build.JZ(done)
	place(next)
	position := build.GP64()
	build.TZCNTQ(set, position)
	build.BLSRQ(set, set)
	body(position)
	build.TESTQ(set, set)
	build.JNZ(next)
	place(done)
}

// rowOf returns the address of each word in the row of vertex 64·block+position.
func rowOf(rows reg.Register, words, block int, position reg.Register) func(i int) operand.Mem {
	index := position
	if words > 1 {
		index = build.GP64()
		build.IMUL3Q(operand.U8(words), position, index)
	}
	return func(i int) operand.Mem {
		return operand.Mem{Base: rows, Index: index, Scale: 8, Disp: 8 * (64*block*words + i)}
	}
}

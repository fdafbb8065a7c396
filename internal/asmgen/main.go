// Command asmgen writes the assembly of the package that -pkg names. Run it with go generate.
package main

import (
	"flag"
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	flag.Parse()
	build.ConstraintExpr("!purego")
	map[string]func(){"bitset": bitsetKernels, "gram": gramKernels, "prefetch": prefetchKernels, "ranked": rankedKernels, "smo": smoKernels, "strip": stripKernels, "wide": wideKernels}[flag.Lookup("pkg").Value.String()]()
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

// countDown emits body for each value of a positive counter from one below it down to 0.
func countDown(counter reg.Register, body func()) {
	next := newLabel("turn")
	build.DECQ(counter)
	place(next)
	body()
	build.DECQ(counter)
	build.JGE(next)
}

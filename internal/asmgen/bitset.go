package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// narrowWords is bitset.NarrowWords.
const narrowWords = 4

func bitsetKernels() {
	for words := 1; words <= narrowWords; words++ {
		survey(words)
		triples(words)
		overlaps(words)
	}
	overlaps(0)
	induce()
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

// overlaps writes the kernel for one width, or for any if that is 0.
func overlaps(words int) {
	name, doc := fmt.Sprint("overlaps", words), fmt.Sprintf("is overlapsPortable at a width of %d.", words)
	if words == 0 {
		name, doc = "overlapsWide", "is overlapsPortable at any width."
	}
	function(name, "func(sums *uint64, factor uint64, rows, set *uint64, words int, vertices *uint32, count int)", doc)
	sums, factor, rows, set := argument("sums"), argument("factor"), argument("rows"), argument("set")
	width, vertices, count := argument("words"), argument("vertices"), argument("count")
	var held []reg.Register
	for i := range words {
		held = append(held, copyOf(word(set, i)))
	}
	countDown(count, func() {
		row, cell := build.GP64(), operand.Mem{Base: sums, Index: count, Scale: 8}
		build.MOVL(operand.Mem{Base: vertices, Index: count, Scale: 4}, row.As32())
		build.IMULQ(width, row)
		sum := copyOf(cell)
		build.IMULQ(factor, sum)
		add := func(rowWord, setWord operand.Op) {
			shared := copyOf(rowWord)
			build.ANDQ(setWord, shared)
			build.POPCNTQ(shared, shared)
			build.ADDQ(shared, sum)
		}
		for i, setWord := range held {
			add(operand.Mem{Base: rows, Index: row, Scale: 8, Disp: 8 * i}, setWord)
		}
		if words == 0 {
			build.LEAQ(operand.Mem{Base: rows, Index: row, Scale: 8}, row)
			i := copyOf(width)
			countDown(i, func() { add(operand.Mem{Base: row, Index: i, Scale: 8}, operand.Mem{Base: set, Index: i, Scale: 8}) })
		}
		build.MOVQ(sum, cell)
	})
	build.RET()
}

func survey(words int) {
	function(fmt.Sprint("survey", words), "func(rows, set, remaining *uint64) (ends, squares, count, fewest uint64)",
		fmt.Sprintf("is surveyPortable at a width of %d.", words))
	rows, set := argument("rows"), argument("set")
	ends, squares, count, fewest := zero(), zero(), zero(), copyOf(operand.I32(-1))
	for block := range words {
		kept := copyOf(word(set, block))
		eachBit(copyOf(kept), func(position reg.GPVirtual) {
			row, gaps := rowOf(rows, words, block, position), copyOf(operand.I32(-1))
			for i := range words {
				missing := copyOf(row(i))
				build.ANDNQ(word(set, i), missing, missing)
				build.POPCNTQ(missing, missing)
				build.ADDQ(missing, gaps)
			}
			dropped := copyOf(kept)
			build.BTRQ(position, dropped)
			build.TESTQ(gaps, gaps)
			build.CMOVQEQ(dropped, kept)

			key := build.GP64()
			build.LEAQ(operand.Mem{Base: gaps, Disp: -1}, key)
			build.SHLQ(operand.U8(32), key)
			build.LEAQ(operand.Mem{Base: key, Index: position, Scale: 1, Disp: 64 * block}, key)
			build.CMPQ(key, fewest)
			build.CMOVQCS(key, fewest)

			build.ADDQ(gaps, ends)
			build.IMULQ(gaps, gaps)
			build.ADDQ(gaps, squares)
		})
		build.MOVQ(kept, word(argument("remaining"), block))
		build.POPCNTQ(kept, kept)
		build.ADDQ(kept, count)
	}
	for i, result := range []reg.Register{ends, squares, count, fewest} {
		build.Store(result, build.ReturnIndex(i))
	}
	build.RET()
}

func triples(words int) {
	function(fmt.Sprint("triples", words), "func(rows, set *uint64, flip uint64) uint64",
		fmt.Sprintf("is triplesPortable at a width of %d.", words))
	rows, set, flip, total := argument("rows"), argument("set"), argument("flip"), zero()
	within := func(row operand.Mem, mask operand.Op) reg.Register {
		r := copyOf(row)
		build.XORQ(flip, r)
		build.ANDQ(mask, r)
		return r
	}
	for i := range words {
		firsts := copyOf(word(set, i))
		eachBit(firsts, func(first reg.GPVirtual) {
			row, later := rowOf(rows, words, i, first), make([]reg.Register, words)
			later[i] = within(row(i), firsts)
			for j := i + 1; j < words; j++ {
				later[j] = within(row(j), word(set, j))
			}
			for j := i; j < words; j++ {
				eachBit(later[j], func(second reg.GPVirtual) {
					row := rowOf(rows, words, j, second)
					for k := j; k < words; k++ {
						thirds := within(row(k), later[k])
						build.POPCNTQ(thirds, thirds)
						build.ADDQ(thirds, total)
					}
				})
			}
		})
	}
	build.Store(total, build.ReturnIndex(0))
	build.RET()
}

func induce() {
	function("extractRows", "func(dst, rows, set *uint64, words int)",
		"is inducePortable: it packs the columns of set out of each of its rows with PEXT.")
	dst, blockRows, set, words := argument("dst"), argument("rows"), argument("set"), argument("words")
	block, nextBlock := zero(), newLabel("block")
	place(nextBlock)
	eachBit(copyOf(operand.Mem{Base: set, Index: block, Scale: 8}), func(row reg.GPVirtual) {
		build.IMULQ(words, row)
		build.LEAQ(operand.Mem{Base: blockRows, Index: row, Scale: 8}, row)
		extractRow(dst, row, set, words)
	})
	stride := copyOf(words)
	build.SHLQ(operand.U8(9), stride)
	build.ADDQ(stride, blockRows)
	build.INCQ(block)
	build.CMPQ(block, words)
	build.JB(nextBlock)
	build.RET()
}

// extractRow appends the packed row to dst, and advances dst past it.
func extractRow(dst, row, set, words reg.Register) {
	store := func(packed reg.Register) {
		build.MOVQ(packed, word(dst, 0))
		build.ADDQ(operand.U8(8), dst)
	}
	nextWord, fits, done := newLabel("word"), newLabel("fits"), newLabel("done")
	i, packed, filled := zero(), zero(), zero()
	place(nextWord)
	mask, piece := copyOf(operand.Mem{Base: set, Index: i, Scale: 8}), copyOf(operand.Mem{Base: row, Index: i, Scale: 8})
	shifted := build.GP64()
	build.PEXTQ(mask, piece, piece)
	build.SHLXQ(filled, piece, shifted)
	build.ORQ(shifted, packed)
	build.POPCNTQ(mask, mask)
	build.ADDQ(mask, filled)
	build.CMPQ(filled, operand.U8(64))
	build.JB(fits)
	store(packed)
	build.Comment("Keep the bits that overflowed. Two shifts, because one cannot move 64.")
	build.SUBQ(operand.U8(64), filled)
	build.SUBQ(filled, mask)
	build.DECQ(mask)
	build.SHRXQ(mask, piece, packed)
	build.SHRQ(operand.U8(1), packed)
	place(fits)
	build.INCQ(i)
	build.CMPQ(i, words)
	build.JB(nextWord)
	build.TESTQ(filled, filled)
	build.JZ(done)
	store(packed)
	place(done)
}

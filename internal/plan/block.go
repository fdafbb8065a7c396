package plan

import (
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// blockRows is small enough for the blocks of a few hundred nodes to stay in cache.
const blockRows = 256

// stretchRows are read in ascending order by one worker, so that the processor fetches ahead.
const stretchRows = 16 * blockRows

// A block is some consecutive rows of every node of a pass. Each worker has one.
type block struct {
	first            int
	low, high, parts []uint32 // of each row, as far as its level has them
	columns, outputs []wide.Column
	terms            []wide.Column // of the combination at hand
	// whole holds, for each instruction, the stored column that it reads, if any.
	whole []wide.Column
}

func (e *execution) eachBlock(p *pass, use func(*block)) {
	rows := p.level.Rows(e.g.Edges)
	partStart := e.g.PartStart
	if p.level == tally.Edge {
		partStart = make([]uint32, len(e.g.PartStart))
		for part, v := range e.g.PartStart {
			partStart[part] = e.g.First[v]
		}
	}
	needsParts, needsEnds := p.level != tally.Part && e.g.Parts() > 1 && p.does(total, ofPart), p.level == tally.Edge && p.does(incident, atLow, atHigh)
	blocks := make([]*block, e.job.Threads())
	e.job.EachRange("adding up", rows, stretchRows, func(worker, from, to int) {
		if blocks[worker] == nil {
			blocks[worker] = e.newBlock(p, min(rows, blockRows))
		}
		b := blocks[worker]
		for b.first = from; b.first < to && !e.job.Stopped(); b.first += blockRows {
			size := min(blockRows, to-b.first)
			b.low, b.high, b.parts = b.low[:size], b.high[:size], b.parts[:size]
			if needsParts {
				ranked.Owners(partStart, b.first, b.parts)
			}
			if needsEnds {
				e.g.Ends(b.first, b.low, b.high)
			}
			for i := range p.program {
				e.compute(b, i, &p.program[i])
			}
			use(b)
		}
	})
}

func (e *execution) newBlock(p *pass, rows int) *block {
	b := &block{
		low: make([]uint32, rows), high: make([]uint32, rows), parts: make([]uint32, rows),
		columns: make([]wide.Column, len(p.program)), whole: make([]wide.Column, len(p.program)),
	}
	for i, in := range p.program {
		if in.stored {
			b.whole[i] = e.stored[in.Node]
			continue
		}
		if b.columns[i] = wide.Make(e.limbs(in.bound), rows); in.storedInputs() {
			b.whole[i] = e.stored[in.inputs[0]]
		}
	}
	return b
}

func (e *execution) compute(b *block, place int, in *instruction) {
	size := len(b.parts)
	if in.stored {
		b.columns[place] = b.whole[place].Slice(b.first, b.first+size)
		return
	}
	c := b.columns[place].Slice(0, size)
	b.columns[place] = c
	switch in.op {
	case product:
		if len(in.operands) == 0 {
			c.Fill(1)
			return
		}
		c.Set(b.columns[in.operands[0]])
		for _, operand := range in.operands[1:] {
			c.Mul(b.columns[operand])
		}
	case combination:
		if in.zero() {
			return // as the block was made
		}
		b.terms = b.terms[:0]
		for _, operand := range in.operands {
			b.terms = append(b.terms, b.columns[operand])
		}
		c.Combine(b.terms, in.coefficients)
		c.DivideExactly(in.divisor)
	case atLow:
		c.Gather(b.whole[place], b.low)
	case atHigh:
		c.Gather(b.whole[place], b.high)
	case ofPart:
		c.Gather(b.whole[place], b.parts)
	case degrees:
		starts := e.g.Start[b.first:][:size+1]
		for i := range size {
			c.Words[i*c.Limbs] = uint64(starts[i+1] - starts[i])
		}
	case around:
		c.GatherSums(b.whole[place], e.g.Head, e.g.Start[b.first:][:size+1])
	}
}

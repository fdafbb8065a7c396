package plan

import (
	"sync"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// blockRows is small enough for the blocks of a few hundred nodes to stay in cache.
const blockRows = 256

// stretchRows are read in ascending order by one worker, so that the processor fetches ahead.
const stretchRows = 16 * blockRows

// An execution is one run of a plan on one graph.
type execution struct {
	job    *parallel.Job
	share  *parallel.Share
	g      *ranked.Attributed
	limbs  func(bound) int
	stored map[*Node]wide.Column
}

// Run computes the plan's columns in g, and passes them to emit in blocks of rows, from
// several workers at once. The blocks are valid only during the call.
func (p *Plan) Run(job *parallel.Job, g *ranked.Attributed, emit func(firstRow int, columns []wide.Column)) {
	p.run(job, nil, g, emit)
}

func (p *Plan) run(job *parallel.Job, share *parallel.Share, g *ranked.Attributed, emit func(firstRow int, columns []wide.Column)) {
	e := execution{job, share, g, extentOf(g.Graph).limbs, map[*Node]wide.Column{}}
	t := p.timetableFor(job, g.Graph)
	for i := range t.steps {
		step := &t.steps[i]
		if len(step.swept) > 0 {
			e.sweep(step.swept)
		} else {
			e.store(&step.pass)
		}
		if job.Stopped() {
			return
		}
		for _, n := range step.spent {
			delete(e.stored, n)
		}
	}
	e.eachBlock(&t.outputs, func(b *block) {
		b.outputs = b.outputs[:0]
		for _, sources := range t.outputs.sources {
			b.outputs = append(b.outputs, b.columns[sources[0]])
		}
		emit(b.first, b.outputs)
	})
}

func (e *execution) sweep(nodes []*Node) {
	var requests, divided []*sweep.Request
	byCall := map[*call]*sweep.Request{}
	for _, n := range nodes {
		if byCall[n.call] != nil {
			continue
		}
		r := &sweep.Request{Kind: n.call.kind, Limbs: e.limbs(n.bound)}
		for _, weight := range n.call.weights {
			// A weighted table fits in one limb, so that is all that it needs of a weight.
			r.Weights = append(r.Weights, tally.Table{Up: e.stored[weight.up].Narrowed(1), Down: e.stored[weight.down].Narrowed(1)})
		}
		if byCall[n.call] = r; n.call.divided {
			divided = append(divided, r)
		} else {
			requests = append(requests, r)
		}
	}
	sweep.Run(e.job, e.g, requests)
	sweep.Run(e.job.Sharing(e.share), e.g, divided)
	for _, n := range nodes {
		c, _ := byCall[n.call].Result.Directions(!n.down)
		e.stored[n] = c.Narrowed(e.limbs(n.bound))
	}
}

func (e *execution) store(p *pass) {
	columns := make([]wide.Column, len(p.targets))
	for i, n := range p.targets {
		columns[i] = wide.Make(e.limbs(n.bound), n.level.Rows(e.g.Edges))
	}
	locks := make([]sync.Mutex, len(columns))
	e.eachBlock(p, func(b *block) {
		for i, n := range p.targets {
			rows := b.columns[p.sources[i][0]]
			if n.op != incident && n.op != total {
				columns[i].Slice(b.first, b.first+rows.Rows()).Set(rows)
				continue
			}
			locks[i].Lock()
			switch {
			case n.op == incident:
				columns[i].Scatter(rows, b.low)
				columns[i].Scatter(b.columns[p.sources[i][1]], b.high)
			case b.parts[0] == b.parts[len(b.parts)-1]:
				rows.SumInto(columns[i].Row(int(b.parts[0])))
			default:
				columns[i].Scatter(rows, b.parts)
			}
			locks[i].Unlock()
		}
	})
	for i, n := range p.targets {
		e.stored[n] = columns[i]
	}
}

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

package plan

import (
	"sync"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
)

// An execution is one run of a plan on one graph.
type execution struct {
	job    *parallel.Job
	share  *parallel.Share
	g      *ranked.Attributed
	limbs  func(bound) int
	stored map[*Node]wide.Column
}

// run is [Page.Run] for a share of the work, or for all of it if that is nil.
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

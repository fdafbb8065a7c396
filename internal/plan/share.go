package plan

import (
	"fmt"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/wide"
)

// A Finish turns the sum of all shares of a column into counts: it is taken modulo
// 2^(64·Limbs), and divided by Divisor.
type Finish struct {
	Limbs   int
	Divisor uint64
}

// RunShare is [Page.Run] for one share of the work. Its columns hold signed, undivided sums, as
// [wide.Column.FoldSigns] leaves them, and it returns what finishes each. All shares must run the same
// graphs through a book in the same order, since the first to reach a page decides its plan.
func (p *Page) RunShare(job *parallel.Job, share *parallel.Share, g *ranked.Attributed, emit func(firstRow int, columns []wide.Column)) []Finish {
	d := p.divided(job, g)
	if d == nil {
		return nil
	}
	d = d.within(extentOf(g.Graph))
	job.Sharing(share).Choosing("plan", d.digest())
	schedule(d.share(share.Leads())).run(job, share, g, func(firstRow int, columns []wide.Column) {
		for _, c := range columns { // each is the block of a node that nothing else reads
			c.FoldSigns()
		}
		emit(firstRow, columns)
	})
	finishes := make([]Finish, len(d.outputs))
	for i, output := range d.outputs {
		finishes[i] = Finish{d.widths[d.places[output]], d.divisors[i]}
	}
	return finishes
}

// divided returns the division, or nil if the job stops before there is one.
func (p *Page) divided(job *parallel.Job, g *ranked.Attributed) *division {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.division == nil {
		planner := p.planner(job, g)
		if answers := planner.answerAll(p.book.queries); !job.Stopped() {
			if d := planner.divide(answers); !job.Stopped() {
				p.division = d
			}
		}
	}
	return p.division
}

// digest sums up what each share computes.
func (d *division) digest() uint64 {
	h := xxh3.New()
	for i, n := range d.nodes {
		fmt.Fprintln(h, n.op, n.level, d.inputs[i], n.coefficients, d.divided[i], d.portions[i], d.widths[i])
		if n.op == swept {
			kind := n.call.kind
			fmt.Fprintln(h, kind.Family.Name, kind.Core, kind.Roots, kind.Slots, n.down)
		}
	}
	return h.Sum64()
}

// share returns the outputs of one share. The terms that are whole are left to the one that leads.
func (d *division) share(leads bool) []*Node {
	parts, calls := slices.Clone(d.nodes), map[*call]*call{}
	// term returns a node as something that is added to the parts of others.
	term := func(n *Node) *Node {
		if i := d.places[n]; leads || d.portions[i] != whole {
			return parts[i]
		}
		return newNode(combination, n.level, n.bound)
	}
	for i, n := range d.nodes {
		if d.portions[i] == whole {
			continue
		}
		part := *n
		parts[i], part.inputs, part.coefficients = &part, nil, nil
		if d.portions[i] == signed {
			part.bound.limbs = d.widths[i]
		}
		for j, at := range d.inputs[i] {
			switch input := n.inputs[j]; {
			case n.op == combination:
				if leads || d.portions[at] != whole {
					part.inputs, part.coefficients = append(part.inputs, parts[at]), append(part.coefficients, n.coefficients[j])
				}
			case n.op == incident, n.op == swept && d.portions[d.inputs[i][j^1]] != whole:
				part.inputs = append(part.inputs, term(input))
			default:
				part.inputs = append(part.inputs, parts[at])
			}
		}
		if n.op != swept {
			continue
		}
		if part.call = calls[n.call]; part.call == nil {
			part.call = n.call.weightedBy(part.inputs)
			part.call.divided = d.divided[i]
			calls[n.call] = part.call
		}
	}
	outputs := make([]*Node, len(d.outputs))
	for i, output := range d.outputs {
		outputs[i] = term(output)
	}
	return outputs
}

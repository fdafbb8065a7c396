package plan

import (
	"slices"
	"sync"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/internal/tally"
)

// A Plan computes some columns of one level. It is safe for concurrent use.
type Plan struct {
	// timetables has one for each odd girth that a graph is tested for, made at its first use.
	timetables map[oddGirth]func() *timetable
	// odd says that the odd girth matters.
	odd bool
}

func schedule(outputs []*Node) *Plan {
	p := &Plan{timetables: map[oddGirth]func() *timetable{}}
	p.odd = slices.ContainsFunc(below(outputs...), func(n *Node) bool { return n.op == swept && oddGirthOf(n.call.kind.Core) != bipartite })
	for _, least := range []oddGirth{withTriangles, triangleFree, bipartite} {
		p.timetables[least] = sync.OnceValue(func() *timetable { return newTimetable(simplified(outputs, least)) })
	}
	return p
}

func (p *Plan) timetableFor(job *parallel.Job, g *ranked.Graph) *timetable {
	if !p.odd {
		return p.timetables[withTriangles]()
	}
	return p.timetables[leastOddGirth(job, g)]()
}

// A timetable is the steps that store columns, and the pass that makes the outputs of them.
type timetable struct {
	steps   []step
	outputs pass
}

// A step stores some columns: by one family of sweeps, or else by one pass over the rows of a level.
type step struct {
	swept []*Node
	pass
	// spent are the stored columns that no later step reads.
	spent []*Node
}

// A pass computes its targets block by block, from columns that are already stored.
type pass struct {
	level   tally.Level
	targets []*Node
	// program holds the nodes whose rows the targets need, each after its inputs.
	program []instruction
	// sources[i] are the places in program of what targets[i] takes its rows from.
	sources [][]int
}

// An instruction gets one block of a node: by reading it if it is stored, or else by its operation.
type instruction struct {
	*Node
	stored   bool
	operands []int // places in the program
}

// storedInputs reports whether n reads its inputs out of order, so that they must be whole.
func (n *Node) storedInputs() bool { return n.op >= atLow && n.op <= around }

// passLevel returns the level of the pass that stores n.
func (n *Node) passLevel() tally.Level {
	if n.op == incident || n.op == total {
		return n.inputs[0].level
	}
	return n.level
}

type scheduler struct {
	mustStore map[*Node]bool
	pending   []*Node // those to store, each after its inputs
	stored    map[*Node]bool
}

// newTimetable orders the work for some outputs. Sweeps wait until no pass can run, so that as
// many of them as possible are ready, and share their loops.
func newTimetable(outputs []*Node) *timetable {
	s := scheduler{mustStore: map[*Node]bool{}, stored: map[*Node]bool{}}
	order := below(outputs...)
	for _, n := range order {
		s.mustStore[n] = !n.lazy()
		for _, input := range n.inputs {
			s.mustStore[input] = s.mustStore[input] || n.storedInputs()
		}
	}
	s.pending = slices.DeleteFunc(order, func(n *Node) bool { return !s.mustStore[n] })
	t := new(timetable)
	for len(s.pending) > 0 {
		t.steps = append(t.steps, s.nextStep().byFamily()...)
	}
	t.outputs = s.newPass(outputs[0].level, outputs, func(n *Node) []*Node { return []*Node{n} })
	t.markSpent()
	return t
}

// byFamily gives each family of sweeps a step, so that its weights are spent before the next runs.
func (s step) byFamily() (steps []step) {
	if len(s.swept) == 0 {
		return []step{s}
	}
	for _, n := range s.swept {
		at := slices.IndexFunc(steps, func(other step) bool { return other.swept[0].call.kind.Family == n.call.kind.Family })
		if at < 0 {
			at, steps = len(steps), append(steps, step{})
		}
		steps[at].swept = append(steps[at].swept, n)
	}
	return steps
}

// ready reports whether all that n needs is stored.
func (s *scheduler) ready(n *Node, known map[*Node]bool) bool {
	result, seen := known[n]
	if !seen {
		result = !slices.ContainsFunc(n.inputs, func(input *Node) bool {
			return !s.stored[input] && (s.mustStore[input] || !s.ready(input, known))
		})
		known[n] = result
	}
	return result
}

func (s *scheduler) nextStep() (next step) {
	var byLevel [tally.Edge + 1][]*Node
	known := map[*Node]bool{}
	for _, n := range s.pending {
		switch {
		case !s.ready(n, known):
		case n.op == swept:
			next.swept = append(next.swept, n)
		default:
			byLevel[n.passLevel()] = append(byLevel[n.passLevel()], n)
		}
	}
	if level := slices.IndexFunc(byLevel[:], func(targets []*Node) bool { return len(targets) > 0 }); level >= 0 {
		next = step{pass: s.newPass(tally.Level(level), byLevel[level], func(n *Node) []*Node {
			if n.op == incident || n.op == total {
				return n.inputs
			}
			return []*Node{n}
		})}
	} else {
		next.swept = s.urgent(next.swept)
	}
	for _, n := range slices.Concat(next.swept, next.targets) {
		s.stored[n] = true
	}
	s.pending = slices.DeleteFunc(s.pending, func(n *Node) bool { return s.stored[n] })
	return next
}

// urgent leaves out the families that only the outputs wait for, and that free no weights, unless
// all are such. Their tables can then take the memory of those that are spent.
func (s *scheduler) urgent(ready []*Node) []*Node {
	awaited, families := map[*Node]bool{}, map[*sweep.Family]bool{}
	for _, n := range below(s.pending...) {
		for _, input := range n.inputs {
			awaited[input] = true
		}
	}
	for _, n := range ready {
		if awaited[n] || len(n.inputs) > 0 {
			families[n.call.kind.Family] = true
		}
	}
	return slices.DeleteFunc(ready, func(n *Node) bool { return len(families) > 0 && !families[n.call.kind.Family] })
}

func (s *scheduler) newPass(level tally.Level, targets []*Node, sources func(*Node) []*Node) pass {
	p := pass{level: level, targets: targets}
	places := map[*Node]int{}
	var placeAll func(nodes []*Node) []int
	placeAll = func(nodes []*Node) []int {
		all := make([]int, len(nodes))
		for i, n := range nodes {
			if _, placed := places[n]; !placed {
				next := instruction{Node: n, stored: s.stored[n]}
				if !next.stored && !n.storedInputs() {
					next.operands = placeAll(n.inputs)
				}
				places[n], p.program = len(p.program), append(p.program, next)
			}
			all[i] = places[n]
		}
		return all
	}
	for _, target := range targets {
		p.sources = append(p.sources, placeAll(sources(target)))
	}
	return p
}

// does reports whether a pass computes a node by one of the operations.
func (p *pass) does(ops ...operation) bool {
	return slices.ContainsFunc(p.program, func(in instruction) bool { return !in.stored && slices.Contains(ops, in.op) }) ||
		slices.ContainsFunc(p.targets, func(n *Node) bool { return slices.Contains(ops, n.op) })
}

// reads returns the stored columns that a pass reads.
func (p *pass) reads() (nodes []*Node) {
	for _, in := range p.program {
		if in.stored {
			nodes = append(nodes, in.Node)
		} else if in.storedInputs() {
			nodes = append(nodes, in.inputs...)
		}
	}
	return nodes
}

func (t *timetable) markSpent() {
	needed := map[*Node]bool{}
	for _, n := range t.outputs.reads() {
		needed[n] = true
	}
	for i := range slices.Backward(t.steps) {
		s := &t.steps[i]
		reads := s.reads()
		for _, n := range s.swept {
			reads = append(reads, n.inputs...)
		}
		for _, n := range reads {
			if !needed[n] {
				needed[n], s.spent = true, append(s.spent, n)
			}
		}
	}
}

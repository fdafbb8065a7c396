package match

import (
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

// An entry says that the mappings through one pattern vertex count towards one table.
type entry struct {
	level tally.Level
	table int
	// other is the earlier end of the edge, and leads says whether it is the first root.
	other int
	leads bool
	// factor is the number of mappings that each one found stands for.
	factor   uint64
	up, down tally.Adder
}

// The books are the tables of one count, and the entries of each pattern vertex by depth.
type books struct {
	limbs    int
	counters [][2]*tally.Counter
	entries  [pattern.MaxVertices][]entry
	core     int
}

// newBooks enters every vertex or edge that an automorphism maps to the roots. The search
// finds one mapping of each copy for each permutation of the tail's twins. A copy has as
// many mappings with the roots in a given place as there are automorphisms that fix them.
func newBooks(job *parallel.Job, g *ranked.Attributed, p *plan, roots [][]int, limbs int) *books {
	b := &books{limbs: limbs, core: p.core}
	depthOf := make([]int, len(p.order))
	for depth, v := range p.order {
		depthOf[v] = depth
	}
	// Of each class of twins only the first is entered, on behalf of them all.
	standsFor, permutations := make([]uint64, len(p.order)), uint64(1)
	for v := range p.core {
		standsFor[v] = 1
	}
	for _, group := range p.groups {
		for class, twins := range group.twins {
			for n := range uint64(twins) {
				standsFor[group.first[class]]++
				permutations *= n + 1
			}
		}
	}
	for table, given := range roots {
		level := tally.Level(len(given))
		up := tally.NewCounter(job, limbs, level.Rows(g.Edges))
		down := up
		if level == tally.Edge {
			down = tally.NewCounter(job, limbs, level.Rows(g.Edges))
		}
		b.counters = append(b.counters, [2]*tally.Counter{up, down})

		var at []int
		for _, v := range given {
			at = append(at, depthOf[v])
		}
		fixing := p.pattern.Automorphisms(at...)
		for _, place := range placesLike(p.pattern, at) {
			e, v := entry{level: level, table: table}, 0
			if len(place) > 0 {
				first, last := place[0], place[len(place)-1]
				v, e.other, e.leads = max(first, last), min(first, last), first < last
			}
			if standsFor[v] > 0 {
				e.factor = fixing / (permutations / standsFor[v])
				b.entries[v] = append(b.entries[v], e)
			}
		}
	}
	return b
}

// placesLike returns the images of no vertex, one vertex or one edge under p's automorphisms.
func placesLike(p pattern.Pattern, roots []int) [][]int {
	if len(roots) == 0 {
		return [][]int{nil}
	}
	var places [][]int
	form, _ := p.Canonical(roots...)
	try := func(place ...int) {
		if other, _ := p.Canonical(place...); other == form {
			places = append(places, place)
		}
	}
	for u := range p.NumVertices() {
		if len(roots) == 1 {
			try(u)
			continue
		}
		for v := range p.Neighbors(u).All() {
			try(u, v)
		}
	}
	return places
}

func (b *books) tables() []tally.Table {
	tables := make([]tally.Table, len(b.counters))
	for i, pair := range b.counters {
		if tables[i] = tally.BothWays(pair[0].Sum()); pair[1] != pair[0] {
			tables[i].Down = pair[1].Sum()
		}
	}
	return tables
}

// A ledger is one worker's access to the books, with its scratch numbers.
type ledger struct {
	entries    [pattern.MaxVertices][]entry
	tailRooted bool

	ways, contested, sum, term, amount wide.Number
}

func (b *books) open(worker int) *ledger {
	l := new(ledger)
	for _, z := range []*wide.Number{&l.ways, &l.contested, &l.sum, &l.term, &l.amount} {
		// The spare capacity keeps workers off each other's cache lines.
		*z = make(wide.Number, b.limbs, b.limbs+8)
	}
	for v, entries := range b.entries {
		for _, e := range entries {
			e.up, e.down = b.counters[e.table][0].Adder(worker), b.counters[e.table][1].Adder(worker)
			l.entries[v] = append(l.entries[v], e)
			l.tailRooted = l.tailRooted || v >= b.core
		}
	}
	return l
}

// cell returns where an entry counts when its vertex is on x.
func (s *search) cell(e *entry, x uint32) (*tally.Adder, uint32) {
	switch e.level {
	case tally.Vertex:
		return &e.up, x
	case tally.Part:
		return &e.up, uint32(s.part)
	}
	y := s.image[e.other]
	edge, _ := s.host.Find(x, y)
	if e.leads == (y < x) {
		return &e.up, edge
	}
	return &e.down, edge
}

// scaled returns n times the entry's factor, at the width of the tables.
func (l *ledger) scaled(e *entry, n wide.Number) wide.Number {
	l.amount.Set(n)
	scale(l.amount, e.factor)
	return l.amount
}

// creditWord counts n mappings through the vertex placed at a depth.
func (s *search) creditWord(depth int, n uint64) {
	l := s.ledger
	if len(l.amount) > 1 {
		s.credit(depth, wide.Number{n})
		return
	}
	for i := range l.entries[depth] {
		e := &l.entries[depth][i]
		adder, row := s.cell(e, s.image[depth])
		adder.Add(row, n*e.factor)
	}
}

func (s *search) credit(depth int, n wide.Number) {
	for i := range s.ledger.entries[depth] {
		e := &s.ledger.entries[depth][i]
		adder, row := s.cell(e, s.image[depth])
		adder.AddNumber(row, s.ledger.scaled(e, n))
	}
}

// creditBefore counts n mappings through every vertex placed before a depth.
func (s *search) creditBefore(depth int, n wide.Number) {
	for earlier := range depth {
		s.credit(earlier, n)
	}
}

// creditAll counts n mappings that send the tail vertex v to each unused candidate.
func (s *search) creditAll(v int, candidates []block, n wide.Number) {
	for i := range s.ledger.entries[v] {
		e := &s.ledger.entries[v][i]
		amount := s.ledger.scaled(e, n)
		plain, word, up := e.level == tally.Vertex && len(amount) == 1, amount[0], e.up
		for _, b := range candidates {
			for b.bits &^= s.used[b.index]; b.bits != 0; b.bits &= b.bits - 1 {
				if plain {
					up.Add(b.lowest(), word)
				} else {
					adder, row := s.cell(e, b.lowest())
					adder.AddNumber(row, amount)
				}
			}
		}
	}
}

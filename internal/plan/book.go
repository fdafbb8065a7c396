package plan

import (
	"math"
	"sync"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/wide"
)

// A Book holds the plans for some queries, one for each scale of graph that it has met, so
// that a collection is planned once. It is safe for concurrent use.
type Book struct {
	queries  []Query
	strategy Strategy
	routine  bool

	lock  sync.Mutex
	pages map[scale]*Page
}

// A scale is a graph's measures, each rounded up to a power of two.
type scale struct {
	extent
	allArcs float64
}

// NewBook returns a book for at least one query. All must have the same number of roots.
func NewBook(queries []Query, strategy Strategy) *Book {
	b := &Book{queries: queries, strategy: strategy, routine: strategy <= ByFragments, pages: map[scale]*Page{}}
	for _, q := range queries {
		b.routine = b.routine && q.routine()
	}
	return b
}

func (b *Book) scaleOf(g *ranked.Attributed) scale {
	if b.routine {
		return scale{}
	}
	round := func(x float64) float64 { return math.Exp2(math.Ceil(math.Log2(x))) }
	e := extentOf(g.Graph)
	return scale{extent{round(e.vertices), round(e.arcs), round(e.degree)}, round(float64(len(g.Head) + 1))}
}

// A Page is a book's plan for one scale of graph. It is made when it first runs.
type Page struct {
	book    *Book
	scale   scale
	repeats int

	lock     sync.Mutex
	plan     *Plan
	division *division
}

// For returns the page for g. Repeats, the number of graphs like g that are to be counted, says
// how much planning is worth.
func (b *Book) For(g *ranked.Attributed, repeats int) *Page {
	s := b.scaleOf(g)
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.pages[s] == nil {
		b.pages[s] = &Page{book: b, scale: s, repeats: repeats}
	}
	return b.pages[s]
}

// Run computes the queries' columns in a graph of the page's scale, and passes them to emit in blocks
// of rows, from several workers at once. The blocks are valid only during the call. Planning stops
// with the job too.
func (p *Page) Run(job *parallel.Job, g *ranked.Attributed, emit func(firstRow int, columns []wide.Column)) {
	if plan := p.planned(job, g); plan != nil {
		plan.run(job, nil, g, emit)
	}
}

// planned returns the plan, or nil if the job stops before there is one.
func (p *Page) planned(job *parallel.Job, g *ranked.Attributed) *Plan {
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.plan == nil {
		if answers := p.planner(job, g).answerAll(p.book.queries); !job.Stopped() {
			p.plan = schedule(nodesOf(answers))
		}
	}
	return p.plan
}

func (p *Page) planner(job *parallel.Job, g *ranked.Attributed) *planner {
	return newPlanner(p.book.queries, newHost(job, g, p.scale.extent, p.repeats), p.book.strategy)
}

func nodesOf(answers []answer) []*Node {
	nodes := make([]*Node, len(answers))
	for i, a := range answers {
		nodes[i] = a.node
	}
	return nodes
}

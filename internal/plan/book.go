package plan

import (
	"math"
	"sync"

	"github.com/leman-graph/leman/internal/ranked"
)

// A Book holds the plans for some queries, one for each scale of graph that it has met, so
// that a collection is planned once. It is safe for concurrent use.
type Book struct {
	queries  []Query
	strategy Strategy
	routine  bool

	lock  sync.Mutex
	plans map[scale]func() *Plan
}

// A scale is a graph's measures, each rounded up to a power of two.
type scale struct {
	extent
	allArcs float64
}

// NewBook returns a book for at least one query. All must have the same number of roots.
func NewBook(queries []Query, strategy Strategy) *Book {
	b := &Book{queries: queries, strategy: strategy, routine: strategy <= ByFragments, plans: map[scale]func() *Plan{}}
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

// For returns a plan for g. Repeats, the number of graphs like g that are to be counted, says
// how much planning is worth.
func (b *Book) For(g *ranked.Attributed, repeats int) *Plan {
	s := b.scaleOf(g)
	b.lock.Lock()
	if b.plans[s] == nil {
		b.plans[s] = sync.OnceValue(func() *Plan {
			return schedule(nodesOf(newPlanner(b.queries, newHost(g, s.extent, repeats), b.strategy).answerAll(b.queries)))
		})
	}
	plan := b.plans[s]
	b.lock.Unlock()
	return plan()
}

func nodesOf(answers []answer) []*Node {
	nodes := make([]*Node, len(answers))
	for i, a := range answers {
		nodes[i] = a.node
	}
	return nodes
}

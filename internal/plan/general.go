package plan

import (
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/match"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/sweep"
	"github.com/leman-graph/leman/pattern"
)

// A fragment that no tuned sweep reaches goes to a general engine. Forecasting those takes
// time, so a placeholder stands in while the ways to split a pattern are compared, and an
// engine is chosen only for the placeholders that end up in use.

// generalCost is above the cost of any count by tuned sweeps.
const generalCost = 1e9

// A deferral is a fragment and the placeholders for its column.
type deferral struct {
	site
	column
}

// deferred returns a placeholder. Its cost makes splitting off any vertex worth while.
func (p *planner) deferred(s site) column {
	c := eachWay(s.symmetric, func(func(column) *Node) *Node {
		n := newNode(swept, s.level(), s.bound)
		n.cost = generalCost * math.Pow(4, float64(s.NumVertices()))
		return n
	})
	p.deferrals[c.up], p.deferrals[c.down] = deferral{s, c}, deferral{s, c}
	return c
}

// settled is [planner.homomorphisms] with no placeholder left in it.
func (p *planner) settled(f fragment) column {
	c := p.homomorphisms(f)
	if len(p.deferrals) > 0 {
		p.settle(c.up)
		p.settle(c.down)
	}
	return c
}

func (p *planner) settle(n *Node) {
	if p.visited[n] {
		return
	}
	p.visited[n] = true
	if d, ok := p.deferrals[n]; ok {
		chosen := p.fromKind(d.site, p.engineFor(d.fragment), nil, d.Vertices())
		d.up.become(chosen.up)
		d.down.become(chosen.down)
		delete(p.deferrals, d.up)
		delete(p.deferrals, d.down)
	}
	for _, input := range n.inputs {
		p.settle(input)
	}
}

// become makes a placeholder compute what another node does.
func (n *Node) become(other *Node) {
	cost, derived := n.cost, n.derived
	*n = *other
	n.cost, n.derived = cost, derived
}

// RulesOut reports whether p has an odd cycle shorter than any that g can have.
func RulesOut(job *parallel.Job, g *ranked.Graph, p pattern.Pattern) bool {
	girth := oddGirthOf(p)
	return girth != bipartite && girth < leastOddGirth(job, g)
}

// searchForecastTime is about what it takes to forecast a search.
const searchForecastTime = 1e6

// engineFor chooses between a tree decomposition and a search. A search counts one-to-one
// maps, and so needs the fragment's quotients as well; it serves all roles at once.
func (p *planner) engineFor(f fragment) *sweep.Kind {
	time := p.host.decompositionTime(f)
	search := p.strategy == onlyFragmentSearches
	if p.strategy != onlyDecompositions && time*p.host.repeats > searchForecastTime {
		search = search || p.searchBeats(f, false, time)
	}
	if search && partitionsOf(f) <= mostPartitions {
		return p.searchKind(f, false)
	}
	kind := sweep.Decomposition(f.Pattern, f.roots)
	p.forecasts[kind] = time
	return kind
}

// searchBeats reports whether a search for f takes less than some time for each query that
// would share it. The more there is to gain, the longer it looks for a good plan.
func (p *planner) searchBeats(f fragment, induced bool, time float64) bool {
	family, _ := p.searchFor(f, induced)
	rival := time * float64(max(1, p.askers[family.Search.Pattern]))
	return !p.host.job.Stopped() && family.Search.Forecast(p.host.job, p.host.g, f.roots > 0, rival) < rival
}

// searchFor returns the search that all patterns like f's share, and f's vertex for each of its own.
func (p *planner) searchFor(f fragment, induced bool) (family *sweep.Family, order []int) {
	canonical, order := f.Canonical()
	query := match.Query{Pattern: canonical, Induced: induced}
	if p.searches[query] == nil {
		p.searches[query] = sweep.NewSearch(query)
	}
	return p.searches[query], order
}

// searchKind returns the kind for f's mappings.
func (p *planner) searchKind(f fragment, induced bool) *sweep.Kind {
	family, order := p.searchFor(f, induced)
	roots := make([]int, f.roots)
	for root := range roots {
		roots[root] = slices.Index(order, root)
	}
	return sweep.Searched(family, roots)
}

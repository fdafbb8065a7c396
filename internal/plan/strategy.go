package plan

import "math"

// A Strategy says how to choose between fragments and searching for the whole pattern.
type Strategy int

// The strategies. The unexported ones let tests on small graphs reach each engine.
const (
	// ByCost takes whichever is forecast to be faster.
	ByCost Strategy = iota
	// ByFragments suits a catalogue of small patterns, which holds all its own quotients and
	// supergraphs, so that expanding into them costs nothing.
	ByFragments
	onlySearches
	onlyDecompositions
	onlyFragmentSearches
)

// A pattern with more partitions or supergraphs than this is never expanded into them.
const (
	mostPartitions  = 25_000
	mostSupergraphs = 5_000
)

// partitionsOf counts the partitions that expanding f takes, or returns more than mostPartitions.
// Isolated vertices that fit anywhere add none. Nor, without labels or direction, do components
// take more than the few quotients of all of them glued into one.
func partitionsOf(f fragment) (count float64) {
	const mostGlued = 9 // vertices
	bound := f.rootSet()
	for v := range f.NumVertices() {
		if f.Neighbors(v) != 0 || f.VertexLabel(v) != "" {
			bound |= 1 << v
		}
	}
	if bound == 0 {
		return 1
	} else if bound != f.Vertices() {
		f = f.piece(bound, firstRoots[:f.roots]...)
	}
	components := len(f.Components(f.Vertices()))
	if glued := f.NumVertices() - components + 1; components > 1 && f.plain() && glued <= mostGlued {
		return min(mostPartitions, math.Pow(4, float64(glued)))
	}
	const alwaysTried = 10 // vertices; beyond that, only patterns that are nearly cliques
	if f.NumVertices() > alwaysTried && gapsOf(f.Skeleton().NumEdges(), f.NumVertices()) > alwaysTried {
		return math.Inf(1)
	}
	for range f.Partitions() {
		if count++; count > mostPartitions {
			break
		}
	}
	return count
}

func gapsOf(edges, vertices int) int { return vertices*(vertices-1)/2 - edges }

// supergraphsOf bounds the number of f's supergraphs, up to isomorphism.
func supergraphsOf(f fragment) float64 {
	gaps := gapsOf(f.NumEdges(), f.NumVertices())
	if f.Directed() {
		gaps += gapsOf(0, f.NumVertices())
	}
	count := math.Exp2(float64(gaps))
	if f.plain() {
		// Few graphs have any symmetry, so nearly all numberings of one are different graphs.
		numberings := math.Gamma(float64(f.NumVertices() - f.roots + 1))
		count = min(count, 4*math.Exp2(float64(gapsOf(0, f.NumVertices())))/numberings)
	}
	return count
}

// expansionTime forecasts the least that a query by fragments takes in one graph: its share of
// the planning, and a pass for each fragment. It is infinite past the limits.
func (h *host) expansionTime(f formula) float64 {
	const perPartition, perFragment, perArc = 3e3, 2e5, 5
	partitions, supergraphs := partitionsOf(f.fragment), 1.0
	if f.Induced {
		supergraphs = supergraphsOf(f.fragment)
	}
	if partitions > mostPartitions || supergraphs > mostSupergraphs {
		return math.Inf(1)
	}
	// The last bits of a root depend on the processor, so they are rounded off.
	fragments := float64(float32(math.Pow(partitions, 2.0/3))) + float64(2*supergraphs)
	return (float64(perPartition*partitions)+float64(perFragment*fragments))/h.repeats + float64(perArc*fragments*float64(len(h.g.Head)))
}

// An answer is a query's column, and how it is reached.
type answer struct {
	formula
	node     *Node
	searched bool
	// contested says that the fragments have to beat a search.
	contested bool
}

// answerAll plans each query by fragments or by a search. Its result is to be discarded if
// the job stops.
func (p *planner) answerAll(queries []Query) []answer {
	answers := make([]answer, len(queries))
	contested := false
	for i, q := range queries {
		if p.host.job.Stopped() {
			return nil
		}
		a := answer{formula: formulaFor(q)}
		a.searched = q.Injective && p.strategy == onlySearches
		if q.Injective && p.strategy == ByCost && !q.routine() {
			least := p.host.expansionTime(a.formula)
			a.searched = math.IsInf(least, 1) || p.searchBeats(a.fragment, a.Induced, least)
			a.contested = !a.searched
		}
		if a.searched {
			a.node = p.bySearch(a.formula)
		} else {
			a.node, contested = p.byFragments(a.formula), contested || a.contested
		}
		answers[i] = a
	}
	for contested {
		contested = p.dropLosers(answers)
	}
	return answers
}

// dropLosers gives a search to each query whose share of the fragments' time is more than
// that, and reports whether there was any. The shares of the others then grow.
func (p *planner) dropLosers(answers []answer) (dropped bool) {
	needs, users := make([][]*Node, len(answers)), map[*Node]float64{}
	for i, a := range answers {
		if !a.searched {
			needs[i] = below(a.node)
		}
		for _, n := range needs[i] {
			users[n]++
		}
	}
	for i := range answers {
		a, share := &answers[i], 0.0
		for _, n := range needs[i] {
			share += p.ownTime(n) / users[n]
		}
		if a.contested && p.searchBeats(a.fragment, a.Induced, share) {
			a.node, a.searched, a.contested, dropped = p.bySearch(a.formula), true, false, true
		}
	}
	return dropped
}

// ownTime forecasts a node, given its inputs. Each direction of a table pays half.
func (p *planner) ownTime(n *Node) float64 {
	if n.op != swept {
		return p.host.passTime(n.passLevel()) * float64(len(n.inputs))
	}
	if n.call.twoWays {
		return p.kindTime(n.call.kind) / 2
	}
	return p.kindTime(n.call.kind)
}

package count

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/pattern"
)

// Floor returns, without counting, a number that the largest count of the census reaches.
// It shows in advance that a format is too narrow for the stars at a hub.
func (o CensusOptions) Floor(graphs graph.Collection) exact.Int {
	vertices := int64(0)
	for _, g := range graphs {
		vertices = max(vertices, int64(g.NumVertices()))
	}
	size := int64(cmp.Or(o.Size, DefaultSize))
	floor := new(big.Int).Binomial(largestDegree(graphs...), size-1)
	if sets := new(big.Int).Binomial(vertices, size); o.Disconnected && sets.Cmp(floor) > 0 {
		floor = sets
	}
	if o.Directed { // the sets are spread over the patterns
		floor.Div(floor, big.NewInt(int64(max(1, len(pattern.Directed(int(size)))))))
	}
	return exact.FromBig(floor)
}

// Floor returns, without counting, a number that the largest count reaches: that of the stars at
// a hub, less all that an edge between two of their leaves could spoil.
func (o OrbitOptions) Floor(graphs graph.Collection) exact.Int {
	floor, leaves := new(big.Int), int64(cmp.Or(o.Size, DefaultSize)-1)
	for _, g := range graphs {
		if leaves < 2 || g.NumEdges() < 1<<10 { // too few to matter
			continue
		}
		degree := largestDegree(g)
		stars, spoilt := new(big.Int).Binomial(degree, leaves), new(big.Int).Binomial(max(0, degree-2), leaves-2)
		stars.Sub(stars, spoilt.Mul(spoilt, big.NewInt(int64(g.NumEdges())-degree)))
		if o.Edges {
			stars.Div(stars, big.NewInt(degree))
		}
		if stars.Cmp(floor) > 0 {
			floor = stars
		}
	}
	return exact.FromBig(floor)
}

// Floor returns, without counting, a number that the largest count of some roles reaches. It knows
// only the stars at a hub, and so is 0 for other patterns, and in the induced modes.
func (o PatternOptions) Floor(graphs graph.Collection, roles []pattern.Orbit) exact.Int {
	if !o.Mode.known() || modes[o.Mode].Induced {
		return exact.Int{}
	}
	floor, degree := new(big.Int), largestDegree(graphs...)
	for _, role := range roles {
		p := role.Pattern
		leaves := int64(p.NumEdges())
		if leaves < 2 || degree < leaves || p.Directed() || p.Labelled() || p.NumVertices() != p.NumEdges()+1 || !p.Connected() || p.Radius() > 1 {
			continue
		}
		stars := new(big.Int).Binomial(degree, leaves)
		if slices.ContainsFunc(role.Roots, func(root int) bool { return root != p.KeyVertex() }) {
			stars.Binomial(degree-1, leaves-1)
		}
		if stars.Cmp(floor) > 0 {
			floor = stars
		}
	}
	return exact.FromBig(floor)
}

func largestDegree(graphs ...*graph.Graph) (degree int64) {
	for _, g := range graphs {
		if int64(g.NumVertices()) > degree {
			degree = max(degree, int64(graph.Summarize(g.Undirected()).MaxDegree))
		}
	}
	return degree
}

package generate

import (
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
)

// WattsStrogatz joins each of n vertices on a ring to its nearest neighbours, an even
// number, and then with probability p moves the far end of each edge to a random vertex
// beyond those. An edge with nowhere to go stays.
func WattsStrogatz(n, degree int, p float64) Model {
	if degree < 0 || degree >= n || degree%2 != 0 {
		return invalid("the degree must be even and from 0 to below the %d vertices, not %d", n, degree)
	}
	if !isProbability(p) {
		return invalid("a probability is from 0 to 1, not %v", p)
	}
	return newModel(float64(n), float64(n)*float64(degree)/2, func(b *builder) {
		shortcuts := newEdgeSet(int(ample(p * float64(n*degree/2))))
		shortcutsAt, beyond := make([]uint32, n), n-1-degree
		for u := 0; u < n && b.live(); u++ {
			for step := 1; step <= degree/2; step++ {
				if b.Float64() >= p || int(shortcutsAt[u]) == beyond {
					b.add(u, (u+step)%n)
					continue
				}
				v := u
				for !shortcuts.admits(uint32(u), uint32(v)) {
					v = (u + degree/2 + 1 + b.IntN(beyond)) % n
				}
				shortcuts.add(uint32(u), uint32(v))
				shortcutsAt[u]++
				shortcutsAt[v]++
				b.add(u, v)
			}
		}
	})
}

// Regular gives each of n vertices the same degree. It pairs the ends at random and mends
// loops and repeats by switching edges, so it is close to uniform, but not exactly so.
func Regular(n, degree int) Model {
	if degree < 0 || degree >= n || n%2 == 1 && degree%2 == 1 {
		return invalid("no graph on %d vertices is regular of degree %d: the degree must be lower, and their product even", n, degree)
	}
	return newModel(float64(n), float64(n)*float64(degree)/2, func(b *builder) {
		// Switches are scarce in a dense graph, so that is made as a complement.
		sparse := min(degree, n-1-degree)
		var set edgeSet
		for set == nil && b.live() {
			set = b.pairEnds(n, sparse)
		}
		if sparse == degree {
			return
		}
		b.edges = b.edges[:0]
		for u := 0; u < n && b.live(); u++ {
			for v := u + 1; v < n; v++ {
				if set.admits(uint32(u), uint32(v)) {
					b.add(u, v)
				}
			}
		}
	})
}

// pairEnds makes a regular graph, or returns nil if some fault cannot be mended.
func (b *builder) pairEnds(n, degree int) edgeSet {
	ends := pages.Make[uint32](n * degree)
	for i := 0; i < len(ends) && b.live(); i++ {
		j := b.IntN(i + 1)
		ends[i], ends[j] = ends[j], uint32(i/degree)
	}
	b.edges = b.edges[:0]
	set := newEdgeSet(len(ends) / 2) // a fault adds two edges in its place
	var faults []graph.Edge
	for i := 0; i < len(ends) && b.live(); i += 2 {
		if e := ordered(ends[i], ends[i+1]); set.admits(e.From, e.To) {
			set.add(e.From, e.To)
			b.edges = append(b.edges, e)
		} else {
			faults = append(faults, e)
		}
	}
	for _, fault := range faults {
		if !b.live() || !b.switchIn(fault.From, fault.To, set) {
			return nil
		}
	}
	return set
}

// switchIn gives u and v an edge each, by replacing a random edge x-y with u-x and v-y.
func (b *builder) switchIn(u, v uint32, set edgeSet) bool {
	const tries = 200
	for try := 0; try < tries && len(b.edges) > 0; try++ {
		i := b.IntN(len(b.edges))
		x, y := b.edges[i].From, b.edges[i].To
		if b.IntN(2) == 0 {
			x, y = y, x
		}
		if set.admits(u, x) && set.admits(v, y) {
			set.remove(b.edges[i])
			b.edges[i] = ordered(u, x)
			b.edges = append(b.edges, ordered(v, y))
			set.add(u, x)
			set.add(v, y)
			return true
		}
	}
	return false
}

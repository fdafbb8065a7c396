package oracle

import "slices"

// A Mode says what counts as one occurrence of a pattern.
type Mode int

// Mappings that differ by an automorphism of the pattern are the same copy.
// Automorphisms preserve labels exactly: to them the empty label is like any other.
const (
	Copies          Mode = iota // injective mappings, up to automorphism
	InducedCopies               // the same, but non-edges map to non-edges
	Mappings                    // injective mappings
	InducedMappings             // the same, but non-edges map to non-edges
	Homomorphisms               // all mappings that send edges to edges
)

// Each calls visit with every mapping that the mode allows, even those that are the
// same copy; image[v] is where the pattern's vertex v goes. The slice is reused.
// An undirected edge counts as two opposite arcs where only one graph is directed.
func Each(pattern, host *Graph, mode Mode, visit func(image []int)) {
	injective := mode != Homomorphisms
	induced := mode == InducedCopies || mode == InducedMappings
	fits := func(want, have *Edge) bool {
		if want == nil {
			return have == nil || !induced
		}
		return have != nil && matches(want.Label, have.Label)
	}
	allowed := func(image []int, x int) bool {
		v := len(image)
		for u, y := range image {
			if injective && x == y || !fits(pattern.at[u][v], host.at[y][x]) || !fits(pattern.at[v][u], host.at[x][y]) {
				return false
			}
		}
		return matches(pattern.Labels[v], host.Labels[x])
	}
	var extend func(image []int)
	extend = func(image []int) {
		if len(image) == pattern.NumVertices() {
			visit(image)
			return
		}
		for x := range host.NumVertices() {
			if allowed(image, x) {
				extend(append(image, x))
			}
		}
	}
	extend(make([]int, 0, pattern.NumVertices()))
}

func matches(want, have string) bool { return want == "" || want == have }

// Automorphisms returns every automorphism of g.
func Automorphisms(g *Graph) [][]int {
	// A bijection of g to itself that keeps every non-empty label keeps the empty too.
	var all [][]int
	Each(g, g, InducedMappings, func(image []int) { all = append(all, slices.Clone(image)) })
	return all
}

// Isomorphic reports whether g and h differ only in the numbering of their vertices.
func Isomorphic(g, h *Graph) bool {
	return g.directed == h.directed && g.NumVertices() == h.NumVertices() &&
		Count(g, h, InducedMappings) > 0 && Count(h, g, InducedMappings) > 0
}

// Count returns the number of occurrences of the pattern in the host.
func Count(pattern, host *Graph, mode Mode) uint64 {
	total := []uint64{0}
	Each(pattern, host, mode, func([]int) { total[0]++ })
	return perCopy(total, pattern, mode, func([]int) bool { return true })[0]
}

// PerVertex returns, for each host vertex, the copies in which it takes the role of
// root or of another vertex in root's orbit; or the mappings that send root to it.
func PerVertex(pattern, host *Graph, mode Mode, root int) []uint64 {
	counts := make([]uint64, host.NumVertices())
	Each(pattern, host, mode, func(image []int) { counts[image[root]]++ })
	return perCopy(counts, pattern, mode, func(a []int) bool { return a[root] == root })
}

// PerEdge returns, for each of the host's Edges, the copies in which it takes the role
// of the pattern's edge from u to v or of another in its orbit; or the mappings that
// send that edge onto it, either way round if it is undirected.
func PerEdge(pattern, host *Graph, mode Mode, u, v int) []uint64 {
	index := map[Edge]int{}
	for i, e := range host.edges {
		index[e] = i
	}
	counts := make([]uint64, len(host.edges))
	Each(pattern, host, mode, func(image []int) { counts[index[*host.at[image[u]][image[v]]]]++ })
	return perCopy(counts, pattern, mode, func(a []int) bool { return pattern.at[a[u]][a[v]] == pattern.at[u][v] })
}

// perCopy turns counts of mappings into counts of copies if the mode asks for that, by
// dividing by the number of automorphisms that keep the root in place.
func perCopy(counts []uint64, pattern *Graph, mode Mode, keepsRoot func(automorphism []int) bool) []uint64 {
	if mode != Copies && mode != InducedCopies {
		return counts
	}
	var symmetries uint64
	Each(pattern, pattern, InducedMappings, func(a []int) {
		if keepsRoot(a) {
			symmetries++
		}
	})
	for i := range counts {
		counts[i] /= symmetries
	}
	return counts
}

// Cliques returns the number of cliques of each size in an undirected graph, from the
// one of size 0 up to the largest.
func Cliques(g *Graph) []uint64 {
	var counts []uint64
	var grow func(clique []int, next int)
	grow = func(clique []int, next int) {
		if len(clique) == len(counts) {
			counts = append(counts, 0)
		}
		counts[len(clique)]++
		for v := next; v < g.NumVertices(); v++ {
			if !slices.ContainsFunc(clique, func(u int) bool { return !g.HasEdge(u, v) }) {
				grow(append(clique, v), v+1)
			}
		}
	}
	grow(nil, 0)
	return counts
}

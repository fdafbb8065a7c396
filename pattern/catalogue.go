package pattern

import (
	"cmp"
	"math/bits"
	"slices"
	"sync"
)

// MaxCatalogued is the size of the largest patterns that the catalogues list.
const MaxCatalogued = 7

// maxGraphlet is the size up to which the order is the conventional one.
const maxGraphlet = 5

// graphlets lists G0..G29. The vertices of each are numbered orbit by orbit, in
// ORCA's order of vertex orbits; its order of edge orbits then follows.
var graphlets = [...]definition{
	{"edge", "0-1"},

	{"wedge", "0-2-1"},
	{"triangle", "0-1-2-0"},

	{"path:4", "0-2-3-1"},
	{"claw", "0-3 1-3 2-3"},
	{"cycle:4", "0-1-2-3-0"},
	{"paw", "0-3-1-2-3"},
	{"diamond", "0-2-1-3-0 2-3"},
	{"clique:4", "0-1-2-3-0 0-2 1-3"},

	{"path:5", "0-2-4-3-1"},
	{"fork", "0-3-4 1-4-2"},
	{"star:4", "0-4-1 2-4-3"},
	{"bull", "0-3-4-1 3-2-4"},
	{"tadpole", "0-1-4-2-3-4"},
	{"cricket", "0-4-1 4-2-3-4"},
	{"cycle:5", "0-1-2-3-4-0"},
	{"banner", "0-4-2-1-3-4"},
	{"dart", "0-4-1-3-2-4-3"},
	{"bowtie", "4-0-1-4-2-3-4"},
	{"kite", "0-2-3-1-4-2 3-4"},
	{"biclique:2x3", "3-0-4 3-1-4 3-2-4"},
	{"house", "3-0-1-4-3-2-4"},
	{"book:3", "3-0-4 3-1-4 3-2-4 3-4"},
	{"lollipop", "0-4-1-2-3-4-2 1-3"},
	{"gem", "0-2-3-1 0-4-1 2-4-3"},
	{"broken-wheel", "1-0-2 3-1-4 3-2-4 3-4"},
	{"capped-clique", "3-0-4 1-2-3-4-1-3 2-4"},
	{"wheel:4", "0-1-2-3-0 0-4-1 2-4-3"},
	{"bipyramid", "2-3-4-2 2-0-3 0-4-1 2-1-3"},
	{"clique:5", "0-1-2-3-4-0-2-4-1-3-0"},
}

// Connected returns one of each connected undirected pattern on k vertices, or nil
// unless k is from 1 to [MaxCatalogued]. Sizes 2 to 5 are the graphlets G0..G29 in
// their usual order. Larger ones go by number of edges and then by edge list, each
// numbered by ascending degree so that its edge list is least.
//
// The numbering of each pattern is fixed, and need not be the canonical one.
func Connected(k int) []Pattern {
	if k < 2 || k > maxGraphlet {
		return slices.DeleteFunc(allPatterns(k), func(p Pattern) bool { return !p.Connected() })
	}
	var patterns []Pattern
	for _, p := range graphletPatterns() {
		if p.NumVertices() == k {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// Disconnected returns the undirected patterns on k vertices that [Connected] leaves
// out, by number of edges and then by edge list.
func Disconnected(k int) []Pattern {
	return slices.DeleteFunc(allPatterns(k), Pattern.Connected)
}

var graphletPatterns = sync.OnceValue(func() []Pattern {
	patterns := make([]Pattern, len(graphlets))
	for i, g := range graphlets {
		patterns[i] = g.pattern()
	}
	return patterns
})

var bySize [MaxCatalogued + 1]struct {
	once     sync.Once
	patterns []Pattern
}

// allPatterns returns a fresh list of the undirected patterns on k vertices.
func allPatterns(k int) []Pattern {
	if k < 1 || k > MaxCatalogued {
		return nil
	}
	entry := &bySize[k]
	entry.once.Do(func() {
		smaller := []Pattern{{}}
		if k > 1 {
			smaller = allPatterns(k - 1)
		}
		entry.patterns = extensions(smaller)
	})
	return slices.Clone(entry.patterns)
}

// extensions returns, sorted, the patterns made by adding a vertex to any given one.
func extensions(smaller []Pattern) []Pattern {
	var patterns []Pattern
	seen := map[Pattern]bool{}
	for _, p := range smaller {
		for neighbors := range p.Vertices() + 1 {
			q := p
			q.n++
			for v := range neighbors.All() {
				q.link(v, p.NumVertices())
			}
			if form := q.form(); !seen[form] {
				seen[form] = true
				patterns = append(patterns, q.numberedByDegree())
			}
		}
	}
	slices.SortFunc(patterns, compareInCatalogue)
	return patterns
}

func compareInCatalogue(p, q Pattern) int {
	return cmp.Or(cmp.Compare(p.NumEdges(), q.NumEdges()), compareEdgeLists(p, q))
}

// compareEdgeLists orders patterns with equally many edges by their lists.
func compareEdgeLists(p, q Pattern) int {
	return slices.CompareFunc(q.out[:], p.out[:], func(a, b Set) int {
		return cmp.Compare(bits.Reverse16(uint16(a)), bits.Reverse16(uint16(b)))
	})
}

// numberedByDegree returns the numbering of p by ascending degree that has the least
// edge list. It is slower than the canonical form, but simple to state, so the
// catalogue's order does not hang on how canonical forms are found.
func (p Pattern) numberedByDegree() Pattern {
	var best Pattern
	var extend func(order []int, rest Set)
	extend = func(order []int, rest Set) {
		if rest == 0 {
			if q := p.Induced(order); best.n == 0 || compareEdgeLists(q, best) < 0 {
				best = q
			}
		}
		least := MaxVertices
		for v := range rest.All() {
			least = min(least, p.out[v].Len())
		}
		for v := range rest.All() {
			if p.out[v].Len() == least {
				extend(append(order, v), rest&^(1<<v))
			}
		}
	}
	extend(make([]int, 0, p.n), p.Vertices())
	return best
}

func connectedBetween(smallest, largest int) []Pattern {
	var patterns []Pattern
	for k := smallest; k <= min(largest, MaxCatalogued); k++ {
		patterns = append(patterns, Connected(k)...)
	}
	return patterns
}

// numGraphlets is the number of connected patterns on 2 to MaxCatalogued vertices.
const numGraphlets = 995

// graphlet returns the i-th connected pattern, counting on through all sizes.
func graphlet(i int) Pattern {
	for k := 2; ; k++ {
		patterns := Connected(k)
		if i < len(patterns) {
			return patterns[i]
		}
		i -= len(patterns)
	}
}

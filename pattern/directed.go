package pattern

import (
	"slices"
	"strings"
	"sync"
)

// MaxCataloguedDirected is the size of the largest patterns that [Directed] lists.
const MaxCataloguedDirected = 4

// triads lists the directed patterns on three vertices in the usual order of a triad census.
// A name gives the mutual, one-way and empty pairs, and then a letter for down, up, cyclic
// or transitive.
var triads = [...]definition{
	{"003", "0 1 2"},
	{"012", "0>1 2"},
	{"102", "0>1>0 2"},
	{"021D", "0>1 0>2"},
	{"021U", "0>2 1>2"},
	{"021C", "0>1>2"},
	{"111D", "0>1>0 2>1"},
	{"111U", "0>1>0 1>2"},
	{"030T", "0>1>2 0>2"},
	{"030C", "0>1>2>0"},
	{"201", "0>1>0 1>2>1"},
	{"120D", "0>1 0>2 1>2>1"},
	{"120U", "0>2 1>2 0>1>0"},
	{"120C", "0>1>2 0>2>0"},
	{"210", "0>1 1>2>1 0>2>0"},
	{"300", "0>1>2>0 0>2>1>0"},
}

var triadByForm = sync.OnceValue(func() map[Pattern]string {
	names := map[Pattern]string{}
	for _, d := range triads {
		names[d.directedPattern().form()] = d.name
	}
	return names
})

func triadNamed(name string) (definition, bool) {
	for _, d := range triads {
		if strings.EqualFold(d.name, name) {
			return d, true
		}
	}
	return definition{}, false
}

func (d definition) directedPattern() Pattern {
	p := d.pattern()
	p.directed = true
	return p
}

// Triad returns the standard name, from "003" to "300", of a directed pattern that has three
// vertices and no labels. For any other it returns "".
func (p Pattern) Triad() string {
	if p.n != 3 || !p.directed {
		return ""
	}
	return triadByForm()[p.form()]
}

// Directed returns one of each directed pattern on k vertices, or nil unless k is from 2 to
// [MaxCataloguedDirected]. The connected ones come first: 2 of 3, 13 of 16 and 199 of 218.
// Within each kind, triads are in their usual order, and the others go by number of arcs and
// then by canonical edge list.
func Directed(k int) []Pattern {
	if k < 2 || k > MaxCataloguedDirected {
		return nil
	}
	return slices.Clone(directedBySize[k-2]())
}

var (
	directedBySize = [...]func() []Pattern{
		sync.OnceValue(func() []Pattern { return directedExtensions([]Pattern{{n: 1, directed: true}}) }),
		triadPatterns,
		sync.OnceValue(func() []Pattern { return directedExtensions(triadPatterns()) }),
	}
	triadPatterns = sync.OnceValue(func() (patterns []Pattern) {
		for _, d := range triads {
			patterns = append(patterns, d.directedPattern())
		}
		return connectedFirst(patterns)
	})
)

func connectedFirst(patterns []Pattern) []Pattern {
	connected := slices.DeleteFunc(slices.Clone(patterns), func(p Pattern) bool { return !p.Connected() })
	return append(connected, slices.DeleteFunc(patterns, Pattern.Connected)...)
}

// directedExtensions is [extensions] for arcs. Every pattern arises by adding a vertex that has
// the most arcs, so no other needs a canonical form.
func directedExtensions(smaller []Pattern) []Pattern {
	var patterns []Pattern
	for _, p := range smaller {
		for choice := range 1 << (2 * p.n) {
			q, added := p, p.NumVertices()
			q.n++
			q.out[added] = Set(choice) & p.Vertices()
			for v := range Set(choice >> p.n).All() {
				q.link(v, added)
			}
			in, most := q.out.transposed(), 0
			for v := range added {
				most = max(most, q.out[v].Len()+in[v].Len())
			}
			if q.out[added].Len()+in[added].Len() >= most {
				patterns = append(patterns, q.form())
			}
		}
	}
	slices.SortFunc(patterns, compareInCatalogue)
	return connectedFirst(slices.Compact(patterns))
}

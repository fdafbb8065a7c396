package generate

import (
	"math"
	"math/bits"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
)

// An edgeSet holds undirected edges by open addressing. With a map in its place, a large regular
// graph takes nearly twice the time.
type edgeSet []graph.Edge

// Loops, which are never members, mark the slots that are free and those that were used.
var free, removed = graph.Edge{}, graph.Edge{From: math.MaxUint32, To: math.MaxUint32}

// newEdgeSet returns a set that is quick up to that many additions, and full after twice as many.
func newEdgeSet(additions int) edgeSet { return pages.Make[graph.Edge](2*additions + 64) }

func ordered(u, v uint32) graph.Edge { return graph.Edge{From: min(u, v), To: max(u, v)} }

// slot returns where an edge is, or else the free slot where it belongs.
func (s edgeSet) slot(u, v uint32) *graph.Edge {
	e := ordered(u, v)
	high, low := bits.Mul64(uint64(e.From)<<32|uint64(e.To), 0x9e3779b97f4a7c15)
	at, _ := bits.Mul64((high^low)*0xbf58476d1ce4e5b9, uint64(len(s)))
	for s[at] != free && s[at] != e {
		if at++; at == uint64(len(s)) {
			at = 0
		}
	}
	return &s[at]
}

// admits reports whether an edge would be neither a loop nor a repeat.
func (s edgeSet) admits(u, v uint32) bool { return u != v && *s.slot(u, v) == free }

// add takes an edge that the set admits.
func (s edgeSet) add(u, v uint32) { *s.slot(u, v) = ordered(u, v) }

func (s edgeSet) remove(member graph.Edge) { *s.slot(member.From, member.To) = removed }

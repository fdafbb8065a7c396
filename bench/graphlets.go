package main

import (
	"fmt"
	"math/big"
	"math/bits"
	"strings"
	"sync"
)

// A shape is a graph on at most five vertices, without isolated ones: a bit for each pair.
type shape uint16

const shapeVertices = 5

func pair(u, v int) shape { return 1 << (max(u, v)*(max(u, v)-1)/2 + min(u, v)) }

// parseShape reads an edge list such as "0-1 1-2".
func parseShape(edges string) (shape, error) {
	var s shape
	for edge := range strings.FieldsSeq(edges) {
		var u, v int
		if _, err := fmt.Sscanf(edge, "%d-%d", &u, &v); err != nil || u == v || min(u, v) < 0 || max(u, v) >= shapeVertices {
			return 0, fmt.Errorf("%q is not an edge on %d vertices", edge, shapeVertices)
		}
		s |= pair(u, v)
	}
	return s, nil
}

// canonical returns the least shape that is isomorphic to s. It shares no code with
// leman, whose answers it helps to check.
func (s shape) canonical() shape {
	least := s
	var order [shapeVertices]int
	var place func(position, used int, renumbered shape)
	place = func(position, used int, renumbered shape) {
		if position == shapeVertices {
			least = min(least, renumbered)
		}
		for v := range shapeVertices {
			if used>>v&1 != 0 {
				continue
			}
			order[position] = v
			next := renumbered
			for earlier, u := range order[:position] {
				if s&pair(u, v) != 0 {
					next |= pair(earlier, position)
				}
			}
			place(position+1, used|1<<v, next)
		}
	}
	place(0, 0, 0)
	return least
}

// A graphlet is a connected pattern, with its place in the peers' outputs.
type graphlet struct {
	edges string
	// orbit is its first vertex orbit in ORCA's numbering, which has that many members.
	orbit, members int
	escapeLine     int // from 0; the edge's is not used, since ESCAPE's programs differ on it
}

// graphlets are G0 to G29 in Pržulj's order.
var graphlets = []graphlet{
	{"0-1", 0, 2, 1},
	{"0-1 1-2", 1, 2, 4},
	{"0-1 1-2 2-0", 3, 3, 5},
	{"0-1 1-2 2-3", 4, 2, 12},
	{"0-1 0-2 0-3", 6, 3, 11},
	{"0-1 1-2 2-3 3-0", 8, 4, 14},
	{"0-1 1-2 2-0 0-3", 9, 1, 13},
	{"0-1 1-2 2-3 3-0 0-2", 12, 2, 15},
	{"0-1 1-2 2-3 3-0 0-2 1-3", 14, 4, 16},
	{"0-1 1-2 2-3 3-4", 15, 2, 32},
	{"0-1 0-2 0-3 3-4", 18, 1, 31},
	{"0-1 0-2 0-3 0-4", 22, 4, 30},
	{"0-1 1-2 2-0 0-3 1-4", 24, 2, 35},
	{"0-1 1-2 2-0 0-3 3-4", 27, 1, 34},
	{"0-1 1-2 2-0 0-3 0-4", 31, 2, 33},
	{"0-1 1-2 2-3 3-4 4-0", 34, 5, 37},
	{"0-1 1-2 2-3 3-0 0-4", 35, 1, 36},
	{"0-1 1-2 2-3 3-0 0-2 0-4", 39, 1, 40},
	{"0-1 1-2 2-0 0-3 3-4 4-0", 43, 4, 38},
	{"0-1 1-2 2-3 3-0 0-2 1-4", 45, 1, 39},
	{"0-1 1-2 2-3 3-0 0-4 2-4", 49, 3, 42},
	{"0-1 1-2 2-3 3-0 0-4 1-4", 51, 2, 41},
	{"0-1 1-2 2-3 3-0 0-2 0-4 2-4", 54, 3, 43},
	{"0-1 1-2 2-3 3-0 0-2 1-3 0-4", 56, 1, 44},
	{"0-1 1-2 2-3 0-4 1-4 2-4 3-4", 59, 2, 45},
	{"0-1 1-2 2-3 3-0 0-2 1-4 3-4", 62, 1, 46},
	{"0-1 1-2 2-3 3-0 0-2 1-3 0-4 1-4", 65, 1, 48},
	{"0-1 1-2 2-3 3-0 0-4 1-4 2-4 3-4", 68, 4, 47},
	{"0-1 1-2 2-3 3-0 0-2 1-3 0-4 1-4 2-4", 70, 2, 49},
	{"0-1 1-2 2-3 3-0 0-2 1-3 0-4 1-4 2-4 3-4", 72, 5, 50},
}

// firstOfSize[k]..firstOfSize[k+1] are the graphlets on k vertices.
var firstOfSize = [...]int{2: 0, 3: 1, 4: 3, 5: 9, 6: 30}

var graphletNumbers = sync.OnceValue(func() map[shape]int {
	numbers := map[shape]int{}
	for i, g := range graphlets {
		s, err := parseShape(g.edges)
		if err != nil {
			panic(err)
		}
		numbers[s.canonical()] = i
	}
	return numbers
})

// nonInduced turns induced counts, by graphlet, into counts of all copies. Each size must
// be complete or absent.
func nonInduced(induced counts) counts {
	copies := counts{}
	for host, h := range graphletNumbers() {
		if induced[h] == nil {
			continue
		}
		for part := host; part != 0; part = (part - 1) & host {
			g, connected := graphletNumbers()[part.canonical()]
			if connected && part.vertices() == host.vertices() {
				copies.add(g, induced[h])
			}
		}
	}
	return copies
}

func (s shape) vertices() int {
	var ends uint
	for v := range shapeVertices {
		for u := range v {
			if s&pair(u, v) != 0 {
				ends |= 1<<u | 1<<v
			}
		}
	}
	return bits.OnesCount(ends)
}

// counts are by graphlet or, for a job with one pattern, under the key 0.
type counts map[int]*big.Int

func (c counts) add(key int, x *big.Int) {
	if c[key] == nil {
		c[key] = new(big.Int)
	}
	c[key].Add(c[key], x)
}

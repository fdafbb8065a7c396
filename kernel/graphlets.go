package kernel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/leman-graph/leman/internal/pages"
)

// A way is the arcs between two vertices, seen from the first. Zero is none.
type way uint8

const (
	outward way = 1 << iota
	inward
	bothWays = outward | inward
)

func (w way) reversed() way { return w>>1 | w&outward<<1 }

// An arm is a neighbour's colour and the way to it.
type arm uint64

func armOf(color uint32, w way) arm { return arm(color)<<2 | arm(w) }
func (a arm) color() uint32         { return uint32(a >> 2) }
func (a arm) way() way              { return way(a) & bothWays }

// tripleKey names three vertices by the first's colour, its arms, and the way from the end of
// the first arm to the end of the second.
func tripleKey(color uint32, a, b arm, across way) key {
	if a > b || a == b && across == inward {
		a, b, across = b, a, across.reversed()
	}
	return pack(color, a.color(), b.color(), uint32(a.way()|b.way()<<2|across<<4))
}

type link struct {
	to  uint32
	way way
}

// A tripleSearch counts each vertex's pairs of neighbours from the sizes of their classes, so a
// hub costs the square of the colours around it and not of its degree. The pairs that are
// adjacent are then moved from paths to triangles, which are listed from their lightest vertex.
type tripleSearch struct {
	// upper[start[v]:start[v+1]] are v's links to vertices of higher degree.
	start  []int
	upper  []link
	wayTo  []way // by vertex; zero between uses
	links  []link
	arms   []arm
	counts []float64
}

func countGraphlets(c *counter) {
	s, g := &c.triples, c.graph
	c.tally.reset(min(2*g.NumEdges(), smallTally))
	s.wayTo, s.start, s.upper = pages.Zeroed(s.wayTo, len(c.colors)), append(s.start[:0], 0), s.upper[:0]
	degree := func(v int) int { return len(g.Neighbors(v)) + len(g.InNeighbors(v)) }
	for v := range c.colors {
		s.list(g.Neighbors(v), g.InNeighbors(v))
		own := degree(v)
		for _, l := range s.links {
			if cmp.Or(degree(int(l.to))-own, int(l.to)-v) > 0 {
				s.upper = append(s.upper, l)
			}
		}
		s.start = append(s.start, len(s.upper))
		if s.countWedges(c, v); c.stopped() {
			return
		}
	}
	for v := 0; v < len(c.colors) && !c.stopped(); v++ {
		s.closeTriangles(c, v)
	}
	c.emitTally(3)
}

// list sets links to a vertex's neighbours, each once.
func (s *tripleSearch) list(out, in []uint32) {
	s.links = s.links[:0]
	for _, v := range in {
		s.wayTo[v] = inward
	}
	for _, v := range out {
		s.links, s.wayTo[v] = append(s.links, link{v, s.wayTo[v] | outward}), 0
	}
	for _, v := range in {
		if s.wayTo[v] != 0 {
			s.links, s.wayTo[v] = append(s.links, link{v, inward}), 0
		}
	}
}

func (s *tripleSearch) countWedges(c *counter, center int) {
	s.arms, s.counts = s.arms[:0], s.counts[:0]
	for _, l := range s.links {
		s.arms = append(s.arms, armOf(c.colors[l.to], l.way))
	}
	slices.Sort(s.arms)
	for i, a := range s.arms {
		if i == 0 || a != s.arms[i-1] {
			s.counts = append(s.counts, 0)
		}
		s.counts[len(s.counts)-1]++
	}
	s.arms = slices.Compact(s.arms)
	for i, a := range s.arms {
		if count := s.counts[i]; count > 1 {
			c.tally.add(tripleKey(c.colors[center], a, a, 0), count*(count-1)/2)
		}
		for j, b := range s.arms[:i] {
			c.tally.add(tripleKey(c.colors[center], b, a, 0), s.counts[i]*s.counts[j])
		}
		if i%64 == 63 && c.stopped() {
			return
		}
	}
}

func (s *tripleSearch) closeTriangles(c *counter, u int) {
	above := s.upper[s.start[u]:s.start[u+1]]
	for _, l := range above {
		s.wayTo[l.to] = l.way
	}
	for _, uv := range above {
		for _, vw := range s.upper[s.start[uv.to]:s.start[uv.to+1]] {
			if uw := s.wayTo[vw.to]; uw != 0 {
				c.closeTriangle([3]uint32{c.colors[u], c.colors[uv.to], c.colors[vw.to]}, [3]way{uv.way, vw.way, uw.reversed()})
			}
		}
	}
	for _, l := range above {
		s.wayTo[l.to] = 0
	}
}

// closeTriangle takes a triangle's colours and the ways from each corner to the next. Its key is
// the least of those from its three corners.
func (c *counter) closeTriangle(colors [3]uint32, ways [3]way) {
	var least key
	for i, color := range colors {
		next, previous := (i+1)%3, (i+2)%3
		a, b := armOf(colors[next], ways[i]), armOf(colors[previous], ways[previous].reversed())
		c.tally.add(tripleKey(color, a, b, 0), -1)
		if k := tripleKey(color, a, b, ways[next]); i == 0 || k.Compare(least) < 0 {
			least = k
		}
	}
	c.tally.add(least, 1)
}

func graphletFeature(k key) Feature {
	a, b, c, ways := unpack(k)
	words := []string{"path"}
	if ways>>4 != 0 {
		words[0] = "triangle"
	}
	for i, ends := range []string{"01", "02", "12"} {
		if w := way(ways>>(2*i)) & bothWays; w != 0 {
			words = append(words, ends[:1]+[]string{outward: ">", inward: "<", bothWays: "-"}[w]+ends[1:])
		}
	}
	return Feature{strings.Join(words, " "), []uint32{a, b, c}}
}

package kernel

import (
	"math/bits"
	"strconv"

	"github.com/leman-graph/leman/internal/pages"
)

// A pathSearch runs breadth-first searches from 64 sources at once, a bit for each. The sources
// are taken class by class, so that those of one class that reach a vertex are one popcount.
type pathSearch struct {
	order    []uint32 // the vertices, by class
	classEnd []uint32 // in order

	// By vertex, and zero between batches: the sources that have reached it, that did so in the
	// last step, and that do in this one.
	seen, last, next      []uint64
	visited, front, ahead []uint32

	// pairs counts one step's pairs, by the target's class and then the source's among the
	// batch's. It is zero between steps.
	pairs   []uint64
	touched []int

	first, end int // the batch, in order
	// For each source: its class, counted from the first's, and all the sources of that class.
	slot [batch]uint8
	kin  [batch]uint64
}

const batch = 64

func countPaths(c *counter) {
	c.classify(&c.Colored)
	s, n := &c.paths, len(c.colors)
	sources := n
	if c.mirrored {
		sources -= s.setLoneApart(c)
	}
	s.order, s.classEnd = pages.Resized(s.order, n), pages.Resized(s.classEnd, len(c.classSize))
	start := uint32(0)
	for class, size := range c.classSize {
		s.classEnd[class], start = start, start+size
	}
	for v, class := range c.classOf {
		s.order[s.classEnd[class]] = uint32(v)
		s.classEnd[class]++
	}
	s.seen, s.last, s.next = pages.Zeroed(s.seen, n), pages.Zeroed(s.last, n), pages.Zeroed(s.next, n)
	s.pairs, s.visited = pages.Resized(s.pairs, batch*len(c.classSize)), pages.Resized(s.visited, n+1)
	for s.first = 0; s.first < sources && !c.stopped(); s.first += batch {
		s.end = min(sources, s.first+batch)
		s.search(c)
	}
	for i, k := range c.tally.Keys {
		c.emitPath(k, c.tally.values[i])
	}
}

// setLoneApart finds the vertices whose colour no other has, here or in a graph that this one is
// compared with. After a few rounds those are most. They need no search: it moves their classes
// last, where all others pair with them, and two of them just add 1 to the graph's kernel with itself.
func (s *pathSearch) setLoneApart(c *counter) (lone int) {
	isLone := func(class uint32) bool { return c.classSize[class] == 1 && !c.palette.joins[c.classColor[class]] }
	s.seen = pages.Zeroed(s.seen, len(c.colors))
	for start := range uint32(len(c.colors)) {
		if s.seen[start] != 0 || !isLone(c.classOf[start]) {
			continue
		}
		together := 0 // in this component
		for s.front, s.seen[start] = append(s.front[:0], start), 1; len(s.front) > 0; {
			v := s.front[len(s.front)-1]
			s.front, together = s.front[:len(s.front)-1], together+oneIf(isLone(c.classOf[v]))
			for _, u := range c.graph.Neighbors(int(v)) {
				if s.seen[u] == 0 {
					s.front, s.seen[u] = append(s.front, u), 1
				}
			}
		}
		c.self, lone = c.self+times(float64(together), float64(together-1)), lone+together
	}
	if lone > 0 {
		c.moveLast(isLone)
	}
	return lone
}

func (s *pathSearch) search(c *counter) {
	sources := s.order[s.first:s.end]
	for i, v := range sources {
		class := c.classOf[v]
		s.slot[i] = uint8(class - c.classOf[sources[0]])
		s.kin[i] = s.below(s.classEnd[class]) &^ s.below(s.classEnd[class]-c.classSize[class])
		s.seen[v], s.last[v] = 1<<i, 1<<i
	}
	s.front, s.visited = append(s.front[:0], sources...), append(s.visited[:0], sources...)
	for distance := uint32(1); len(s.front) > 0; distance++ {
		s.step(c)
		s.countPairs(c)
		s.record(c, distance)
	}
	for _, v := range s.visited {
		s.seen[v] = 0
	}
}

// below returns the sources that come before a position in the order.
func (s *pathSearch) below(position uint32) uint64 { return 1<<uint(max(0, int(position)-s.first)) - 1 }

// step advances every search. Its lists grow by a count that is raised or not, since branches on
// these tests could not be predicted.
func (s *pathSearch) step(c *counter) {
	seen, next, reached := s.seen, s.next, 0
	ahead := pages.Resized(s.ahead, len(seen)+1)
	for _, u := range s.front {
		sources := s.last[u]
		s.last[u] = 0
		for _, v := range c.graph.Neighbors(int(u)) {
			before := next[v]
			ahead[reached], next[v] = v, before|sources
			reached += oneIf(before == 0)
		}
	}
	visited, visits, kept := s.visited[:cap(s.visited)], len(s.visited), 0
	for _, v := range ahead[:reached] {
		before := seen[v]
		fresh := next[v] &^ before
		seen[v], next[v], ahead[kept], visited[visits] = before|fresh, fresh, v, v
		kept, visits = kept+oneIf(fresh != 0), visits+oneIf(before == 0)
	}
	s.front, s.ahead, s.visited, s.last, s.next = ahead[:kept], s.front, visited[:visits], next, s.last
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (s *pathSearch) countPairs(c *counter) {
	s.touched = s.touched[:0]
	for _, v := range s.front {
		sources, class := s.last[v], c.classOf[v]
		if c.mirrored {
			sources &= s.below(s.classEnd[class])
		}
		for sources != 0 {
			source := bits.TrailingZeros64(sources) % batch
			cell := batch*int(class) + int(s.slot[source])
			if s.pairs[cell] == 0 {
				s.touched = append(s.touched, cell)
			}
			s.pairs[cell] += uint64(bits.OnesCount64(sources & s.kin[source]))
			sources &^= s.kin[source]
		}
	}
}

// record emits a step's counts. Those of a class that is in other batches too are not yet whole,
// and go to the tally.
func (s *pathSearch) record(c *counter, distance uint32) {
	firstClass := int(c.classOf[s.order[s.first]])
	for _, cell := range s.touched {
		class, pairs := firstClass+cell%batch, float64(s.pairs[cell])
		s.pairs[cell] = 0
		from, to := c.classColor[class], c.classColor[cell/batch]
		if c.mirrored {
			from, to = min(from, to), max(from, to)
		}
		if end := int(s.classEnd[class]); end > s.end || end-int(c.classSize[class]) < s.first {
			c.tally.add(pack(from, to, 0, distance), pairs)
		} else {
			c.emitPath(pack(from, to, 0, distance), pairs)
		}
	}
}

func (c *counter) emitPath(k key, pairs float64) {
	from, to, _, _ := unpack(k)
	weight := uint32(once)
	if c.mirrored && from != to {
		weight = twice
	}
	c.emit(k, pairs, weight, c.palette.joins[from] && c.palette.joins[to])
}

func pathFeature(k key) Feature {
	from, to, _, distance := unpack(k)
	return Feature{"distance " + strconv.Itoa(int(distance)), []uint32{from, to}}
}

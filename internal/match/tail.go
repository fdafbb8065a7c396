package match

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/wide"
)

// A crowd is a group of the tail once the core is placed: how many twins of each class want
// an image, how many unused candidates each class has, and how many of those both have.
type crowd struct {
	twins, size [2]int
	both        int
	shared      set
}

// unused returns the number of vertices of a set that the first few of the pattern have not taken.
func (s *search) unused(of *set, placed int) int {
	n := of.size
	if len(of.blocks) <= seekRatio*placed {
		for _, b := range of.blocks {
			n -= bits.OnesCount64(b.bits & s.used[b.index])
		}
		return n
	}
	for _, x := range s.image[:placed] {
		if of.has(x) {
			n--
		}
	}
	return n
}

// measureTail fills in the crowds, and reports whether every class has enough candidates.
func (s *search) measureTail() bool {
	for i := range s.crowds {
		g, c := &s.plan.groups[i], &s.crowds[i]
		c.twins = g.twins
		first := &s.sets[s.plan.slots[g.first[0]]]
		if c.size[0] = s.unused(first, s.plan.core); c.size[0] < c.twins[0] {
			return false
		}
		if c.twins[1] == 0 {
			continue
		}
		second := &s.sets[s.plan.slots[g.first[1]]]
		if c.size[1] = s.unused(second, s.plan.core); c.size[1] < c.twins[1] {
			return false
		}
		s.meet(&c.shared, first.blocks, second.blocks, 0)
		c.both = s.unused(&c.shared, s.plan.core)
	}
	return true
}

// countTail credits the tail's vertices, and returns the number of ways to place them. If
// that is too large to return, it credits the core with it instead.
func (s *search) countTail() uint64 {
	if !s.measureTail() {
		return 0
	}
	if s.ledger.tailRooted {
		s.creditTail()
	}
	if len(s.crowds) == 1 {
		if n, ok := s.crowds[0].fewWays(); ok {
			return n
		}
	}
	n := s.ways(s.ledger.ways)
	if n.Small() && n[0] < carryAt {
		return n[0]
	}
	s.creditBefore(s.plan.core, n)
	return 0
}

// creditTail credits each candidate of each class with the ways to place the rest of the
// tail when the first twin takes it. That depends only on whether the other class wants it too.
func (s *search) creditTail() {
	l := s.ledger
	for i := range s.crowds {
		c := &s.crowds[i]
		for class, v := range s.plan.groups[i].first {
			if c.twins[class] == 0 || len(l.entries[v]) == 0 {
				continue
			}
			c.twins[class]--
			c.size[class]--
			clear(l.ways)
			if c.size[class] >= c.both {
				s.creditAll(v, s.sets[s.plan.slots[v]].blocks, s.ways(l.ways))
			}
			if c.both > 0 {
				c.size[1-class]--
				c.both--
				l.ways.Negate()
				l.ways.Add(s.ways(l.contested))
				s.creditAll(v, c.shared.blocks, l.ways)
				c.size[1-class]++
				c.both++
			}
			c.twins[class]++
			c.size[class]++
		}
	}
}

// ways sets z to the number of ways to place the whole tail, and returns it.
func (s *search) ways(z wide.Number) wide.Number {
	clear(z)
	z[0] = 1
	l := s.ledger
	for i := range s.crowds {
		if n, ok := s.crowds[i].fewWays(); ok {
			scale(z, n)
		} else {
			s.crowds[i].ways(l.sum, l.term)
			z.Mul(l.sum)
		}
	}
	return z
}

// fewWays is the short form of ways for the usual tails, where the result is below carryAt.
func (c *crowd) fewWays() (uint64, bool) {
	a, b := uint64(c.size[0]), uint64(c.size[1])
	switch c.twins {
	case [2]int{0, 0}:
		return 1, true
	case [2]int{1, 0}:
		return a, true
	case [2]int{0, 1}:
		return b, true
	case [2]int{2, 0}:
		return a * (a - 1), true
	case [2]int{1, 1}:
		return a*b - uint64(c.both), true
	case [2]int{3, 0}:
		return a * (a - 1) * (a - 2), a < 1<<21
	}
	return 0, false
}

// ways sets sum to the number of one-to-one placements of the crowd. It sums over the
// number of twins of the first class that take a candidate away from the second.
func (c *crowd) ways(sum, term wide.Number) {
	clear(sum)
	choices := uint64(1)
	for taken := 0; taken <= min(c.twins[0], c.both); taken++ {
		term.Set(wide.Number{choices})
		scaleByFalling(term, c.both, taken)
		scaleByFalling(term, c.size[0]-c.both, c.twins[0]-taken)
		scaleByFalling(term, c.size[1]-taken, c.twins[1])
		sum.Add(term)
		choices = choices * uint64(c.twins[0]-taken) / uint64(taken+1)
	}
}

// scaleByFalling multiplies z by the number of ways to give k items distinct places among n.
func scaleByFalling(z wide.Number, n, k int) {
	for i := range k {
		scale(z, uint64(max(0, n-i)))
	}
}

func scale(z wide.Number, factor uint64) {
	carry := uint64(0)
	for i, limb := range z {
		high, low := bits.Mul64(limb, factor)
		z[i], carry = bits.Add64(low, carry, 0)
		carry += high
	}
}

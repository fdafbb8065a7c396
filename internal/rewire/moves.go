package rewire

import "slices"

// A crossing exchanges the second end of link i with one end of link j. The links are both arcs,
// and then the side is 1, or both two-way. It keeps all degrees, and undoes itself.
type crossing struct {
	i, j int32
	side uint32
}

// swap makes a crossing, unless that would make a loop or join a pair twice.
func (s *state) swap(x crossing) bool {
	first, second := &s.links[x.i], &s.links[x.j]
	a, b := first.ends[0], first.ends[1]
	c, d := second.ends[x.side&1^1], second.ends[x.side&1]
	ad, cb := s.bucket(a, d), s.bucket(c, b)
	if a == d || c == b || s.search(ad, a, d) != none || s.search(cb, c, b) != none {
		return false
	}
	s.remove(x.i, s.bucket(a, b))
	s.remove(x.j, s.bucket(c, d))
	first.ends[1], first.next, *ad = d, *ad, x.i
	second.ends[x.side&1], second.next, *cb = b, *cb, x.j
	return true
}

// warm reads what some swaps are about to, in passes whose loads do not wait for each other. A
// large graph otherwise spends nine tenths of its time on one cache miss after another.
func (s *state) warm(crossings []crossing) (sum int32) {
	for _, x := range crossings {
		sum += s.links[x.i].next + s.links[x.j].next
	}
	var room [4 * round]*int32
	buckets := room[:0]
	for _, x := range crossings {
		first, second := s.links[x.i].ends, &s.links[x.j].ends
		c, d := second[x.side&1^1], second[x.side&1]
		buckets = append(buckets, s.bucket(first[0], d), s.bucket(c, first[1]), s.bucket(first[0], first[1]), s.bucket(c, d))
	}
	for _, head := range buckets {
		sum += *head
	}
	for _, head := range buckets {
		sum += s.links[*head&^(*head>>31)].next // none reads link 0
	}
	return sum
}

// reverseTriangle turns round the directed triangle of an arc and a third vertex, if they form one.
func (s *state) reverseTriangle(arc int32, third uint32) bool {
	onward := s.findArc(s.links[arc].ends[1], third)
	if onward == none {
		return false
	}
	back := s.findArc(third, s.links[arc].ends[0])
	if back == none {
		return false
	}
	for _, i := range [...]int32{arc, onward, back} {
		ends := &s.links[i].ends
		ends[0], ends[1] = ends[1], ends[0]
	}
	return true
}

// leap makes some crossings with no regard for loops and repeats on the way, and takes them all
// back unless the last graph is simple. Crossings lead from any graph to any other with the same
// degrees, so leaps of unbounded length connect them all.
func (s *state) leap(crossings []crossing) bool {
	for _, x := range crossings {
		s.force(x)
	}
	for _, x := range crossings {
		if s.clashes(x.i) || s.clashes(x.j) {
			for _, made := range slices.Backward(crossings) {
				s.force(made)
			}
			return false
		}
	}
	return true
}

func (s *state) force(x crossing) {
	if x.i == x.j {
		return
	}
	first, second := s.links[x.i].ends, s.links[x.j].ends
	first[1], second[x.side] = second[x.side], first[1]
	s.unlink(x.i)
	s.unlink(x.j)
	s.relink(x.i, first[0], first[1])
	s.relink(x.j, second[0], second[1])
}

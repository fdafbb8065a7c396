package sweep

import (
	"math"
	"math/bits"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/ranked"
)

// A vertex is the middle of as many wedges as the square of its degree, so the pair sweep
// walks no wedge through a hub that is above both its ends. A pair that is found some other
// way looks such hubs up. That misses only the choices of three members that are all such
// hubs, so those are left out for every pair and counted here, from the three hubs instead.

// hubs are the vertices above some degree. They come last in any list of neighbours.
type hubs struct {
	g      *ranked.Graph
	degree int
}

func (h hubs) has(v uint32) bool { return h.g.Degree(v) > h.degree }

// among returns the hubs in an ascending list.
func (h hubs) among(vertices []uint32) []uint32 {
	first := len(vertices)
	for first > 0 && h.has(vertices[first-1]) {
		first--
	}
	return vertices[first:]
}

// A signature sums up the hubs above a vertex. Each of a part's largest hubs has a bit of its
// own, and the others share the rest.
type signature uint64

const ownBits = 48

// signatures returns one for each vertex, or nil if there are no hubs.
func (h hubs) signatures() []signature {
	if h.degree >= h.g.MaxDegree {
		return nil
	}
	all := pages.Make[signature](h.g.Vertices())
	for part, end := range h.g.PartStart[1:] {
		for hub := end; hub > h.g.PartStart[part] && h.has(hub-1); hub-- {
			bit := end - hub
			if bit >= ownBits {
				bit = ownBits + bit%(64-ownBits)
			}
			for _, v := range h.g.Lower(hub - 1) {
				all[v] |= 1 << bit
			}
		}
	}
	return all
}

// mayShare reports whether two vertices can have that many hubs above both, from 1 to 3.
func (s signature) mayShare(other signature, hubs int) bool {
	both := uint64(s & other)
	return bits.OnesCount64(both)+2*bits.OnesCount64(both>>ownBits) >= hubs
}

// chooseHubs returns the hubs that make the sweep cheapest, unless a degree is given.
func chooseHubs(g *ranked.Graph, degree int) hubs {
	if degree > 0 {
		return hubs{g, degree}
	}
	best := hubs{g, math.MaxInt}
	if g.MaxDegree <= smallestHub {
		return best
	}
	least := best.cost()
	for degree := smallestHub; degree < g.MaxDegree; degree *= 4 {
		candidate := hubs{g, degree}
		if cost := candidate.cost(); cost < least {
			best, least = candidate, cost
		}
	}
	return best
}

const smallestHub = 64

// cost estimates the steps of the sweep, in wedges. The conversions forbid fused operations,
// so that every processor chooses the same hubs.
func (h hubs) cost() (steps float64) {
	const perLookup, perHub, perTriple = 3, 0.3, 2
	for v := range uint32(h.g.Vertices()) {
		wedges := 0
		above := h.among(h.g.Higher(v))
		for _, middle := range h.g.Neighbors(v)[:h.g.Degree(v)-len(above)] {
			wedges += h.g.Degree(middle)
		}
		found, k := float64(float64(wedges)/2), float64(len(above))
		steps += found + perTriple*k*(k-1)*(k-2)/6
		if k > 0 {
			steps += float64(found * (perLookup + float64(perHub*k)))
		}
	}
	return steps
}

// A tripleFinder is the scratch space for grouping the vertices below a hub by the second
// and the third hub that they have above it.
type tripleFinder struct {
	second, third           groups
	aboveFirst, aboveSecond [][]uint32
}

// visitHubTriples credits the triples whose lowest hub is first. Their ends are any two of
// the common neighbours below it.
func (w *pairWorker) visitHubTriples(first uint32) {
	g := w.g
	if w.triples == nil {
		w.triples = &tripleFinder{second: newGroups(g.Vertices()), third: newGroups(g.Vertices())}
	}
	f, below := w.triples, g.Lower(first)
	f.aboveFirst = pages.Resized(f.aboveFirst, len(below))
	for i, mate := range g.Mates()[g.Start[first]:g.Split[first]] {
		f.aboveFirst[i] = g.Head[mate+1 : g.Start[below[i]+1]]
	}
	f.second.fill(f.aboveFirst, 2)
	for i, second := range f.second.keys {
		if w.job.Stopped() {
			return
		}
		ends := f.second.holdersOf(i)
		f.aboveSecond = pages.Resized(f.aboveSecond, len(ends))
		for j, end := range ends {
			hubs := f.aboveFirst[end]
			from := len(hubs)
			for hubs[from-1] != second {
				from--
			}
			f.aboveSecond[j] = hubs[from:]
		}
		f.third.fill(f.aboveSecond, 2)
		for j, third := range f.third.keys {
			w.members = w.members[:0]
			for _, end := range f.third.holdersOf(j) {
				w.members = append(w.members, below[ends[end]])
			}
			w.creditTriple([3]uint32{first, second, third}, w.members)
		}
	}
}

// creditTriple credits three members with every pair of the ends.
func (c *pairCredits) creditTriple(members [3]uint32, ends []uint32) {
	c.set.degrees, c.set.edges = pages.Resized(c.set.degrees, 3), c.set.edges[:0]
	for second := range uint32(3) {
		for first := range second {
			if edge, found := c.g.Find(members[first], members[second]); found {
				c.set.edges = append(c.set.edges, subsetEdge{first, second, edge})
			}
		}
	}
	c.set.countFromEdges(true)
	partners := int64(len(ends) - 1)
	pairs := partners * (partners + 1) / 2
	sums := sumRoles(c.set.degrees)

	var total, ofEnd endGains
	total.add(&sums, false, pairs)
	c.creditEnd(inTotal, c.g.PartOf(members[0]), &total)
	ofEnd.add(&sums, false, partners)
	for i := 0; i < len(ends) && len(c.sinks[atEnd]) > 0; i++ {
		c.creditEnd(atEnd, ends[i], &ofEnd)
	}
	c.creditInner(false, uint64(pairs))
	for i, member := range members {
		var ofMember, ofSpoke memberGains
		ofMember[0].add(&sums, c.set.degrees[i], c.set.paths[i], uint64(pairs))
		ofSpoke[0].add(&sums, c.set.degrees[i], c.set.paths[i], uint64(partners))
		c.creditMember(member, &ofMember)
		for j := 0; j < len(ends) && len(c.sinks[atSpoke]) > 0; j++ {
			c.creditSpoke(ends[j], member, c.g.Seek(c.g.Split[ends[j]], ends[j], member), &ofSpoke)
		}
	}
}

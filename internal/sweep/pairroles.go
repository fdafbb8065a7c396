package sweep

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/wide"
)

// The roles of one of the three members, by the edges that the pattern has among them.
// The joined roles are those of patterns whose ends are adjacent.
const (
	plain  = iota // no edge
	linked        // one edge, at this member
	lone          // one edge, between the other two
	center        // a path, with this member in the middle
	tip           // a path, starting at this member
	joinedLinked
	joinedCenter
	joinedTip
	roles
)

// freeRoles is the number of roles that do not need the ends to be adjacent.
const freeRoles = joinedLinked

// memberWays counts, for each free role of one member, the ways to choose the other two in order.
type memberWays [freeRoles]uint64

// add adds, that many times, the ways of a member of a set that has that degree and that many paths.
func (w *memberWays) add(s *setRoles, degree, paths, times uint64) {
	w[plain] += times * (s.size - 1) * (s.size - 2)
	w[linked] += times * degree * (s.size - 2)
	w[lone] += times * (s.arcs - 2*degree)
	w[center] += times * degree * (degree - 1)
	w[tip] += times * paths
}

// memberGains holds a member's ways with ends that are not adjacent, and with ends that are.
type memberGains [2]memberWays

func (g *memberGains) of(role int) uint64 {
	if role < freeRoles {
		return g[0][role] + g[1][role]
	}
	return g[1][[...]int{joinedLinked: linked, joinedCenter: center, joinedTip: tip}[role]]
}

// setRoles holds the sums of [memberWays] over a set, for the roles that an end is asked for.
type setRoles struct {
	size, arcs     uint64
	plain          wide.Double
	linked, center uint64
}

func sumRoles(degrees []uint64) setRoles {
	size, arcs, squares := uint64(len(degrees)), uint64(0), uint64(0)
	for _, degree := range degrees {
		arcs += degree
		squares += degree * degree
	}
	return setRoles{size, arcs, wide.Product(size, (size-1)*(size-2)), arcs * (size - 2), squares - arcs}
}

// endGains is what an end gains from some pairs.
type endGains struct{ plain, linked, center, joinedCenter wide.Double }

func (e *endGains) of(role int) wide.Double {
	switch role {
	case plain:
		return e.plain
	case linked:
		return e.linked
	case center:
		return e.center
	default:
		return e.joinedCenter
	}
}

func (e *endGains) add(s *setRoles, joined bool, times int64) {
	plain, linked, center := s.plain, wide.Double{Low: s.linked}, wide.Double{Low: s.center}
	if times != 1 {
		factor := wide.Signed(times)
		plain, linked, center = plain.Times(factor), linked.Times(factor), center.Times(factor)
	}
	e.plain, e.linked, e.center = e.plain.Plus(plain), e.linked.Plus(linked), e.center.Plus(center)
	if joined {
		e.joinedCenter = e.joinedCenter.Plus(center)
	}
}

// pairCredits turns sets of common neighbours into gains for the tables that were asked for.
// What the current root, its neighbours and its arcs gain is gathered here and added once.
type pairCredits struct {
	g     *ranked.Edges
	sinks [places][]sink
	edges []uint32 // of each arc, if spokes are wanted

	wantsMembers, wantsInner bool
	wantsPaths               [2]bool // for ends that are not adjacent, and that are

	root      uint32
	set       subset
	ofRoot    endGains
	ofMembers []memberGains
}

func newPairCredits(g *ranked.Edges, sinks []sink) pairCredits {
	c := pairCredits{g: g}
	for _, s := range sinks {
		place, role := s.role/roles, s.role%roles
		c.sinks[place] = append(c.sinks[place], s)
		c.wantsMembers = c.wantsMembers || place == atMember || place == atSpoke
		c.wantsInner = c.wantsInner || place == atInner
		c.wantsPaths[0] = c.wantsPaths[0] || role == tip
		c.wantsPaths[1] = c.wantsPaths[1] || role == tip || role == joinedTip
	}
	if len(c.sinks[atSpoke]) > 0 {
		c.edges = g.OfArcs()
	}
	return c
}

func (c *pairCredits) begin(root uint32) {
	c.root, c.ofRoot = root, endGains{}
	if c.wantsMembers {
		c.ofMembers = pages.Zeroed(c.ofMembers, c.g.Degree(root))
	}
}

func (c *pairCredits) finish() {
	if c.ofRoot != (endGains{}) {
		c.creditEnd(inTotal, c.g.PartOf(c.root), &c.ofRoot)
		c.creditEnd(atEnd, c.root, &c.ofRoot)
	}
	for i := range c.ofMembers {
		if ways, member := &c.ofMembers[i], c.g.Neighbors(c.root)[i]; ways.of(plain) != 0 {
			c.creditMember(member, ways)
			c.creditSpoke(c.root, member, c.g.Start[c.root]+uint32(i), ways)
		}
	}
}

// creditPair credits, that many times, the root and a higher end with these of the root's
// neighbours in common. Slot is 1 + the end's own number as a neighbour, or 0.
func (c *pairCredits) creditPair(local *neighborhood, members []uint32, end, slot uint32, times int64) {
	joined := slot != 0
	local.measure(&c.set, c.g, members, c.wantsPaths[0] || joined && c.wantsPaths[1])
	sums := sumRoles(c.set.degrees)
	c.ofRoot.add(&sums, joined, times)
	if len(c.sinks[atEnd]) > 0 {
		var gains endGains
		gains.add(&sums, joined, times)
		c.creditEnd(atEnd, end, &gains)
	}
	if joined {
		for _, s := range c.sinks[atPair] {
			s.up.Add(c.g.Start[c.root]+slot-1-c.g.Offset(c.root), sums.center)
		}
	}
	if c.wantsMembers {
		c.creditMembers(local, members, end, &sums, joined, uint64(times))
	}
	if c.wantsInner {
		c.creditInner(joined, uint64(times))
	}
}

func (c *pairCredits) creditMembers(local *neighborhood, members []uint32, end uint32, sums *setRoles, joined bool, times uint64) {
	side, degrees, paths := 0, c.set.degrees[:len(members)], c.set.paths[:len(members)]
	if joined {
		side = 1
	}
	for i, m := range members {
		c.ofMembers[m][side].add(sums, degrees[i], paths[i], times)
	}
	if len(c.sinks[atSpoke]) == 0 {
		return
	}
	arc := c.g.Start[end]
	for i, m := range members {
		var gains memberGains
		gains[side].add(sums, degrees[i], paths[i], times)
		arc = c.g.Seek(arc, end, local.Members[m])
		c.creditSpoke(end, local.Members[m], arc, &gains)
	}
}

// creditEnd skips zeros, which in a sparse graph are most gains, and would each miss the cache.
func (c *pairCredits) creditEnd(place int, row uint32, gains *endGains) {
	for i := range c.sinks[place] {
		s := &c.sinks[place][i]
		if gain := gains.of(s.role % roles); gain != (wide.Double{}) {
			s.up.AddDouble(row, gain)
		}
	}
}

func (c *pairCredits) creditMember(member uint32, gains *memberGains) {
	for i := range c.sinks[atMember] {
		s := &c.sinks[atMember][i]
		if gain := gains.of(s.role % roles); gain != 0 {
			s.up.Add(member, gain)
		}
	}
}

// creditSpoke credits the arc from an end to a member.
func (c *pairCredits) creditSpoke(end, member, arc uint32, gains *memberGains) {
	for i := range c.sinks[atSpoke] {
		s := &c.sinks[atSpoke][i]
		to := &s.up
		if member < end {
			to = &s.down
		}
		to.Add(c.edges[arc], gains.of(s.role%roles))
	}
}

// creditInner credits each edge of the measured set with the choices of a third member.
func (c *pairCredits) creditInner(joined bool, times uint64) {
	gain := uint64(len(c.set.degrees)-2) * times
	for _, s := range c.sinks[atInner] {
		if joined || s.role%roles < freeRoles {
			for _, e := range c.set.edges {
				s.up.Add(e.edge, gain)
			}
		}
	}
}

package sweep

import (
	"math/bits"

	"github.com/leman-graph/leman/internal/ranked"
)

// A neighborhood is the subgraph on one vertex's neighbours, ready to tell the degrees
// within subsets of them. It is a bit matrix where a row is no longer than a list would be,
// and otherwise lists, so that its size never grows with the square of a hub's degree.
type neighborhood struct {
	ranked.Upper
	matrix bool
	set    []uint64
	planes []uint64
	place  []uint32 // by member: 1 + its place in the subset, or 0
}

// A subset describes the subgraph on some members, each by its place among them.
type subset struct {
	degrees []uint32
	// paths counts the paths of two edges that start at each member, if they were asked for.
	paths []uint64
	// edges is filled only if the neighborhood is in lists.
	edges []subsetEdge
}

type subsetEdge struct{ first, second, edge uint32 }

// load localises g on the members. Only lists can name the edges of a subset.
func (n *neighborhood) load(g *ranked.Edges, members []uint32, nameEdges bool, t tuning) {
	n.LoadMembers(g.Graph, members)
	size := len(members)
	n.matrix = size*(size/64) <= 6*len(n.Links) && len(n.Links) > 0
	n.matrix = (n.matrix || t.alwaysMatrix) && !t.alwaysLists && !nameEdges
	if n.matrix {
		n.FillRows()
		n.Mirror()
	} else {
		n.place = zeroed(n.place, size)
	}
}

// measure describes the subgraph on the members, which must be in ascending order.
func (n *neighborhood) measure(s *subset, g *ranked.Edges, members []uint32, paths bool) {
	s.degrees = resized(s.degrees, len(members))
	if !n.matrix {
		n.listEdges(s, g, members)
		s.countFromEdges(paths)
		return
	}
	n.degreesByMatrix(s.degrees, members)
	if paths {
		n.pathsByMatrix(s, members)
	}
}

func (n *neighborhood) listEdges(s *subset, g *ranked.Edges, members []uint32) {
	s.edges = s.edges[:0]
	if len(n.Links) == 0 {
		return
	}
	place, candidates := n.place, 0
	for i, m := range members {
		place[m] = uint32(i + 1)
		candidates += len(n.LinksOf(int(m)))
	}
	edges, found := resized(s.edges, candidates), uint64(0)
	for i, m := range members[:len(members)-1] {
		offset := g.Offset(n.Members[m])
		for _, link := range n.LinksOf(int(m)) {
			other := place[link.Member]
			edges[found] = subsetEdge{uint32(i), other - 1, link.Arc - offset}
			found += -uint64(other) >> 63
		}
	}
	s.edges = edges[:found]
	for _, m := range members {
		place[m] = 0
	}
}

func (s *subset) countFromEdges(paths bool) {
	clear(s.degrees)
	for _, e := range s.edges {
		s.degrees[e.first]++
		s.degrees[e.second]++
	}
	if !paths {
		return
	}
	s.paths = zeroed(s.paths, len(s.degrees))
	for _, e := range s.edges {
		s.paths[e.first] += uint64(s.degrees[e.second] - 1)
		s.paths[e.second] += uint64(s.degrees[e.first] - 1)
	}
}

func (n *neighborhood) degreesByMatrix(degrees, members []uint32) {
	rows := n.Rows
	degrees = degrees[:len(members)]
	if n.Words == 1 {
		set := uint64(0)
		for _, m := range members {
			set |= 1 << (m % 64)
		}
		for i, m := range members {
			degrees[i] = uint32(bits.OnesCount64(rows[m] & set))
		}
		return
	}
	n.set = zeroed(n.set, n.Words)
	set := n.set
	for _, m := range members {
		set[m/64] |= 1 << (m % 64)
	}
	for i, m := range members {
		degrees[i] = uint32(overlap(set, rows[int(m)*len(set):]))
	}
}

// pathsByMatrix sums the degrees over each member's neighbours without listing them: it
// keeps one set for each binary digit of the degree, and weights the overlaps with those.
func (n *neighborhood) pathsByMatrix(s *subset, members []uint32) {
	digits, words := bits.Len(uint(len(members)-1)), n.Words
	n.planes = zeroed(n.planes, digits*words)
	for i, m := range members {
		for digit := range digits {
			n.planes[digit*words+int(m/64)] |= uint64(s.degrees[i]>>digit&1) << (m % 64)
		}
	}
	s.paths = resized(s.paths, len(members))
	for i, m := range members {
		row, walks := n.Row(int(m)), uint64(0)
		for digit := range digits {
			walks += overlap(row, n.planes[digit*words:]) << digit
		}
		s.paths[i] = walks - uint64(s.degrees[i])
	}
}

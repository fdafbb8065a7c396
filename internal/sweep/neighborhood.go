package sweep

import (
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/internal/bitset"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/ranked"
)

// A neighborhood is the subgraph on one vertex's neighbours, ready to tell the degrees
// within subsets of them. It is a bit matrix where a row is no longer than a list would be,
// and otherwise lists, so that its size never grows with the square of a hub's degree.
type neighborhood struct {
	ranked.Upper
	dense  bool // whether it is a matrix
	set    bitset.Set
	chosen []uint32
	place  []uint32 // by member: 1 + its place in the subset, or 0
}

// A subset describes the subgraph on some members, each by its place among them.
type subset struct {
	degrees []uint64
	// paths counts the paths of two edges that start at each member, if they were asked for.
	// Otherwise its values mean nothing.
	paths []uint64
	// edges is filled only if the neighborhood is in lists.
	edges []subsetEdge
}

type subsetEdge struct{ first, second, edge uint32 }

// load localises g on the members. Only lists can name the edges of a subset.
func (n *neighborhood) load(g *ranked.Edges, members []uint32, nameEdges bool, t tuning) {
	n.LoadMembers(g.Graph, members)
	size := len(members)
	n.dense = size*(size/64) <= 6*len(n.Links) && len(n.Links) > 0
	n.dense = (n.dense || t.alwaysMatrix) && !t.alwaysLists && !nameEdges
	if n.dense {
		n.FillRows()
		n.Mirror()
		n.set = pages.Resized(n.set, n.Words)
	} else {
		n.place = pages.Zeroed(n.place, size)
	}
}

// measure describes the subgraph on the members, which must be in ascending order.
func (n *neighborhood) measure(s *subset, g *ranked.Edges, members []uint32, paths bool) {
	s.degrees, s.paths = pages.Resized(s.degrees, len(members)), pages.Resized(s.paths, len(members))
	if !n.dense {
		n.listEdges(s, g, members)
		s.countFromEdges(paths)
		return
	}
	n.set.Gather(members)
	n.Overlaps(s.degrees, 0, n.set, members)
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
	edges, found := pages.Resized(s.edges, candidates), uint64(0)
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
	s.paths = pages.Zeroed(s.paths, len(s.degrees))
	for _, e := range s.edges {
		s.paths[e.first] += s.degrees[e.second] - 1
		s.paths[e.second] += s.degrees[e.first] - 1
	}
}

// pathsByMatrix sums the degrees over each member's neighbours without listing them: it makes
// one set for each binary digit of a degree's excess over the least, and weights the overlaps.
func (n *neighborhood) pathsByMatrix(s *subset, members []uint32) {
	least, degrees := slices.Min(s.degrees), s.degrees[:len(members)]
	s.paths, n.chosen = pages.Zeroed(s.paths, len(members)), pages.Resized(n.chosen, len(members))
	for digit := bits.Len64(slices.Max(degrees)-least) - 1; digit >= 0; digit-- {
		chosen, count := n.chosen, uint64(0)
		for i, member := range members {
			chosen[count] = member
			count += (degrees[i] - least) >> (digit % 64) & 1
		}
		n.set.Gather(chosen[:count])
		n.Overlaps(s.paths, 2, n.set, members)
	}
	for i, degree := range degrees {
		s.paths[i] += degree * (least - 1)
	}
}

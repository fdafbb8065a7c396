package ranked

import (
	"slices"

	"github.com/leman-graph/leman/internal/bitset"
	"github.com/leman-graph/leman/internal/pages"
)

// An Upper is the subgraph induced by the higher neighbours of one root, renumbered
// 0..len(Members)-1 in rank order. Its edges are the triangles whose lowest vertex is the
// root, and its cliques the cliques whose lowest vertex is. It is one worker's scratch space.
type Upper struct {
	Members []uint32
	// Links[LinkStart[i]:LinkStart[i+1]] are the edges from member i to later members, ascending.
	LinkStart []uint32
	Links     []Link

	// Matrix holds the links after a call to FillRows.
	bitset.Matrix

	slot []uint32 // by vertex: 1 + its number as a member, or 0
}

// A Link is an edge of an [Upper], seen from its earlier end.
type Link struct {
	Member uint32 // the later end
	Arc    uint32 // the upward arc of the whole graph
}

// Load localises g at root.
func (u *Upper) Load(g *Graph, root uint32) { u.LoadMembers(g, g.Higher(root)) }

// LoadMembers localises g on any vertices, given in ascending order.
func (u *Upper) LoadMembers(g *Graph, members []uint32) {
	if len(u.slot) < g.Vertices() {
		u.slot = pages.Make[uint32](g.Vertices())
	}
	slot := u.slot
	u.Members = members
	g.Prefetch(members, g.Split)
	room := 0
	for i, v := range members {
		slot[v] = uint32(i + 1)
		room += min(len(g.Higher(v)), len(members)-i)
	}
	starts, links, found := pages.Resized(u.LinkStart, len(members)+1), slices.Grow(u.Links[:0], room)[:room], 0
	for i, v := range members {
		starts[i] = uint32(found)
		if i+1 < len(members) {
			found += probe(links[found:], g.Higher(v), slot, g.Split[v])
		}
	}
	starts[len(members)] = uint32(found)
	u.LinkStart, u.Links = starts, links[:found]
	for _, v := range members {
		slot[v] = 0
	}
}

// probe writes a link for each head that has a slot, and returns how many. Hits are
// unpredictable, so it always stores and advances without a branch. It reads four slots
// before it stores, because a load may have to wait for the address of an earlier store.
func probe(links []Link, heads, slot []uint32, arc uint32) int {
	found := uint64(0)
	keep := func(s, arc uint32) {
		links[found] = Link{s - 1, arc}
		found += -uint64(s) >> 63
	}
	for ; len(heads) >= 4; heads, arc = heads[4:], arc+4 {
		a, b, c, d := slot[heads[0]], slot[heads[1]], slot[heads[2]], slot[heads[3]]
		keep(a, arc)
		keep(b, arc+1)
		keep(c, arc+2)
		keep(d, arc+3)
	}
	for i, w := range heads {
		keep(slot[w], arc+uint32(i))
	}
	return int(found)
}

// LinksOf returns the edges from member i to later members.
func (u *Upper) LinksOf(i int) []Link { return u.Links[u.LinkStart[i]:u.LinkStart[i+1]] }

// FillRows builds the upper triangle of the matrix: row i holds i's later neighbours.
func (u *Upper) FillRows() {
	u.Words = bitset.Words(len(u.Members))
	u.Rows = pages.Zeroed(u.Rows, len(u.Members)*u.Words)
	for i := range u.Members {
		// Links ascend, so a word is built in a register and never read back.
		row, at, word := u.Row(i), uint32(0), uint64(0)
		for _, link := range u.LinksOf(i) {
			if link.Member/64 != at {
				word = 0
			}
			at = link.Member / 64
			word |= 1 << (link.Member % 64)
			row[at] = word
		}
	}
}

// Mirror adds the lower triangle to the matrix, after FillRows.
func (u *Upper) Mirror() {
	words := u.Words
	for i := range u.Members {
		column, bit := u.Rows[i/64:], uint64(1)<<(i%64)
		for _, link := range u.LinksOf(i) {
			column[int(link.Member)*words] |= bit
		}
	}
}

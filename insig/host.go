package insig

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/neural"
	"github.com/leman-graph/leman/internal/pages"
)

// A host is a graph with marks: a whole collection side by side, or a ball within another host.
type host struct {
	marks []marks
	// The neighbours of v are lists[starts[v]:starts[v+1]], in ascending order.
	starts []int
	lists  []int32
}

func (h *host) neighbors(v int32) []int32 { return h.lists[h.starts[v]:h.starts[v+1]] }

// degree returns the number of v's neighbours that have the needed marks.
func (h *host) degree(v int32, needed marks) (degree int) {
	for _, u := range h.neighbors(v) {
		if h.marks[u].has(needed) {
			degree++
		}
	}
	return degree
}

// newHost puts graphs side by side, without direction. A vertex gets mark i if it has labels[i].
func newHost(graphs graph.Collection, labels []string) (*host, error) {
	vertices, edges := 0, 0
	for _, g := range graphs {
		vertices, edges = vertices+g.NumVertices(), edges+g.NumEdges()
	}
	if vertices > graph.MaxVertices {
		return nil, errors.New("the graphs have more than 2,147,483,647 vertices in all; give fewer at a time")
	}
	h := &host{marks: make([]marks, vertices), starts: make([]int, 1, vertices+1), lists: make([]int32, 0, 2*edges)}
	for _, g := range graphs {
		first := len(h.starts) - 1
		g = g.Undirected()
		for v := range g.NumVertices() {
			for _, u := range g.Neighbors(v) {
				h.lists = append(h.lists, int32(first)+int32(u))
			}
			h.starts = append(h.starts, len(h.lists))
			if i := slices.Index(labels, g.VertexLabels().At(v)); i >= 0 {
				h.marks[first+v] = 1 << i
			}
		}
	}
	return h, nil
}

// twins returns, for each vertex, the first that has the same marks and neighbours. Their balls are alike.
func (h *host) twins() []int32 {
	first, byHash := make([]int32, len(h.marks)), map[uint64]int32{}
	for v := range int32(len(first)) {
		hash := uint64(h.marks[v])
		for _, u := range h.neighbors(v) {
			hash = bits.RotateLeft64((hash+uint64(u)+1)*0x9e3779b97f4a7c15, 29)
		}
		if u, known := byHash[hash]; known && h.marks[u] == h.marks[v] && slices.Equal(h.neighbors(u), h.neighbors(v)) {
			first[v] = u
		} else {
			first[v], byHash[hash] = v, v
		}
	}
	return first
}

// A ball is the subgraph around a root, without the root. It keeps its memory from one to the next.
type ball struct {
	host
	members []int32 // as numbered outside
	place   []int32 // of each vertex outside, from 1; all 0 between extractions
	edges   [][2]int32
}

// extract finds the vertices that have the needed marks and lie within a radius of the root, by
// paths through such vertices. The root's neighbours, and no others, get the given mark. The ball
// has no edges unless they are wanted.
func (b *ball) extract(h *host, root int32, radius int, needed, mark marks, edges bool) {
	if len(b.place) < len(h.marks) {
		b.place = make([]int32, max(len(h.marks), 2*len(b.place)))
	}
	b.members, b.place[root] = append(b.members[:0], root), 1
	for first, distance := 0, 0; distance < radius; distance++ {
		layer := b.members[first:]
		first = len(b.members)
		for _, v := range layer {
			for _, u := range h.neighbors(v) {
				if b.place[u] == 0 && h.marks[u].has(needed) {
					b.members, b.place[u] = append(b.members, u), 1
				}
			}
		}
	}
	members := b.members[1:]
	if b.place[root] = 0; radius > 1 {
		slices.Sort(members)
	}
	b.marks = b.marks[:0]
	for i, v := range members {
		b.place[v], b.marks = int32(i+1), append(b.marks, h.marks[v]&^mark)
	}
	if mark != 0 {
		for _, v := range h.neighbors(root) {
			if i := b.place[v]; i != 0 {
				b.marks[i-1] |= mark
			}
		}
	}
	if edges {
		b.induce(h, members)
	} else {
		b.starts, b.lists = pages.Zeroed(b.starts, len(members)+1), b.lists[:0]
	}
	for _, v := range members {
		b.place[v] = 0
	}
}

// induce lists the edges among the members. It searches a hub's list instead of reading it, since
// each of the hub's neighbours has it in its ball.
func (b *ball) induce(h *host, members []int32) {
	const searchCost = 16
	b.starts, b.lists = append(b.starts[:0], 0), b.lists[:0]
	for _, v := range members {
		if neighbors := h.neighbors(v); len(neighbors) <= searchCost*len(members) {
			for _, u := range neighbors {
				if i := b.place[u]; i != 0 {
					b.lists = append(b.lists, i-1)
				}
			}
		} else {
			for i, u := range members {
				if _, found := slices.BinarySearch(neighbors, u); found {
					b.lists = append(b.lists, int32(i))
				}
			}
		}
		b.starts = append(b.starts, len(b.lists))
	}
}

// rooted returns a ball of radius 1 with its root put back. The edges last until the next call.
func (b *ball) rooted() neural.Ball {
	b.edges = b.edges[:0]
	for v := range int32(len(b.marks)) {
		b.edges = append(b.edges, [2]int32{0, v + 1})
		for _, u := range b.neighbors(v) {
			if u > v {
				b.edges = append(b.edges, [2]int32{v + 1, u + 1})
			}
		}
	}
	return neural.Ball{Vertices: len(b.marks) + 1, Edges: b.edges}
}

// code returns a number that determines a tiny ball, marks aside: a bit for each pair of vertices,
// under one that gives the size.
func (b *ball) code() (code uint64, tiny bool) {
	n := len(b.marks)
	pairs := n * (n - 1) / 2
	if n == 0 || pairs >= 64 {
		return 0, n == 0
	}
	code = 1 << pairs
	for v := range int32(n) {
		for _, u := range b.neighbors(v) {
			if u < v {
				code |= 1 << (v*(v-1)/2 + u)
			}
		}
	}
	return code, true
}

package graphio

import (
	"context"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/decimal"
	"github.com/leman-graph/leman/internal/pages"
)

// While a table is read, the ends of its edges are tokens. An id that is a plain number is
// its own token, so that it needs no look-up and threads need share nothing. Any other id is
// firstName plus its code in a dictionary.
const (
	firstName      = 1 << 31
	maxPlainDigits = 9
)

// plainNumber parses an id that no other spelling could be taken for: 7, but not 007.
func plainNumber(id []byte) (uint32, bool) {
	if len(id) > maxPlainDigits || len(id) > 1 && id[0] == '0' {
		return 0, false
	}
	number, ok := parseCount(id)
	return uint32(number), ok
}

func appendNumber(dst []byte, number uint32) []byte { return decimal.Append(dst, uint64(number)) }

// largestNumber returns the largest token that is a plain number.
func largestNumber(edges []graph.Edge) uint32 {
	var largest int32 // as int32, names are negative
	for _, e := range edges {
		largest = max(largest, int32(e.From), int32(e.To))
	}
	return uint32(largest)
}

// renumber replaces the tokens in edges by vertices, in the order of their first appearance,
// and returns those vertices' ids.
func renumber(ctx context.Context, edges []graph.Edge, names []string) (int, graph.IDs, error) {
	// Numbers index a table, as do names after them, if that is about as large as the edges or a few megabytes.
	direct := int(largestNumber(edges)) + 1
	n := renumbering{names: uint32(direct)}
	if direct <= 2*len(edges)+min(1<<22, 256*len(edges)) {
		n.vertices, n.tokens = pages.Make[uint32](direct+len(names)), make([]uint32, 0, min(direct+len(names), 2*len(edges)))
	}
	for batch := range slices.Chunk(edges, 64) {
		if err := ctx.Err(); err != nil {
			return 0, nil, err
		}
		if n.vertices != nil {
			n.byTable(batch)
		} else {
			n.byHash(batch)
		}
	}
	return len(n.tokens), tokenIDs(n.tokens, names), nil
}

func tokenIDs(tokens []uint32, names []string) graph.IDs {
	if len(names) == 0 {
		ids := make(graph.Numbers, len(tokens))
		for v, token := range tokens {
			ids[v] = uint64(token)
		}
		return ids
	}
	ids := make(graph.Strings, len(tokens))
	for v, token := range tokens {
		if token >= firstName {
			ids[v] = names[token-firstName]
		} else {
			ids[v] = string(appendNumber(nil, token))
		}
	}
	return ids
}

// A renumbering has a table by token or, if the numbers are too sparse for that, one by hash.
type renumbering struct {
	vertices []uint32 // 1 + the vertex of each token that has one
	names    uint32   // where those begin in vertices
	tokens   []uint32 // by vertex

	hashed  slotTable
	touched uint32 // keeps the compiler from dropping the loads
}

func (n *renumbering) byTable(edges []graph.Edge) {
	vertex := func(token uint32) uint32 {
		at := token&^firstName + token>>31*n.names
		if n.vertices[at] == 0 {
			n.tokens = append(n.tokens, token)
			n.vertices[at] = uint32(len(n.tokens))
		}
		return n.vertices[at] - 1
	}
	for i, e := range edges {
		edges[i] = graph.Edge{From: vertex(e.From), To: vertex(e.To)}
	}
}

func (n *renumbering) byHash(edges []graph.Edge) {
	n.hashed.reserve(len(n.tokens) + 2*len(edges))
	t := n.hashed
	key := func(token uint32) slot { return slot{head: uint64(token), tail: 1} }
	for _, e := range edges {
		n.touched += t[t.home(key(e.From))].code + t[t.home(key(e.To))].code
	}
	vertex := func(token uint32) uint32 {
		s := &t[t.probe(key(token), t.home(key(token)))]
		if s.tail == 0 {
			*s = key(token)
			s.code, n.tokens = uint32(len(n.tokens)), append(n.tokens, token)
		}
		return s.code
	}
	for i, e := range edges {
		edges[i] = graph.Edge{From: vertex(e.From), To: vertex(e.To)}
	}
}

package graphio

import (
	"context"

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

// A numbering turns tokens into vertices, in the order of their first appearance.
type numbering struct {
	// These hold 1 + the vertex of each token that has one.
	dense, named []uint32
	sparse       map[uint32]uint32
	tokens       graph.Numbers // by vertex
}

// renumber replaces the tokens in edges by vertices, and returns those vertices' ids.
func renumber(ctx context.Context, edges []graph.Edge, names []string) (int, graph.IDs, error) {
	// The direct table may be as large as the edges, or a few megabytes.
	direct := min(int(largestNumber(edges))+1, 2*len(edges)+min(1<<22, 256*len(edges)))
	n := numbering{
		dense: pages.Make[uint32](direct), named: pages.Make[uint32](len(names)), sparse: map[uint32]uint32{},
		tokens: make(graph.Numbers, 0, min(direct+len(names), 2*len(edges))),
	}
	for len(edges) > 0 {
		if err := ctx.Err(); err != nil {
			return 0, nil, err
		}
		batch := edges[:min(len(edges), 1<<18)]
		for i, e := range batch {
			batch[i] = graph.Edge{From: n.vertex(e.From), To: n.vertex(e.To)}
		}
		edges = edges[len(batch):]
	}
	if len(names) == 0 {
		return len(n.tokens), n.tokens, nil
	}
	ids := make(graph.Strings, len(n.tokens))
	for v, token := range n.tokens {
		if token >= firstName {
			ids[v] = names[token-firstName]
		} else {
			ids[v] = string(appendNumber(nil, uint32(token)))
		}
	}
	return len(ids), ids, nil
}

func (n *numbering) vertex(token uint32) uint32 {
	if uint(token) < uint(len(n.dense)) && n.dense[token] != 0 {
		return n.dense[token] - 1
	}
	return n.find(token)
}

func (n *numbering) find(token uint32) uint32 {
	next := uint32(len(n.tokens))
	switch {
	case token >= firstName:
		if known := n.named[token-firstName]; known != 0 {
			return known - 1
		}
		n.named[token-firstName] = next + 1
	case int(token) < len(n.dense):
		n.dense[token] = next + 1
	default:
		if known := n.sparse[token]; known != 0 {
			return known - 1
		}
		n.sparse[token] = next + 1
	}
	n.tokens = append(n.tokens, uint64(token))
	return next
}

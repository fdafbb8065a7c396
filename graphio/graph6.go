package graphio

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
)

// In graph6 a character holds six bits, most significant first, offset by '?'. A line is the
// number of vertices and then the upper triangle of the adjacency matrix, column by column.
const (
	graph6Header = ">>graph6<<"
	graph6Zero   = '?'
	graph6Last   = '~'
)

// MaxGraph6Vertices is the size of the largest graph whose graph6 line fits [MaxLineBytes].
const MaxGraph6Vertices = 28_000

func firstNonGraph6(text []byte) int {
	return slices.IndexFunc(text, func(c byte) bool { return c < graph6Zero || c > graph6Last })
}

func looksLikeGraph6(row []string) bool {
	if strings.HasPrefix(row[0], graph6Header) {
		return true
	}
	line := []byte(row[0])
	if len(row) > 1 || firstNonGraph6(line) >= 0 {
		return false
	}
	vertices, data, ok := cutGraph6Size(line)
	return ok && vertices <= MaxGraph6Vertices && len(data) == graph6Bytes(int(vertices))
}

// cutGraph6Size decodes the number of vertices, which takes 1, 4 or 8 characters.
func cutGraph6Size(line []byte) (vertices uint64, data []byte, ok bool) {
	from, to := 0, 1
	if bytes.HasPrefix(line, []byte{graph6Last, graph6Last}) {
		from, to = 2, 8
	} else if line[0] == graph6Last {
		from, to = 1, 4
	}
	if len(line) < to {
		return 0, nil, false
	}
	for _, c := range line[from:to] {
		vertices = vertices<<6 | uint64(c-graph6Zero)
	}
	return vertices, line[to:], true
}

func graph6Bytes(vertices int) int { return (vertices*(vertices-1)/2 + 5) / 6 }

func readGraph6(in *input) error {
	var slab edgeSlab
	for line, ok := in.lines.next(); ok; line, ok = in.lines.next() {
		line = bytes.TrimPrefix(trimRight(trimLeft(line)), []byte(graph6Header))
		if len(line) == 0 || isComment(line) {
			continue
		}
		position := in.graphs + 1
		if at := firstNonGraph6(line); at >= 0 {
			return in.errorf("start a title with #; convert sparse6 with nauty's copyg -g", "graph %d: %s is not a graph6 character", position, excerpt(line[at:at+1]))
		}
		vertices, data, ok := cutGraph6Size(line)
		switch {
		case !ok:
			return in.errorf(fetchAgain, "graph %d: the line ends within the number of vertices", position)
		case vertices > MaxGraph6Vertices:
			return in.errorf("use an edge list", "graph %d declares %d vertices, but the limit for graph6 is %d", position, vertices, MaxGraph6Vertices)
		case len(data) != graph6Bytes(int(vertices)):
			return in.errorf(fetchAgain, "graph %d: %d vertices need %d data bytes, %d found", position, vertices, graph6Bytes(int(vertices)), len(data))
		}
		edges := decodeGraph6(data, &slab)
		if len(edges) > 0 && uint64(edges[len(edges)-1].To) >= vertices {
			return in.errorf(fixLine, "graph %d: the unused bits of the last character are not zero", position)
		}
		if err := in.addUndirected(graph.Spec{Vertices: int(vertices), Edges: edges}); err != nil {
			return err
		}
	}
	return nil
}

func decodeGraph6(data []byte, slab *edgeSlab) []graph.Edge {
	count := 0
	for _, c := range data {
		count += bits.OnesCount8(c - graph6Zero)
	}
	edges := slab.take(count)[:0]
	column, top := 1, 0 // top is the position of the column's first bit
	for len(data) > 0 {
		// Ten characters make one word, so that the loop over bits seldom mispredicts its end.
		group := data[:min(10, len(data))]
		var word uint64
		for _, c := range group {
			word = word<<6 | uint64(c-graph6Zero)
		}
		for word = bits.Reverse64(word << (64 - 6*len(group))); word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word)
			for bit-top >= column {
				top += column
				column++
			}
			edges = append(edges, graph.Edge{From: uint32(bit - top), To: uint32(column)})
		}
		data, top = data[len(group):], top-60
	}
	return edges
}

// An edgeSlab carves the edges of many small graphs out of few allocations.
type edgeSlab struct {
	free []graph.Edge
	size int
}

func (s *edgeSlab) take(count int) []graph.Edge {
	if count > len(s.free) {
		s.size = min(2*s.size+256, 1<<16)
		if count > s.size/8 {
			return make([]graph.Edge, count)
		}
		s.free = make([]graph.Edge, s.size)
	}
	edges := s.free[:count:count]
	s.free = s.free[count:]
	return edges
}

// WriteGraph6 writes a line for each graph, which must be undirected and have at most
// [MaxGraph6Vertices]. The format keeps the order of the vertices, but no ids or labels.
func WriteGraph6(ctx context.Context, w io.Writer, graphs ...*graph.Graph) error {
	out := chunkWriter{ctx: ctx, w: w}
	for _, g := range graphs {
		if g.Directed() || g.NumVertices() > MaxGraph6Vertices {
			return fmt.Errorf("graph6 holds undirected graphs of up to %d vertices; write an edge list", MaxGraph6Vertices)
		}
		out.buf = appendGraph6(out.buf, g)
		if err := out.flushIfFull(); err != nil {
			return err
		}
	}
	return out.flush()
}

func appendGraph6(dst []byte, g *graph.Graph) []byte {
	n, begin := g.NumVertices(), len(dst)
	if n < graph6Last-graph6Zero {
		dst = append(dst, byte(n))
	} else {
		dst = append(dst, graph6Last-graph6Zero, byte(n>>12), byte(n>>6&63), byte(n&63))
	}
	matrix := len(dst)
	dst = append(dst, make([]byte, graph6Bytes(n))...)
	for _, e := range g.Edges() {
		row, column := int(min(e.From, e.To)), int(max(e.From, e.To))
		bit := column*(column-1)/2 + row
		dst[matrix+bit/6] |= 32 >> (bit % 6)
	}
	for i := begin; i < len(dst); i++ {
		dst[i] += graph6Zero
	}
	return append(dst, '\n')
}

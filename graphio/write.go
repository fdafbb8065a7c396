package graphio

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
)

// WriteOptions control [WriteEdgeList].
type WriteOptions struct {
	// SizeLine starts the file with "n m" and writes the vertices' numbers for their ids:
	// the form of a .in file, which many counting programs read.
	SizeLine bool
}

// WriteEdgeList writes a row for each edge or arc of g, without labels.
//
// Reading it back gives the same ids and edges, isolated vertices included. If the ids are
// 0..n-1, a comment on the first line records n. Otherwise each isolated vertex is written
// as a loop.
func WriteEdgeList(ctx context.Context, w io.Writer, g *graph.Graph, options WriteOptions) error {
	out := chunkWriter{ctx: ctx, w: w}
	appendID, delimiter := appendNumber, byte(' ')
	var loops []graph.Edge
	switch {
	case options.SizeLine:
		out.buf = fmt.Appendf(nil, "%d %d\n", g.NumVertices(), g.NumEdges())
	case idsAreNumbers(g):
		out.buf = fmt.Appendf(nil, numberedBanner+"\n", g.NumVertices(), g.NumEdges())
	default:
		out.buf, delimiter, loops = []byte(namedBanner+"\n"), '\t', isolatedAsLoops(g)
		appendID = func(dst []byte, v uint32) []byte { return quoteFrom(g.AppendID(dst, int(v)), len(dst)) }
	}
	for _, edges := range [...][]graph.Edge{g.Edges(), loops} {
		for _, e := range edges {
			out.buf = append(appendID(append(appendID(out.buf, e.From), delimiter), e.To), '\n')
			if err := out.flushIfFull(); err != nil {
				return err
			}
		}
	}
	return out.flush()
}

func idsAreNumbers(g *graph.Graph) bool {
	var id []byte
	for v := range g.NumVertices() {
		id = g.AppendID(id[:0], v)
		if number, plain := plainNumber(id); !plain || int(number) != v {
			return false
		}
	}
	return true
}

func isolatedAsLoops(g *graph.Graph) (loops []graph.Edge) {
	touched := make([]bool, g.NumVertices())
	for _, e := range g.Edges() {
		touched[e.From], touched[e.To] = true, true
	}
	for v, isTouched := range touched {
		if !isTouched {
			loops = append(loops, graph.Edge{From: uint32(v), To: uint32(v)})
		}
	}
	return loops
}

// quoteFrom quotes the id at buf[begin:] if a reader might otherwise split, trim or skip it.
func quoteFrom(buf []byte, begin int) []byte {
	if id := buf[begin:]; isComment(id) || bytes.ContainsAny(id, " \t\r\n\"") {
		return table.AppendQuoted(buf[:begin], string(id))
	}
	return buf
}

// A chunkWriter passes on what is appended to buf in large pieces, until its context ends.
// Unlike a bufio.Writer it starts empty, so that a call for one tiny graph costs little.
type chunkWriter struct {
	ctx context.Context
	w   io.Writer
	buf []byte
}

func (c *chunkWriter) flushIfFull() error {
	if len(c.buf) < firstBufferBytes {
		return nil
	}
	return c.flush()
}

func (c *chunkWriter) flush() error {
	if err := c.ctx.Err(); err != nil {
		return err
	}
	_, err := c.w.Write(c.buf)
	c.buf = c.buf[:0]
	return err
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

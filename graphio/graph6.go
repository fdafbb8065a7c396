package graphio

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
)

// In nauty's formats a character holds six bits, most significant first, offset by '?'. A line of
// graph6 is the number of vertices and then the upper triangle of the adjacency matrix, column by
// column. One of digraph6 starts with & and has the whole matrix, row by row. One of sparse6
// starts with a colon and lists the edges, or with a semicolon and lists those that change.
const (
	graph6Header   = ">>graph6<<"
	sparse6Header  = ">>sparse6<<"
	digraph6Header = ">>digraph6<<"
	graph6Zero     = '?'
	graph6Last     = '~'
)

// MaxGraph6Vertices is the size of the largest graph whose graph6 line is short enough to be read.
const MaxGraph6Vertices = 28_000

func firstNonGraph6(text []byte) int {
	return slices.IndexFunc(text, func(c byte) bool { return c < graph6Zero || c > graph6Last })
}

// nautyLine returns what follows the prefix, if the text starts with a lone word of nauty's characters.
func nautyLine(o *opening, header, prefix string) ([]byte, bool) {
	if len(o.words) == 0 {
		return nil, false
	}
	word, headed := strings.CutPrefix(o.words[0][0], header)
	word, prefixed := strings.CutPrefix(word, prefix)
	if headed {
		return []byte(header), true
	}
	return []byte(word), prefixed && len(o.words[0]) == 1 && firstNonGraph6([]byte(word)) < 0
}

func isGraph6(o *opening) bool {
	line, ok := nautyLine(o, graph6Header, "")
	if !ok || string(line) == graph6Header {
		return ok
	}
	// A title such as EGFR is graph6 too, but the table below it is not.
	if len(o.words) > 1 && (len(o.words[1]) > 1 || strings.ContainsAny(o.words[1][0][1:], ",;")) {
		return false
	}
	vertices, data, ok := cutGraph6Size(line)
	return ok && vertices <= MaxGraph6Vertices && (len(data) == graph6Bytes(int(vertices)) || o.endless && vertices > 62)
}

func isDigraph6(o *opening) bool {
	line, ok := nautyLine(o, digraph6Header, "&")
	return ok && len(line) > 0
}

// cutGraph6Size decodes the number of vertices, which takes 1, 4 or 8 characters.
func cutGraph6Size(line []byte) (vertices uint64, data []byte, ok bool) {
	from, to := 0, 1
	if bytes.HasPrefix(line, []byte{graph6Last, graph6Last}) {
		from, to = 2, 8
	} else if len(line) > 0 && line[0] == graph6Last {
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

// A nautyReader reads lines of graph6, sparse6 and digraph6 in any mixture.
type nautyReader struct {
	in   *input
	slab edgeSlab
	read int // bytes

	// An increment changes the graph of the line whole or, if that is empty, the current one.
	whole          []byte
	incremental    bool
	vertices       int
	current, spare []uint64
	copied         int
}

func readNauty(in *input) error {
	r := nautyReader{in: in}
	in.expectGraphs(guessRows(in.lines.block(), in.size))
	for line, ok := in.nextRow(); ok; line, ok = in.nextRow() {
		if line = trimRight(line); line[0] == '>' {
			for _, header := range [...]string{graph6Header, sparse6Header, digraph6Header} {
				line = bytes.TrimPrefix(line, []byte(header))
			}
		}
		if len(line) == 0 {
			continue
		}
		if err := r.addGraph(line); err != nil {
			return err
		}
	}
	return nil
}

func (r *nautyReader) errorf(remedy, format string, args ...any) error {
	return r.in.errorf(remedy, "graph %d: %s", r.in.graphs+1, fmt.Sprintf(format, args...))
}

func (r *nautyReader) addGraph(line []byte) (err error) {
	format, way, body := Graph6, undirected, line
	switch line[0] {
	case ':', ';':
		format, body = Sparse6, line[1:]
	case '&':
		format, way, body = Digraph6, directed, line[1:]
	}
	if r.read += len(line) + 1; r.in.graphs == 0 {
		r.in.format = format
	}
	if at := firstNonGraph6(body); at >= 0 {
		return r.errorf("start a title with #", "%s is not a %s character", excerpt(body[at:at+1]), format)
	}
	var spec graph.Spec
	if line[0] == ';' {
		spec, err = r.decodeIncrement(body)
	} else {
		spec, err = r.decodeWhole(line)
		r.whole = append(r.whole[:0], line...)
	}
	if err == nil && format == Sparse6 {
		err = r.in.admitVertices(r.in.lines.number, uint64(spec.Vertices), uint64(len(spec.Edges)))
	}
	if err != nil {
		return err
	}
	return r.in.add(spec, way)
}

func (r *nautyReader) decodeWhole(line []byte) (spec graph.Spec, err error) {
	prefix := line[0]
	if prefix < graph6Zero {
		line = line[1:]
	}
	vertices, data, ok := cutGraph6Size(line)
	switch spec.Vertices = int(vertices); {
	case !ok:
		return spec, r.errorf(fetchAgain, "the line ends within the number of vertices")
	case prefix == ':':
		if err = checkDeclaredSize(r.in.lines.number, vertices, 0); err == nil {
			spec.Edges, err = r.decodeSparse6(vertices, data)
		}
		return spec, err
	case vertices > MaxGraph6Vertices:
		return spec, r.errorf("use sparse6 or an edge list", "it declares %d vertices, but the limit for graph6 is %d", vertices, MaxGraph6Vertices)
	}
	size := graph6Bytes(spec.Vertices)
	if prefix == '&' {
		size = (spec.Vertices*spec.Vertices + 5) / 6
	}
	if len(data) != size {
		return spec, r.errorf(fetchAgain, "%d vertices need %d data bytes, %d found", vertices, size, len(data))
	}
	count := 0
	for _, c := range data {
		count += bits.OnesCount8(c - graph6Zero)
	}
	if err := r.in.afford(count * edgeBytes); err != nil {
		return spec, err
	}
	spec.Edges = decodeBits(r.slab.take(count)[:0], data, spec.Vertices, prefix == '&')
	if count > 0 && uint64(max(spec.Edges[count-1].From, spec.Edges[count-1].To)) >= vertices {
		return spec, r.errorf(fixLine, "the unused bits of the last character are not zero")
	}
	return spec, nil
}

// cutBits returns up to ten characters as one word, with the first bit lowest. A loop over
// its set bits seldom mispredicts its end.
func cutBits(data []byte) (word uint64, rest []byte) {
	group := data[:min(10, len(data))]
	for _, c := range group {
		word = word<<6 | uint64(c-graph6Zero)
	}
	return bits.Reverse64(word << (64 - 6*len(group))), data[len(group):]
}

// decodeBits appends an edge for each set bit of a matrix. A line of graph6 is a column, and each
// is one longer than the last; those of digraph6 are rows of one length.
func decodeBits(edges []graph.Edge, data []byte, vertices int, directed bool) []graph.Edge {
	line, length, growth := 1, 1, 1
	if directed {
		line, length, growth = 0, vertices, 0
	}
	for first := 0; len(data) > 0; first -= 60 { // the position of the line's first bit
		var word uint64
		for word, data = cutBits(data); word != 0; word &= word - 1 {
			bit := bits.TrailingZeros64(word)
			for bit-first >= length {
				line, first, length = line+1, first+length, length+growth
			}
			e := graph.Edge{From: uint32(bit - first), To: uint32(line)}
			if directed {
				e.From, e.To = e.To, e.From
			}
			edges = append(edges, e)
		}
	}
	return edges
}

package graphio

import (
	"bytes"
	"strings"

	"github.com/leman-graph/leman/graph"
)

const ledaBanner = "LEDA.GRAPH"

func isLEDA(o *opening) bool { return len(o.words) > 0 && strings.EqualFold(o.words[0][0], ledaBanner) }

// A ledaReader reads LEDA's native format: the banner, the types of vertices and edges, -1 for
// directed or -2 for undirected, a count and a line "|{text}|" for each vertex, and a count and
// a line "source target reversal |{text}|" for each edge.
type ledaReader struct{ draft }

func readLEDA(in *input) error {
	in.nameBy(string(labelName))
	for line, ok := in.nextRow(); ok; line, ok = in.nextRow() {
		if !bytes.EqualFold(trimRight(line), []byte(ledaBanner)) {
			return in.errorf("correct the counts of vertices and edges; start a title with #", "expected %s or the end of the file, found %s", ledaBanner, excerpt(line))
		}
		r := ledaReader{draft{in: in, ids: graph.Sequence(1)}}
		if err := r.readGraph(); err != nil {
			return err
		}
	}
	return nil
}

func (r *ledaReader) readGraph() error {
	in := r.in
	var line []byte
	for range 3 { // the two types say nothing of the graph
		line, _ = in.nextRow()
	}
	if way, stated := map[string]direction{"-1": directed, "-2": undirected}[string(trimRight(line))]; stated { // not in old files
		r.direction = way
		line, _ = in.nextRow()
	}
	err := r.readSection(line, "vertices", r.addVertex)
	if err == nil {
		line, _ = in.nextRow()
		declared, _, _ := cutCount(line)
		r.edges.expect(int(min(declared, uint64(in.size/8))))
		err = r.readSection(line, "edges", r.addEdge)
	}
	if err != nil {
		return err
	}
	return r.finish()
}

// readSection takes a line with a count, and then that many items.
func (r *ledaReader) readSection(line []byte, items string, add func([]byte) error) error {
	in, countLine := r.in, r.in.lines.number
	var count [1]uint64
	switch {
	case len(line) == 0:
		return in.errorf(fetchAgain, "the file ends before the number of %s", items)
	case !parseCounts(line, count[:]):
		return in.errorf("correct it, or the count above it", "expected the number of %s, found %s", items, excerpt(line))
	case count[0] > graph.MaxVertices:
		return in.errorf("correct the line", "it declares %d %s, but the limit is %d", count[0], items, graph.MaxVertices)
	}
	for found := range count[0] {
		line, ok := in.nextRow()
		if !ok {
			return errorAt(countLine, fetchAgain, "the line declares %d %s, %d found", count[0], items, found)
		}
		if err := add(line); err != nil {
			return err
		}
	}
	return nil
}

func (r *ledaReader) addVertex(line []byte) error {
	text, err := r.enclosed(line)
	if len(text) > 0 {
		r.in.vertex.set(labelName, text)
	}
	r.describeVertex(uint32(r.vertices))
	r.vertices++
	return err
}

func (r *ledaReader) addEdge(line []byte) error {
	from, to, rest, err := r.in.cutEnds(line, r.vertices)
	if err != nil {
		return err
	}
	if _, after, hasReversal := cutCount(rest); hasReversal {
		rest = after
	}
	text, err := r.enclosed(rest)
	if err != nil {
		return err
	}
	if len(text) > 0 {
		r.in.edge.set(labelName, text)
		r.in.edge.setWeight(text)
	}
	return r.add(from, to, r.direction)
}

func (r *ledaReader) enclosed(field []byte) ([]byte, error) {
	field = trimRight(trimLeft(field))
	if last := len(field) - 2; last >= 2 && string(field[:2]) == "|{" && string(field[last:]) == "}|" {
		return field[2:last], nil
	}
	return nil, r.in.errorf(r.in.remedyForShortLine(), "expected |{...}|, found %s", excerpt(field))
}

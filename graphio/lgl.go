package graphio

import (
	"bytes"
	"cmp"

	"github.com/leman-graph/leman/graph"
)

// cutLGLHead returns the vertex of a line "# vertex", which heads the lines of its neighbours.
func cutLGLHead(line []byte) (vertex []byte, isHead bool) {
	mark, rest := cutWord(line)
	vertex, rest = cutWord(rest)
	return vertex, string(mark) == "#" && len(vertex) > 0 && len(trimLeft(rest)) == 0
}

// cutLGLNeighbor parses a line "vertex [weight]".
func cutLGLNeighbor(line []byte) (vertex, weight []byte, ok bool) {
	vertex, rest := cutWord(line)
	weight, rest = cutWord(rest)
	_, isWeight := isZero(weight)
	return vertex, weight, (len(weight) == 0 || isWeight) && len(trimLeft(rest)) == 0
}

// isLGL wants a text that is all heads and neighbours, in which some head is the neighbour of
// another. If the neighbours are all pairs of whole numbers, they may as well be edges below comments.
func isLGL(o *opening) bool {
	heads, neighbors, pairs := map[string]bool{}, map[string]bool{}, true
	var head []byte
	for line := range bytes.Lines(o.text[:bytes.LastIndexByte(o.text, '\n')+1]) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if vertex, isHead := cutLGLHead(line); isHead {
			head, heads[string(vertex)] = vertex, true
			continue
		}
		vertex, weight, ok := cutLGLNeighbor(line)
		if !ok || len(heads) == 0 {
			return false
		}
		// A word with a delimiter may be a whole row, of which the head is a copy that is commented out.
		if !bytes.Equal(vertex, head) && !bytes.ContainsAny(vertex, ",;|") {
			neighbors[string(vertex)] = true
		}
		pairs = pairs && isCount(string(vertex)) && isCount(string(weight))
	}
	for vertex := range heads {
		if neighbors[vertex] {
			return !pairs && len(heads) > 1
		}
	}
	return false
}

// readLGL reads the format of Large Graph Layout, which igraph also writes. Only % opens a comment.
func readLGL(in *input) error {
	d, names := draft{in: in, direction: undirected}, nameQueue{}
	d.edges.expect(guessRows(in.lines.block(), in.size))
	var head []byte
	for line, ok := in.lines.next(); ok; line, ok = in.lines.next() {
		if line = trimLeft(line); len(line) == 0 || line[0] == '%' {
			continue
		}
		var err error
		if vertex, isHead := cutLGLHead(line); isHead {
			head = append(head[:0], vertex...)
			err = cmp.Or(checkShared(in.lines.number, head), names.add(head, in.lines.number, nil))
		} else if vertex, weight, ok := cutLGLNeighbor(line); ok && len(head) > 0 && line[0] != '#' {
			in.edge.setWeight(weight)
			err = d.addNamed(&names, head, vertex)
		} else {
			err = in.errorf(fixLine, `expected "# vertex", or below that "neighbour [weight]", found %s`, excerpt(line))
		}
		if err != nil {
			return err
		}
	}
	if err := names.flush(); err != nil || len(head) == 0 {
		return err
	}
	d.vertices, d.ids = len(names.names), graph.Strings(names.names)
	return d.finish()
}

// mayBeLGL reports whether a table could be the first neighbours of LGL: a comment above it is a
// head, each row is a name and perhaps a number, and some name is a number just if the head is.
func (l *layout) mayBeLGL(comment []byte) bool {
	head, isHead := cutLGLHead(comment)
	return isHead && l.delimiter == ' ' &&
		allRows(l.rows, func(r row) bool { return len(r.cells) == 1 || len(r.cells) == 2 && isNumber(r.cells[1]) }) &&
		countRows(l.rows, func(r row) bool { return isNumber(r.cells[0]) == isNumber(string(head)) }) > 0
}

func lglDoubt(line int) error {
	return errorAt(line, "give --input-format lgl or --input-format edges", "the line may be a comment or, as in LGL, a vertex above its neighbours")
}

// repeatsHeads reports whether each row starts with the head above it, as edges do that are
// grouped by their source. As LGL, they would all be loops.
func repeatsHeads(firstHead, text []byte) bool {
	head, _ := cutLGLHead(firstHead)
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		if vertex, isHead := cutLGLHead(line); isHead {
			head = vertex
		} else if first, _ := cutWord(line); len(line) > 0 && !isComment(line) && !bytes.Equal(first, head) {
			return false
		}
	}
	return true
}

// checkFirstHead sets belowHead, after which a second head leaves the table in doubt. The first
// does so alone if the rows can hardly be edges.
func (l *layout) checkFirstHead(in *input, notes preface, sampled []byte) error {
	if in.options.Format != "" || len(notes.last) == 0 || notes.prose {
		return nil
	}
	comment := []byte(notes.last[len(notes.last)-1])
	l.belowHead = l.mayBeLGL(comment) && !repeatsHeads(comment, sampled)
	if l.belowHead && (allRows(l.rows, func(r row) bool { return len(r.cells) == 1 }) || l.holdsWeights(1, 0)) {
		return lglDoubt(in.lines.number)
	}
	return nil
}

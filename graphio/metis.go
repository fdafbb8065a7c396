package graphio

import (
	"github.com/leman-graph/leman/graph"
)

const ifNotMETIS = "correct it or, if the file is not METIS, give --input-format"

// A metisHeader is the line "n m [fmt [ncon]]".
type metisHeader struct {
	line            int
	vertices, edges uint64
	leading         uint64 // the size and weights before a vertex's neighbours
	edgeWeights     bool
}

// readMETIS reads the format of the METIS manual: after the header, line i lists the
// neighbours of vertex i, both from 1, so that every edge appears twice.
func readMETIS(in *input) error {
	line, ok := in.nextRow()
	if !ok {
		return nil
	}
	header, err := parseMETISHeader(in, line)
	if err != nil {
		return err
	}
	body := metisBody{draft: draft{in: in, vertices: int(header.vertices), ids: graph.Sequence(1), direction: undirected}, header: header}
	body.edges.expect(min(int(header.edges), in.size/4))
	for vertex := range header.vertices {
		if line, ok = nextMETISLine(in); !ok {
			// Editors and scripts often strip the empty lines of the last, isolated vertices.
			if body.entries == 2*header.edges && body.both.isEven() && header.leading == 0 && header.vertices-vertex <= maxImpliedVertices && vertex > 0 {
				in.notice(0, "took the last %d of %d vertices, which have no line, to be isolated", header.vertices-vertex, header.vertices)
				break
			}
			return errorAt(header.line, fetchAgain, "the METIS header declares %d vertices, %d found", header.vertices, vertex)
		}
		if err := body.addVertex(uint32(vertex), line); err != nil {
			return err
		}
	}
	if _, more := in.nextRow(); more {
		return in.errorf(ifNotMETIS, "a line follows the %d vertices that the METIS header declares (an empty line is a vertex)", header.vertices)
	}
	if body.entries != 2*header.edges {
		return errorAt(header.line, fetchAgain, "the METIS header declares %d edges, which need %d neighbours, %d found", header.edges, 2*header.edges, body.entries)
	}
	if !body.both.isEven() {
		return errorAt(0, ifNotMETIS, "METIS lists each edge at both its ends, but some vertex here names a neighbour that does not name it")
	}
	if header.leading > 0 || header.edgeWeights && !in.edge.needed() {
		in.notice(header.line, "ignored the weights")
	}
	return body.finish()
}

// nextMETISLine skips comments, but not empty lines.
func nextMETISLine(in *input) ([]byte, bool) {
	for {
		line, ok := in.lines.next()
		if line = trimLeft(line); !isComment(line) {
			return line, ok
		}
	}
}

func parseMETISHeader(in *input, line []byte) (metisHeader, error) {
	header := metisHeader{line: in.lines.number}
	malformed := in.errorf("start a title with %; otherwise, "+ifNotMETIS, `expected the METIS header "n m [fmt [ncon]]", found %s`, excerpt(line))
	var numbers [4]uint64
	count := 0
	for word, rest := cutWord(line); len(word) > 0; word, rest = cutWord(rest) {
		number, ok := parseCount(word)
		if !ok || count == len(numbers) {
			return header, malformed
		}
		numbers[count] = number
		count++
	}
	header.vertices, header.edges = numbers[0], numbers[1]
	flags, constraints := numbers[2], numbers[3]
	sizes, vertexWeights, edgeWeights := flags/100, flags/10%10, flags%10
	if count < 2 || max(sizes, vertexWeights, edgeWeights) > 1 {
		return header, malformed
	}
	if constraints > 0 && vertexWeights == 0 {
		return header, in.errorf(ifNotMETIS, "the METIS header gives ncon, but its fmt has no vertex weights")
	}
	header.leading, header.edgeWeights = sizes+vertexWeights*max(1, constraints), edgeWeights == 1
	return header, checkDeclaredSize(header.line, header.vertices, header.edges)
}

type metisBody struct {
	draft
	header  metisHeader
	entries uint64
	both    balance
}

func (b *metisBody) addVertex(vertex uint32, line []byte) (err error) {
	for range b.header.leading {
		if _, line, err = b.cutWeight(line); err != nil {
			return err
		}
	}
	for line = trimRight(line); len(line) > 0; b.entries++ {
		number, rest, ok := cutCount(line)
		if !ok || number < 1 || number > b.header.vertices {
			word, _ := cutWord(line)
			return b.in.errorf(ifNotMETIS, "the neighbour %s is not one of the METIS vertices 1..%d", excerpt(word), b.header.vertices)
		}
		var weight []byte
		if line = rest; b.header.edgeWeights {
			if weight, line, err = b.cutWeight(line); err != nil {
				return err
			}
		}
		neighbor := uint32(number - 1)
		if b.both.add(vertex, neighbor); neighbor == vertex {
			return b.in.errorf(ifNotMETIS, "vertex %d is its own neighbour, which METIS forbids", number)
		} else if neighbor > vertex {
			b.in.edge.setWeight(weight)
			if err := b.add(vertex, neighbor, undirected); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *metisBody) cutWeight(line []byte) (weight, rest []byte, err error) {
	weight, rest = cutWord(line)
	if _, ok := parseCount(weight); !ok && !isNumber(string(weight)) {
		return nil, nil, b.in.errorf(ifNotMETIS, "the METIS header's fmt calls for a weight, found %s", excerpt(weight))
	}
	return weight, rest, nil
}

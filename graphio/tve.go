package graphio

import (
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
)

// tveKind returns the lower-case letter if the word is t, v, e or x in either case, or else 0.
func tveKind[T string | []byte](word T) byte {
	if len(word) != 1 {
		return 0
	}
	switch kind := word[0] | 0x20; kind {
	case 't', 'v', 'e', 'x':
		return kind
	}
	return 0
}

// isTVE wants a t line and then a v line that is too long to be an edge between
// vertices of those names, or v lines and then e lines.
func isTVE(o *opening) bool {
	words := o.words
	if len(words) == 0 {
		return false
	}
	for _, row := range words {
		if len(row) < 2 || tveKind(row[0]) == 0 {
			return false
		}
	}
	first, kind := words[0], tveKind(words[0][0])
	if len(first) > 2 && kind == 't' && first[1] == "#" {
		return true
	}
	return (kind == 't' || kind == 'v') && isNumber(first[1]) &&
		slices.ContainsFunc(words, func(row []string) bool { return len(row) > 2 })
}

// A tveReader reads both dialects: "t n m", "v id label degree", "e u v [label]" from subgraph
// matching, and "t # name", "v id label", "e u v label" from gSpan, which ends with "t # -1".
type tveReader struct {
	in                       *input
	vertexLabels, edgeLabels dictionary
	slab                     edgeSlab

	// The graph being read. Its slices are reused for the next.
	open                            bool
	line                            int
	name                            string
	sized                           bool
	declaredVertices, declaredEdges uint64
	index                           idIndex
	edges                           []graph.Edge
	vertexCodes, edgeCodes          []uint32
}

func readTVE(in *input) error {
	r := tveReader{in: in}
	ended := false
	for line, ok := in.nextRow(); ok; line, ok = in.nextRow() {
		kind, rest := cutWord(line)
		if ended {
			return in.errorf(`remove the earlier "t # -1"`, "a line follows the end mark")
		}
		var err error
		switch tveKind(kind) {
		case 't':
			if err = r.endGraph(); err == nil {
				ended, err = r.beginGraph(rest)
			}
		case 'v':
			err = r.addVertex(rest)
		case 'e':
			err = r.addEdge(rest)
		case 'x': // gSpan's output lists here the graphs that hold a pattern
		default:
			err = in.errorf(fixLine, "expected a t, v or e line, found %s", excerpt(line))
		}
		if err != nil {
			return err
		}
	}
	return r.endGraph()
}

func (r *tveReader) beginGraph(fields []byte) (endMark bool, err error) {
	first, rest := cutWord(fields)
	second, _ := cutWord(rest)
	if string(first) == "#" && string(second) == "-1" {
		return true, nil
	}
	r.open, r.line = true, r.in.lines.number
	switch {
	case string(first) == "#":
		r.name = string(second)
	case len(second) == 0:
		r.name = string(first)
	default:
		var hasVertices, hasEdges bool
		r.declaredVertices, hasVertices = parseCount(first)
		r.declaredEdges, hasEdges = parseCount(second)
		if r.sized = hasVertices && hasEdges; !r.sized {
			return false, r.in.errorf(fixLine, `expected "t n m" or "t # name", found t and %s`, excerpt(trimLeft(fields)))
		}
		if err := checkDeclaredSize(r.line, r.declaredVertices, r.declaredEdges); err != nil {
			return false, err
		}
		r.edges = pages.Resized(r.edges, min(int(r.declaredEdges), r.in.size/6, mostGuessedRows))[:0]
	}
	return false, nil
}

func (r *tveReader) addVertex(fields []byte) error {
	id, rest := cutWord(fields)
	if len(id) == 0 {
		return r.in.errorf(fixLine, `expected "v id label", found no id`)
	}
	if _, declared := r.index.find(id); declared {
		return r.in.errorf("give each vertex its own id, and each graph its t line", "vertex %s is declared twice", excerpt(id))
	}
	r.open = true
	r.index.add(id)
	return r.addLabel("vertex", rest, &r.vertexLabels, &r.vertexCodes, r.index.count)
}

func (r *tveReader) addEdge(fields []byte) error {
	var ends [2]uint32
	for i := range ends {
		var id []byte
		if id, fields = cutWord(fields); len(id) == 0 {
			return r.in.errorf(fetchAgain, `expected "e u v", found %s`, counted(i, "end"))
		}
		var declared bool
		if ends[i], declared = r.index.find(id); !declared {
			return r.in.errorf("declare it on an earlier v line", "the edge's end %s is not a vertex of this graph", excerpt(id))
		}
	}
	r.edges = append(r.edges, graph.Edge{From: ends[0], To: ends[1]})
	return r.addLabel("edge", fields, &r.edgeLabels, &r.edgeCodes, len(r.edges))
}

// addLabel takes the label, if any, of the last of that many vertices or edges.
func (r *tveReader) addLabel(kind string, fields []byte, names *dictionary, codes *[]uint32, items int) error {
	label, rest := cutWord(fields)
	if len(label) > 0 {
		*codes = append(*codes, names.code(label))
	}
	if extra, _ := cutWord(rest); len(extra) > 0 && !isComment(extra) && !isNumber(string(extra)) {
		return r.in.errorf("join its words with _", "the %s label %s is more than one word", kind, excerpt(trimLeft(fields)))
	}
	if len(*codes) != 0 && len(*codes) != items {
		return r.in.errorf("label all or none", "only some of the graph's %s lines have a label", kind)
	}
	return nil
}

func (r *tveReader) endGraph() error {
	if !r.open {
		return nil
	}
	if r.sized && (r.declaredVertices != uint64(r.index.count) || r.declaredEdges != uint64(len(r.edges))) {
		return errorAt(r.line, fetchAgain, "the t line declares %d vertices and %d edges, %d and %d found",
			r.declaredVertices, r.declaredEdges, r.index.count, len(r.edges))
	}
	spec := graph.Spec{
		Name: r.name, Vertices: r.index.count, IDs: r.index.ids(),
		Edges:        r.edges,
		VertexLabels: r.vertexLabels.labels(r.vertexCodes),
		EdgeLabels:   r.edgeLabels.labels(r.edgeCodes),
	}
	if len(r.edges) > largestSlab {
		r.edges = nil // not worth a copy
	} else {
		spec.Edges = r.slab.take(len(r.edges))
		copy(spec.Edges, r.edges)
	}
	r.open, r.sized, r.name, r.index = false, false, "", idIndex{}
	r.edges, r.vertexCodes, r.edgeCodes = r.edges[:0], r.vertexCodes[:0], r.edgeCodes[:0]
	return r.in.add(spec, undeclared)
}

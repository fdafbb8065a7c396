package graphio

import (
	"bytes"
	"slices"

	"github.com/leman-graph/leman/graph"
)

// A matrixReader reads a table in which an entry that is not zero or empty is an edge.
type matrixReader struct {
	draft
	*matrixLayout
	bipartite bool
	fields    splitter
	// columnOf numbers the columns' names, and ids holds the rows', each at its vertex.
	columnOf dictionary
	ids      graph.Strings
	count    int
}

func readMatrix(in *input, m *matrixLayout, delimiter byte) error {
	r := matrixReader{draft: draft{in: in, direction: entry}, matrixLayout: m, bipartite: in.format == Biadjacency}
	r.fields = splitter{lines: in.lines, delimiter: delimiter}
	if r.bipartite {
		r.direction = undeclared
	} else {
		r.ids = make(graph.Strings, m.width)
	}
	for _, name := range m.columns {
		if known := len(r.columnOf.names); int(r.columnOf.code([]byte(name))) != known || name == "" {
			return errorAt(m.header.line, "give each its own name", "the name %s of a column is empty or repeated", excerpt(name))
		}
	}
	for line, ok := in.lines.next(); ok; line, ok = in.lines.next() {
		if text := trimLeft(line); isComment(text) && !r.namesVertex(text) {
			continue
		}
		if err := r.fields.split(line); err != nil {
			return err
		}
		if r.fields.line == m.header.line || r.fields.used() == 0 && (m.rowNames || len(r.fields.fields) < m.width || !r.leavesZerosOut()) {
			continue
		}
		if err := r.addRow(r.fields.fields); err != nil {
			return err
		}
	}
	return r.finishMatrix()
}

// namesVertex reports whether a line that begins with # or % is a row all the same.
func (r *matrixReader) namesVertex(line []byte) bool {
	return r.rowNames && isTagged(line) && r.fields.hasWidth(line, r.first+r.width)
}

// leavesZerosOut reports whether a row of empty cells may be a vertex.
func (r *matrixReader) leavesZerosOut() bool {
	return r.count < r.width && len(r.rows) > 0 && slices.Contains(r.rows[0].cells[min(r.first, len(r.rows[0].cells)):r.rows[0].used()], "")
}

func (r *matrixReader) addRow(fields [][]byte) error {
	in, end := r.in, r.first+r.width
	if len(fields) < end || r.fields.used() > end {
		return errorAt(r.fields.line, in.remedyForShortLine(), "a row of the matrix has %d fields, %d found", end, len(fields))
	}
	from, err := r.rowVertex(fields)
	if err != nil {
		return err
	}
	for column, cell := range fields[r.first:end] {
		if len(cell) == 0 || len(cell) == 1 && cell[0] == '0' {
			continue
		}
		zero, ok := isZero(cell)
		switch {
		case cell[0] > '9' && bytes.EqualFold(cell, []byte("true")):
			cell, zero = []byte{'1'}, false
		case (!ok || cell[0] > '9') && isMissing(string(cell)):
			in.noticeOnce("read no edge where an entry is missing, as in NA, - or inf")
			continue
		case !ok && !bytes.EqualFold(cell, []byte("false")):
			return errorAt(r.fields.line, fixLine, "the entry %s in column %d of the matrix is not a number", excerpt(cell), r.first+column+1)
		}
		if zero {
			continue
		}
		in.edge.setWeight(cell)
		if err := r.add(from, uint32(column), r.direction); err != nil {
			return err
		}
	}
	return nil
}

// rowVertex finds the vertex of the next row. Named rows may be in any order.
func (r *matrixReader) rowVertex(fields [][]byte) (uint32, error) {
	const ifBipartite = "if the rows and the columns are different things, give --input-format biadjacency"
	v, name := uint32(r.count), ""
	if r.count++; r.rowNames {
		name = string(fields[r.first-1])
	}
	switch {
	case r.rowNames && name == "":
		return 0, errorAt(r.fields.line, fixLine, "the row has no name")
	case r.bipartite:
		r.ids = append(r.ids, name)
		return v, nil
	case r.count > r.width:
		return 0, errorAt(r.fields.line, "remove it if it holds totals; "+ifBipartite, "the matrix has more rows than its %d columns", r.width)
	case r.rowNames && r.columns != nil:
		if column, known := r.columnOf.find(fields[r.first-1]); known {
			v = column
		} else if !sameName(r.columns[v], name) {
			return 0, errorAt(r.fields.line, "correct it; "+ifBipartite, "the row %s has no column of its name", excerpt(name))
		}
		if r.ids[v] != "" {
			return 0, errorAt(r.fields.line, "give each vertex one row", "there is a second row %s", excerpt(name))
		}
	}
	r.ids[v] = name
	return v, nil
}

func (r *matrixReader) finishMatrix() error {
	edges := r.edges.all()
	if r.vertices = r.width; r.bipartite {
		r.vertices += r.count
		for i := range edges {
			edges[i].To += uint32(r.count)
		}
	} else if r.count < r.width {
		return r.in.errorf(fetchAgain+"; if the graph is bipartite, give --input-format biadjacency", "the matrix has %d columns, but ends after %s", r.width, counted(r.count, "row"))
	}
	if r.rowNames && len(r.ids) > 0 && !areNames(r.ids) {
		return errorAt(0, "give each its own name", "two rows of the matrix have the same name")
	}
	switch {
	case r.bipartite:
		r.draft.ids = r.sideIDs()
	case r.rowNames:
		r.draft.ids = r.ids
	case r.columns != nil:
		r.draft.ids = graph.Strings(r.columns)
	}
	return r.finishWith(edges)
}

// sideIDs names the rows and then the columns. Unless both have names and share none, they get prefixes.
func (r *matrixReader) sideIDs() graph.IDs {
	ids := slices.Concat(r.ids, r.columns, make([]string, r.width-len(r.columns)))
	if len(ids) == 0 || areNames(ids) {
		return ids
	}
	r.in.notice(0, "the ids of the rows are prefixed with L, and those of the columns with R")
	for v, id := range ids {
		prefix, number := "L", v+1
		if v >= r.count {
			prefix, number = "R", v+1-r.count
		}
		if ids[v] = prefix + id; id == "" {
			ids[v] = string(appendNumber([]byte(prefix), uint32(number)))
		}
	}
	return ids
}

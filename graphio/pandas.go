package graphio

import (
	"slices"
	"strconv"

	"github.com/leman-graph/leman/graph"
)

// pandas numbers the columns of a frame that has no names for them, and writes those numbers as a
// header: "0,1", or ",0,1" with the index. Above numeric ids, the first reads as an edge too.

// countsColumns reports whether there are several cells, and each holds its position from 0.
func countsColumns(cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(i) {
			return false
		}
	}
	return len(cells) > 1
}

// isIndexedFrame reports whether a header is that of such a frame with its index, narrow enough for edges.
func isIndexedFrame(header []string) bool {
	return len(header) > 0 && len(header) <= widerThanEdges && header[0] == "" && countsColumns(header[1:])
}

// hasPandasHeader reports whether the rows below a first row "0,1" show that it is no edge. They do
// if one of its cells is unlike all the rest of its column. They also do if they do not go on from
// the ids 0 and 1, as a list would that is sorted or numbered as it goes; in any other order, an
// edge between just those is hardly ever the first.
func (l *layout) hasPandasHeader() bool {
	first, below := l.rows[0], l.rows[1:]
	if first.cell(0) != "0" || first.cell(1) != "1" {
		return false
	}
	if allRows(below, func(r row) bool { return !isNumber(r.cell(0)) && !isNumber(r.cell(1)) }) {
		return true
	}
	if l.delimiter == ' ' || first.line != 1 || len(below) < fewestTelling || !countsColumns(first.cells) {
		return false
	}
	for column := range first.cells {
		// A few weights may all happen to be fractions.
		if (column < 2 || len(below) >= telltaleRows) && allRows(below, func(r row) bool { return !isCount(r.cell(column)) }) {
			return true
		}
	}
	isUpTo := func(most uint64, id string) bool {
		number, ok := parseCount(id)
		return ok && number <= most
	}
	// A sorted list passes over vertices without edges, and one that is sorted as text goes on with 10.
	return !isUpTo(10, below[0].cell(0)) &&
		allRows(below[:min(len(below), telltaleRows)], func(r row) bool { return !isUpTo(3, r.cell(0)) && !isUpTo(3, r.cell(1)) })
}

// noticePandasEdge points out a first edge that may be such a header, unless a later row joins the
// same vertices. Since pandas separates by commas unless told, any other file must also lack the vertex 0.
func (r *edgeListReader) noticePandasEdge(edges []graph.Edge) {
	l := r.layout
	if l.delimiter == ' ' || l.rows[0].line != 1 || !countsColumns(l.rows[0].cells) {
		return
	}
	if !slices.ContainsFunc(edges[1:], func(e graph.Edge) bool { return min(e.From, e.To) == 0 && (e.From+e.To == 1 || l.delimiter != ',') }) {
		r.in.notice(1, "read the line as an edge; if it is the header that pandas writes for columns without names, give --header")
	}
}

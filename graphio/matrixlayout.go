package graphio

import (
	"slices"
	"strings"
	"unicode"
)

// A matrixLayout says where a table would have its names and entries, if it is a matrix.
type matrixLayout struct {
	header   row      // of line 0 if there is none
	columns  []string // their names, if there is a header
	rowNames bool
	first    int   // the field of a row's first entry
	width    int   // the entries in a row
	rows     []row // the first few
}

// findMatrixLayout takes at least one row.
func findMatrixLayout(rows []row, mode Header) *matrixLayout {
	m := &matrixLayout{rows: rows}
	for len(rows) > 1 && allRows(rows, func(r row) bool { return m.first+1 < len(r.cells) && r.cells[m.first] == "" }) {
		m.first++
	}
	top, below := rows[0].cells[m.first:max(m.first+1, rows[0].used())], rows[1:]
	startsWithText := func(r row) bool { return isText(r.cell(m.first)) }
	switch {
	case mode == WithoutHeader:
	case len(below) > 0 && len(below[0].cells) == len(rows[0].cells)+1 && below[0].used() == len(below[0].cells) && top[0] != "":
		m.columns, m.rowNames = top, true // R gives the column of row names no heading
	case len(top) > 1 && (top[0] == "" && areNames(top[1:]) || isText(top[0]) && len(below) > 0 && sameName(top[1], below[0].cell(m.first))):
		m.columns, m.rowNames = top[1:], true
	case mode == WithHeader || slices.ContainsFunc(top[1:], isText):
		if m.columns, m.rowNames = top, slices.ContainsFunc(below, startsWithText); m.rowNames {
			m.columns = top[1:]
		}
	}
	if m.columns != nil {
		m.header, m.rows, m.width = rows[0], below, len(m.columns)
	} else {
		m.rowNames, m.width = allRows(rows, startsWithText), len(top)
		if slices.Contains(top, "") { // then the empty cells at the end are entries too
			m.width = len(rows[0].cells) - m.first
		}
	}
	if m.rowNames {
		if m.first++; m.columns == nil {
			m.width--
		}
	}
	return m
}

// namedByNumbers returns the layout in which the first row or column holds names, though they are
// numbers, if the rest is then surely a matrix.
func (m *matrixLayout) namedByNumbers(mode Header, whole bool) *matrixLayout {
	if m.columns != nil || m.rowNames || m.width < widerThanEdges || len(m.rows) < widerThanEdges {
		return nil
	}
	top, side := *m, *m
	top.header, top.columns, top.rows = m.rows[0], m.rows[0].cells[m.first:m.first+m.width], m.rows[1:]
	if mode != WithoutHeader && areCounts(top.columns) && areNames(top.columns) && top.isCertain(whole) {
		return &top
	}
	side.rowNames, side.first, side.width = true, m.first+1, m.width-1
	names := make([]string, len(m.rows))
	for i, r := range m.rows {
		names[i] = r.cell(m.first)
	}
	if side.width >= widerThanEdges && areCounts(names) && areNames(names) && side.isCertain(whole) {
		return &side
	}
	return nil
}

// areNames reports whether the cells are all filled, and all different.
func areNames(cells []string) bool {
	sorted := slices.Sorted(slices.Values(cells))
	return sorted[0] != "" && len(slices.Compact(sorted)) == len(cells)
}

// sameName allows for what R makes of a column's name: X7 or V7 of 7, and a.b of a-b.
func sameName(column, row string) bool {
	if strings.EqualFold(column, row) {
		return true
	}
	dotted := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' {
			return r
		}
		return '.'
	}, row)
	return row != "" && (column == dotted || column == "X"+dotted || column == "V"+row)
}

// A resemblance is what the first rows of a table have in common with an adjacency matrix.
type resemblance struct {
	numeric, binary, hollow, symmetric bool
	zeros, cells                       int
}

func (m *matrixLayout) resemblance() resemblance {
	like := resemblance{numeric: len(m.rows) > 0, binary: true, hollow: true, symmetric: true}
	for i, r := range m.rows {
		for column := range m.width {
			cell := r.cell(m.first + column)
			if !isEntry(cell) {
				return resemblance{}
			}
			value, _ := parseNumber(cell)
			like.binary = like.binary && (value == 0 || value == 1)
			like.hollow = like.hollow && (value == 0 || column != i)
			like.symmetric = like.symmetric && (column >= len(m.rows) || i >= m.width || cell == m.rows[column].cell(m.first+i))
			if like.cells++; value == 0 {
				like.zeros++
			}
		}
	}
	if !like.numeric {
		return resemblance{}
	}
	return like
}

// widerThanEdges is more columns than numeric edge lists have: source, target, weight and time make four.
const widerThanEdges = 5

// isCertain reports whether the table can hardly be anything but an adjacency matrix. Its
// first rows may be the whole of it.
func (m *matrixLayout) isCertain(whole bool) bool {
	if m.width < 2 || parseSizeLine(m.header) != nil {
		return false
	}
	like := m.resemblance()
	if m.rowNames && m.columns != nil {
		matched := 0
		for i, r := range m.rows {
			if name := r.cell(m.first - 1); i < m.width && sameName(m.columns[i], name) || slices.Contains(m.columns, name) {
				matched++
			}
		}
		// Below an empty corner, a few odd rows are faults for the matrix's reader to name.
		if m.header.cell(m.first-1) == "" && m.width >= widerThanEdges && !namesEnds(m.columns) && isText(m.columns[0]) {
			return 2*matched >= len(m.rows)
		}
		if isIndexedFrame(m.header.cells) && !like.binary && (m.width < 3 || !like.hollow && (!like.symmetric || matched < m.width)) {
			return false // its index and its columns match by chance
		}
		return matched == len(m.rows) && matched > 1 && matched <= m.width && (like.numeric || m.header.cell(m.first-1) == "")
	}
	if source, _, named := knownEnds(m.columns); named && !strings.HasSuffix(m.columns[source], "1") {
		return false
	}
	if m.width < 3 || len(m.rows) > m.width || whole && len(m.rows) != m.width {
		return false
	}
	return like.binary || like.hollow && like.symmetric || m.width >= widerThanEdges && (like.hollow || like.symmetric)
}

// isPossible reports whether a table of that many rows is about as likely a matrix as an edge list.
func (m *matrixLayout) isPossible(rows int) bool {
	if m.width < 3 && !isIndexedFrame(m.header.cells) {
		return false
	}
	like, wide := m.resemblance(), m.width >= widerThanEdges
	if isIndexedFrame(m.header.cells) {
		return rows == m.width && like.numeric && labelsMatch(m.columns, m.rows)
	}
	if m.rowNames {
		alike := like.numeric && m.columns != nil && sameName(m.columns[0], m.rows[0].cell(m.first-1))
		return alike || like.binary || wide && like.numeric && (rows == m.width || 3*like.zeros > like.cells)
	}
	if like.binary && m.width > 3 && rows > 1 && rows < m.width {
		return true
	}
	return rows == m.width && (like.binary || like.hollow || wide && like.numeric) || wide && (like.binary || like.hollow && len(m.rows) > 1)
}

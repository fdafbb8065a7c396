package graphio

import (
	"slices"
	"strings"
)

// fewestTelling is the fewest rows from which a pattern among numbers is taken for no accident.
const fewestTelling = 5

// sharedIDs counts the different values that occur in both columns.
func sharedIDs(rows []row, a, b int) (count int) {
	unmatched := map[string]bool{}
	for _, r := range rows {
		unmatched[r.cell(a)] = !isMissing(r.cell(a))
	}
	for _, r := range rows {
		if unmatched[r.cell(b)] {
			unmatched[r.cell(b)] = false
			count++
		}
	}
	return count
}

// couldBeEnds reports whether two columns name the same things, and seldom the same in one row.
// Numbers do so by chance, so they must also be whole, and several, in pairs that mostly differ.
func couldBeEnds(rows []row, a, b int) bool {
	if sharedIDs(rows, a, b) < 2 || 8*countRows(rows, func(r row) bool { return r.cell(a) == r.cell(b) }) > len(rows) {
		return false
	}
	if allRows(rows, func(r row) bool { return isText(r.cell(a)) && isText(r.cell(b)) }) {
		return true
	}
	pairs := map[[2]string]bool{}
	for _, r := range rows {
		if !isCount(r.cell(a)) || !isCount(r.cell(b)) {
			return false
		}
		pairs[[2]string{r.cell(a), r.cell(b)}] = true
	}
	return len(pairs) >= fewestTelling && 2*len(pairs) > len(rows)
}

// rises reports whether a column holds whole numbers, each above the last by least to most.
func rises(rows []row, column int, least, most uint64) bool {
	var previous uint64
	for i, r := range rows {
		number, ok := parseCount(r.cell(column))
		if !ok || i > 0 && (number < previous+least || number-previous > most) {
			return false
		}
		previous = number
	}
	return true
}

const anyStep = 1 << 63

// areNumberedEdges reports whether the rows are edges after their own numbers, as R and pandas
// write them. Filtering leaves gaps among those.
// A second column that counts up too is a weighted path's or cycle's.
func areNumberedEdges(rows []row) bool {
	return couldBeEnds(rows, 1, 2) && rises(rows, 0, 1, anyStep) && !rises(rows[:len(rows)-1], 1, 1, 1)
}

// skipsNumbers reports whether the ends follow a column whose heading says that it numbers the rows.
// Numbers may instead be a wide matrix's entries or, after an id, a vertex's attributes.
func (l *layout) skipsNumbers() bool {
	return areNumberedEdges(l.rows) && (isText(l.rows[0].cell(1)) || l.width < widerThanEdges && normalized(l.header[0]) != "id")
}

// likelierEnds finds two columns that look more like the ends than the first two do.
func (l *layout) likelierEnds() (source, target int, found bool) {
	const mostColumns = 20
	if l.source != 0 {
		return 0, 0, false
	}
	apart := sharedIDs(l.rows, 0, 1) == 0
	for source := range 2 {
		for target := 2; apart && target < min(l.width, mostColumns); target++ {
			if isText(l.rows[0].cell(target)) && couldBeEnds(l.rows, source, target) {
				return source, target, true
			}
		}
	}
	start, _ := parseNumber(l.rows[0].cell(0))
	timed := rises(l.rows, 0, 0, anyStep) && allRows(l.rows, func(r row) bool {
		a, _ := parseNumber(r.cell(1))
		b, _ := parseNumber(r.cell(2))
		return a != b && start > 10*max(a, b)
	})
	return 1, 2, rises(l.rows, 0, 1, 1) && areNumberedEdges(l.rows) || timed && couldBeEnds(l.rows, 1, 2)
}

// describesRows reports whether a column's name is that of an edge's or a vertex's attribute.
func describesRows(name string) bool {
	return isWeightName(name) || slices.Contains(strings.Fields("interaction interactiontype relation type label t time timestamp date year"), normalized(name))
}

// isCytoscapeTable recognises the export of an edge table, which has the ends only within a name.
func isCytoscapeTable(header []string) bool {
	return slices.Contains(header, "shared name") && slices.Contains(header, "shared interaction")
}

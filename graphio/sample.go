package graphio

import (
	"bytes"
	"slices"
	"strings"
)

// sampleRows is how many rows are examined to find a table's layout.
const sampleRows = 50

// A row is a row of the sample.
type row struct {
	line  int
	cells []string
}

// sample splits the first rows of head, whose first line follows line number before. It passes
// over comments and empty rows, and leaves faults for the real reading to report.
func sample(head []byte, before int, delimiter byte) []row {
	s := splitter{lines: linesOf(head), delimiter: delimiter}
	s.lines.number = before
	var rows []row
	for line, ok := s.lines.next(); ok && len(rows) < sampleRows; line, ok = s.lines.next() {
		if isComment(trimLeft(line)) {
			continue
		}
		if s.split(line) == nil && s.used() > 0 {
			rows = append(rows, row{s.line, s.strings()})
		}
	}
	return rows
}

// detectDelimiter returns the first delimiter that splits most rows. They are tried in the
// order of how seldom they occur within names and numbers.
func detectDelimiter(head []byte) byte {
	head = firstLines(head, 2*sampleRows)
	for _, delimiter := range []byte{'\t', ';', ',', '|'} {
		if !slices.Contains(head, delimiter) {
			continue
		}
		rows := sample(head, 0, delimiter)
		// A tab that only indents or ends a row separates nothing.
		split := countRows(rows, func(r row) bool { return len(r.cells) > 1 && (delimiter != '\t' || r.filled() > 1) })
		if split == 0 || 2*split < len(rows) || 2*countRows(rows, spansFields) > len(rows) {
			continue
		}
		if spaced := sample(head, 0, ' '); delimiter == ',' && 2*countRows(spaced, hasOnlyLateCommas) > len(spaced) ||
			delimiter == '|' && 2*countRows(spaced, func(r row) bool { return len(r.cells) > 1 && r.cells[1] != "|" }) > len(spaced) {
			continue
		}
		return delimiter
	}
	return ' '
}

func firstLines(text []byte, count int) []byte {
	size := 0
	for line := range bytes.Lines(text) {
		if size, count = size+len(line), count-1; count == 0 {
			break
		}
	}
	return text[:size]
}

// spansFields reports whether a row's first cell is really several numbers, as in "1 2<tab>0.5".
func spansFields(r row) bool {
	words := strings.Fields(r.cells[0])
	return len(words) > 1 && isNumber(words[0]) && isNumber(words[1])
}

// hasOnlyLateCommas reports whether a row, split at blanks, is two names and then decimal
// commas or a {...}.
func hasOnlyLateCommas(r row) bool {
	if len(r.cells) < 3 || strings.Contains(r.cells[0]+r.cells[1], ",") {
		return false
	}
	return !slices.ContainsFunc(r.cells[2:], func(cell string) bool { return !isNumber(cell) && !strings.HasPrefix(cell, "{") })
}

func countRows(rows []row, test func(row) bool) (count int) {
	for _, r := range rows {
		if test(r) {
			count++
		}
	}
	return count
}

// allRows reports whether there are rows, and all pass the test.
func allRows(rows []row, test func(row) bool) bool {
	return len(rows) > 0 && countRows(rows, test) == len(rows)
}

// usualWidth returns the commonest number of cells; of equals, the one in the latest row.
func usualWidth(rows []row) (width int) {
	counts := map[int]int{}
	for _, r := range rows {
		if counts[len(r.cells)]++; counts[len(r.cells)] >= counts[width] {
			width = len(r.cells)
		}
	}
	return width
}

// filled counts the cells that are not empty.
func (r row) filled() (count int) {
	for _, cell := range r.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// used returns the number of cells up to the last that is not empty.
func (r row) used() int {
	count := len(r.cells)
	for count > 0 && r.cells[count-1] == "" {
		count--
	}
	return count
}

// cell returns "" for a column that the row lacks.
func (r row) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

package graphio

import (
	"bytes"
	"slices"
	"strings"
)

// skipTitles drops the rows of text above a table.
func (l *layout) skipTitles(in *input) {
	l.dropTitles(in, max(l.titlesByShape(in.options), l.titlesAboveKnownHeader()))
}

func (l *layout) dropTitles(in *input, count int) {
	in.noticeTitles(l.rows[:count])
	for range count {
		l.dropRow()
	}
}

func (in *input) noticeTitles(rows []row) {
	for _, r := range rows {
		in.notice(r.line, "skipped the title %s", excerpt(strings.TrimSpace(strings.Join(r.cells, " "))))
	}
}

// titlesByShape counts the first rows that are not shaped as the table's are. What follows
// must be a header or numbers, or else they might be damaged edges.
func (l *layout) titlesByShape(options Options) int {
	titles, phrases := 0, true
	for _, r := range l.rows[:min(len(l.rows)-1, maxTitleRows)] {
		lone := r.filled() == 1
		if namesEnds(r.cells) || r.cells[0] == "" || isNumber(r.cells[0]) || spansFields(r) || !lone && (len(r.cells) == l.width || l.namesRowsBelow(r)) {
			break
		}
		phrases = phrases && lone && strings.Count(r.cells[0], " ") > 1
		titles++
	}
	body := l.rows[titles:]
	if phrases || isHeader(body, options) || isNumber(body[0].cell(0)) && isNumber(body[0].cell(1)) {
		return titles
	}
	return 0
}

// titlesAboveKnownHeader counts the titles above a row that names the ends.
func (l *layout) titlesAboveKnownHeader() int {
	at := slices.IndexFunc(l.rows[:min(len(l.rows), maxTitleRows+1)], func(r row) bool { return namesEnds(r.cells) })
	if at > 0 && areTitles(l.rows[:at], l.rows[at].cells, l.rows[at+1:]) {
		return at
	}
	return 0
}

// areTitles reports whether there are rows above a header, and none could be an edge like those
// below it: each lacks an end, has text where they have numbers, or is a stranger to them, as
// the header's names are.
func areTitles(above []row, header []string, below []row) bool {
	source, target, _ := knownEnds(header)
	numeric := func(r row) bool { return isNumber(r.cell(source)) && isNumber(r.cell(target)) }
	numbered := allRows(below, numeric)
	stranger := func(r row) bool {
		a, b := r.cell(source), r.cell(target)
		return len(a) > 2 && len(b) > 1 && isText(a) && !resemblesIDs(a, b, below, source, target)
	}
	// Strangers tell only among edges that meet each other.
	headed := sharedIDs(below, source, target) > 1 && stranger(row{cells: header})
	return allRows(above, func(r row) bool {
		return r.cell(source) == "" || r.cell(target) == "" || numbered && !numeric(r) || headed && stranger(r)
	})
}

// namesRowsBelow reports whether r is a header that leaves out the column of row names: that of
// numbered edges, or of a matrix, whose columns are named as its rows are.
func (l *layout) namesRowsBelow(r row) bool {
	below := l.rows[slices.IndexFunc(l.rows, func(other row) bool { return other.line == r.line })+1:]
	return labelsMatch(r.cells, below) || len(r.cells)+1 == l.width && areNumberedEdges(below) && isHeader(append([]row{r}, below...), Options{})
}

func labelsMatch(names []string, rows []row) bool {
	if len(names) < 2 || len(rows) < 2 || len(rows) > len(names) {
		return false
	}
	for i, r := range rows {
		if !sameName(names[i], r.cells[0]) || len(r.cells) != len(names)+1 {
			return false
		}
	}
	return true
}

// takeCommentedHeader finds such a comment below title rows, and skips those.
func (l *layout) takeCommentedHeader(in *input, head []byte) bool {
	line := in.lines.number
	for text := range bytes.Lines(firstLines(head, maxTitleRows)) {
		if line++; !isComment(trimLeft(text)) {
			continue
		}
		header := l.headerIn(strings.TrimRight(string(text), "\r\n"))
		titles := countRows(l.rows, func(r row) bool { return r.line < line })
		if header != nil && areTitles(l.rows[:titles], header, l.rows[titles:]) {
			l.dropTitles(in, titles)
			l.header = header
			return true
		}
	}
	return false
}

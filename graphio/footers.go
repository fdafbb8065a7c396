package graphio

import (
	"bytes"
	"strings"
)

// summaryWord reports whether a cell may say what the number beside it sums up, as in "Total:"
// and "(7 rows)".
func summaryWord(cell []byte) bool {
	const longest = len("Grand Total:")
	if len(cell) < 3 || len(cell) > longest {
		return false
	}
	var lower [longest]byte
	for i, c := range cell {
		lower[i] = c | 0x20 // leaves a space, a colon and a parenthesis as they are
	}
	word := lower[:len(cell)]
	if last := word[len(word)-1]; last == ':' || last == ')' {
		word = word[:len(word)-1]
	}
	switch string(word) {
	case "total", "totals", "grand total", "sum", "summe", "gesamt", "count", "rows", "edges":
		return true
	}
	return false
}

// isSummary reports whether two cells are such a word, and a number or nothing.
func isSummary(word, figure []byte) bool {
	if len(figure) > 0 && figure[0] > '9' || !summaryWord(word) {
		return false
	}
	figure = bytes.TrimPrefix(figure, []byte{'('})
	return len(figure) == 0 || isNumber(string(figure))
}

// skipsFooter reports whether the current row is the last and sums up the others: one of its ends
// is a word for that and no vertex, and the other is empty or their number. Another number might
// be a vertex, and is an error.
func (r *edgeListReader) skipsFooter() (bool, error) {
	l, fields := r.layout, r.rows.fields
	if len(fields) <= max(l.source, l.target) || r.edges.len() < 2 || r.notes.headerless || r.in.options.Format != "" {
		return false, nil
	}
	word, other := fields[l.source], fields[l.target]
	if len(other) > 0 && !isSummary(word, other) {
		word, other = other, word
	}
	if !isSummary(word, other) {
		return false, nil
	}
	figure := strings.TrimPrefix(string(other), "(")
	if err := r.words.flush(); err != nil {
		return false, err
	}
	if _, isVertex := r.words.find(word); isVertex {
		return false, nil
	}
	for i := range fields { // looking ahead may overwrite them
		fields[i] = bytes.Clone(fields[i])
	}
	for line := range bytes.Lines(r.in.lines.lookahead()) {
		if line = bytes.Trim(line, " \t\r\n,;"); len(line) > 0 && !isComment(line) {
			return false, nil
		}
	}
	if count, _ := parseCount(figure); !r.in.lines.ended || figure != "" && count != uint64(r.edges.len()) {
		return false, errorAt(r.rows.line, "remove it or, if it is an edge, give --input-format edges", "the row %s seems to hold totals", r.rowExcerpt())
	}
	r.in.notice(r.rows.line, "skipped the totals %s", r.rowExcerpt())
	return true, nil
}

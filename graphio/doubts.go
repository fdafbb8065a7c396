package graphio

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/leman-graph/leman/graph"
)

// checkName refuses an id that shows damage to the file.
func checkName(line int, id []byte) error {
	switch {
	case bytes.IndexByte(id, 0) >= 0:
		return errorAt(line, writeAgain, "the id %s holds a zero byte", excerpt(id))
	case string(id) == "//":
		return errorAt(line, "start comments with #", "the id // seems to open a comment")
	case isRounded(id, "E+", 11), isRounded(id, "e+", 15):
		return errorAt(line, "export the table again with the ids as text",
			"the id %s is a number rounded by a spreadsheet or a script, so distinct vertices may have merged", id)
	}
	return nil
}

// isRounded recognises a long number that lost digits, such as 7.20576E+17. Spreadsheets
// round from the 11th power on; R and Python, which write a small e, from the 15th.
func isRounded(id []byte, mark string, fromPower uint64) bool {
	mantissa, exponent, found := bytes.Cut(id, []byte(mark))
	power, ok := parseCount(exponent)
	return found && ok && power >= fromPower && power >= uint64(len(mantissa)) && isNumber(string(mantissa))
}

// noticeDoubts points out where the rules for a table may not have given what the user meant.
func (r *edgeListReader) noticeDoubts(rows int) {
	in := r.in
	if r.taggedRow != 0 {
		in.notice(r.taggedRow, "read this and any other row that starts with # or %% as data, for having the header's fields")
	}
	if r.taggedComment != 0 {
		in.notice(r.taggedComment, "skipped this and any other comment with the fields of an edge; quote an id that starts with # or %%")
	}
	if r.layout.belowHead && sharedIDs(r.layout.rows, 0, 0) == len(r.layout.rows) {
		in.notice(r.layout.preamble, "skipped the comment; if it is a vertex above its neighbours, give --input-format lgl")
	}
	if rows < r.notes.promisedRows {
		in.notice(0, "a comment promises %d edges, %d found", r.notes.promisedRows, rows)
	}
	if r.notes.bipartite {
		in.notice(0, "the graph is bipartite, so the ids of its two sides are prefixed with L and R")
	}
}

// noticeLoneFirstRow points out a first edge that may be a header with unknown names.
func (r *edgeListReader) noticeLoneFirstRow(edges []graph.Edge) {
	l := r.layout
	if l.header != nil || l.size != nil || r.in.options.Header != DetectHeader || r.notes.headerless || len(l.rows) == 0 || len(edges) < 2 {
		return
	}
	r.noticePandasEdge(edges)
	first := edges[0]
	meetsFirst := func(e graph.Edge) bool {
		return e.From == first.From || e.From == first.To || e.To == first.From || e.To == first.To
	}
	if len(edges) > 2 && !isNumber(l.rows[0].cell(l.source)) && !slices.ContainsFunc(edges[1:], meetsFirst) {
		r.in.notice(l.rows[0].line, "read the line as an edge, though its names occur nowhere else; if it is a header, give --header")
	}
}

// idsCompared bounds the search for ids that look alike, which costs a map entry for each.
const idsCompared = 1 << 17

// noticeOddIDs points out ids that were perhaps not meant as vertices of their own.
func (in *input) noticeOddIDs(ids []string) {
	ids = ids[:min(len(ids), idsCompared)]
	words := slices.DeleteFunc(slices.Clone(ids), isNumber)
	if at := slices.IndexFunc(words, isMissing); at >= 0 {
		in.notice(0, "read %s as a vertex; if it marks a missing value, remove its rows", excerpt(words[at]))
	} else if len(words) > 0 && 2*len(words) < len(ids) {
		in.notice(0, "read %s as a vertex, though most ids are numbers", excerpt(words[0]))
	}
	spellings := make(map[string]string, len(ids))
	for _, id := range ids {
		key := essence(id)
		if earlier, seen := spellings[key]; seen {
			in.notice(0, "ids are compared as text, so %+q and %+q are different vertices", clipped(earlier), clipped(id))
			return
		}
		spellings[key] = id
	}
}

// essence returns what is left of an id without its case, the punctuation round it, and
// the choice of how to write a letter or a number.
func essence(id string) string {
	id = strings.ReplaceAll(norm.NFKC.String(id), "’", "'")
	id = strings.Trim(strings.ToLower(id), " ,;:'()[]\ufeff")
	const exactDigits = 1e15
	if number, ok := parseNumber(id); ok && -exactDigits < number && number < exactDigits {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return strings.TrimSuffix(id, ".")
}

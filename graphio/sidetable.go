package graphio

import (
	"slices"

	"github.com/leman-graph/leman/graph"
)

// A sideTable is a file that says something of graphs which have been read, or of their vertices.
type sideTable struct {
	in     *input
	graphs graph.Collection
	// keepsTagged reads a line that starts as #1 does as a row, if it is as wide as the one above.
	keepsTagged bool

	header row // of line 0 if there is none
	rows   []row
}

// read runs a parser on the file's rows.
func (t *sideTable) read(parser func() error) error {
	in := t.in
	return in.outcome(in.openText(func(text *text) error {
		return in.parseText(text, func() error {
			if err := t.readRows(); err != nil {
				return err
			}
			return parser()
		})
	}))
}

func (t *sideTable) readRows() error {
	in := t.in
	if what := binaryKind(in.lines.block()); what != "" {
		return errorAt(0, "save it as CSV or TSV", "this is %s, which leman does not read", what)
	}
	fields := splitter{lines: in.lines, delimiter: readPreface(in).delimiter}
	if fields.delimiter == 0 {
		fields.delimiter = detectDelimiter(in.lines.lookahead())
	}
	if fields.delimiter == ' ' && !isSpacedTable(sample(in.lines.lookahead(), 0, ' ')) {
		fields.delimiter = '\t'
	}
	for line, ok := in.lines.next(); ok; line, ok = in.lines.next() {
		if text := trimLeft(line); isComment(text) {
			if !t.keepsTagged || !isTagged(text) || len(t.rows) == 0 || !fields.hasWidth(text, len(t.rows[len(t.rows)-1].cells)) {
				continue
			}
		}
		if err := fields.split(line); err != nil {
			return err
		}
		if fields.used() > 0 {
			t.rows = append(t.rows, row{fields.line, fields.strings()})
		}
	}
	return nil
}

// isSpacedTable tells columns that blanks separate from values of several words, whose first words repeat.
func isSpacedTable(rows []row) bool {
	firsts := map[string]bool{}
	for _, r := range rows {
		firsts[r.cells[0]] = true
	}
	return usualWidth(rows) > 1 && (len(firsts) == len(rows) || len(rows[0].cells) > 1 && headedColumn(rows[0], graphHeadings) >= 0)
}

// graphHeadings are the usual headings of a column that names the graphs.
var graphHeadings = []string{"graph", "graph_name", "graph_id", "name", "file", "filename", "id", "index"}

// usedColumns returns the columns that are not empty throughout, or an error if there are none.
func (t *sideTable) usedColumns() (columns []int, err error) {
	for column := range usualWidth(t.rows) {
		if slices.ContainsFunc(t.rows, func(r row) bool { return r.cell(column) != "" }) {
			columns = append(columns, column)
		}
	}
	if len(columns) == 0 {
		return nil, errorAt(0, "check the step that wrote it", "there is no row in it")
	}
	return columns, nil
}

// checkWidths refuses a row that reaches beyond the header and most other rows.
func (t *sideTable) checkWidths() error {
	width := max(usualWidth(t.rows), len(t.header.cells))
	for _, r := range t.rows {
		if r.used() > width {
			return errorAt(r.line, "quote a value that holds the delimiter, or use tabs", "%s expected, %d found", counted(width, "field"), r.used())
		}
	}
	return nil
}

// dropTitles skips that many rows.
func (t *sideTable) dropTitles(count int) {
	t.in.noticeTitles(t.rows[:count])
	t.rows = t.rows[count:]
}

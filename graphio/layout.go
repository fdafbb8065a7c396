package graphio

import (
	"bytes"
	"slices"
	"strings"
)

// A layout says where a table's edges are.
type layout struct {
	delimiter      byte
	width          int // the fields in a row
	source, target int
	standIns       []int // the columns to take where an end is "-", if any
	preamble       int   // the last line that precedes the edges

	header     []string // the columns' names, if any
	headerLine int      // 0 unless the names are a row of their own
	size       *sizeLine
	rows       []row // the first edges

	// matrix is how the table would be read as one, if it has rows.
	matrix   *matrixLayout
	isMatrix bool
	// belowHead tells that the comment above the rows may be a vertex of LGL.
	belowHead bool
}

const (
	chooseColumns = "name the columns of the edges' ends with --source and --target"
	maxTitleRows  = 10
)

// findLayout examines the start of a table, without consuming it.
func findLayout(in *input, notes preface) (*layout, error) {
	head := in.lines.lookahead()
	for _, delimiter := range []byte("\t;,|") { // such a row would be passed over in the search for the delimiter
		if bytes.Count(firstLines(head, 1), []byte{delimiter}) > maxFields {
			return nil, tooManyFields(in.lines.number + 1)
		}
	}
	l := &layout{delimiter: in.options.Delimiter, target: 1, preamble: in.lines.number, size: notes.size}
	if l.delimiter == 0 {
		l.delimiter = notes.delimiter
	}
	if l.delimiter == 0 {
		l.delimiter = detectDelimiter(head)
	}
	sampled := firstLines(head, 20*sampleRows)
	l.rows = sample(sampled, in.lines.number, l.delimiter)
	whole := in.lines.ended && len(sampled) == len(head) && len(l.rows) < sampleRows
	l.width = max(2, usualWidth(l.rows))
	if err := l.checkFirstHead(in, notes, sampled); err != nil {
		return nil, err
	}
	mode := in.options.Header
	if mode == DetectHeader && extension(in.name) == ".in" && l.size == nil && in.format == EdgeList {
		mode = WithHeader
		if len(l.rows) > 0 && parseSizeLine(l.rows[0]) == nil {
			return nil, errorAt(l.rows[0].line, "add it, or give --no-header", `a .in file must start with the line "n m"`)
		}
	} else if mode == DetectHeader && notes.headerless {
		mode = WithoutHeader
	}
	if mode != WithoutHeader && len(l.rows) > 0 && !l.takeCommentedHeader(in, sampled) {
		l.skipTitles(in)
	}
	if l.findMatrix(in, notes, mode, whole); l.isMatrix {
		return l, nil
	}
	// A file that declares its layout may still name its columns, once a spreadsheet has moved or quoted the #.
	named := notes.promiseLine != 0 && in.options.Header == DetectHeader && len(l.rows) > 0 && namesEnds(l.rows[0].cells)
	if (mode != WithoutHeader || named) && len(l.rows) > 0 && l.header == nil {
		l.takeHeader(in, mode)
	}
	for _, comment := range slices.Backward(notes.last) {
		if l.header == nil && l.size == nil && mode != WithoutHeader {
			l.header = l.headerIn(comment)
		}
	}
	if l.header == nil && len(l.rows) > 0 {
		l.width = max(2, len(l.rows[0].cells))
	}
	if err := l.chooseEnds(in.options, notes.headerless); err != nil {
		return nil, err
	}
	if l.headerLine != 0 {
		in.notice(l.headerLine, "skipped the header; edges join the columns %s and %s", excerpt(l.heading(l.source)), excerpt(l.heading(l.target)))
	}
	return l, nil
}

// findMatrix decides whether the table is a matrix, unless the file or the options have.
func (l *layout) findMatrix(in *input, notes preface, mode Header, whole bool) {
	told := in.format != EdgeList
	if len(l.rows) == 0 || !told && (l.header != nil || in.options.Format != "" || in.options.Source != "" || notes.headerless) {
		return
	}
	l.matrix = findMatrixLayout(l.rows, mode)
	if named := l.matrix.namedByNumbers(mode, whole); named != nil && in.format != Biadjacency {
		l.matrix = named
	}
	if l.isMatrix = told || l.matrix.isCertain(whole); l.isMatrix && !told {
		in.format = Matrix
		in.notice(0, "read the table as an adjacency matrix")
	}
}

func (l *layout) heading(column int) string { return row{cells: l.header}.cell(column) }

func (l *layout) dropRow() { l.preamble, l.rows = l.rows[0].line, l.rows[1:] }

func (l *layout) takeHeader(in *input, mode Header) {
	first := l.rows[0]
	if size := parseSizeLine(first); size != nil && l.size == nil {
		// If the rows below are wider, the line cannot be one of them.
		size.certain = mode == WithHeader || len(l.rows) > 1 && len(l.rows[1].cells) > len(first.cells)
		l.size = size
		l.dropRow()
		return
	}
	if mode != WithHeader && !isHeader(l.rows, in.options) && !l.hasPandasHeader() {
		return
	}
	l.header, l.headerLine = first.cells, first.line
	l.dropRow()
	if allRows(l.rows, func(r row) bool { return len(r.cells) == len(l.header)+1 && r.cells[len(l.header)] != "" }) &&
		(l.rows[0].cells[0] == "1" && rises(l.rows, 0, 1, anyStep) && !l.holdsWeights(2, 1) || areNumberedEdges(l.rows) || labelsMatch(l.header, l.rows)) {
		l.header = slices.Insert(l.header, 0, "") // R gives the column of row names no heading
	}
	l.width = max(2, len(l.header))
}

// headerIn returns the columns' names in a comment, if it names the ends and fits the rows.
// Prose is split at spaces too, so there it must have just their width.
func (l *layout) headerIn(comment string) []string {
	rows := sample([]byte(strings.TrimLeft(comment, "#% \t")+"\n"), 0, l.delimiter)
	if len(rows) == 0 {
		return nil
	}
	source, target, known := knownEnds(rows[0].cells)
	if !known || max(source, target) >= l.width || l.delimiter == ' ' && len(rows[0].cells) != l.width {
		return nil
	}
	return rows[0].cells
}

// isHeader reports whether the first row has known names, or text above numbers.
func isHeader(rows []row, options Options) bool {
	first, below := rows[0], rows[1:]
	if _, byPosition := parseCount(options.Source); options.Source != "" && !byPosition {
		return true
	}
	if len(first.cells) > 2 && first.cells[0] == "" && !isIndented(rows) || slices.ContainsFunc(first.cells, isSMILESHeading) || namesColumn(first, options) {
		return true
	}
	source, target, known := knownEnds(first.cells)
	if known {
		return !resemblesIDs(first.cells[source], first.cells[target], below, source, target)
	}
	if len(below) == 0 || slices.ContainsFunc(first.cells, isNumber) {
		return false
	}
	for column, name := range first.cells {
		numbers := countRows(below, func(r row) bool { return isNumber(r.cell(column)) })
		missing := countRows(below, func(r row) bool { return isMissing(r.cell(column)) })
		if !isMissing(name) && numbers > 0 && numbers+missing == len(below) {
			return true
		}
	}
	return false
}

// namesColumn reports whether a row has a name that the options give a column.
func namesColumn(r row, o Options) bool {
	names := []string{o.Weight, o.EdgeLabel}
	for _, condition := range o.Where {
		names = append(names, condition.Column)
	}
	return slices.ContainsFunc(names, func(name string) bool { return isText(name) && headedColumn(r, []string{name}) >= 0 })
}

// resemblesIDs reports whether two names, such as v1 and v2, are like the ids in other edges.
func resemblesIDs(a, b string, below []row, source, target int) bool {
	stem := func(id string) string { return strings.TrimRight(id, "0123456789") }
	return slices.ContainsFunc(below, func(r row) bool {
		from, to := r.cell(source), r.cell(target)
		if from == a && to == b {
			return false
		}
		return from == a || from == b || to == a || to == b || stem(a) == stem(b) && stem(from) == stem(a) && stem(to) == stem(a)
	})
}

// isIndented reports whether the whole first column is empty.
func isIndented(rows []row) bool {
	return allRows(rows, func(r row) bool { return r.cells[0] == "" })
}

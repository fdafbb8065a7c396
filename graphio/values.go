package graphio

import (
	"context"
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
)

// Values are what a table says of each graph of a collection.
type Values struct {
	// Of holds the values, and Lines the line of each, parallel to the graphs.
	Of    []string
	Lines []int
	// Notices tell how the table was understood. Show them to the user.
	Notices []Notice
}

// ReadClasses is [ReadValues] for the class of each graph.
func ReadClasses(ctx context.Context, path string, graphs graph.Collection, options Options) (*Values, error) {
	return ReadValues(ctx, path, graphs, options, "class", "label", "graph_class", "graph_label", "class_label", "y", "target", "category")
}

// ReadValues reads a value for each graph, such as its class or fold. The file has one value
// a line in the order of the graphs, or is a table whose rows begin with a graph's name or position.
// Either may have a header. The values' column is the one with the earliest of the headings,
// or else the first that does not name the graphs.
//
// The path "-" is standard input. Of the options, only Stdin and Progress apply.
func ReadValues(ctx context.Context, path string, graphs graph.Collection, options Options, headings ...string) (*Values, error) {
	in := &input{ctx: ctx, name: path, options: options, result: &Result{}}
	t := &valueTable{sideTable: sideTable{in: in, graphs: graphs}, headings: headings}
	if err := t.read(t.parse); err != nil {
		return nil, err
	}
	t.values.Notices = in.result.Notices
	return &t.values, nil
}

// A valueTable is the file of [ReadValues].
type valueTable struct {
	sideTable
	headings []string
	values   Values
}

func (t *valueTable) parse() error {
	t.skipTitles()
	columns, err := t.usedColumns()
	if err != nil {
		return err
	}
	if t.hasHeader(columns) {
		t.header, t.rows = t.rows[0], t.rows[1:]
	}
	key, value := t.chooseColumns(columns)
	if t.header.line != 0 {
		t.in.notice(t.header.line, "skipped the header, and read the column %s", excerpt(t.header.cell(value)))
	} else if len(columns) > 2 {
		t.in.notice(0, "read column %d", value+1)
	}
	if key < 0 && len(columns) > 1 {
		t.in.notice(0, "no column names the graphs, so the rows are taken in their order")
	}
	return t.assign(key, value)
}

// skipTitles drops surplus lone cells of text above a wider row or a known heading.
func (t *valueTable) skipTitles() {
	for i, r := range t.rows[:max(0, min(maxTitleRows+1, len(t.rows)-len(t.graphs)+1))] {
		if r.filled() == 1 && !isNumber(r.cells[0]) && !t.isKnownHeader(i) {
			continue
		}
		if r.filled() > 1 && (i != 1 || len(t.rows) > len(t.graphs)+1 || t.rows[0].cells[0] != "") || t.isKnownHeader(i) {
			t.dropTitles(i)
		}
		return
	}
}

// isKnownHeader reports whether a row has one of the headings, which is no value further down.
func (t *valueTable) isKnownHeader(i int) bool {
	column := headedColumn(t.rows[i], t.headings)
	return column >= 0 && len(t.rows[i].cells[column]) > 1 && !t.recurs(i, column)
}

func (t *valueTable) recurs(i, column int) bool {
	return slices.ContainsFunc(t.rows[i+1:], func(r row) bool { return r.cell(column) == t.rows[i].cell(column) })
}

// hasHeader does not go by the number of rows alone, which would hide one too many or too few.
func (t *valueTable) hasHeader(columns []int) bool {
	first, below := t.rows[0], t.rows[1:]
	if t.isKnownHeader(0) || len(columns) > 1 && first.cell(columns[0]) == "" {
		return true
	}
	for _, column := range columns {
		if cell := first.cell(column); !isNumber(cell) && !isMissing(cell) && allRows(below, func(r row) bool { return isNumber(r.cell(column)) }) {
			return len(below) > 1 || len(t.graphs) == 1
		}
	}
	return len(below) == len(t.graphs) && !slices.ContainsFunc(columns, func(column int) bool {
		return isNumber(first.cell(column)) || t.recurs(0, column)
	})
}

// chooseColumns returns the column that names the graphs, or -1, and that of the values.
func (t *valueTable) chooseColumns(columns []int) (key, value int) {
	key, value = headedColumn(t.header, graphHeadings), headedColumn(t.header, t.headings)
	if len(columns) == 1 {
		return -1, columns[0]
	}
	if key < 0 && columns[0] != value && (value < 0 || numbersRows(t.header.cell(columns[0])) || t.namesGraphs(columns[0])) {
		key = columns[0]
	}
	if value < 0 {
		after := slices.IndexFunc(columns, func(column int) bool { return column > key })
		value = columns[max(after, 0)]
	}
	return key, value
}

// namesGraphs reports whether a column holds some graph's name, or a different position in each row.
func (t *valueTable) namesGraphs(column int) bool {
	names, positions := map[string]bool{}, map[uint64]bool{}
	for _, g := range t.graphs {
		names[g.Name()] = g.Name() != ""
	}
	for _, r := range t.rows {
		if names[r.cell(column)] {
			return true
		}
		if position, ok := parseCount(r.cell(column)); ok && position <= uint64(len(t.graphs)) {
			positions[position] = true
		}
	}
	return len(positions) == len(t.rows)
}

func (t *valueTable) assign(key, value int) error {
	count := len(t.graphs)
	if len(t.rows) != count {
		return errorAt(0, "give one row for each graph", "it has %s for %s", counted(len(t.rows), "row"), counted(count, "graph"))
	}
	graphOf := func(i int, _ row) (int, error) { return i, nil }
	if key >= 0 {
		graphOf = t.finder(key)
	}
	t.values.Of, t.values.Lines = make([]string, count), make([]int, count)
	if err := t.checkWidths(); err != nil {
		return err
	}
	for i, r := range t.rows {
		g, err := graphOf(i, r)
		switch cell := r.cell(value); {
		case err != nil:
			return err
		case t.values.Lines[g] != 0:
			return errorAt(r.line, "give one row for each graph", "graph %s is also on line %d", excerpt(r.cell(key)), t.values.Lines[g])
		case cell == "" || cell == "NA" || cell == "#N/A" || strings.EqualFold(cell, "nan"):
			return errorAt(r.line, "fill it in, or leave the graph out", "the value in column %d is missing", value+1)
		default:
			t.values.Of[g], t.values.Lines[g] = cell, r.line
		}
	}
	return nil
}

// finder returns a function that finds a row's graph. The keys are the graphs' names, which
// for those without one are positions from 1; or else they are the positions from 0 or from 1.
func (t *valueTable) finder(key int) func(i int, r row) (int, error) {
	const ambiguous = -1
	names, byName := make([]string, len(t.graphs)), map[string]int{}
	for g := range t.graphs {
		names[g] = t.graphs.Name(g)
		if _, taken := byName[names[g]]; taken {
			byName[names[g]] = ambiguous
		} else {
			byName[names[g]] = g
		}
	}
	named := allRows(t.rows, func(r row) bool { _, ok := byName[r.cell(key)]; return ok })
	// The index that pandas writes has no heading, and is no name even where it could be one.
	if isIndex := t.header.line != 0 && t.header.cell(key) == ""; !named || isIndex {
		for base := range uint64(2) {
			position := func(r row) uint64 {
				number, ok := parseCount(r.cell(key))
				if !ok {
					return uint64(len(names))
				}
				return number - base
			}
			if allRows(t.rows, func(r row) bool { return position(r) < uint64(len(names)) }) {
				return func(_ int, r row) (int, error) { return int(position(r)), nil }
			}
		}
	}
	inOrder := slices.EqualFunc(t.rows, names, func(r row, name string) bool { return r.cell(key) == name })
	return func(i int, r row) (int, error) {
		switch g, known := byName[r.cell(key)]; {
		case inOrder:
			return i, nil
		case !known:
			return 0, errorAt(r.line, "use the names that leman info shows, or leave out the column", "there is no graph %s", excerpt(r.cell(key)))
		case g == ambiguous:
			return 0, errorAt(r.line, "list the graphs in order", "several graphs have the name %s", excerpt(r.cell(key)))
		default:
			return g, nil
		}
	}
}

package graphio

import (
	"context"
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
)

// The usual headings in a table of vertices' labels.
var (
	vertexHeadings = []string{"vertex", "node", "id", "vertex_id", "node_id", "root_id", "name", "gene", "protein"}
	labelHeadings  = []string{"label", "vertex_label", "node_label", "class", "type", "category", "group", "color", "colour"}
)

// A labelTable is the file of [Options.Labels].
type labelTable struct {
	sideTable
	// These are columns, or -1. Without one for the graph, a row labels its vertex in every graph.
	graph, vertex, label int

	keys   dictionary // a graph's name, a zero byte and a vertex's id
	byKey  []labelRow
	labels dictionary
}

type labelRow struct {
	line  int
	label uint32
	used  bool
}

// labelled returns the result with the labels of [Options.Labels], if that is set.
func (r *Result) labelled(ctx context.Context, options Options) (*Result, error) {
	if options.Labels == "" {
		return r, nil
	}
	in := &input{ctx: ctx, name: options.Labels, options: options, result: r}
	t := &labelTable{sideTable: sideTable{in: in, graphs: r.Graphs, keepsTagged: true}}
	if err := t.read(t.parse); err != nil {
		return nil, err
	}
	return r, nil
}

func (t *labelTable) parse() error {
	if len(t.rows) > 0 && strings.HasPrefix(strings.ToLower(t.rows[0].cells[0]), "*vertices") { // Pajek's .clu
		t.rows = t.rows[1:]
	}
	columns, err := t.usedColumns()
	if err != nil {
		return err
	}
	t.labels.code(nil)
	if len(columns) == 1 {
		return t.labelInOrder(columns[0])
	}
	for range maxTitleRows {
		if title := t.rows[0]; len(t.rows) > 1 && title.filled() == 1 && !t.isVertex(title.cells[0]) {
			t.dropTitles(1)
		}
	}
	if err := t.chooseColumns(columns); err != nil {
		return err
	}
	if err := t.index(); err != nil {
		return err
	}
	return t.labelByID()
}

func (t *labelTable) isVertex(name string) bool {
	var id []byte
	return slices.ContainsFunc(t.graphs, func(g *graph.Graph) bool {
		for v := range g.NumVertices() {
			if id = g.AppendID(id[:0], v); string(id) == name {
				return true
			}
		}
		return false
	})
}

func (t *labelTable) chooseColumns(columns []int) error {
	first, chosen := t.rows[0], t.in.options.VertexLabel
	_, byPosition := parseCount(chosen)
	t.graph, t.vertex, t.label = -1, columns[0], -1
	known := headedColumn(first, vertexHeadings) >= 0 || headedColumn(first, labelHeadings) >= 0
	numbersBelow := !isNumber(first.cell(t.vertex)) && allRows(t.rows[1:], func(r row) bool { return isNumber(r.cell(t.vertex)) })
	if chosen != "" && !byPosition || (known || numbersBelow || first.cell(t.vertex) == "") && !t.isVertex(first.cell(t.vertex)) {
		t.header, t.rows = first, t.rows[1:]
		t.graph, t.label = headedColumn(first, []string{"graph", "graph_name", "graph_id"}), headedColumn(first, labelHeadings)
		if t.vertex = headedColumn(first, vertexHeadings); t.vertex < 0 {
			t.vertex = columns[slices.IndexFunc(columns, func(column int) bool { return column != t.graph })]
		}
	}
	if chosen != "" {
		var found bool
		if t.label, found = findColumn(t.header.cells, max(len(first.cells), usualWidth(t.rows)), chosen); !found {
			return errorAt(first.line, "give a position from 1, or a name in the header", "there is no column %s among %s", excerpt(chosen), excerpts(first.cells))
		}
	}
	others := slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return column == t.graph || column == t.vertex })
	if t.label < 0 && len(others) != 1 {
		return errorAt(first.line, `choose the labels with --vertex-label; a column of graphs needs the heading "graph"`, "%s might hold the labels", counted(len(others), "column"))
	} else if t.label < 0 {
		t.label = others[0]
	}
	if t.header.line != 0 {
		t.in.notice(first.line, "skipped the header, and labelled the vertices in the column %s by the column %s", excerpt(first.cell(t.vertex)), excerpt(first.cell(t.label)))
	}
	return nil
}

func (t *labelTable) index() error {
	if err := t.checkWidths(); err != nil {
		return err
	}
	var key []byte
	for _, r := range t.rows {
		if key = key[:0]; t.graph >= 0 {
			key = append(append(key, r.cell(t.graph)...), 0)
		}
		code, label := t.keys.code(append(key, r.cell(t.vertex)...)), t.labels.code([]byte(r.cell(t.label)))
		if int(code) == len(t.byKey) {
			t.byKey = append(t.byKey, labelRow{line: r.line, label: label})
		} else if earlier := t.byKey[code]; earlier.label != label {
			return errorAt(r.line, "give each vertex one label", "vertex %s has another label on line %d", excerpt(r.cell(t.vertex)), earlier.line)
		}
	}
	return nil
}

func (t *labelTable) labelByID() error {
	var key []byte
	var labelled, unlabelled int
	var example string
	for i, g := range t.graphs {
		if key = key[:0]; t.graph >= 0 {
			key = append(append(key, t.graphs.Name(i)...), 0)
		}
		codes, prefix := make([]uint32, g.NumVertices()), len(key)
		for v := range codes {
			key = g.AppendID(key[:prefix], v)
			if code, known := t.keys.find(key); known {
				codes[v], t.byKey[code].used = t.byKey[code].label, true
				labelled++
			} else if unlabelled++; unlabelled == 1 {
				example = g.ID(v)
			}
		}
		if err := t.relabel(i, codes); err != nil {
			return err
		}
	}
	if labelled == 0 && unlabelled > 0 {
		return errorAt(0, "use the ids that the graph's file has, or choose others with --vertex-id", "no row names a vertex; those have ids such as %s", excerpt(example))
	}
	if unlabelled > 0 {
		t.in.notice(0, "%d of %d vertices, such as %s, have no row and so no label", unlabelled, labelled+unlabelled, excerpt(example))
	}
	if unused := slices.DeleteFunc(t.byKey, func(r labelRow) bool { return r.used }); len(unused) > 0 {
		t.in.notice(unused[0].line, "ignored %s, from this one on, whose vertex is in no graph", counted(len(unused), "row"))
	}
	return nil
}

// labelInOrder takes one label a line. The order in which an edge list happens to mention its
// vertices is not one that such a file could mean, so they go by their numbers.
func (t *labelTable) labelInOrder(column int) error {
	const remedy = "give each row a vertex's id and its label"
	vertices := 0
	for _, g := range t.graphs {
		vertices += g.NumVertices()
	}
	if len(t.rows) == vertices+1 && headedColumn(t.rows[0], labelHeadings) >= 0 {
		t.in.notice(t.rows[0].line, "skipped the header")
		t.rows = t.rows[1:]
	}
	if len(t.rows) != vertices {
		return errorAt(0, remedy, "it has %s for %d vertices", counted(len(t.rows), "label"), vertices)
	}
	rows := t.rows
	for i, g := range t.graphs {
		codes := make([]uint32, g.NumVertices())
		ranks, numbered := ranksByNumber(g)
		if !numbered {
			return errorAt(0, remedy, "it has labels alone, but the vertices are not numbered consecutively")
		}
		for v, rank := range ranks {
			codes[v] = t.labels.code([]byte(rows[rank].cell(column)))
		}
		if rows = rows[len(codes):]; len(codes) > 0 {
			if err := t.relabel(i, codes); err != nil {
				return err
			}
		}
	}
	return nil
}

// ranksByNumber returns each vertex's id less the least, if the ids are consecutive numbers.
func ranksByNumber(g *graph.Graph) ([]uint64, bool) {
	ranks := make([]uint64, g.NumVertices())
	var id []byte
	for v := range ranks {
		id = g.AppendID(id[:0], v)
		number, plain := plainNumber(id)
		if ranks[v] = uint64(number); !plain {
			return nil, false
		}
	}
	if len(ranks) == 0 {
		return nil, true
	}
	least := slices.Min(ranks)
	for v := range ranks {
		ranks[v] -= least
	}
	return ranks, slices.Max(ranks) == uint64(len(ranks)-1)
}

func (t *labelTable) relabel(i int, codes []uint32) (err error) {
	if t.graphs[i], err = t.graphs[i].WithVertexLabels(graph.Labels{Names: slices.Clip(t.labels.names), Of: codes}); err != nil {
		return err
	}
	return t.in.ctx.Err()
}

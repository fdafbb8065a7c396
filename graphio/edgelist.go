package graphio

import (
	"bytes"
	"cmp"
	"fmt"

	"github.com/leman-graph/leman/graph"
)

// An edgeListReader turns the rows of a table into edges between tokens.
type edgeListReader struct {
	draft
	notes  preface
	layout *layout
	rows   splitter
	values *rowValues
	words  nameQueue

	// The first lines that begin as a comment does but have an edge's fields, by what became of them.
	taggedRow, taggedComment int
	prefixed                 []byte
}

// readTable reads a list of edges, or a matrix if the table turns out to be one.
func readTable(in *input) error {
	r := edgeListReader{draft: draft{in: in}, notes: readPreface(in), words: nameQueue{base: firstName}}
	if len(in.lines.block()) == 0 && r.notes.size == nil && !r.notes.headerless {
		return nil
	}
	var err error
	if r.layout, err = findLayout(in, r.notes); err != nil {
		return err
	}
	for in.lines.number < r.layout.preamble {
		in.lines.next()
	}
	if r.layout.isMatrix {
		in.edge.decimalComma = r.layout.delimiter == ';'
		return readMatrix(in, r.layout.matrix, r.layout.delimiter)
	} else if in.format != EdgeList {
		return nil
	}
	if r.values, err = newRowValues(in, r.layout, r.notes.konect); err != nil {
		return err
	}
	r.rows, r.direction = splitter{lines: in.lines, delimiter: r.layout.delimiter}, r.notes.direction
	r.edges.expect(guessRows(in.lines.block(), in.size))
	for _, c := range r.notes.tagged {
		if !r.notes.headerless && r.layout.header == nil && r.rows.hasWidth(c.text, r.layout.width) {
			r.taggedComment = cmp.Or(r.taggedComment, c.line)
		}
	}
	if size := r.layout.size; size != nil && !size.certain { // it is an edge until it proves a header
		if err := r.addEdge([][]byte{[]byte(size.cells[0]), []byte(size.cells[1])}); err != nil {
			return err
		}
	}
	err = r.readRows()
	if err = cmp.Or(r.words.flush(), err); err != nil || in.lines.err != nil { // a waiting name is on an earlier line
		return err
	}
	edges, err := r.numberVertices()
	if err != nil {
		return err
	}
	return r.finishWith(edges)
}

func (r *edgeListReader) readRows() error {
	l := r.layout
	var fast *blockReader
	if !r.in.edge.needed() && r.values.kind < 0 && max(l.source, l.target) < l.width {
		fast = newBlockReader(l.delimiter, l.width, r.in.options)
		fast.named = &namedRows{layout: l, names: &r.words, bipartite: r.notes.bipartite, startsWithEnds: l.source == 0 && l.target == 1 && !r.notes.bipartite}
	}
	for {
		if fast != nil {
			if err := fast.readRows(r.in, &r.edges); err != nil {
				return err
			}
		}
		line, ok := r.in.lines.next()
		if !ok {
			return nil
		}
		if err := r.addRow(line); err != nil {
			return err
		}
	}
}

func (r *edgeListReader) addRow(line []byte) error {
	if text := trimLeft(line); isComment(text) && !r.isDataDespiteMark(text) {
		if r.layout.belowHead && r.layout.mayBeLGL(text) {
			return lglDoubt(r.in.lines.number)
		}
		return nil
	}
	if err := r.rows.split(line); err != nil || r.rows.used() == 0 {
		return err
	}
	if r.layout.delimiter == '\t' && len(r.rows.fields) == 1 && spansFields(row{cells: r.rows.strings()}) {
		r.rows.fields = bytes.Fields(r.rows.fields[0]) // numbers, typed with spaces among tabs
	}
	if skipped, err := r.skipsFooter(); skipped || err != nil {
		return err
	}
	if err := r.checkWidth(); err != nil {
		return err
	}
	return r.addEdge(r.rows.fields)
}

func (r *edgeListReader) addEdge(fields [][]byte) error {
	if err := r.add(0, 0, r.values.take(fields, r.notes.direction)); err != nil {
		return err
	}
	e := r.edges.latest()
	ends := [...]*uint32{&e.From, &e.To}
	for side, column := range [...]int{r.layout.source, r.layout.target} {
		var id []byte
		if column < len(fields) {
			id = fields[column]
		}
		if ins := r.layout.standIns; ins != nil && string(id) == "-" && ins[side] < len(fields) {
			r.in.noticeOnce(`named the interactors that are "-" by their BioGRID ids`)
			r.prefixed = append(append(r.prefixed[:0], "BioGRID:"...), fields[ins[side]]...)
			id = r.prefixed
		}
		if len(id) == 0 {
			return errorAt(r.rows.line, r.orTitle(fixLine), "column %d, an end of the edge, is empty in %s", column+1, r.rowExcerpt())
		}
		if r.notes.bipartite {
			r.prefixed = appendSideID(r.prefixed[:0], side, id)
			id = r.prefixed
		}
		if number, plain := plainNumber(id); plain {
			*ends[side] = number
		} else if err := r.words.add(id, r.rows.line, ends[side]); err != nil {
			return err
		}
	}
	return nil
}

// isDataDespiteMark decides on a line that begins with # or %. Below a header row it is data
// if it has the header's fields, unless those are only the words of a sentence.
func (r *edgeListReader) isDataDespiteMark(line []byte) bool {
	headed, tagged := r.layout.headerLine != 0, isTagged(line)
	if !headed && !tagged || !r.rows.hasWidth(line, r.layout.width) {
		return false
	}
	if !headed || !tagged && r.layout.delimiter == ' ' {
		r.taggedComment = cmp.Or(r.taggedComment, r.in.lines.number)
		return false
	}
	r.taggedRow = cmp.Or(r.taggedRow, r.in.lines.number)
	return true
}

// checkWidth insists that rows are alike, since a stray or missing field may shift the ends.
func (r *edgeListReader) checkWidth() error {
	l, found := r.layout, len(r.rows.fields)
	hasEnds := found > max(l.source, l.target)
	switch {
	case found == l.width, hasEnds && r.in.options.Source != "":
		return nil
	case found > l.width && r.rows.used() <= l.width:
		return nil
	case found < l.width && hasEnds && l.header != nil && l.delimiter != ' ' && !r.in.lines.cutShort():
		return nil // some programs leave out empty cells at the end of a row
	}
	remedy := fixLine
	switch {
	case r.in.lines.cutShort() && found < l.width:
		remedy = fetchAgain
	case hasEnds:
		remedy = "if a name holds the delimiter, quote it or use tabs; if further fields do not matter, give --source and --target; for METIS, give --input-format metis"
	}
	return errorAt(r.rows.line, r.orTitle(remedy), "%d fields expected, %d found in %s", l.width, found, r.rowExcerpt())
}

// orTitle adds to a remedy for one of the first two rows that the first may be no edge at all.
func (r *edgeListReader) orTitle(remedy string) string {
	l := r.layout
	if l.header != nil || len(l.rows) < 2 || r.rows.line > l.rows[1].line || isNumber(l.rows[0].cells[0]) {
		return remedy
	}
	return fmt.Sprintf("if line %d is a title, start it with #; otherwise, %s", l.rows[0].line, remedy)
}

func (r *edgeListReader) rowExcerpt() string {
	return excerpt(bytes.Join(r.rows.fields, []byte{r.layout.delimiter}))
}

// numberVertices settles what only the whole table can tell, and returns the edges between vertices.
func (r *edgeListReader) numberVertices() (edges []graph.Edge, err error) {
	size, withFirst := r.layout.size, r.edges.all()
	if edges = withFirst; size != nil && !size.certain {
		edges = withFirst[1:]
	}
	if err := r.checkWhole(len(edges), len(withFirst)); err != nil {
		return nil, err
	}
	r.noticeDoubts(len(withFirst))
	if size != nil {
		base, isHeader, err := size.resolve(r.in, edges)
		if err != nil {
			return nil, err
		}
		if isHeader {
			for i := 0; base > 0 && i < len(edges); i++ {
				edges[i].From--
				edges[i].To--
			}
			r.in.edge.items = min(r.in.edge.items, len(edges))
			r.vertices, r.ids = int(size.vertices), graph.Sequence(base)
			return edges, nil
		}
	}
	r.noticeLoneFirstRow(withFirst)
	r.vertices, r.ids, err = renumber(r.in.ctx, withFirst, r.words.names)
	if ids, areText := r.ids.(graph.Strings); areText && !r.notes.bipartite {
		r.in.noticeOddIDs(ids)
	}
	return withFirst, err
}

func (r *edgeListReader) checkWhole(rows, withFirst int) error {
	l, options := r.layout, r.in.options
	if withFirst < r.notes.promisedRows && options.Header != WithoutHeader {
		return errorAt(r.notes.promiseLine, fetchAgain+"; if rows were removed on purpose, give --no-header",
			"the comment promises %d edges, %d found", r.notes.promisedRows, withFirst)
	}
	if !namesEnds(l.header) && l.matrix != nil && l.size == nil && l.matrix.isPossible(rows) {
		return matrixDoubt(l.matrix.rows[0].line)
	}
	if options.Format == "" && options.Source == "" && l.isCubicMETIS(rows) {
		return errorAt(l.rows[0].line, "give --input-format metis or --input-format edges", "the line may be a METIS header or an edge")
	}
	if l.headerLine != 0 && options.Header == DetectHeader {
		for _, name := range [...]string{l.heading(l.source), l.heading(l.target)} {
			if _, isVertex := r.words.find([]byte(name)); isVertex {
				return errorAt(l.headerLine, "give --header or --no-header, or remove the header where it is repeated",
					"the line may be a header or an edge: %s is also an id further down", excerpt(name))
			}
		}
	}
	return nil
}

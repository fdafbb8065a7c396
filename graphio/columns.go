package graphio

import (
	"slices"
	"strings"
	"unicode"
)

// normalized returns a column's name in lower case, with only its letters and digits.
func normalized(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// knownEnds finds the columns of an edge's ends by their usual names: a pair of words such as
// source and target, alone or with a noun (from_node_id), or a noun twice (protein1, protein2).
func knownEnds(header []string) (source, target int, found bool) {
	const mostColumns = 1000
	names := make([]string, min(len(header), mostColumns))
	for i, name := range header[:len(names)] {
		names[i] = normalized(name)
	}
	// Tables of interactions have many such pairs, among them synonyms and species.
	for _, noun := range [...]string{"entrezgeneinteractor", "idsinteractor", "biogrididinteractor", "officialsymbolinteractor"} {
		if source, target = slices.Index(names, noun+"a"), slices.Index(names, noun+"b"); min(source, target) >= 0 {
			return source, target, true
		}
	}
	for _, pair := range [...]struct {
		first, second string
		alone         bool // whether the words name the ends without a noun
	}{
		{"source", "target", true}, {"from", "to", true}, {"src", "dst", true}, {"src", "dest", true},
		{"src", "tgt", true}, {"src", "trg", true}, {"source", "destination", true}, {"origin", "destination", true}, {"origin", "dest", true},
		{"sender", "receiver", true}, {"sender", "recipient", true}, {"pre", "post", true}, {"head", "tail", true},
		{"bait", "prey", true}, {"regulator", "target", true}, {"tf", "target", true}, {"parent", "child", true},
		{"quelle", "ziel", true}, {"source", "cible", true}, {"origen", "destino", true}, {"origem", "destino", true},
		{"subject", "object", true}, {"u", "v", true}, {"start", "end", false}, {"1", "2", false}, {"a", "b", false},
	} {
		for source, name := range names {
			var partner string
			if noun, ok := strings.CutPrefix(name, pair.first); ok && (isVertexNoun(noun) || noun == "" && pair.alone) {
				partner = pair.second + noun
			} else if noun, ok := strings.CutSuffix(name, pair.first); ok && isVertexNoun(noun) {
				partner = noun + pair.second
			} else {
				continue
			}
			if target := slices.Index(names, partner); target >= 0 {
				return source, target, true
			}
		}
	}
	return 0, 1, false
}

func namesEnds(header []string) bool {
	_, _, named := knownEnds(header)
	return named
}

func isVertexNoun(noun string) bool {
	if strings.HasSuffix(noun, "interactor") { // BioGRID and PSI-MITAB put the kind of id first
		return true
	}
	switch strings.TrimSuffix(noun, "id") {
	case "node", "vertex", "v", "protein", "gene", "user", "author", "root", "ptroot", "neuron", "name", "item", "person", "participant":
		return true
	}
	return noun == "id"
}

// findColumn finds a column by its name in the header or, failing that, by its position from 1.
func findColumn(header []string, width int, wanted string) (int, bool) {
	if column := slices.Index(header, wanted); column >= 0 {
		return column, true
	}
	if position, ok := parseCount(wanted); ok {
		return int(position) - 1, position >= 1 && position <= uint64(width)
	}
	column := slices.IndexFunc(header, func(name string) bool { return normalized(name) == normalized(wanted) })
	return column, column >= 0
}

// numbersRows reports whether a column's name says that it identifies the rows themselves.
func numbersRows(name string) bool {
	switch normalized(name) {
	case "", "id", "index", "row", "no", "edge", "edgeid", "interactionid", "suid", "unnamed0":
		return true
	}
	return false
}

// chooseEnds trusts the first two columns if the file has declared its layout.
func (l *layout) chooseEnds(options Options, declared bool) error {
	l.findStandIns()
	if options.Source != "" || options.Target != "" {
		return l.findEnds(options)
	}
	if l.holdsSMILES() {
		return errorAt(l.headerLine, moleculesRemedy+"; if its rows are edges after all, "+chooseColumns,
			"this is a table of molecules (it has a SMILES column), not of edges")
	}
	var known bool
	if l.source, l.target, known = knownEnds(l.header); known {
		return nil
	}
	numbered := len(l.header) > 2 && numbersRows(l.header[0]) && !isIndented(l.rows)
	switch {
	case isCytoscapeTable(l.header):
		return errorAt(l.headerLine, "export the network as SIF or GraphML, or "+chooseColumns, "this is Cytoscape's edge table, which has no columns for the ends")
	case numbered && (isIndexedFrame(l.header) || l.skipsNumbers()):
		l.source, l.target = 1, 2
	case len(l.header) == 1:
		return errorAt(l.headerLine, "give --delimiter, or --no-header", "the header has only the column %s", excerpt(l.header[0]))
	case numbered:
		return errorAt(l.headerLine, chooseColumns+", or give --input-format matrix or biadjacency", "the first column, %s, seems to name the rows of a table or an adjacency matrix", excerpt(l.header[0]))
	}
	// A table may start further right than in a sheet's first column.
	for l.target+1 < l.width && allRows(l.rows, func(r row) bool { return r.cell(l.source) == "" }) {
		l.source, l.target = l.source+1, l.target+1
	}
	if declared {
		return nil
	}
	return l.refuseLookalike(options)
}

// findStandIns finds BioGRID's own ids. They stand in for the "-" that its other columns have where
// a database lacks the interactor, which would otherwise be one vertex.
func (l *layout) findStandIns() {
	own := [2]int{headedColumn(row{cells: l.header}, []string{"BioGRID ID Interactor A"}), headedColumn(row{cells: l.header}, []string{"BioGRID ID Interactor B"})}
	if min(own[0], own[1]) >= 0 {
		l.standIns = own[:]
	}
}

func (l *layout) findEnds(options Options) error {
	var ends [2]int
	for i, wanted := range [...]string{options.Source, options.Target} {
		var found bool
		if ends[i], found = findColumn(l.header, l.width, wanted); !found {
			return l.noSuchColumn(wanted)
		}
	}
	if l.standIns != nil && strings.HasSuffix(normalized(l.heading(ends[0])), "b") {
		slices.Reverse(l.standIns)
	}
	if l.source, l.target = ends[0], ends[1]; l.source == l.target || l.header != nil && max(l.source, l.target) >= len(l.header) {
		return errorAt(l.headerLine, chooseColumns, "the source and the target must be two of the table's columns")
	}
	return nil
}

func (l *layout) columnChoices() string {
	if l.header == nil {
		return "give a position from 1"
	}
	return "give a position from 1, or one of " + excerpts(l.header)
}

func (l *layout) noSuchColumn(name string) error {
	return errorAt(l.headerLine, l.columnChoices(), "there is no column %s among the table's %d", excerpt(name), l.width)
}

// headedColumn returns the column with the earliest of the headings, or -1.
func headedColumn(header row, headings []string) int {
	for _, heading := range headings {
		if column := slices.IndexFunc(header.cells, func(cell string) bool { return normalized(cell) == normalized(heading) }); column >= 0 {
			return column
		}
	}
	return -1
}

package graphio

import (
	"bytes"
	"cmp"

	"github.com/leman-graph/leman/graph"
)

// sifType is the attribute of a line's second field.
var sifType = []byte("type")

// readSIF reads Cytoscape's Simple Interaction Format: a line is a source, a type of interaction
// and targets, or a lone vertex. Tabs separate them if there are any, and otherwise spaces.
func readSIF(in *input) error {
	d, delimiter := draft{in: in}, in.options.Delimiter
	if delimiter == 0 && !separatesByTabs(in.lines.lookahead()) {
		delimiter = ' '
	}
	delimiter = cmp.Or(delimiter, '\t')
	in.edge.labelBy(string(sifType))
	d.edges.expect(guessRows(in.lines.block(), in.size))
	var names nameQueue
	var fields [][]byte
	first := true
	for line, ok := in.lines.next(); ok; line, ok = in.lines.next() {
		if text := trimLeft(line); isComment(text) {
			if !isTagged(text) {
				continue
			}
			in.noticeOnce("read lines that start with # or % and no space as data")
		}
		if in.options.Delimiter == 0 && delimiter == ' ' && separatesByTabs(line) {
			return in.errorf("give --delimiter tab or --delimiter space", "this line has a tab, but the first lines are separated by spaces")
		}
		var err error
		if fields, err = splitSIF(in, fields[:0], line, delimiter); err != nil {
			return err
		}
		if len(fields) == 0 {
			continue
		}
		if first && isTableRow(fields) {
			return in.errorf("give --input-format edges --source 1 --target 3", "the fields after the third seem to be attributes, which SIF would take for targets")
		}
		isHeader := first && isSIFHeader(fields)
		if isHeader {
			in.notice(in.lines.number, "skipped the header")
		}
		if first = false; !isHeader {
			if err := addSIFLine(&d, &names, fields); err != nil {
				return err
			}
		}
	}
	if err := names.flush(); err != nil {
		return err
	}
	if d.vertices, d.ids = len(names.names), graph.Strings(names.names); d.vertices == 0 {
		return nil
	}
	if d.edges.len() == 0 && delimiter == ' ' && bytes.ContainsAny([]byte(names.names[0]), ",;") {
		return errorAt(0, "give --delimiter", "no line has a tab or a space, so there would be no edge")
	}
	in.noticeOddIDs(names.names)
	return d.finish()
}

func addSIFLine(d *draft, names *nameQueue, fields [][]byte) error {
	in := d.in
	switch len(fields) {
	case 1:
		return names.add(fields[0], in.lines.number, nil)
	case 2:
		return in.errorf(in.remedyForShortLine()+"; for a plain list of edges, give --input-format edges",
			"expected a source, a type and targets, or a lone vertex, found the 2 fields %s and %s", excerpt(fields[0]), excerpt(fields[1]))
	}
	if err := cmp.Or(checkShared(in.lines.number, fields[0]), checkShared(in.lines.number, fields[1])); err != nil {
		return err
	}
	for _, target := range fields[2:] {
		in.edge.set(sifType, fields[1])
		if err := d.addNamed(names, fields[0], target); err != nil {
			return err
		}
	}
	return nil
}

// separatesByTabs reports whether a tab stands within some line that is no comment.
func separatesByTabs(text []byte) bool {
	for line := range bytes.Lines(text) {
		if bytes.IndexByte(line, '\t') < 0 {
			continue
		}
		if line = bytes.TrimSpace(line); !isComment(line) && bytes.IndexByte(line, '\t') >= 0 {
			return true
		}
	}
	return false
}

// splitSIF appends the fields that are not empty. The format has no quotes, but spreadsheets add them.
func splitSIF(in *input, fields [][]byte, line []byte, delimiter byte) ([][]byte, error) {
	for len(line) > 0 {
		var field []byte
		if delimiter == ' ' {
			field, line = cutWord(line)
		} else {
			field, line, _ = bytes.Cut(line, []byte{delimiter})
			field = trimRight(trimLeft(field))
		}
		if last := len(field) - 1; last > 0 && field[0] == '"' && field[last] == '"' {
			field = bytes.ReplaceAll(field[1:last], []byte(`""`), []byte(`"`))
		}
		if len(field) > 0 {
			fields = append(fields, field)
		} else if len(fields) == 1 && len(bytes.Trim(line, " \t,;")) > 0 {
			return nil, in.errorf(fixLine, "the type of interaction is empty")
		}
		if len(fields) > maxSIFFields {
			return nil, in.errorf("split it into several", "the line has more than %d fields", maxSIFFields)
		}
	}
	return fields, nil
}

// isSIFHeader reports whether a first line names its columns, which the format does not foresee.
func isSIFHeader(fields [][]byte) bool {
	source, target, known := knownEnds((&splitter{fields: fields[:min(len(fields), 3)]}).strings())
	return known && source == 0 && target == 2 && len(fields[0]) > 2
}

// isTableRow reports whether a first line has further columns: headings, or a fraction after two names.
func isTableRow(fields [][]byte) bool {
	if len(fields) <= 3 {
		return false
	}
	isID := func(field []byte) bool { return bytes.ContainsAny(field, "0123456789") }
	return isSIFHeader(fields) && !isID(fields[0]) ||
		bytes.ContainsRune(fields[3], '.') && isNumber(string(fields[3])) && isText(string(fields[0])) && isText(string(fields[2]))
}

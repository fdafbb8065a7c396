package graphio

import "bytes"

// A splitter cuts a table's rows into fields. Quoting follows RFC 4180, blanks round a field
// are dropped, and a trailing {...}, as networkx writes, is one field. encoding/csv knows neither
// that nor runs of blanks, and takes twice the time, since it makes a string of each row.
type splitter struct {
	lines     *lines
	delimiter byte // ' ' for any run of blanks

	line   int      // where the row began
	fields [][]byte // valid until the next row
	copied []byte   // holds the fields of a row that has quotes
}

// split cuts up the row that begins with line, reading on if a quoted field holds a line end.
func (s *splitter) split(line []byte) error {
	s.line, s.fields, s.copied = s.lines.number, s.fields[:0], s.copied[:0]
	if bytes.IndexByte(line, '"') >= 0 { // reading on would overwrite the line
		s.copied = append(s.copied, line...)
		line = s.copied
	}
	for more := true; more; {
		line = s.skipPadding(line)
		if s.delimiter == ' ' && len(line) == 0 {
			break
		}
		if len(s.fields) == maxFields {
			return tooManyFields(s.line)
		}
		var field []byte
		switch {
		case len(line) > 0 && line[0] == '"' && (s.delimiter != '\t' || !quotesPart(line)):
			var err error
			if field, line, more, err = s.cutQuoted(line[1:]); err != nil {
				return err
			}
		case len(s.fields) >= 2 && len(line) > 0 && line[0] == '{' && bytes.HasSuffix(trimRight(line), []byte{'}'}):
			field, more = line, false
		case s.delimiter == ' ':
			field, line = cutWord(line)
		default:
			end := bytes.IndexByte(line, s.delimiter)
			if field, more = line, end >= 0; more {
				field, line = line[:end], line[end+1:]
			}
			field = trimRight(field)
		}
		s.fields = append(s.fields, field)
	}
	return nil
}

// quotesPart reports whether a tab-separated field starts with a quoted part and goes on, as
// PSI-MITAB's "a"|"b" does. Its writer does not quote fields, so the quotes are text.
func quotesPart(text []byte) bool {
	field, _, _ := bytes.Cut(text[1:], []byte{'\t'})
	for {
		_, after, closed := bytes.Cut(field, []byte{'"'})
		if !closed || len(after) == 0 || after[0] != '"' {
			return len(trimRight(after)) > 0
		}
		field = after[1:]
	}
}

func tooManyFields(line int) error {
	return errorAt(line, "check that this is a table of edges", "the row has more than %d fields", maxFields)
}

// hasWidth reports whether a line would give that many fields. A quote that stays open may hold
// a line end, so then it might.
func (s *splitter) hasWidth(line []byte, width int) bool {
	trial := splitter{lines: linesOf(nil), delimiter: s.delimiter}
	return trial.split(line) != nil || len(trial.fields) == width
}

// skipPadding drops the leading blanks that do not end a field.
func (s *splitter) skipPadding(text []byte) []byte {
	for len(text) > 0 && (text[0] == ' ' || text[0] == '\t' && s.delimiter != '\t') {
		text = text[1:]
	}
	return text
}

// cutQuoted takes the text after an opening quote.
func (s *splitter) cutQuoted(text []byte) (field, rest []byte, more bool, err error) {
	opened, begin := s.lines.number, len(s.copied)
	const remedy = `close it, and write a quote within a quoted name as ""`
	for {
		part, after, closed := bytes.Cut(text, []byte{'"'})
		s.copied, text = append(s.copied, part...), after
		if !closed {
			line, ok := s.lines.next()
			if !ok || len(s.copied)+len(line) > maxQuotedBytes {
				return nil, nil, false, errorAt(opened, remedy, "a quote opened on this line is never closed")
			}
			s.copied, text = append(s.copied, '\n'), bytes.Clone(line)
			continue
		}
		if len(text) == 0 || text[0] != '"' {
			break
		}
		s.copied, text = append(s.copied, '"'), text[1:]
	}
	field, rest = s.copied[begin:], s.skipPadding(text)
	switch {
	case len(rest) == 0:
		return field, nil, false, nil
	case s.delimiter == ' ' && len(rest) < len(text):
		return field, rest, true, nil
	case rest[0] == s.delimiter:
		return field, rest[1:], true, nil
	}
	return nil, nil, false, errorAt(opened, remedy, "a quote opened on this line closes within a field, before %s", excerpt(rest))
}

// used returns the number of fields up to the last that is not empty.
func (s *splitter) used() int {
	count := len(s.fields)
	for count > 0 && len(s.fields[count-1]) == 0 {
		count--
	}
	return count
}

func (s *splitter) strings() []string {
	cells := make([]string, len(s.fields))
	for i, field := range s.fields {
		cells[i] = string(field)
	}
	return cells
}

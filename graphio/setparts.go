package graphio

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
	"sort"
	"strings"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
)

// rowLines finds the lines of a file's rows. For each line that was skipped, it holds the number of rows above.
type rowLines []int

func (r *rowLines) skip(rowsAbove int) { *r = append(*r, rowsAbove) }

// line returns the line, from 1, of a row, from 0.
func (r rowLines) line(row int) int { return row + 1 + sort.SearchInts(r, row+1) }

// isEmptyRow reports whether a line is a comment, or has nothing but separators.
func isEmptyRow(line []byte) bool {
	return isComment(trimLeft(line)) || !slices.ContainsFunc(line, func(c byte) bool { return !isBlank(c) && c != ',' && c != ';' })
}

// A lineCache remembers the values of short lines by their bytes, line end included.
type lineCache [256]struct {
	text  uint64
	value uint32
}

// firstLine returns the first line of a block as a word, its size, and its place in the cache.
// The size is 9 if the line does not fit a word.
func firstLine(block []byte) (text uint64, size int, place uint8) {
	const ones = 0x0101010101010101
	word := binary.LittleEndian.Uint64(block[:8]) // the padding has room
	ends := word ^ ones*'\n'
	ends = (ends - ones) &^ ends & (ones << 7)
	text = word & (ends ^ (ends - 1))
	return text, bits.TrailingZeros64(ends)/8 + 1, uint8(text * 0x9e3779b97f4a7c15 >> 56)
}

// readColumn reads a value from each row. Such files repeat a few short lines, so decode,
// which gets a row without the blanks round it, is spared those that it has just seen.
func readColumn(in *input, expected int, decode func([]byte) (uint32, error)) (values []uint32, rows rowLines, err error) {
	if head := in.lines.block(); expected == 0 {
		expected = guessRows(head, in.size)
	}
	values = pages.Make[uint32](min(expected, in.size/2+firstBufferBytes, mostGuessedRows))[:0]
	var cache lineCache
	for block := in.lines.block(); len(block) > 0; block = in.lines.block() {
		rest, known := block, len(values)
		text, size, place := firstLine(rest)
		for size <= 8 && cache[place].text == text {
			if values, rest = append(values, cache[place].value), rest[size:]; len(rest) == 0 {
				break
			}
			text, size, place = firstLine(rest)
		}
		if in.lines.skip(len(block)-len(rest), len(values)-known); len(rest) == 0 {
			continue
		}
		line, _ := in.lines.next()
		if isEmptyRow(line) {
			rows.skip(len(values))
			continue
		}
		value, err := decode(bytes.Trim(trimRight(trimLeft(line)), `"`))
		if err != nil {
			return nil, nil, err
		}
		values, cache[place].text, cache[place].value = append(values, value), text, value
	}
	return values, rows, nil
}

// readLabels reads a label for each of that many items. A row of several values is one label.
func readLabels(in *input, count int, items string) (graph.Labels, error) {
	var names dictionary
	codes, rows, err := readColumn(in, count, func(row []byte) (uint32, error) {
		if bytes.IndexByte(row, 0) >= 0 {
			return 0, in.errorf(writeAgain, "the label %s holds a zero byte", excerpt(row))
		}
		return names.code(bytes.ReplaceAll(row, []byte(", "), []byte(","))), nil
	})
	if err == nil && len(codes) != count {
		line, remedy := 0, fetchAgain
		if len(codes) > count {
			line, remedy = rows.line(count), "remove any header, or check whether that file is cut short"
		}
		err = errorAt(line, remedy, "%s for the %d %s", counted(len(codes), "label"), count, items)
	}
	return graph.Labels{Names: names.names, Of: codes}, err
}

func sliceLabels(labels graph.Labels, from, to int) graph.Labels {
	if labels.Empty() || from == to {
		return graph.Labels{}
	}
	return graph.Labels{Names: labels.Names, Of: labels.Of[from:to:to]}
}

// wholeNumber parses a number from least up, also as NumPy's savetxt writes it.
func (in *input) wholeNumber(text []byte, least int) (uint32, error) {
	count, ok := parseCount(text)
	number := float64(count)
	if !ok {
		number, ok = parseNumber(strings.TrimSpace(string(text)))
	}
	if !ok || number < float64(least) || number > graph.MaxVertices || number != float64(uint32(number)) {
		return 0, in.errorf("a data set has no headers; TU counts from 1, and OGB from 0", "expected a number from %d, found %s", least, excerpt(text))
	}
	return uint32(number), nil
}

// readPairs reads two numbers from each row. Those that are not plain go to decode.
func readPairs(in *input, decode func([]byte) (uint32, error)) (pairs []graph.Edge, rows rowLines, err error) {
	head := in.lines.block()
	var store edgeStore
	store.expect(guessRows(head, in.size))
	fields := splitter{lines: in.lines, delimiter: detectDelimiter(head)}
	fast := newBlockReader(fields.delimiter, 2, in.options)
	for {
		if err := fast.readRows(in, &store); err != nil {
			return nil, nil, err
		}
		line, ok := in.lines.next()
		if !ok {
			return store.all(), rows, nil
		}
		if isEmptyRow(line) {
			rows.skip(store.len())
			continue
		}
		var e graph.Edge
		if err = fields.split(line); err == nil && fields.used() != 2 {
			err = in.errorf(in.remedyForShortLine(), "2 vertices expected, %d found in %s", fields.used(), excerpt(line))
		}
		for i, end := range [...]*uint32{&e.From, &e.To} {
			if err == nil {
				*end, err = decode(fields.fields[i])
			}
		}
		if err != nil {
			return nil, nil, err
		}
		store.add(e)
	}
}

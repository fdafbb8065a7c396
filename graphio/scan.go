package graphio

import (
	"encoding/binary"
	"math/bits"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/decimal"
)

// A scanner is the fast path for rows that begin with two plain numbers. It takes only rows
// that the general splitter would read in the same way, and stops before any other.
type scanner struct {
	delimiter byte
	extra     int // the fields after the first two
}

// windowBytes is how far the scanner may look from the start of a row.
const windowBytes = 32

// scan parses whole lines, which have padding after them, until edges is full.
func (s *scanner) scan(text []byte, edges []graph.Edge) (size, rows int) {
	end := len(text)
	text = text[:end+padding-1]
	delimiter, alternative, bare := s.delimiter, s.delimiter, s.extra == 0
	if delimiter == ' ' {
		alternative = '\t'
	}
	// The first row tells whether a blank follows the delimiter, as in "1, 2", so that no row waits to see.
	blanks := 0
	if gap := leadingDigits(text); gap < end && text[gap+1] == ' ' {
		blanks = 1
	}
	for rows < len(edges) && size < end {
		// One mask gives the ends of both numbers, so the next row waits for neither's value.
		window := (*[windowBytes]byte)(text[size:])
		first := binary.LittleEndian.Uint64(window[:])
		stops := decimal.Stops(first) | decimal.Stops(binary.LittleEndian.Uint64(window[8:]))<<8
		gap := bits.TrailingZeros32(stops|1<<15) & 15
		start, later := gap+1+blanks, stops&(stops-1)
		later &= later - uint32(blanks)
		if later == 0 {
			later = decimal.Stops(binary.LittleEndian.Uint64(window[16:])) << 16
		}
		at := bits.TrailingZeros32(later|1<<23) & 31
		second := binary.LittleEndian.Uint64(window[start:])
		digits := at - start
		if c := window[gap]; c != delimiter && c != alternative || !isPlain(first, gap) || !isPlain(second, digits) ||
			blanks == 1 && window[gap+1] != ' ' {
			break
		}
		from, to := decimal.Value(first, gap), decimal.Value(second, digits)
		if gap == maxPlainDigits {
			from = 10*decimal.Value(first, 8) + uint32(window[8]-'0')
		}
		if digits == maxPlainDigits {
			to = 10*decimal.Value(second, 8) + uint32(window[start+8]-'0')
		}
		if window[at] == '\r' && window[(at+1)&31] == '\n' {
			at++
		}
		if size += at; text[size] != '\n' || !bare {
			lineEnd := s.skipRest(text, size)
			if lineEnd < 0 {
				return size - at, rows
			}
			size = lineEnd
		}
		edges[rows] = graph.Edge{From: from, To: to}
		size, rows = size+1, rows+1
	}
	return size, rows
}

// isPlain reports whether that many digits, with which the word starts, are a [plainNumber].
func isPlain(word uint64, digits int) bool {
	return uint(digits-1) < maxPlainDigits && (byte(word) != '0' || digits == 1)
}

// skipRest returns the position of the line's end, or -1 unless what lies before it is the
// right number of unquoted fields.
func (s *scanner) skipRest(text []byte, at int) int {
	fields := 0
	for ; text[at] != '\n'; at++ {
		switch c := text[at]; {
		case c == '\r' && text[at+1] == '\n':
		case c == '"' || c == '{' || c == '\r':
			return -1
		case s.delimiter == ' ' && isBlank(c):
		case c == s.delimiter, s.delimiter == ' ' && isBlank(text[at-1]):
			fields++
		case fields == 0:
			return -1
		}
	}
	if fields != s.extra {
		return -1
	}
	return at
}

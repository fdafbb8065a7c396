package graphio

import (
	"encoding/binary"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/leman-graph/leman/internal/decimal"
)

// parseCount parses 1 to 19 digits, which always fit.
func parseCount[T string | []byte](text T) (uint64, bool) {
	var n uint64
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = 10*n + uint64(digit)
	}
	return n, len(text) > 0 && len(text) < 20
}

// parseLongCount is [parseCount] for at least eight bytes, which it takes eight at a time.
func parseLongCount(text []byte) (n uint64, ok bool) {
	if len(text) >= 20 {
		return 0, false
	}
	for digits := (len(text)-1)%8 + 1; len(text) > 0; text, digits = text[digits:], 8 {
		word := binary.LittleEndian.Uint64(text)
		if decimal.Stops(word) != 0 {
			return 0, false
		}
		n = 1e8*n + uint64(decimal.Value(word, digits))
	}
	return n, true
}

// cutCount is [cutWord] and [parseCount] in one pass. The rest is valid only if the word is a count.
func cutCount(text []byte) (n uint64, rest []byte, ok bool) {
	text = trimLeft(text)
	length := 0
	for ; length < len(text) && text[length]-'0' <= 9; length++ {
		n = 10*n + uint64(text[length]-'0')
	}
	return n, text[length:], length > 0 && length < 20 && (length == len(text) || isBlank(text[length]))
}

// parseCounts reports whether a line is just that many counts.
func parseCounts(line []byte, counts []uint64) (ok bool) {
	for i := range counts {
		if counts[i], line, ok = cutCount(line); !ok {
			return false
		}
	}
	return len(trimLeft(line)) == 0
}

// parseNumber accepts a decimal point or a decimal comma, but no word such as "inf".
func parseNumber(cell string) (float64, bool) {
	if cell == "" || !strings.ContainsRune("0123456789+-.", rune(cell[0])) {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	return number, err == nil
}

func isNumber(cell string) bool {
	_, ok := parseNumber(cell)
	return ok
}

// isMissing reports whether a cell is one of the usual ways to leave a number out.
func isMissing(cell string) bool {
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "nan", "null", "none", "-", "inf", "#n/a", "#ref!", "#value!", "#div/0!", `\n`:
		return true
	}
	return false
}

// parseReal parses a matrix's value, which may have Fortran's D for an E, or be out of range.
func parseReal(word []byte) (float64, bool) {
	value, err := strconv.ParseFloat(strings.Map(func(c rune) rune {
		switch c {
		case 'd', 'D':
			return 'e'
		case ',':
			return '.'
		}
		return c
	}, string(word)), 64)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

// isZero is [parseReal] for when only that matters, which the digits tell much sooner.
func isZero(word []byte) (zero, ok bool) {
	at, digits, point := 0, 0, false
	var union byte
	if len(word) > 0 && word[0] == '-' {
		at++
	}
	for ; at < len(word); at++ {
		if digit := word[at] - '0'; digit <= 9 {
			digits, union = digits+1, union|digit
		} else if word[at] != '.' || point {
			break
		} else {
			point = true
		}
	}
	ok = at == len(word)
	if at+2 < len(word) && word[at]|0x20 == 'e' && (word[at+1] == '+' || word[at+1] == '-') {
		_, ok = parseCount(word[at+2:])
	}
	if ok && digits > 0 {
		return union == 0, true
	}
	value, ok := parseReal(word)
	return value == 0, ok
}

func leadingDigits(text []byte) (count int) {
	for count < len(text) && text[count]-'0' <= 9 {
		count++
	}
	return count
}

func isCount(cell string) bool {
	_, ok := parseCount(cell)
	return ok
}

func areCounts(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !isCount(cell) })
}

func isEntry(cell string) bool {
	return isNumber(cell) || isMissing(cell) || strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false")
}

func isText(cell string) bool { return !isEntry(cell) }

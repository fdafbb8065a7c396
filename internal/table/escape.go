package table

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/decimal"
)

// appendText appends a cell's text in a form that the format's readers take back whole.
func appendText[T string | []byte](dst []byte, format Format, text T) []byte {
	plain := len(text) == 0 || text[0] != ' ' && !opensFormula(text[0])
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == ',' || c == ';' || c == '\\' {
			plain = false
		}
	}
	switch {
	case !plain:
		return appendEscaped(dst, format, string(text))
	case format == JSON:
		return append(append(append(dst, '"'), text...), '"')
	default:
		return append(dst, text...)
	}
}

func opensFormula(c byte) bool { return c == '=' || c == '+' || c == '-' || c == '@' }

// isFormula reports whether a spreadsheet would evaluate the text, unless an apostrophe
// precedes it. A signed number, such as the id -1, is safe as it is.
func isFormula(text string) bool {
	text = strings.TrimLeft(text, " \t\r\n")
	if text == "" || !opensFormula(text[0]) {
		return false
	}
	digits := strings.Replace(text[1:], ".", "", 1)
	return text[0] == '=' || text[0] == '@' || strings.Trim(digits, "0123456789") != ""
}

func appendEscaped(dst []byte, format Format, text string) []byte {
	switch format {
	case JSON:
		quoted, _ := json.Marshal(text) // a string always marshals
		return append(dst, quoted...)
	case Aligned:
		if !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			return strconv.AppendQuote(dst, text)
		}
		return append(dst, text...)
	}
	if isFormula(text) {
		text = "'" + text
	}
	// A semicolon ends a CSV field for spreadsheets in much of the world.
	if strings.ContainsAny(text, "\"\t\r\n") || format == CSV && strings.ContainsAny(text, ",;") {
		return AppendQuoted(dst, text)
	}
	return append(dst, text...)
}

// AppendQuoted appends text as a quoted field of RFC 4180.
func AppendQuoted(dst []byte, text string) []byte {
	return append(append(append(dst, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
}

// maxSafeInteger ends the range in which a reader that holds JSON numbers as float64 is exact.
const maxSafeInteger = 1<<53 - 1

func appendJSONInteger(dst []byte, x exact.Int) []byte {
	if small, ok := x.Uint64(); ok && small <= maxSafeInteger {
		return decimal.Append(dst, small)
	}
	return append(x.Append(append(dst, '"')), '"')
}

// jsonKeys returns the text that precedes each column's value. The first opens the row.
func jsonKeys(columns []Column) []string {
	keys := make([]string, len(columns))
	for i, column := range columns {
		keys[i] = string(appendText(nil, JSON, column.Name)) + ":"
	}
	keys[0] = "\n{" + keys[0]
	return keys
}

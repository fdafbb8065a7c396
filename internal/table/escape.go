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
	plain := len(text) == 0 || !opensFormula(text[0])
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '"' || c == ',' || c == '\\' {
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
	// An apostrophe keeps a spreadsheet from evaluating the name. Names such as -1 and
	// @ada can call nothing, and scripts that join on them need them unchanged.
	if text[0] == '=' || opensFormula(text[0]) && strings.ContainsAny(text, "(|!") {
		text = "'" + text
	}
	if strings.ContainsAny(text, "\"\t\r\n") || format == CSV && strings.Contains(text, ",") {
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

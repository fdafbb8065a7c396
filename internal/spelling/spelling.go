// Package spelling names an option in the terms of whoever reads a message.
//
// Messages are written with flags, as in "give --input-format metis". A Go caller reads
// Options.Format = "metis" in their place, and a Python caller `input_format="metis"`.
// Quoted text is the user's, and stays as it is.
package spelling

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

var keepFlags atomic.Bool

// KeepFlags tells that this process is the command line, whose users know options by their flags.
func KeepFlags() { keepFlags.Store(true) }

// ForCaller returns a message of the library with the fields of its Options in place of flags,
// unless [KeepFlags] was called.
func ForCaller(message string) string {
	if keepFlags.Load() {
		return message
	}
	return respell(message, nil, inGo)
}

// InPython returns a message with the Python package's keywords in place of flags. It spares
// the user's own texts, such as paths and patterns, which messages show without quotes.
func InPython(message string, own ...string) string { return respell(message, own, inPython) }

// fields has each flag that the library's messages name. A test finds any that is missing.
var fields = map[string]string{
	"--delimiter":    "Delimiter",
	"--directed":     "Directed",
	"--edge-label":   "EdgeLabel",
	"--header":       "Header = WithHeader",
	"--input-format": "Format",
	"--labels":       "Labels",
	"--method":       "Method",
	"--min-weight":   "MinWeight",
	"--no-header":    "Header = WithoutHeader",
	"--source":       "Source",
	"--target":       "Target",
	"--vertex-id":    "VertexID",
	"--vertex-label": "VertexLabel",
	"--weight":       "Weight",
	"--where":        "Where",
	"-k":             "K",
	"-r":             "Radius",
}

func inGo(flag, value string) string {
	field, known := fields[flag]
	switch {
	case !known:
		return strings.TrimSpace(flag + " " + value)
	case value == "":
		return "Options." + field
	case flag == "--delimiter":
		value = map[string]string{"tab": `'\t'`, "space": "' '"}[value]
	case flag != "-k" && flag != "-r":
		value = strconv.Quote(value)
	}
	return "Options." + field + " = " + value
}

// keywords has the flags whose keywords are not their names.
var keywords = map[string]string{
	"--dimension": "k", "--radius": "r", "--global": "global_", "--no-header": "header=False", "-p": "patterns", "-C": "cost",
}

// switches has the flags that take no value. A test of the command line keeps it complete.
var switches = strings.Fields(`--baselines --check --diagonal --directed --disconnected --fix-rounds --global --header --homomorphisms
	--induced --mapping --mappings --matrix --no-labels --non-induced --normalize --own-graphs-only --pairs --per-fold
	--sweep --undirected --use-edge-labels`)

func inPython(flag, value string) string {
	keyword := cmp.Or(keywords[flag], strings.ReplaceAll(strings.TrimLeft(flag, "-"), "-", "_"))
	switch {
	case slices.Contains(switches, flag):
		keyword += "=True"
	case value != "" && isNumber(value):
		keyword += "=" + value
	case value != "":
		keyword += "=" + strconv.Quote(value)
	}
	return "`" + keyword + "`"
}

// mention matches quoted text, or else what precedes a flag, the flag, and the next word if there is one.
var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(^|[ (])(--[a-z]+(?:-[a-z]+)*|-[krpC])\b(?: (\w+(?:[-.]\w+)*))?`)
})

// masked blanks out those of some texts that have a flag or a quote, and keeps all positions.
func masked(message string, texts []string) string {
	// A text goes before its parts, which would leave the rest of it unrecognisable.
	for _, text := range slices.SortedFunc(slices.Values(texts), func(a, b string) int { return len(b) - len(a) }) {
		if strings.Contains(text, `"`) || mention().MatchString(text) {
			message = strings.ReplaceAll(message, text, strings.Repeat("/", len(text)))
		}
	}
	return message
}

func respell(message string, own []string, spell func(flag, value string) string) string {
	if !strings.Contains(message, "-") {
		return message
	}
	var text strings.Builder
	done := 0
	for _, at := range mention().FindAllStringSubmatchIndex(masked(message, own), -1) {
		start, end, value := at[4], at[5], ""
		if start < 0 {
			continue
		}
		flag := message[start:end]
		if at[6] >= 0 && isValue(flag, message[at[6]:at[7]]) {
			value, end = message[at[6]:at[7]], at[7]
		}
		if done > 0 && message[done:start] == " " { // flags in a row
			text.WriteByte(',')
		}
		text.WriteString(message[done:start] + spell(flag, value))
		done = end
	}
	return text.String() + message[done:]
}

// isValue tells a flag's value from the next word of the sentence.
func isValue(flag, word string) bool {
	if slices.Contains([]string{"--base", "--delimiter", "--input-format", "--method", "--per", "-p"}, flag) {
		return !slices.Contains([]string{"and", "both", "does", "if", "is", "must", "needs", "or", "takes"}, word)
	}
	return isNumber(word) && !slices.Contains(switches, flag)
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

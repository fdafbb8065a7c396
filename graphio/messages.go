package graphio

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/spelling"
)

// An Error tells why a file was refused.
type Error struct {
	File string
	// Line counts from 1. It is 0 if the fault is not on any one line.
	Line   int
	Cause  string
	Remedy string
	// Err is the error of the system or the decompressor, if there was one.
	Err error
}

func (e *Error) Error() string {
	message := located(e.File, e.Line, e.Cause)
	if e.Remedy != "" {
		message += "; " + e.Remedy
	}
	return message
}

func (e *Error) Unwrap() error { return e.Err }

// A Notice tells of something in a file that is not in its graphs as written.
type Notice struct {
	File string
	// Line counts from 1. It is 0 if the notice is about the whole file.
	Line    int
	Message string
}

func (n Notice) String() string { return located(n.File, n.Line, n.Message) }

func located(file string, line int, message string) string {
	if line == 0 {
		return file + ": " + message
	}
	return fmt.Sprintf("%s:%d: %s", file, line, message)
}

// Remedies that several formats share.
const (
	fetchAgain = "the file may be cut short: download or write it again"
	writeAgain = "download or write the file again"
	fixLine    = "correct or remove the line"
)

// errorAt respells the flags in the remedy and the format, but not in the arguments, which may be the user's text.
func errorAt(line int, remedy, format string, args ...any) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf(spelling.ForCaller(format), args...), Remedy: spelling.ForCaller(remedy)}
}

// errorf blames the line that was read last.
func (in *input) errorf(remedy, format string, args ...any) error {
	return errorAt(in.lines.number, remedy, format, args...)
}

// remedyForShortLine is for a line that lacks something, as the last of a cut file would.
func (in *input) remedyForShortLine() string {
	if in.lines.cutShort() {
		return fetchAgain
	}
	return fixLine
}

func unsupported(what string) *Error {
	return errorAt(0, "convert it to an edge list, GraphML or GML", "this is %s, which leman does not read", what)
}

func (in *input) notice(line int, format string, args ...any) {
	in.result.Notices = append(in.result.Notices, Notice{in.name, line, fmt.Sprintf(spelling.ForCaller(format), args...)})
}

// noticeOnce is for what may hold of each of a file's graphs or lines.
func (in *input) noticeOnce(message string) {
	if !slices.Contains(in.noticed, message) {
		in.noticed = append(in.noticed, message)
		in.notice(0, "%s", message)
	}
}

// noticeChanges reports, once for a file, what made its graphs simple.
func (in *input) noticeChanges(graphs graph.Collection) {
	var total graph.Dropped
	for _, g := range graphs {
		total.Loops += g.Dropped().Loops
		total.Repeats += g.Dropped().Repeats
		total.LabelConflicts += g.Dropped().LabelConflicts
	}
	total.Repeats -= in.usualRepeats
	if total.Loops > 0 {
		in.notice(0, "dropped %s", counted(total.Loops, "self-loop"))
	}
	if total.Repeats > 0 && !slices.ContainsFunc(graphs, func(g *graph.Graph) bool { return !g.Directed() }) {
		in.notice(0, "merged %s", counted(total.Repeats, "repeated arc"))
	} else if total.Repeats > 0 {
		in.notice(0, "merged %s, ignoring direction", counted(total.Repeats, "repeated edge"))
	}
	if total.LabelConflicts > 0 {
		in.notice(0, "kept the first label for %s with another", counted(total.LabelConflicts, "repeat"))
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// excerpt quotes a piece of the input for a message, safely for a terminal.
func excerpt[T string | []byte](text T) string { return strconv.Quote(clipped(text)) }

// bareExcerpt is excerpt, but leaves a number without quotes.
func bareExcerpt(text []byte) string {
	if _, isCount := parseCount(text); isCount {
		return string(text)
	}
	return excerpt(text)
}

func clipped[T string | []byte](text T) string {
	const most = 60
	if len(text) > most {
		return string(text[:most]) + "..."
	}
	return string(text)
}

func excerpts(texts []string) string {
	quoted := make([]string, min(len(texts), 40))
	for i := range quoted {
		quoted[i] = excerpt(texts[i])
	}
	return strings.Join(quoted, ", ")
}

package explain

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/leman-graph/leman/count"
)

// WriteText writes the whole report for a reader, with every term of every formula.
func (r *Report) WriteText(w io.Writer) error {
	t := textWriter{bufio.NewWriter(w)}
	for i := range r.Entries {
		e := &r.Entries[i]
		t.section("Pattern "+printable(e.Name), e.structure())
		t.section(r.theoryHeading(), r.theory(e))
		for _, c := range e.Counts {
			t.line(r.formulaHeading(e, c))
			t.facts(e.roleTheory(c))
			t.facts(r.equation(c))
			t.terms(c.Fragments)
			t.line("")
		}
	}
	t.section("Host", r.Host.facts())
	t.line(stepsHeading)
	for i, step := range r.Steps {
		t.line("  " + stepHeading(i, step))
		for _, line := range r.stepLines(step) {
			t.line("       " + line)
		}
	}
	t.line("")
	t.facts(r.summary())
	return t.Flush()
}

// A textWriter keeps its first error for Flush.
type textWriter struct{ *bufio.Writer }

func (t textWriter) line(text string) { _, _ = t.WriteString(text + "\n") }

func (t textWriter) section(heading string, facts []fact) {
	t.line(heading)
	t.facts(facts)
	t.line("")
}

// headingColumns is the room for the heading of a fact.
const headingColumns = len("hereditary treewidth  ")

func (t textWriter) facts(facts []fact) {
	for _, f := range wrapped(facts, 76) {
		t.line(fmt.Sprintf("  %-*s%s", headingColumns, f.heading, f.text))
	}
}

func (t textWriter) terms(fragments []count.Fragment) {
	var digits, columns int
	for _, f := range fragments {
		digits = max(digits, len(coefficient(f)))
		columns = max(columns, len(f.Pattern.String()))
	}
	for _, f := range fragments {
		note := strings.TrimPrefix(shapeName(f.Pattern)+", "+stepNumbers(f.Steps), ", ")
		t.line(fmt.Sprintf("    %*s %-*s  %s", digits, coefficient(f), columns+len("hom()"), "hom("+f.Pattern.String()+")", note))
	}
}

func coefficient(f count.Fragment) string { return fmt.Sprintf("%+d", f.Coefficient) }

// wrapped continues each fact that is too long in further ones.
func wrapped(facts []fact, columns int) (lines []fact) {
	for _, f := range facts {
		for _, line := range wrap(f.text, columns) {
			lines, f.heading = append(lines, fact{f.heading, line}), ""
		}
	}
	return lines
}

// wrap breaks text at spaces, keeping its indent. A word that is too long gets a line to itself.
func wrap(text string, columns int) (lines []string) {
	body := strings.TrimLeft(text, " ")
	indent, words := text[:len(text)-len(body)], strings.Split(body, " ")
	line := indent + words[0]
	for _, word := range words[1:] {
		if uniseg.StringWidth(line+" "+word) > columns {
			lines, line = append(lines, line), indent+word
		} else {
			line += " " + word
		}
	}
	return append(lines, line)
}

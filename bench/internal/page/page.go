// Package page formats Markdown tables, and replaces those of a page.
package page

import (
	"os"
	"regexp"
	"slices"
	"strings"
)

// A Table has a title, and rows of which the first is the header.
type Table struct {
	Title string
	Rows  [][]string
	// Words is how many columns after the first hold words. The others hold figures, and are aligned to the right.
	Words int
}

// String returns the table under a heading.
func (t Table) String() string { return "### " + t.Title + "\n\n" + t.lines() + "\n" }

func (t Table) lines() string {
	rule := slices.Concat(slices.Repeat([]string{"---"}, 1+t.Words), slices.Repeat([]string{"--:"}, len(t.Rows[0])-1-t.Words))
	var text strings.Builder
	for _, cells := range slices.Concat(t.Rows[:1], [][]string{rule}, t.Rows[1:]) {
		text.WriteString("| " + strings.Join(cells, " | ") + " |\n")
	}
	return text.String()
}

// Rewrite puts each table in place of the first one in the page's section of the same title.
// It leaves out a table that has no such place.
func Rewrite(path string, tables ...Table) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	for _, t := range tables {
		section := regexp.MustCompile(`(?m)^#+ ` + regexp.QuoteMeta(t.Title) + `\n(?:[^#|\n].*\n|\n)*((?:\|.*\n)+)`)
		if at := section.FindSubmatchIndex(text); at != nil {
			text = slices.Replace(text, at[2], at[3], []byte(t.lines())...)
		}
	}
	return os.WriteFile(path, text, 0o600)
}

package page

import (
	"os"
	"path/filepath"
	"testing"
)

func TestRewriteReplacesOnlyTheSectionsFirstTable(t *testing.T) {
	const before, after = "# Page\n\n## Bare\n\n## C++\n\nWords.\n\n", "\nMore.\n\n| kept |\n"
	path := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(path, []byte(before+"| old |\n|---|\n"+after), 0o600); err != nil {
		t.Fatal(err)
	}
	other := [][]string{{"other"}}
	err := Rewrite(path, Table{Title: "C++", Rows: [][]string{{"a", "b", "c"}, {"x", "y", "1"}}, Words: 1}, Table{Title: "Bare", Rows: other}, Table{Title: "Absent", Rows: other})
	got, _ := os.ReadFile(path)
	if want := before + "| a | b | c |\n| --- | --- | --: |\n| x | y | 1 |\n" + after; err != nil || string(got) != want {
		t.Errorf("got error %v and\n%s", err, got)
	}
}

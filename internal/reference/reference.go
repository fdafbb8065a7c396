// Package reference gives tests the public graphs, and the answers on which other
// programs agree. They are other people's work, so they live outside the repository.
package reference

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Path returns the named file under $LEMAN_DATA, or else under the folder "shared" beside
// the repository. If that folder is absent it skips the test, or fails it when
// $LEMAN_REQUIRE_DATA is set.
func Path(t testing.TB, name string) string {
	t.Helper()
	root := os.Getenv("LEMAN_DATA")
	if root == "" {
		_, here, _, _ := runtime.Caller(0)
		root = filepath.Join(filepath.Dir(here), "..", "..", "..", "shared")
	}
	if _, err := os.Stat(filepath.Join(root, "expected")); err != nil {
		if os.Getenv("LEMAN_REQUIRE_DATA") != "" {
			t.Fatalf("the reference data is required: %v", err)
		}
		t.Skipf("no reference data (set LEMAN_DATA to its folder): %v", err)
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// Rows reads the named TSV file into one map a row, keyed by the header.
func Rows(t testing.TB, name string) []map[string]string {
	t.Helper()
	text, err := os.ReadFile(Path(t, name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	header := strings.Split(lines[0], "\t")
	var rows []map[string]string
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, field := range strings.SplitN(line, "\t", len(header)) {
			row[header[i]] = field
		}
		rows = append(rows, row)
	}
	if len(rows) == 0 {
		t.Fatalf("%s has no rows", name)
	}
	return rows
}

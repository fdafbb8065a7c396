package cli

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// An outcome is what a user sees of one run.
type outcome struct {
	stdout, stderr string
	status         int
}

// leman runs the command line in this process, with that text on standard input.
func leman(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := newApp(strings.NewReader(stdin), &stdout, &stderr).execute(t.Context(), args)
	return outcome{stdout.String(), stderr.String(), status}
}

// output returns the standard output of a run that must have succeeded.
func (o outcome) output(t *testing.T) string {
	t.Helper()
	if o.status != exitSuccess {
		t.Fatalf("exit status %d: %s", o.status, o.stderr)
	}
	return o.stdout
}

// rows returns the TSV of a run that must have succeeded, one map a row, keyed by the header.
func (o outcome) rows(t *testing.T) []map[string]string {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(o.output(t)))
	reader.Comma = '\t'
	records, err := reader.ReadAll()
	if err != nil || len(records) == 0 {
		t.Fatalf("the output is not a table (%v): %q", err, o.stdout)
	}
	rows := make([]map[string]string, len(records)-1)
	for i, record := range records[1:] {
		rows[i] = map[string]string{}
		for column, name := range records[0] {
			rows[i][name] = record[column]
		}
	}
	return rows
}

// wantError checks that the run ended with that status, said so, and printed no result.
func (o outcome) wantError(t *testing.T, status int, message string) {
	t.Helper()
	if o.status != status || !strings.Contains(o.stderr, message) || o.stdout != "" {
		t.Errorf("got %+v, want status %d, %q on standard error and no output", o, status, message)
	}
}

// tempFile writes a file that lasts as long as the test, and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

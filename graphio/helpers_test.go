package graphio_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/spelling"
)

func read(t testing.TB, name, text string, options graphio.Options) (*graphio.Result, error) {
	return graphio.Read(t.Context(), strings.NewReader(text), name, options)
}

func mustRead(t testing.TB, name, text string, options graphio.Options) *graphio.Result {
	t.Helper()
	result, err := read(t, name, text, options)
	if err != nil {
		t.Fatalf("%v, reading %.200q", err, text)
	}
	return result
}

// describe spells each graph as its number of vertices and its edges: "3: a-b b-c".
func describe(graphs ...*graph.Graph) string {
	var text strings.Builder
	for i, g := range graphs {
		if i > 0 {
			text.WriteString(" / ")
		}
		fmt.Fprintf(&text, "%d:", g.NumVertices())
		for _, e := range g.Edges() {
			fmt.Fprintf(&text, " %s-%s", g.ID(int(e.From)), g.ID(int(e.To)))
		}
	}
	return text.String()
}

// wantError checks that err blames that line, says that much, and offers a remedy.
func wantError(t *testing.T, err error, line int, message string) {
	t.Helper()
	located, ok := errors.AsType[*graphio.Error](err)
	if !ok || located.File == "" || located.Line != line || located.Remedy == "" || !strings.Contains(err.Error(), spelling.ForCaller(message)) {
		t.Errorf("got %v, want an error on line %d with %q and a remedy", err, line, message)
	}
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write([]byte(text)) // a buffer does not fail
	_ = w.Close()
	return packed.String()
}

// writeFolder returns a new folder with those files.
func writeFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	writeFiles(t, folder, files)
	return folder
}

func writeFiles(t testing.TB, folder string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
}

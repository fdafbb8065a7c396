package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryKindsExampleRuns(t *testing.T) {
	want := map[string]string{
		"gnm": "5000", "barabasi-albert": "4975", "regular": "1500", "watts-strogatz": "3000", "grid": "2330",
		"path": "9", "cycle": "10", "star": "10", "wheel": "20", "complete": "45", "complete-bipartite": "12",
	}
	for _, kind := range graphKinds {
		args := strings.Fields("generate " + kind.name + " " + kind.example)
		text := leman(t, "", args...).output(t)
		info := leman(t, text, "info", "-")
		if edges, known := want[kind.name]; known && info.rows(t)[0]["edges"] != edges || info.stderr != "" {
			t.Errorf("%s: %+v", kind.name, info)
		}
		if kind.random && (leman(t, "", append(args, "--seed", "1")...).output(t) != text || leman(t, "", append(args, "--seed", "2")...).output(t) == text) {
			t.Errorf("%s does not follow its seed", kind.name)
		}
	}
}

func TestGeneratedFilesKeepIsolatedVertices(t *testing.T) {
	for name, format := range map[string]string{"g.txt": "edges", "g.in": "edges", "g.g6": "graph6"} {
		path := filepath.Join(t.TempDir(), name)
		leman(t, "", "generate", "gnm", "--vertices", "70", "--edges", "3", "-o", path).output(t)
		if row := leman(t, "", "info", path).rows(t)[0]; row["vertices"] != "70" || row["edges"] != "3" || row["format"] != format {
			t.Error(row)
		}
	}
}

func TestGenerateCollection(t *testing.T) {
	if got := leman(t, "", strings.Fields("generate gnp --vertices 3 --probability 1 --count 2")...).output(t); got != "Bw\nBw\n" {
		t.Errorf("%q", got)
	}
}

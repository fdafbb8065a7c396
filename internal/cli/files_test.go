package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestNoOutputReplacesAFileOfTheRun(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"S_A.txt": "1, 2\n2, 1\n", "S_graph_indicator.txt": "1\n1\n2\n", "S_graph_labels.txt": "1\n2\n", "K.names.json": "a b\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(dir)
	for _, args := range [][]string{
		{"train", ".", "-o", "S_A.txt"},
		{"info", "S_A.txt", "-o", "S_graph_labels.txt"},
		{"kernel", "-", "--against", dir, "-o", "S_graph_indicator.txt"},
		{"kernel", ".", "--against", "K.names.json", "-o", "K.npy"},
		{"features", ".", "--write-vocabulary", "S_A.txt"},
	} {
		leman(t, "a b\n", args...).wantError(t, exitUsage, "would overwrite")
	}
	leman(t, "", "features", ".", "-o", "Z.mtx", "--write-vocabulary", filepath.Join(dir, "Z.mtx")).wantError(t, exitUsage, "the same place")
	leman(t, "", "info", ".", "-o", "new.tsv").output(t)
}

func TestAnEmptyFileNameIsBadUsage(t *testing.T) {
	for flag, command := range map[string]string{
		"--folds": "evaluate", "--classes": "train", "--against": "kernel", "--vocabulary": "features", "--write-vocabulary": "features", "-o": "info",
	} {
		leman(t, "a b\n", command, "-", flag, "").wantError(t, exitUsage, "name a file")
	}
}

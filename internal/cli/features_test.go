package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFeaturesAndTheirVocabulary(t *testing.T) {
	dir := t.TempDir()
	matrix, vocabulary := filepath.Join(dir, "X.mtx"), filepath.Join(dir, "X.mtx.vocabulary.tsv")
	leman(t, twoChains, "features", "-", "--rounds", "0", "-o", matrix).output(t)
	leman(t, "a b\n", "features", "-", "-o", filepath.Join(dir, "X.libsvm")).output(t) // it has a vocabulary of its own
	carbon, oxygen := "1", "2"
	if strings.Contains(fileText(t, vocabulary), "\tlabel O\tO\t0\t2\ncolor") {
		carbon, oxygen = oxygen, carbon
	}
	got := fileText(t, matrix)
	if !strings.HasPrefix(got, "%%MatrixMarket matrix coordinate integer general\n2 2 4\n") || !strings.Contains(got, "\n2 "+carbon+" 2\n") {
		t.Errorf("got %q", got)
	}
	fresh := leman(t, "t # 0\nv 0 O\nv 1 N\nv 2 O\n", "features", "-", "--rounds", "0", "--vocabulary", vocabulary, "--format", "libsvm")
	if fresh.output(t) != "0 "+oxygen+":2\n" || !strings.Contains(fresh.stderr, "1 of the 2 features") {
		t.Errorf("got %+v", fresh)
	}
	leman(t, twoChains, "features", "-", "--vocabulary", vocabulary).wantError(t, exitUsage, `is for the kernel "vertex, 0 rounds, 1-wl"`)
	leman(t, twoChains, "features", "-", "--vocabulary", matrix).wantError(t, exitFailure, "not a vocabulary")
}

func TestFeaturesAsATable(t *testing.T) {
	rows := leman(t, "t # 0\nv 0 =SUM(A1)\n", "features", "-", "--rounds", "0").rows(t)
	if len(rows) != 1 || rows[0]["column"] != "1" || rows[0]["value"] != "1" || rows[0]["feature"] != `vertex: "=SUM(A1)"` {
		t.Errorf("got %v", rows)
	}
}

func TestFeaturesUsage(t *testing.T) {
	for message, args := range map[string][]string{
		"has no features":        {"--base", "random-walk"},
		`no output format "npy"`: {"--format", "npy"},
		"the same place":         {"--write-vocabulary", "-"},
		"contradict":             {"--vocabulary", "a", "--write-vocabulary", "b"},
	} {
		leman(t, twoChains, append([]string{"features", "-"}, args...)...).wantError(t, exitUsage, message)
	}
}

func TestVocabularyKeepsDirectionAndMayBeCompressed(t *testing.T) {
	for written, other := range map[string]string{"--directed": "--undirected", "--undirected": "--directed"} {
		vocabulary := filepath.Join(t.TempDir(), "V.tsv.gz")
		want := leman(t, twoChains, "features", "-", written, "--write-vocabulary", vocabulary).output(t)
		if got := leman(t, twoChains, "features", "-", written, "--vocabulary", vocabulary).output(t); got != want || fileText(t, vocabulary)[0] != 0x1f {
			t.Errorf("got %q, want %q from a gzip file", got, want)
		}
		leman(t, twoChains, "features", "-", other, "--vocabulary", vocabulary).wantError(t, exitUsage, "is for "+written[2:]+" graphs")
	}
}

package cli

import (
	"strings"
	"testing"
)

func TestUniqueNamesTheFirstGraphOfEachClass(t *testing.T) {
	// A path, a triangle, the path renumbered, and a path on four vertices.
	got := leman(t, "Bg\nBw\nBo\nCh\n", "unique", "-").output(t)
	if want := "graph\tclass\n1\t1\n2\t2\n3\t1\n4\t4\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUniqueHonoursLabelsAndDirection(t *testing.T) {
	molecules := tempFile(t, "molecules.txt", "t # 0\nv 0 C\nv 1 O\ne 0 1 single\n"+
		"t # 1\nv 0 O\nv 1 C\ne 0 1 single\nt # 2\nv 0 C\nv 1 O\ne 0 1 double\n")
	chain, fork := tempFile(t, "chain.txt", "0 1\n1 2\n"), tempFile(t, "fork.txt", "1 0\n1 2\n")
	declared := tempFile(t, "declared.txt", "# Directed graph\n0 1\n1 2\n")
	for _, c := range []struct {
		args    []string
		classes int
	}{
		{[]string{molecules}, 2},
		{[]string{molecules, "--no-labels"}, 1},
		{[]string{chain, fork}, 1},
		{[]string{chain, fork, "--directed"}, 2},
		{[]string{chain, declared}, 2},
		{[]string{chain, declared, "--undirected"}, 1},
	} {
		classes := map[string]bool{}
		for _, row := range leman(t, "", append([]string{"unique"}, c.args...)...).rows(t) {
			classes[row["class"]] = true
		}
		if len(classes) != c.classes {
			t.Errorf("unique %s: classes %v, want %d", strings.Join(c.args, " "), classes, c.classes)
		}
	}
	leman(t, "", "unique", chain, "--directed", "--undirected").wantError(t, exitUsage, "contradict")
}

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExplainSays(t *testing.T) {
	for _, c := range []struct{ args, want []string }{
		{[]string{"-p", "tail-hub hub-x hub-y x-y"}, []string{
			"key vertex hub", "radius 1", "{tail} {hub} {x y}", "{hub-x hub-y}", "automorphisms 2",
			"k=1, r=1: hereditary treewidth at most k without vertex hub", "No graph was given", "rough forecast",
		}},
		{[]string{"-p", "claw", "--induced", "-"}, []string{"k=2, r=1: at most", "in this host k=1, r=1", "1 graph, 4 vertices", "(a bound)"}},
		{[]string{"-p", "a-b b-c", "--per", "vertex", "--root", "a"}, []string{"each vertex in the role of a", "Local k-WL k=1, r=2"}},
		{[]string{"-p", "triangle", "-p", "feed-forward", "--directed", "--per", "edge", "-"}, []string{
			"role of 0-1", "role of 1>2", "at each edge no guarantee", "nothing more is claimed",
		}},
		{[]string{"-p", "2K2", "--homomorphisms", "--per", "vertex"}, []string{"radius infinite", "at each vertex no guarantee"}},
		{[]string{"-p", "cycle:16", "-"}, []string{"(bounds)", "searching for the pattern itself"}},
	} {
		text := leman(t, "a b\nb c\nc a\nc d\n", append([]string{"explain"}, c.args...)...).output(t)
		for _, want := range c.want {
			if !strings.Contains(strings.Join(strings.Fields(text), " "), want) {
				t.Errorf("%q does not say %q:\n%s", c.args, want, text)
			}
		}
	}
}

func TestExplainWritesAPicture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan.svg")
	printed := leman(t, "", "explain", "-p", "house", "-o", path).output(t)
	written, err := os.ReadFile(path)
	if err != nil || printed != "" || !strings.HasPrefix(string(written), "<svg") {
		t.Fatalf("printed %q and wrote %q: %v", printed, written, err)
	}
	if leman(t, "", "explain", "-p", "house", "--format", "svg").output(t) != string(written) {
		t.Error("two pictures of one plan differ")
	}
}

func TestExplainRefusesBadUsage(t *testing.T) {
	input := tempFile(t, "graph.txt", "a b\n")
	for message, args := range map[string][]string{
		"no pattern":                       {input},
		"--header is for reading a graph":  {"-p", "house", "--header"},
		"--threads is for reading a graph": {"-p", "house", "--threads", "2"},
		"--threads must be":                {"-p", "house", "--threads", "0", input},
		"no output format \"csv\"":         {"-p", "house", "--format", "csv"},
		"unknown flag":                     {"-p", "house", "--limit", "1"},
		"add --directed":                   {"-p", "feed-forward"},
		"would overwrite":                  {"-p", "house", input, "-o", input},
		"overwrite the input":              {"-p", input, "-o", input},
	} {
		leman(t, "", append([]string{"explain"}, args...)...).wantError(t, exitUsage, message)
	}
}

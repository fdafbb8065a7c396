package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/leman-graph/leman/internal/reference"
)

// kiteEdges is two triangles on the edge b-c, with a tail at d.
const kiteEdges = "a b\na c\nb c\nb d\nc d\nd e\n"

// molecules is a ring of two carbons and a nitrogen with one double bond, and a lone bond.
const molecules = "t # ring\nv 0 C\nv 1 C\nv 2 N\ne 0 1 2\ne 1 2 1\ne 2 0 1\nt # bond\nv 0 C\nv 1 N\ne 0 1 1\n"

// words returns a run's table without its first column, with spaces and semicolons between cells and rows.
func words(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var rows []string
	for line := range strings.Lines(leman(t, stdin, args...).output(t)) {
		rows = append(rows, strings.Join(strings.Split(strings.TrimSpace(line), "\t")[1:], " "))
	}
	return strings.Join(rows, "; ")
}

func TestPatternCommands(t *testing.T) {
	const arcs = "x y\ny z\nx z\nz x\n"
	for _, c := range []struct{ stdin, args, want string }{
		{kiteEdges, "count - -p cycle:3..4", "pattern mode count; cycle:3 non-induced 2; cycle:4 non-induced 1"},
		{kiteEdges, "count - -p paw --induced", "pattern mode count; paw induced 1"},
		{kiteEdges, "count - -p K3 --mappings", "pattern mode count; K3 mappings 12"},
		{kiteEdges, "count - -p paw --induced --mappings", "pattern mode count; paw induced-mappings 2"},
		{kiteEdges, "count - -p wedge --homomorphisms", "pattern mode count; wedge homomorphisms 32"},
		{kiteEdges, "count - -p x-y-z --per vertex", "vertex x-y-z@x x-y-z@y; a 4 1; b 5 3; c 5 3; d 4 3; e 2 0"},
		{kiteEdges, "count - -p x-y-z --per vertex --root z", "vertex x-y-z@z; a 4; b 5; c 5; d 4; e 2"},
		{kiteEdges, "count - -p K3 --per edge --root 2-0", "source target K3@2-0; a b 1; a c 1; b c 2; b d 1; c d 1; d e 0"},
		{molecules, "count - -p a:C-b:N -p a-[2]-b", "pattern mode count; a:C-b:N non-induced 2; a-[2]-b non-induced 1; a:C-b:N non-induced 1; a-[2]-b non-induced 0"},
		{arcs, "count - --directed -p feed-forward -p feedback -p triangle", "pattern mode count; feed-forward non-induced 1; feedback non-induced 1; triangle non-induced 1"},
		{arcs, "count - --directed -p a>b>c>a --per edge", "source target a>b>c>a@a>b; x y 1; y z 1; x z 0; z x 1"},
		{arcs, "find - --directed -p top>mid>low,top>low", "top mid low; x y z"},
		{kiteEdges, "find - -p graph-b --limit 0", "graph#2 b"},
		{kiteEdges, "find - -p edge --limit 0", "0 1"},
		{kiteEdges, "orbits - --size 3", "vertex o0 o1 o2 o3; a 2 2 0 1; b 3 1 1 2; c 3 1 1 2; d 3 2 2 1; e 1 2 0 0"},
		{kiteEdges, "orbits - --size 3 --per edge", "source target e0 e1; a b 1 1; a c 1 1; b c 0 2; b d 2 1; c d 2 1; d e 2 0"},
	} {
		if got := words(t, c.stdin, strings.Fields(c.args)...); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.args, got, c.want)
		}
	}
}

func TestFindStopsAtTheLimit(t *testing.T) {
	for limit, want := range map[string]int{"3": 3, "100": 4} {
		if rows := leman(t, molecules, "find", "-", "-p", "edge", "--limit", limit).rows(t); len(rows) != want {
			t.Errorf("limit %s: got %v, want %d rows", limit, rows, want)
		}
	}
}

func TestPatternsFromFiles(t *testing.T) {
	file := tempFile(t, "my-wedge.txt", "p q\nq r\n")
	if err := os.WriteFile(filepath.Join(filepath.Dir(file), "two.g6"), []byte("Bw\nA_\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	want := "pattern mode count; my-wedge.txt non-induced 10; two.g6#1 non-induced 2; two.g6#2 non-induced 6"
	if got := words(t, kiteEdges, "count", "-", "-p", filepath.Dir(file)); got != want {
		t.Errorf("got %s", got)
	}
	t.Chdir(filepath.Dir(file))
	if got := words(t, kiteEdges, "find", "-", "-p", "my-wedge.txt", "--limit", "0"); got != "p q r" {
		t.Errorf("got the columns %s", got)
	}
	leman(t, kiteEdges, "count", "-", "-p", "my-wegde.txt").wantError(t, exitFailure, "my-wegde.txt")
}

func TestPatternNotices(t *testing.T) {
	for args, want := range map[string]string{
		"-p a:C-b:O":         `no vertex has the label "O"`,
		"-p a-[3]-b":         `no edge has the label "3"`,
		"-p edge --directed": "direction is ignored",
	} {
		if o := leman(t, molecules, slices.Concat([]string{"count", "-"}, strings.Fields(args))...); o.status != exitSuccess || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: got %+v", args, o)
		}
	}
}

func TestPatternUsageErrors(t *testing.T) {
	for args, want := range map[string]string{
		"count -":             "no pattern",
		"count - -p huose":    "house",
		"count - -p cycle:17": "16",
		"count - -p a>b":      "--directed",
		"count - -p K3 --induced --homomorphisms": "--homomorphisms",
		"count - -p K3 --root 0":                  "--per",
		"count - -p K3 --per face":                "face",
		"count - -p a-b-c --per edge --root a-c":  "it has a-b b-c",
		"count - -p vertex --per edge":            "no edge",
		"count - -p K3 --format orca":             "no output format",
		"find - -p cycle:3..4":                    "one pattern",
		"find - -p K3 --limit -1":                 "negative",
		"count - -p K3 --per vertex --root=":      "name a vertex",
		"find - -p K3 --mappings":                 "--mappings",
		"orbits - --size 7":                       "--size",
		"orbits - --size 2 --per edge":            "--size",
		"orbits - --per graph":                    "--per",
		"orbits - --format orca":                  "one graph",
	} {
		leman(t, molecules, strings.Fields(args)...).wantError(t, exitUsage, want)
	}
}

func TestOrbitsTooLargeForAnArrayAreRefusedInAdvance(t *testing.T) {
	wheel, path := leman(t, "", "generate", "wheel", "--spokes", "130000").output(t), filepath.Join(t.TempDir(), "orbits.npy")
	leman(t, wheel, "orbits", "-", "--size", "5", "-o", path).wantError(t, exitFailure, "will be at least")
}

func TestORCALayoutGoesByID(t *testing.T) {
	if got := leman(t, "2 0\n2 1\n", "orbits", "-", "--size", "3", "--no-header", "--format", "orca").output(t); got != "1 1 0 0\n1 1 0 0\n2 0 1 0\n" {
		t.Errorf("got %q", got)
	}
	if o := leman(t, kiteEdges, "orbits", "-", "--size", "2", "--format", "orca"); o.output(t) != "2\n3\n3\n3\n1\n" || !strings.Contains(o.stderr, "order of the input") {
		t.Errorf("got %+v", o)
	}
}

func TestOutputEqualsORCAs(t *testing.T) {
	for _, name := range []string{"jazz", "ecoli"} {
		for per, kind := range map[string]string{"vertex": "node", "edge": "edge"} {
			want, err := os.ReadFile(reference.Path(t, "expected/orca/"+name+"."+kind+"5.out"))
			if err != nil {
				t.Fatal(err)
			}
			input := reference.Path(t, "expected/orca/"+name+".in")
			if leman(t, "", "orbits", input, "--size", "5", "--per", per, "--format", "orca").output(t) != string(want) {
				t.Errorf("%s, per %s: the output differs", name, per)
			}
		}
	}
}

func TestPatternFilesTakeTheChosenLabels(t *testing.T) {
	const nodes = `graph [ node [ id 0 kind "C" ] node [ id 1 kind "N" ] `
	query := tempFile(t, "query.gml", nodes+"edge [ source 0 target 1 ] ]")
	host := nodes + `node [ id 2 kind "C" ] edge [ source 0 target 1 ] edge [ source 0 target 2 ] ]`
	if rows := leman(t, host, "count", "-", "-p", query, "--vertex-label", "kind").rows(t); rows[0]["count"] != "1" {
		t.Errorf("got %v", rows)
	}
}

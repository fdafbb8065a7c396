package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

const stronglyRegular = "../../examples/srg16.g6"

func hashOf(t *testing.T, stdin string, flags ...string) string {
	t.Helper()
	row := leman(t, stdin, slices.Concat([]string{"hash", "-"}, flags)...).rows(t)[0]
	if !regexp.MustCompile(`^[0-9a-f]{32}$`).MatchString(row["hash"]) || row["version"] != "1" {
		t.Fatalf("got %v", row)
	}
	return row["hash"]
}

func TestHashHonoursWhatTheFileDeclares(t *testing.T) {
	const path, fan, declaration = "a b\nb c\n", "b a\nb c\n", "# Directed graph (each unordered pair of nodes is saved once): x.txt\n"
	const single, double = "t # m\nv 0 C\nv 1 O\ne 0 1 1\n", "t # m\nv 0 C\nv 1 O\ne 0 1 2\n"
	for _, c := range []struct {
		a, b, flags string
		same        bool
	}{
		{path, fan, "", true},
		{path, fan, "--directed", false},
		{declaration + path, declaration + fan, "", false},
		{"% asym\n" + path, "% asym\n" + fan, "", false},
		{declaration + path, fan, "--undirected", true},
		{single, double, "", false},
		{single, double, "--rounds 0", true},
		{single, "x y\n", "--no-labels", true},
	} {
		if flags := strings.Fields(c.flags); (hashOf(t, c.a, flags...) == hashOf(t, c.b, flags...)) != c.same {
			t.Errorf("%+v", c)
		}
	}
}

func TestColorsKeepIDs(t *testing.T) {
	colors := map[string]string{}
	for _, row := range leman(t, kiteEdges, "colors", "-").rows(t) {
		colors[row["vertex"]] = row["color"]
	}
	if len(colors) != 5 || colors["b"] != colors["c"] || colors["b"] == colors["d"] {
		t.Errorf("got %v", colors)
	}
}

func TestCompare(t *testing.T) {
	const three = "Bw\nBg\nBo\n"
	path := tempFile(t, "path.txt", "x y\ny z\n")
	for _, c := range []struct{ stdin, args, want string }{
		{"", "compare --pairs " + stronglyRegular, "b verdict by; 2 different canonical-form"},
		{"", "compare -k 2 " + stronglyRegular, "b verdict by; 2 undecided 2-wl"},
		{"", "compare --method local -k 2 -r 1 " + stronglyRegular, "b verdict by; 2 different local k=2 r=1"},
		{three, "compare -", "b verdict by; 2 different size; 3 different size; 3 isomorphic canonical-form"},
		{three, "compare " + path + " - --method wl", "b verdict by; 2 different 1-wl; 3 undecided 1-wl; 4 undecided 1-wl"},
		{"q r\np q\n", "compare - " + path + " --directed --mapping", "b verdict by vertex image; path.txt isomorphic canonical-form q y; " +
			"path.txt isomorphic canonical-form r z; path.txt isomorphic canonical-form p x"},
	} {
		if got := words(t, c.stdin, strings.Fields(c.args)...); got != c.want {
			t.Errorf("%s:\ngot  %s\nwant %s", c.args, got, c.want)
		}
	}
	leman(t, three, "compare", "--pairs", "-").wantError(t, exitFailure, "even number")
}

func TestMethodUsageErrors(t *testing.T) {
	for args, want := range map[string]string{
		"hash - --method magic":                "magic",
		"hash - -k 0":                          "at least 1",
		"hash - -r 2":                          "no radius",
		"hash - --method local --sweep":        "sweep",
		"colors - --global":                    "global",
		"colors - --directed --undirected":     "contradict",
		"hash - --method recursive --rounds 2": "rounds",
		"compare -":                            "one graph",
		"compare - --mapping -k 2":             "--mapping",
	} {
		leman(t, kiteEdges, strings.Fields(args)...).wantError(t, exitUsage, want)
	}
}

func TestTooLargeATestIsRefused(t *testing.T) {
	cycle := leman(t, "", "generate", "cycle", "--vertices", "5000").output(t)
	leman(t, cycle, "hash", "-", "-k", "3").wantError(t, exitFailure, "--method local -k 3 -r 2 would fit")
}

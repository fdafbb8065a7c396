package cli

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/internal/reference"
)

func wantNear(t *testing.T, row map[string]string, column string, want, slack float64) {
	t.Helper()
	if got, err := strconv.ParseFloat(row[column], 64); err != nil || math.Abs(got-want) > slack {
		t.Errorf("%s should be near %v in %v", column, want, row)
	}
}

func TestFeedForwardLoopsOfEColi(t *testing.T) {
	path := reference.Path(t, "data/graphs/coliInterNoAutoRegVec.txt")
	row := leman(t, "", "motifs", path, "--directed", "-p", "feed-forward").rows(t)[0]
	wantNear(t, row, "count", 42, 0)
	wantNear(t, row, "mean", 7.7, 0.4)
	wantNear(t, row, "sd", 3.0, 0.3)
	wantNear(t, row, "p", 1.0/1001, 0)
}

func TestMotifsOfARigidGraphAreValidJSON(t *testing.T) {
	result := leman(t, "a b\na c\na d\n", "motifs", "-", "--samples", "10", "--format", "json")
	var rows []map[string]any
	if err := json.Unmarshal([]byte(result.output(t)), &rows); err != nil || len(rows) != 8 {
		t.Fatalf("%v: %s", err, result.stdout)
	}
	for _, row := range rows {
		if row["sd"] != 0.0 || row["z"] != 0.0 || row["profile"] != 0.0 || row["p"] != 1.0 || row["mean"] != row["count"] {
			t.Error(row)
		}
	}
	if !strings.Contains(result.stderr, "moved slowly or never") {
		t.Errorf("no notice in %q", result.stderr)
	}
}

func TestHelpOfMotifsOffersNoArray(t *testing.T) {
	if help := leman(t, "", "motifs", "--help").output(t); strings.Contains(help, "npy") || !strings.Contains(help, "csv or json") {
		t.Error(help)
	}
}

func TestFindingsAreTheSameOnAnyThreads(t *testing.T) {
	const graphs = " ../../examples/models.g6 " + karateFile
	for _, command := range []string{"motifs --samples 5", "motifs --directed --samples 5", "distance --method gcd-73", "report --samples 5"} {
		want := leman(t, "", strings.Fields(command+graphs+" --threads 1")...).output(t)
		if leman(t, "", strings.Fields(command+graphs+" --threads 3")...).output(t) != want {
			t.Errorf("%s differs", command)
		}
	}
}

func TestBadUsageOfFindings(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, message := range map[string]string{
		"motifs - --size 2":                  "--size must be from 3",
		"motifs - --size 5 --directed":       "from 3 to 4",
		"motifs - --size 3 -p triangle":      "give one of them",
		"motifs - -p cascade":                "add --directed",
		"motifs - --samples 0":               "--samples must be",
		"motifs - --swaps 0":                 "--swaps is for each edge",
		"motifs - -o m.npy":                  "no output format",
		"distance - --method gcd":            "--method must be",
		"distance - -o d.npy":                "add --matrix",
		"distance - --directed":              "unknown flag",
		"report":                             "no input",
		"report - -o r.pdf":                  "no output format",
		"report - --sections 0":              "--sections must be",
		"report - --sections 2 --format svg": "is for a page",
	} {
		leman(t, "a b\n", strings.Fields(line)...).wantError(t, exitUsage, message)
	}
	leman(t, "a b\n", "distance", "-").wantError(t, exitFailure, "needs two graphs")
	leman(t, "Bw\nBw\n", "report", "-", "--format", "svg").wantError(t, exitFailure, "one graph, not 2")
}

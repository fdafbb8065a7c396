package cli

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/internal/reference"
)

// chains returns paths of carbon that end in that element, as text.
func chains(count int, end string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "t # %s%d\nv 0 %s\n", end, i, end)
		for v := 1; v < 3+i%4; v++ {
			fmt.Fprintf(&text, "v %d C\n", v)
		}
		for v := 1; v < 3+i%4; v++ {
			fmt.Fprintf(&text, "e %d %d\n", v-1, v)
		}
	}
	return text.String()
}

// alcoholsAndAmines returns the files of 24 graphs and of their classes.
func alcoholsAndAmines(t *testing.T) (graphs, classes string) {
	t.Helper()
	return tempFile(t, "chains.lg", chains(12, "O")+chains(12, "N")),
		tempFile(t, "classes.txt", strings.Repeat("alcohol\n", 12)+strings.Repeat("amine\n", 12))
}

func TestEvaluateEndsWithTheMean(t *testing.T) {
	graphs, classes := alcoholsAndAmines(t)
	got := leman(t, "", "evaluate", graphs, "--classes", classes, "--repeats", "2", "--class-weight", "balanced", "--class-weight", "amine=2").output(t)
	want := "accuracy\tsd\tbalanced_accuracy\tauc\tsd_of_repeats\trepeat\n" +
		"100.00\t0.00\t100.00\t100.00\tNA\t1\n100.00\t0.00\t100.00\t100.00\tNA\t2\n100.00\t0.00\t100.00\t100.00\t0.00\tmean\n"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEvaluateTakesFolds(t *testing.T) {
	graphs, classes := alcoholsAndAmines(t)
	rows := leman(t, strings.Repeat("b\na\nc\n", 8), "evaluate", graphs, "--classes", classes, "--folds", "-", "--per-fold",
		"--rounds", "2", "--fix-rounds", "-C", "10").rows(t)
	if len(rows) != 4 || rows[0]["fold"] != "a" || rows[2]["rounds"] != "2" || rows[2]["c"] != "10" || rows[3]["repeat"] != "mean" {
		t.Errorf("got %v", rows)
	}
}

func TestEvaluateRefusals(t *testing.T) {
	graphs, classes := alcoholsAndAmines(t)
	folds := tempFile(t, "folds.txt", strings.Repeat("1\n2\n", 12))
	for message, args := range map[string][]string{
		"at least 1":         {"--repeats", "0"},
		"cannot be repeated": {"--folds", folds, "--repeats", "2"},
		"overwrite":          {"--folds", folds, "-o", folds},
		"leaves no choice":   {"-C", "1", "--fix-rounds", "--inner-folds", "3"},
		"times the cost 10":  {"--class-weight", "amine=1e308", "-C", "10"},
		"no output format":   {"-o", folds + ".npy"},
		"CLASS=NUMBER":       {"--class-weight", "3"},
		"must be positive":   {"-C", "1,0"},
	} {
		leman(t, "", append([]string{"evaluate", graphs, "--classes", classes}, args...)...).wantError(t, exitUsage, message)
	}
	leman(t, "", "evaluate", graphs).wantError(t, exitFailure, "--classes")
	leman(t, strings.Repeat("1\n", 24), "evaluate", graphs, "--classes", "-").wantError(t, exitFailure, "two classes")
}

func TestEvaluateNearsThePublishedAccuracyOnMUTAG(t *testing.T) {
	lowest := 100.0
	for _, row := range reference.Rows(t, "expected/published-accuracy.tsv") {
		if published, err := strconv.ParseFloat(row["MUTAG"], 64); err == nil && row["kernel"] == "WL subtree" {
			lowest = min(lowest, published)
		}
	}
	rows := leman(t, "", "evaluate", reference.Path(t, "data/tu/MUTAG"), "--repeats", "2").rows(t)
	if accuracy, _ := strconv.ParseFloat(rows[2]["accuracy"], 64); accuracy < lowest-2 {
		t.Errorf("the accuracy is %v, and the lowest published is %v", accuracy, lowest)
	}
}

func TestEvaluateTellsOfAClassThatTrainingLacks(t *testing.T) {
	graphs, _ := alcoholsAndAmines(t)
	classes := tempFile(t, "classes.txt", strings.Repeat("a\nb\n", 8)+strings.Repeat("c\n", 8))
	got := leman(t, strings.Repeat("1\n1\n2\n2\n", 4)+strings.Repeat("3\n", 8), "evaluate", graphs, "--classes", classes, "--folds", "-")
	if got.status != exitSuccess || !strings.Contains(got.stderr, `["c"] each lie within one test fold`) {
		t.Errorf("got %+v", got)
	}
}

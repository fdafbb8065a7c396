package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func trainedModel(t *testing.T, flags ...string) string {
	t.Helper()
	graphs, classes := alcoholsAndAmines(t)
	model := filepath.Join(t.TempDir(), "chains.model")
	leman(t, "", append([]string{"train", graphs, "--classes", classes, "-o", model}, flags...)...).output(t)
	return model
}

func TestPredictUsesTheSavedKernel(t *testing.T) {
	for _, flags := range [][]string{nil, {"--base", "random-walk"}, {"--base", "edge", "--method", "local", "-k", "2", "--rounds", "1", "--fix-rounds"}} {
		rows := leman(t, chains(1, "O")+chains(1, "N"), "predict", trainedModel(t, flags...), "-").rows(t)
		if len(rows) != 2 || rows[0]["prediction"] != "alcohol" || rows[0]["score"][0] != '-' || rows[1]["prediction"] != "amine" || rows[1]["score"][0] == '-' {
			t.Errorf("%v: got %v", flags, rows)
		}
	}
}

func TestPredictExplains(t *testing.T) {
	model := trainedModel(t, "--rounds", "0", "-C", "10")
	result := leman(t, chains(1, "N")+"t # alien\nv 0 X\n", "predict", model, "-", "--explain", "2")
	rows := result.rows(t)
	if len(rows) != 3 || !strings.HasSuffix(rows[0]["substructure"], "N") || rows[0]["rival"] != "alcohol" || rows[2]["weight"] != "NA" {
		t.Errorf("got %v", rows)
	}
	if !strings.Contains(result.stderr, "1 of 2 graphs have nothing in common") {
		t.Errorf("the notices are %q", result.stderr)
	}
}

func TestPredictRefusals(t *testing.T) {
	graphs, _ := alcoholsAndAmines(t)
	model := trainedModel(t, "--base", "random-walk")
	whole, err := os.ReadFile(model)
	if err != nil {
		t.Fatal(err)
	}
	leman(t, "", "predict", model).wantError(t, exitUsage, "then the graphs")
	leman(t, "", "predict", model, graphs, "--rounds", "2").wantError(t, exitUsage, "unknown flag")
	leman(t, "", "predict", model, graphs, "--explain", "1").wantError(t, exitFailure, "no substructures")
	leman(t, "", "predict", t.TempDir(), model).wantError(t, exitFailure, modelFirst)
	leman(t, "", "predict", "-", graphs).wantError(t, exitUsage, modelFirst)
	leman(t, "", "predict", model, graphs, "--format", "tsv", "-o", model).wantError(t, exitUsage, "overwrite")
	leman(t, "", "predict", graphs, model).wantError(t, exitFailure, "chains.lg: not a classifier's model")
	leman(t, "", "predict", tempFile(t, "half", string(whole[:len(whole)/2])), graphs).wantError(t, exitFailure, "damaged")
}

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMethodRoundsKeepAttributesLocal(t *testing.T) {
	// A path of three vertices and one of four share their kinds of ball, but no stable colour.
	for flags, want := range map[string]string{"": "1 2; 14 12; 12 24", "--method-rounds 0": "1 2; 14 18; 18 24"} {
		if got := words(t, "Bg\nCh\n", strings.Fields("kernel - --rounds 1 --method local -r 1 "+flags)...); got != want {
			t.Errorf("%q: got %s, want %s", flags, got, want)
		}
	}
	leman(t, "Bg\n", "kernel", "-", "--method-rounds", "1").wantError(t, exitUsage, "another --method")
}

func TestModelsRememberMethodRounds(t *testing.T) {
	const graphs = "../../examples/models.g6"
	path := filepath.Join(t.TempDir(), "model")
	flags := " --classes ../../examples/models-classes.txt --method local -r 1 --method-rounds 0 --rounds 1 --fix-rounds -C 100 -o "
	leman(t, "", append(strings.Fields("train "+graphs+flags), path)...).output(t)
	if model, err := os.ReadFile(path); err != nil || !strings.Contains(string(model), `"method_rounds":0`) {
		t.Errorf("the model lacks the setting (%v)", err)
	}
	if rows := leman(t, "", "predict", path, graphs).rows(t); rows[0]["prediction"] != "uniform" || rows[59]["prediction"] != "preferential" {
		t.Errorf("got %v", rows)
	}
}

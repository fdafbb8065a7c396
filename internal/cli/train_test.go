package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTrainLeavesNoFileIfItFails(t *testing.T) {
	graphs, classes := alcoholsAndAmines(t)
	folder := t.TempDir()
	leman(t, "", "train", graphs, "--classes", classes, "--class-weight", "ether=2", "-o", filepath.Join(folder, "model")).wantError(t, exitFailure, "ether")
	if entries, err := os.ReadDir(folder); err != nil || len(entries) > 0 {
		t.Errorf("the folder holds %v (%v)", entries, err)
	}
	leman(t, "", "train", graphs, "--classes", classes).wantError(t, exitUsage, "-o")
	leman(t, "", "train", graphs, "--classes", classes, "-o", classes).wantError(t, exitUsage, "overwrite")
}

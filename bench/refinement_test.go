//go:build unix

package main

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestLibraryPartsCountClasses(t *testing.T) {
	path := filepath.Join(writeFolder(t, map[string]string{"path.el": "0 1\n1 2\n2 3\n3 4\n"}), "path.el")
	for _, part := range []string{"refinement", "colors"} {
		var out strings.Builder
		if err := libraryMain(t.Context(), []string{part, path}, &out); err != nil || !strings.HasSuffix(out.String(), "classes: 3\n") {
			t.Errorf("%s: got %q and error %v", part, &out, err)
		}
	}
}

func TestStabilizationIsCheckedByItsDiagonal(t *testing.T) {
	theirs, err := stabilization().read(fstest.MapFS{stdoutFile: {Data: []byte("3\n  1 2 3\n 4 0 4\n 3 2 1\nrank 5\n")}})
	if err != nil || difference(partition([]string{"a", "b", "a"}), theirs) != nil || difference(partition([]string{"a", "a", "b"}), theirs) == nil {
		t.Errorf("got %v and error %v", theirs, err)
	}
}

func TestAGroupLeavesOutStudiesOnRequest(t *testing.T) {
	for _, ids := range [][]string{{"refinement"}, {"refinement", "brec-methods"}} {
		jobs, studies := flatWork(ids)
		if len(jobs) != len(refinementJobs()) || slices.ContainsFunc(studies, func(st study) bool { return st.onRequest }) != (len(ids) == 2) {
			t.Errorf("%v chose %d jobs and %d studies", ids, len(jobs), len(studies))
		}
	}
}

func TestEvaluateTakesThePeersOwnTime(t *testing.T) {
	for accuracy, agrees := range map[string]bool{"70": true, "81": true, "82": false} {
		folder := writeFolder(t, map[string]string{
			"leman":       "#!/bin/sh\nprintf 'accuracy\\n10\\n80\\n'",
			"sklearn":     "#!/bin/sh\n[ -f \"$1\"_A.txt ] && printf 'seconds: 1234\\naccuracy: " + accuracy + "\\n'",
			"tu/NCI1.zip": "",
		})
		file, err := os.Create(filepath.Join(folder, "tu/NCI1.zip"))
		if err != nil {
			t.Fatal(err)
		}
		archive := zip.NewWriter(file)
		if err := errors.Join(archive.AddFS(fstest.MapFS{"NCI1/NCI1_A.txt": {}}), archive.Close(), file.Close()); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		args := []string{"-leman", folder + "/leman", "-sklearn", folder + "/sklearn", "-data", folder, "-jobs", "evaluate", "-runs", "1"}
		if err := run(t.Context(), args, &out, io.Discard); (err == nil) != agrees || !strings.Contains(out.String(), "1234.00 ("+accuracy+".0%)") {
			t.Errorf("got error %v and\n%s", err, &out)
		}
	}
}

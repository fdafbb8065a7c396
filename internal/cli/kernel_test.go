package cli

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/leman-graph/leman/kernel"
)

// twoChains are C-C=O and C-O-C.
const twoChains = "t # 0\nv 0 C\nv 1 C\nv 2 O\ne 0 1 1\ne 1 2 2\nt # 1\nv 0 C\nv 1 O\nv 2 C\ne 0 1 1\ne 1 2 1\n"

func TestKernelFormats(t *testing.T) {
	classes, train := tempFile(t, "classes.txt", "toxic\nsafe\n"), tempFile(t, "train.lg", "t # 9\nv 0 O\n")
	for _, c := range []struct {
		args []string
		want string
	}{
		{nil, "graph\t0\t1\n0\t8\t5\n1\t5\t10\n"},
		{[]string{"--format", "csv", "--normalize"}, "graph,0,1\n0,1,0.5590169943749475\n1,0.5590169943749475,1\n"},
		{[]string{"--format", "json"}, "[\n{\"graph\":\"0\",\"0\":8,\"1\":5},\n{\"graph\":\"1\",\"0\":5,\"1\":10}\n]\n"},
		{[]string{"--format", "libsvm"}, "0 0:1 1:8 2:5\n0 0:2 1:5 2:10\n"},
		{[]string{"--format", "libsvm", "--classes", classes}, "2 0:1 1:8 2:5\n1 0:2 1:5 2:10\n"},
		{[]string{"--against", train}, "graph\t9\n0\t1\n1\t1\n"},
		{[]string{"--no-labels", "--base", "edge-label"}, "graph\t0\t1\n0\t32\t32\n1\t32\t32\n"},
	} {
		if got := leman(t, twoChains, append([]string{"kernel", "-", "--rounds", "1"}, c.args...)...).output(t); got != c.want {
			t.Errorf("%v: got %q, want %q", c.args, got, c.want)
		}
	}
}

func TestKernelWritesAnArrayOfReals(t *testing.T) {
	dir := t.TempDir()
	leman(t, twoChains, "kernel", "-", "--rounds", "1", "-o", filepath.Join(dir, "K.npy")).output(t)
	var cells []byte
	for _, x := range []float64{8, 5, 5, 10} {
		cells = binary.LittleEndian.AppendUint64(cells, math.Float64bits(x))
	}
	if got := fileText(t, filepath.Join(dir, "K.npy")); !strings.Contains(got, "'<f8', 'fortran_order': False, 'shape': (2, 2)") || got[128:] != string(cells) {
		t.Errorf("got %q", got)
	}
	var names any
	if err := json.Unmarshal([]byte(fileText(t, filepath.Join(dir, "K.names.json"))), &names); fmt.Sprint(names) != "map[columns:[0 1] rows:[map[graph:0] map[graph:1]]]" {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestKernelTellsOfEdgeLabelsLeftOut(t *testing.T) {
	for flag, want := range map[string]bool{"--normalize": true, "--use-edge-labels": false, "--no-labels": false, "--base=edge-label": false} {
		if got := leman(t, twoChains, "kernel", "-", flag); strings.Contains(got.stderr, "edge labels are left out") != want {
			t.Errorf("%s: got %+v", flag, got)
		}
	}
}

func TestKernelNeverRoundsACount(t *testing.T) {
	var star strings.Builder
	for leaf := range 20_002 {
		fmt.Fprintln(&star, 0, leaf+1)
	}
	args := []string{"kernel", "-", "--base", "graphlet", "--rounds", "0"}
	if got := leman(t, star.String(), args...).output(t); !strings.HasSuffix(got, "\t40012001300060001\n") {
		t.Errorf("got %q", got)
	}
	leman(t, star.String(), append(args, "-o", filepath.Join(t.TempDir(), "K.npy"))...).wantError(t, exitFailure, "write .tsv")
	leman(t, star.String(), append(args, "--format", "libsvm")...).wantError(t, exitFailure, "2^53")
}

func TestKernelUsage(t *testing.T) {
	train, classes := tempFile(t, "train.txt", twoChains), tempFile(t, "classes.txt", "toxic\nsafe\n")
	for message, args := range map[string][]string{
		"no base kernel":         {"--base", "other"},
		"rounds must be":         {"--rounds", "-1"},
		"contradict":             {"--no-labels", "--use-edge-labels"},
		"does not sweep":         {"--sweep"},
		`no output format "mtx"`: {"--format", "mtx"},
		"--classes is for":       {"--classes", classes},
		"standard input":         {"--against", "-"},
		"would overwrite":        {"--against", train, "-o", train},
		"distinct integers":      {"--against", train, "--format", "libsvm", "--classes", classes},
	} {
		leman(t, twoChains, append([]string{"kernel", "-"}, args...)...).wantError(t, exitUsage, message)
	}
	leman(t, twoChains, "kernel", "-", "--method", "recursive", "--rounds", "2").output(t)
}

func TestLIBSVMKeepsClassesApart(t *testing.T) {
	for classes, want := range map[string]string{
		"7 -1": "7 -1", "1 2.0": "1 2.0", "1 01": "2 1", "1.0 1": "2 1", "0.5 0.7": "1 2", "10.5 9": "2 1", "4294967297 1": "2 1",
	} {
		file := tempFile(t, "classes.txt", strings.ReplaceAll(classes, " ", "\n")+"\n")
		fields := strings.Fields(leman(t, twoChains, "kernel", "-", "--format", "libsvm", "--classes", file).output(t))
		if got := fields[0] + " " + fields[4]; got != want {
			t.Errorf("%s became %s, want %s", classes, got, want)
		}
	}
}

func TestKernelTellsOfWhatItCannotCompare(t *testing.T) {
	for notice, args := range map[string][]string{
		"1 of 1 graphs have nothing in common": {"--against", tempFile(t, "train.lg", twoChains)},
		"no edge labels":                       {"--base", "edge-label"},
	} {
		if got := leman(t, "a b\n", append([]string{"kernel", "-"}, args...)...); got.status != exitSuccess || !strings.Contains(got.stderr, notice) {
			t.Errorf("%v: got %+v", args, got)
		}
	}
}

func TestDiagonalIsThatOfTheMatrix(t *testing.T) {
	graphs := leman(t, "", "generate", "gnp", "--vertices", "7", "--probability", "0.2", "--count", "30").output(t)
	for _, base := range kernel.Names() {
		for _, more := range []string{"--rounds=2", "--normalize", "--method=local"} {
			matrix := leman(t, graphs, "kernel", "-", "--base", base, more).rows(t)
			diagonal := leman(t, graphs, "kernel", "-", "--base", base, more, "--diagonal").rows(t)
			for i, row := range matrix {
				if name := row["graph"]; diagonal[i]["graph"] != name || diagonal[i]["value"] != row[name] {
					t.Errorf("%s %s: got %v, want %s", base, more, diagonal[i], row[name])
				}
			}
		}
	}
	leman(t, graphs, "kernel", "-", "--diagonal", "--against", karateFile).wantError(t, exitUsage, "goes with none")
}

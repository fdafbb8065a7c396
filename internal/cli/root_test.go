package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/leman-graph/leman/internal/spelling"
)

const karateFile = "../../examples/karate.txt"

func TestBadUsage(t *testing.T) {
	for line, message := range map[string]string{
		"censu":                                                 "census",
		"info":                                                  "no input",
		"info - --size 3":                                       "unknown flag",
		"info - --threads 0":                                    "--threads must be",
		"info - --source 1":                                     "go together",
		"info - --header --no-header":                           "contradict",
		"info - --delimiter x":                                  "--delimiter must be",
		"info - --input-format dot":                             "--input-format must be",
		"info - --input-format metis --header":                  "does not apply",
		"info - --format xml":                                   "no output format",
		"info - --format npy":                                   "add -o",
		"census - --size 1":                                     "--size must be",
		"census - --size 99":                                    "--size must be",
		"census - --size x":                                     `--size takes a whole number, not "x"`,
		"motifs - --seed -1":                                    "--seed takes a whole number from 0",
		"cliques - --size 0":                                    "--size must be",
		"cliques - --directed":                                  "unknown flag",
		"generate":                                              "name a kind",
		"generate blob":                                         "unknown command",
		"generate gnp --vertices 5":                             "probability",
		"generate gnp --vertices 5 --probability 2":             "from 0 to 1",
		"generate path --vertices 5 --seed 1":                   "unknown flag",
		"generate path --vertices 5 -o g.gml":                   "does not write",
		"generate path --vertices 5 --format gml":               "--format must be",
		"generate path --vertices 99999 -o g.g6":                "graph6 holds",
		"generate gnm --vertices 5 --edges 1 --count 0":         "--count must be",
		"generate gnm --vertices 5 --edges 1 --count 2 -o g.in": "holds one graph",
	} {
		leman(t, "a b\n", strings.Fields(line)...).wantError(t, exitUsage, message)
	}
}

func TestPythonHasTheRightSwitches(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if keyword := spelling.InPython("--" + flag.Name); strings.Contains(keyword, "=") != (flag.Value.Type() == "bool") {
				t.Errorf("--%s of %s is %s in Python", flag.Name, cmd.Name(), keyword)
			}
		})
		for _, below := range cmd.Commands() {
			visit(below)
		}
	}
	visit(newApp(nil, nil, nil).rootCommand())
}

func TestBadInputFails(t *testing.T) {
	for _, command := range []string{"info", "census", "cliques"} {
		leman(t, "1 2\n3\n", command, karateFile, "-").wantError(t, exitFailure, "leman: stdin:2: 2 fields expected")
		leman(t, "", command, "absent.txt").wantError(t, exitFailure, "absent.txt")
		leman(t, "a b\n", command, "-", "-o", "absent/out.tsv").wantError(t, exitFailure, "cannot write")
	}
}

func TestInterruptFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var stdout, stderr strings.Builder
	status := newApp(nil, &stdout, &stderr).execute(ctx, []string{"census", karateFile})
	outcome{stdout.String(), stderr.String(), status}.wantError(t, exitFailure, interrupted)
}

func TestOutputIsTheSameOnAnyThreads(t *testing.T) {
	for _, generation := range []string{"power-law --vertices 2000 --mean-degree 12 --exponent 2.2", "gnp --vertices 12 --probability 0.4 --count 200"} {
		input := leman(t, "", strings.Fields("generate "+generation)...).output(t)
		for _, command := range []string{"info -", "census - --size 5 --disconnected", "cliques -", "cliques - --size 4"} {
			want := leman(t, input, strings.Fields(command+" --threads 1")...).output(t)
			for _, threads := range []string{"2", "7"} {
				if leman(t, input, strings.Fields(command+" --threads "+threads)...).output(t) != want {
					t.Errorf("%s differs on %s threads for %s", command, threads, generation)
				}
			}
		}
	}
}

func fileText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestOutputFormatFollowsExtension(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct{ flags, file, want string }{
		{"-o a.tsv", "a.tsv", "graph\tsize\tcount\nstdin\t2\t1\n"},
		{"-o a.CSV", "a.CSV", "graph,size,count\nstdin,2,1\n"},
		{"-o a.json", "a.json", `{"graph":"stdin","size":2,"count":1}`},
		{"-o b.csv --format table", "b.csv", "stdin  2         1\n"},
		{"-o a.npy", "a.npy", "\n\x01\x00\x00\x00\x00\x00\x00\x00"},
		{"-o b.npy", "b.names.json", `{"graph":"stdin","size":2}`},
	} {
		printed := leman(t, "a b\n", strings.Fields("cliques - --size 2 "+c.flags)...).output(t)
		if got := fileText(t, c.file); printed != "" || !strings.Contains(got, c.want) {
			t.Errorf("%s printed %q and wrote %q", c.flags, printed, got)
		}
	}
}

func TestEarlierFileSurvives(t *testing.T) {
	const content = "a b\n"
	path := tempFile(t, "earlier.txt", content)
	star := leman(t, "", "generate", "star", "--leaves", "200000").output(t)
	leman(t, star, "census", "-", "--size", "5", "-o", path, "--format", "npy").wantError(t, exitFailure, "int64")
	leman(t, "broken\n", "info", "-", "-o", path).wantError(t, exitFailure, "fields expected")
	leman(t, "", "info", path, "-o", path).wantError(t, exitUsage, "overwrite the input")

	redirected, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer redirected.Close()
	if status := newApp(redirected, io.Discard, io.Discard).execute(t.Context(), []string{"info", "-", "-o", path}); status != exitUsage {
		t.Errorf("status %d for writing over standard input", status)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 || fileText(t, path) != content {
		t.Errorf("left %v, and the file holds %q", entries, fileText(t, path))
	}
}

func TestProgressBarMakesWayForMessages(t *testing.T) {
	var screen strings.Builder
	c := newConsole(&screen)
	if c.progress() != nil {
		t.Error("progress is shown off a terminal")
	}
	c.nextDraw = time.Time{}
	c.draw("reading", 1, 2)
	c.say("done")
	if got := screen.String(); !strings.Contains(got, "=== ") || !strings.Contains(got, " 50%\r ") || !strings.HasSuffix(got, " \rleman: done\n") {
		t.Errorf("%q", got)
	}
}

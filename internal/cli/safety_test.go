//go:build unix

package cli

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"math/big"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

// process is for what only a real process shows: signals and pipes.
func process(t *testing.T, args ...string) (*exec.Cmd, *strings.Builder) {
	cmd, stderr := exec.CommandContext(t.Context(), must(os.Executable()), args...), &strings.Builder{}
	cmd.Args[0], cmd.Stderr = "leman", stderr // see TestMain
	return cmd, stderr
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSignalLeavesEarlierFile(t *testing.T) {
	signals := []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	for _, signal := range signals {
		path := tempFile(t, "out.tsv", "earlier")
		cmd, stderr := process(t, "census", "-", "-o", path)
		input := must(cmd.StdinPipe())
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// More than a pipe holds, so the run has opened its output and is reading.
		must(input.Write([]byte(strings.Repeat("1 2\n", 1<<18))))
		if err := cmd.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if cmd.Wait() == nil || fileText(t, path) != "earlier" {
			t.Errorf("%v: the run succeeded, or left %q", signal, fileText(t, path))
		}
		if left := must(os.ReadDir(filepath.Dir(path))); signal != syscall.SIGKILL && (len(left) != 1 || !strings.Contains(stderr.String(), interrupted)) {
			t.Errorf("%v: left %v, and said %q", signal, left, stderr)
		}
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	cmd, stderr := process(t, "find", karateFile, "-p", "path:9")
	output := must(cmd.StdoutPipe())
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	must(bufio.NewReader(output).ReadString('\n'))
	_ = output.Close()
	if err := cmd.Wait(); err != nil || stderr.Len() > 0 {
		t.Errorf("ended with %v, and said %q", err, stderr)
	}
}

func TestNamesSurviveEveryFormat(t *testing.T) {
	names := []string{"a\tb", `say "x"`, "two\nlines", "c,d;e", "=1+1", "@x", "-1", "é"}
	var input strings.Builder
	for _, name := range names {
		input.WriteString(`<node id="` + strings.NewReplacer(`"`, "&quot;", "\t", "&#9;", "\n", "&#10;").Replace(name) + `"/>`)
	}
	run := func(format string) string {
		return leman(t, "<graphml><graph>"+input.String()+"</graph></graphml>", "colors", "-", "--format", format).output(t)
	}
	var objects []struct{ Vertex string }
	if err := json.Unmarshal([]byte(run("json")), &objects); err != nil || !slices.EqualFunc(objects, names, func(o struct{ Vertex string }, name string) bool { return o.Vertex == name }) {
		t.Errorf("JSON has %q (%v)", objects, err)
	}
	names[4], names[5] = "'=1+1", "'@x"
	for format, comma := range map[string]rune{"csv": ',', "tsv": '\t'} {
		reader := csv.NewReader(strings.NewReader(run(format)))
		reader.Comma = comma
		if rows := must(reader.ReadAll())[1:]; !slices.EqualFunc(rows, names, func(row []string, name string) bool { return row[1] == name }) {
			t.Errorf("%s has %q", format, rows)
		}
	}
}

func TestJSONKeepsEveryDigit(t *testing.T) {
	star := leman(t, "", "generate", "star", "--leaves", "200001").output(t)
	var rows []struct{ Count any }
	if err := json.Unmarshal([]byte(leman(t, star, "count", "-", "-p", "star:2", "-p", "star:4", "--format", "json").output(t)), &rows); err != nil {
		t.Fatal(err)
	}
	if rows[0].Count != 200001*100000.0 || rows[1].Count != new(big.Int).Binomial(200001, 4).String() {
		t.Errorf("got %v", rows)
	}
}

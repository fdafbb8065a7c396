//go:build unix

package main

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == launchArgument {
		launchMain(os.Args[2:])
	}
	if len(os.Args) > 1 && os.Args[1] == libraryArgument {
		return // the calls in Go have a test of their own
	}
	m.Run()
}

// writeFolder returns a new folder with those files, all executable.
func writeFolder(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

// benchTriangles runs bench on one triangle, with shell scripts for leman and its peer.
func benchTriangles(t *testing.T, peer string, flags ...string) (string, error) {
	t.Helper()
	folder := writeFolder(t, map[string]string{
		"leman":                "#!/bin/sh\nprintf 'count\\n1\\n'",
		"kclist":               "#!/bin/sh\n" + peer,
		"graphs/wiki-Vote.txt": "5 6\n6 7\n7 5\n6 5\n",
	})
	args := []string{"-leman", folder + "/leman", "-kclist", folder + "/kclist", "-data", folder}
	args = append(append(args, "-jobs", "triangles", "-graphs", "wiki-Vote", "-runs", "1"), flags...)
	var out strings.Builder
	err := run(t.Context(), args, &out, io.Discard)
	return out.String(), err
}

func TestOutcomesOfAPeer(t *testing.T) {
	for _, c := range []struct{ peer, shown, fault string }{
		{`[ $(wc -l < "$2") -eq 3 ] && echo "Number of 3-cliques: $OMP_NUM_THREADS"`, "| 1 of 1 |", ""},
		{`echo "Number of 3-cliques: 2"`, "**differs**", "count 0 is 2"},
		{`echo "no memory" >&2; exit 3`, "kClist failed", "exit status 3: no memory"},
		{`echo something else`, "kClist failed", "unreadable result"},
	} {
		out, err := benchTriangles(t, c.peer)
		if !strings.Contains(out, c.shown) || (err == nil) != (c.fault == "") || err != nil && !strings.Contains(err.Error(), c.fault) {
			t.Errorf("%s: got error %v and\n%s", c.peer, err, out)
		}
	}
}

func TestBadFlags(t *testing.T) {
	for _, flags := range [][]string{{"-jobs", "none"}, {"-graphs", "none"}, {"-runs", "0"}, {"-orca", "./absent"}, {"stray"}} {
		if out, err := benchTriangles(t, "", flags...); err == nil || out != "" {
			t.Errorf("%v was accepted", flags)
		}
	}
}

func TestLaunchStopsAtTheTimeout(t *testing.T) {
	u, err := launch(t.Context(), t.TempDir(), 1, 20*time.Millisecond, "", []string{"sleep", "600"})
	if err != nil || !u.TimedOut || u.Failure != "" {
		t.Errorf("got %+v and error %v", u, err)
	}
}

func TestPeakMemoryIsTheProgramsOwn(t *testing.T) {
	const ours = 200 * megabyte
	ballast := bytes.Repeat([]byte{1}, ours)
	u, err := launch(t.Context(), t.TempDir(), 1, time.Minute, "", []string{"true"})
	if err != nil || u.PeakBytes == 0 || u.PeakBytes > ours/2 {
		t.Errorf("got %+v and error %v", u, err)
	}
	runtime.KeepAlive(ballast)
}

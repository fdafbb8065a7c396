package outfile

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// begin starts to write "new" to path, in a working directory where the file "out" holds "old".
// The path "link" is made a link to that file.
func begin(t *testing.T, path string) (*Set, *os.File) {
	t.Helper()
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("out", []byte("old"), 0o600))
	if path == "link" {
		check(t, os.Symlink("out", path))
	}
	var set Set
	file, err := set.Create(path)
	check(t, err)
	_, err = file.WriteString("new")
	check(t, err)
	return &set, file
}

func wantOut(t *testing.T, content string, files int) {
	t.Helper()
	text, err := os.ReadFile("out")
	check(t, err)
	entries, err := os.ReadDir(".")
	if string(text) != content || len(entries) != files {
		t.Errorf("got %q among %v, want %q among %d files (%v)", text, entries, content, files, err)
	}
}

func TestCommitReplacesAndKeepsPermissions(t *testing.T) {
	set, _ := begin(t, "out")
	before, err := os.Stat("out")
	check(t, err)
	wantOut(t, "old", 2)
	check(t, set.Commit())
	set.Discard()
	wantOut(t, "new", 1)
	if after, err := os.Stat("out"); err != nil || after.Mode() != before.Mode() {
		t.Errorf("the mode changed from %v (%v)", before.Mode(), err)
	}
}

func TestDiscardKeepsEarlierFile(t *testing.T) {
	set, _ := begin(t, "out")
	set.Discard()
	wantOut(t, "old", 1)
}

func TestOneFailureCommitsNothing(t *testing.T) {
	set, _ := begin(t, "out")
	second, err := set.Create("second")
	check(t, err)
	check(t, second.Close())
	if set.Commit() == nil {
		t.Error("committed a file that could not be closed")
	}
	set.Discard()
	wantOut(t, "old", 1)
}

func TestLinkIsFollowed(t *testing.T) {
	set, _ := begin(t, "link")
	check(t, set.Commit())
	wantOut(t, "new", 2)
}

func TestDeviceIsWrittenDirectly(t *testing.T) {
	set, file := begin(t, os.DevNull)
	if file.Name() != os.DevNull {
		set.Discard()
		t.Fatalf("opened %s", file.Name())
	}
	check(t, set.Commit())
}

func TestErrorsNameTheDestination(t *testing.T) {
	t.Chdir(t.TempDir())
	var set Set
	for _, path := range []string{"absent/out", "."} {
		if _, err := set.Create(path); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+":") || strings.Contains(err.Error(), "partial") {
			t.Errorf("got %v", err)
		}
	}
	check(t, os.WriteFile("locked", nil, 0o400))
	if os.Geteuid() != 0 { // root may write anything
		if _, err := set.Create("locked"); !errors.Is(err, fs.ErrPermission) {
			t.Errorf("got %v for a read-only file", err)
		}
	}
}

func TestConflicts(t *testing.T) {
	for first, second := range map[string]string{"link": "out", "fresh": "here/fresh"} {
		set, _ := begin(t, first)
		check(t, os.Symlink(".", "here"))
		if _, err := set.Create(second); !errors.As(err, new(ConflictError)) {
			t.Errorf("%s and %s: got %v", first, second, err)
		}
		set.Discard()
	}
	set, _ := begin(t, "link")
	info, err := os.Stat("out")
	check(t, err)
	late := set.Protect("out", info)
	set.Discard()
	if _, early := set.Create("out"); !errors.As(late, new(ConflictError)) || !errors.As(early, new(ConflictError)) {
		t.Errorf("got %v and %v", late, early)
	}
}

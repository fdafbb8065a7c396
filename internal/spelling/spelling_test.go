package spelling

import (
	"go/scanner"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestEachReaderGetsTheirOwnNames(t *testing.T) {
	for _, c := range []struct{ flags, inGo, inPython string }{
		{"give --header or --no-header", "give Options.Header = WithHeader or Options.Header = WithoutHeader", "give `header=True` or `header=False`"},
		{"give --input-format if it is one (--weight)", "give Options.Format if it is one (Options.Weight)", "give `input_format` if it is one (`weight`)"},
		{"give --delimiter tab, or --source 1", `give Options.Delimiter = '\t', or Options.Source = "1"`, "give `delimiter=\"tab\"`, or `source=1`"},
		{"--method local -k 3 would fit", `Options.Method = "local", Options.K = 3 would fit`, "`method=\"local\"`, `k=3` would fit"},
		{`a--header.txt: "x\" --header" is -1`, `a--header.txt: "x\" --header" is -1`, `a--header.txt: "x\" --header" is -1`},
	} {
		if got := ForCaller(c.flags); got != c.inGo {
			t.Errorf("Go reads %s, not %s", got, c.inGo)
		}
		if got := InPython(c.flags); got != c.inPython {
			t.Errorf("Python reads %s, not %s", got, c.inPython)
		}
	}
}

func TestOwnTextsStayAsTheyAre(t *testing.T) {
	for _, own := range []string{"/runs -r 2/graph -k 3.txt", `5" disk.txt`, "a-b b -p c --x", "old (--weight).csv"} {
		got := InPython(own+`:3: found "x --y"; give -k 3`, "3", "graph -k 3.txt", own)
		if want := own + `:3: found "x --y"; give ` + "`k=3`"; got != want {
			t.Errorf("Python reads %s, not %s", got, want)
		}
	}
}

func TestEveryFlagInTheLibraryHasAField(t *testing.T) {
	flag := regexp.MustCompile(`(^|[ (])--[a-z]`)
	files, _ := filepath.Glob("../../*/*.go")
	for _, name := range files {
		// A part records its question as a command line, which is no advice to a caller.
		if folder := filepath.Base(filepath.Dir(name)); strings.HasSuffix(name, "_test.go") || folder == "bench" || folder == "count" {
			continue
		}
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile(name, -1, len(source)), source, nil, 0)
		for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
			if text, _ := strconv.Unquote(literal); kind == token.STRING && flag.MatchString(ForCaller(text)) {
				t.Errorf("%s: a Go caller would read %q", name, ForCaller(text))
			}
		}
	}
}

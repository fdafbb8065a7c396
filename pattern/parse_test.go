package pattern_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/leman-graph/leman/pattern"
)

var goodPatterns = map[string]string{
	"Tailed Triangle":       "0-3 1-2 1-3 2-3",
	"chordal_C4":            "0-2 0-3 1-2 1-3 2-3",
	"3-star":                "0-1 0-2 0-3",
	" C4 ":                  "0-1 0-3 1-2 2-3",
	"K2 + 2K1":              "0-1 2 3",
	"K2,2":                  "0-2 0-3 1-2 1-3",
	"G2":                    "0-1 0-2 1-2",
	"vertex+arc":            "1>2 0",
	"feed-forward":          "0>1 0>2 1>2",
	"2-1, 1-0 0-1":          "0-1 1-2",
	"1-2 2-3":               "0-1 1-2",
	"a-c":                   "0-1",
	"in-out":                "0-1",
	"a":                     "0",
	"a:C":                   "0:C",
	"u v":                   "0 1",
	"a->b>a c":              "0>1 1>0 2",
	"a:C-b:N+ b-c":          "0:C-1:N+ 1-2",
	`é:'x y'-b:"\"" b:""`:   `0:"x y"-1:"\""`,
	"a-[double]-b-['=']-c":  `0-[double]-1 1-["="]-2`,
	"a-[on]>b b-[off]->a:G": "0:G-[on]>1 1-[off]>0",
}

func TestParse(t *testing.T) {
	for text, want := range goodPatterns {
		if got, err := pattern.Parse(text); err != nil || len(got) != 1 || got[0].Pattern.String() != want {
			t.Errorf("%s: %v, %v; want %s", text, got, err, want)
		}
	}
}

// In each bad pattern, § marks where the error must point.
var badPatterns = map[string]string{
	"§":                                  "expected a name",
	"§trangle":                           "did you mean triangle?",
	" §feed-forwrd":                      "did you mean feed-forward?",
	"§cycel:6":                           "did you mean cycle:6?",
	"§cycle6":                            "did you mean cycle:6?",
	"§K3+egde":                           "did you mean k3+edge?",
	"§zigzag":                            "give a name such as",
	"§house paw":                         "one pattern at a time",
	"§attributed triangle":               "needs its labels",
	"§cycle":                             "expected a number",
	"cycle:§2":                           "from 3 to 16 vertices",
	"cycle:§8..3":                        "write cycle:3..8",
	"star:§3..16":                        "the largest star is star:15",
	"clique:§99999999999999999999999":    "at most 16",
	"graphlet:§995":                      "from 0 to 994",
	"biclique:§3":                        "two sides",
	"§K9,9":                              "at most 16",
	"§9K2":                               "at most 16",
	"§0K2":                               "at least once",
	"§arc+edge":                          "cannot be mixed",
	"a-b-c-d-e-f-g-h-i-j-k-l-m-n-o-p-§q": "at most 16",
	"a-b b§>c":                           "cannot be mixed",
	"a-b b§-b":                           "no loops",
	"a-b c-§":                            "expected a vertex",
	"a-b§;c":                             "expected '-'",
	"a:C-b a:§N":                         `already has the label "C"`,
	"a-[x]-b§-[y]-a":                     "another label",
	"a-[x§-b":                            "expected ']'",
	"a:§-b":                              "expected a label",
	`a:§"C-b`:                            "not closed",
}

func TestParseErrorsPointAtTheFault(t *testing.T) {
	for marked, want := range badPatterns {
		before, after, _ := strings.Cut(marked, "§")
		_, err := pattern.Parse(before + after)
		var syntax *pattern.SyntaxError
		if !errors.As(err, &syntax) || syntax.Offset != len(before) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v\nwant %s", marked, err, want)
		}
		if strings.Contains(want, "at most") && !errors.Is(err, pattern.ErrTooLarge) {
			t.Errorf("%s: %v is not ErrTooLarge", marked, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range []map[string]string{goodPatterns, badPatterns} {
		for text := range texts {
			f.Add(strings.ReplaceAll(text, "§", ""))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		patterns, err := pattern.Parse(text)
		if (err == nil) == (len(patterns) == 0) || err != nil && err.Error() == "" {
			t.Fatalf("%d patterns, and the error %v", len(patterns), err)
		}
		for _, parsed := range patterns {
			p := parsed.Pattern
			if pattern.MustParse(p.String()) != p || len(parsed.VertexNames) != p.NumVertices() {
				t.Fatalf("%v does not read back", parsed)
			}
		}
	})
}

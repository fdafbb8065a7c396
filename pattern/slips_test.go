package pattern_test

import (
	"strings"
	"testing"

	"github.com/leman-graph/leman/pattern"
)

func TestGuessedNamesAreNotReadAsEdges(t *testing.T) {
	for text, want := range map[string]string{
		"4-path": "path:4", "5-wheel": "wheel:5", "4-cylce": "cycle:4", "4-clqiue": "clique:4", "3-thing": "give a name",
		"four-cycle": "give a name", "chordal-square": "give a name", "triangle-tailed": "give a name",
		"C3,C4": "one pattern at a time", "a<b": "b>a",
	} {
		if _, err := pattern.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	for _, text := range []string{"drug-target", "0-1", "1-a", "c1-c2", "p1-p2", "1-v2", "star>planet"} {
		if parsed, err := pattern.Parse(text); err != nil || parsed[0].Pattern.NumEdges() != 1 {
			t.Errorf("%s: got %v, want one edge", text, err)
		}
	}
}

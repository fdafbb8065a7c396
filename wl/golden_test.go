package wl_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/wl"
)

// Users store hashes and colours, so a version's file must never change. If this test fails,
// either undo the change, or raise the version, add its file and keep the old version computable.
func TestHashesAndColorsAreFrozen(t *testing.T) {
	t.Parallel()
	var got strings.Builder
	for _, directed := range []bool{false, true} {
		graphs := must(graphio.ReadFiles(t.Context(), []string{"testdata/golden.lg"}, graphio.Options{Directed: directed})).Graphs
		for _, options := range everyTest() {
			colors := must(wl.Colors(t.Context(), graphs, options))
			for i, hash := range must(wl.Hashes(t.Context(), graphs, options)) {
				fmt.Fprintf(&got, "%s\t%t\t%v\t%v\t%v\n", graphs[i].Name(), directed, options, hash, colors[i][0])
			}
		}
	}
	want := strings.Split(string(must(os.ReadFile(fmt.Sprintf("testdata/version%d.tsv", wl.Version)))), "\n")
	for i, line := range strings.Split(got.String(), "\n") {
		if i >= len(want) || line != strings.TrimSuffix(want[i], "\r") {
			t.Fatalf("line %d has changed to %q", i+1, line)
		}
	}
}

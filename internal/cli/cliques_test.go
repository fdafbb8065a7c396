package cli

import (
	"strings"
	"testing"
)

func TestCliques(t *testing.T) {
	complete := leman(t, "", "generate", "complete", "--vertices", "100").output(t)
	for _, c := range []struct{ stdin, args, rows string }{
		{"A_\nBw\n", "-", "1\t1\t2\n1\t2\t1\n2\t1\t3\n2\t2\t3\n2\t3\t1\n"},
		{"A_\nBw\n", "- --size 3", "1\t3\t0\n2\t3\t1\n"},
		{"", karateFile + " --size 4", "karate.txt\t4\t11\n"},
		{complete, "- --size 50", "stdin\t50\t100891344545564193334812497256\n"},
	} {
		if got := leman(t, c.stdin, strings.Fields("cliques "+c.args)...).output(t); got != "graph\tsize\tcount\n"+c.rows {
			t.Errorf("cliques %s: %q", c.args, got)
		}
	}
}

func TestCliquesOfPublicGraphs(t *testing.T) {
	eachPublicGraph(t, "cliques.tsv", func(t *testing.T, path string, want []map[string]string) {
		// Every size at once, but for facebook, whose larger cliques are beyond a quick test.
		counts := map[string]string{}
		if !strings.Contains(path, "facebook_combined") {
			for _, row := range leman(t, "", "cliques", path).rows(t) {
				counts[row["size"]] = row["count"]
			}
		}
		for _, row := range want {
			got, known := counts[row["size"]]
			if !known {
				got = leman(t, "", "cliques", path, "--size", row["size"]).rows(t)[0]["count"]
			}
			if got != row["count"] {
				t.Errorf("got %s, want %v", got, row)
			}
		}
	})
}

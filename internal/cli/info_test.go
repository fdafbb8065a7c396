package cli

import (
	"strings"
	"testing"
)

func TestInfo(t *testing.T) {
	const header = "graph\tvertices\tedges\tisolated\tmax_degree\tloops\trepeats\tvertex_labels\tedge_labels\tformat\n"
	for _, c := range []struct{ stdin, args, rows, notice string }{
		{"", karateFile, "karate.txt\t34\t78\t0\t17\t0\t0\t0\t0\tedges\n", ""},
		{"a b\nb a\nc c\n", "-", "stdin\t3\t1\t1\t1\t1\t1\t0\t0\tedges\n", "leman: stdin: dropped 1 self-loop\n"},
		{"a b\nb a\n", "- --directed", "stdin\t2\t2\t0\t2\t0\t0\t0\t0\tedges\n", ""},
		{"n;x;y\n1;a;b\n", "- --delimiter semicolon --source x --target 3", "stdin\t2\t1\t0\t1\t0\t0\t0\t0\tedges\n", "header"},
		{"5 1\n0 1\n", "- --header", "stdin\t5\t1\t3\t1\t0\t0\t0\t0\tedges\n", ""},
		{"5 1\n0 1\n", "- --no-header", "stdin\t3\t2\t0\t2\t0\t0\t0\t0\tedges\n", ""},
		{"2 1\n2\n1\n", "- --input-format metis", "stdin\t2\t1\t0\t1\t0\t0\t0\t0\tmetis\n", ""},
		{"t # =1+1\nv 0 C\nv 1 N\ne 0 1 s\n", "-", "'=1+1\t2\t1\t0\t1\t0\t0\t2\t1\ttve\n", ""},
		{"A_\nBw\n", "-", "1\t2\t1\t0\t1\t0\t0\t0\t0\tgraph6\n2\t3\t3\t0\t2\t0\t0\t0\t0\tgraph6\n", ""},
	} {
		got := leman(t, c.stdin, strings.Fields("info "+c.args)...)
		if got.output(t) != header+c.rows || !strings.Contains(got.stderr, c.notice) || c.notice == "" && got.stderr != "" {
			t.Errorf("info %s on %q: %+v", c.args, c.stdin, got)
		}
	}
}

//go:build unix

package main

import (
	"io"
	"strings"
	"testing"
)

func TestQueriesAreJoinedIntoOneFile(t *testing.T) {
	folder := writeFolder(t, map[string]string{
		"leman":              "#!/bin/sh\n[ \"$(cat \"$4\" \"$5\" | tr '\\n' ,)\" = one,two,host, ]",
		"graphs/HPRD.graph":  "host\n",
		"queries/a.graph":    "one",
		"queries/b.graph":    "two\n",
		"queries/README.txt": "no query\n",
	})
	args := []string{"-leman", folder + "/leman", "-data", folder, "-runs", "1", "-jobs"}
	var out strings.Builder
	if err := run(t.Context(), append(args, "queries"), &out, io.Discard); err != nil || !strings.Contains(out.String(), "s (1 s)") {
		t.Errorf("got error %v and\n%s", err, &out)
	}
	if err := run(t.Context(), append(args, "cycles"), &out, io.Discard); err == nil || !strings.Contains(err.Error(), "holds no wl/") {
		t.Errorf("missing data gave error %v", err)
	}
}

func TestShardsMustMergeIntoTheWholeResult(t *testing.T) {
	for script, fault := range map[string]bool{"echo same": false, "echo $1": true} {
		folder := writeFolder(t, map[string]string{"leman": "#!/bin/sh\n" + script})
		var out strings.Builder
		err := run(t.Context(), []string{"-leman", folder + "/leman", "-jobs", "shards", "-graphs", "dense"}, &out, io.Discard)
		if (err != nil) != fault || !strings.Contains(out.String(), "| `cliques` | dense |") {
			t.Errorf("%s: got error %v and\n%s", script, err, &out)
		}
	}
}

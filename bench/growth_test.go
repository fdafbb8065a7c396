//go:build unix

package main

import (
	"io"
	"strings"
	"testing"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
)

func TestGrowthRunsOnlyIfNamed(t *testing.T) {
	studies := func(ids ...string) []study { return chosenWork(ids)[len(groups())-1].studies }
	if usual, named := studies(), studies(growthGroup); len(usual) != 0 || len(named) != len(growthStudies) {
		t.Errorf("%d studies of growth run by default, and %d if named", len(usual), len(named))
	}
	for _, st := range growthStudies {
		for _, trend := range st.trends {
			for name := range strings.FieldsSeq(trend.shapes) {
				if shapes[name].size == 0 {
					t.Errorf("%s: there is no shape %s", trend.command, name)
				}
			}
		}
	}
}

func TestGrowthIsMarkedAboveTwiceTheNeed(t *testing.T) {
	run := func(seconds float64, mb int64, written int) result {
		r := took(seconds, mb, 0)
		r.answer.bytes = written
		return r
	}
	for _, c := range []struct {
		trend
		large result
		want  string
	}{
		{trend{}, run(20, 21, 1), "1.00 → 20.00 s, 1 → **21** MB"},
		{trend{}, run(21, 1, 1), "1.00 → **21.00** s, 1 → 1 MB"},
		{trend{}, run(21, 1, 50), "1.00 → 21.00 s, 1 → 1 MB"},
		{trend{pairwise: true}, run(150, 1, 1), "1.00 → 150.00 s, 1 → 1 MB"},
		{trend{pairwise: true}, stopped, "1.00 → **>60** s, 1 → – MB"},
	} {
		runs := []result{run(1, 1, 1), c.large}
		if got := growthCell(runs, c.needed(runs)); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestEveryCallInGoRuns(t *testing.T) {
	var graphs graph.Collection
	for g, err := range generate.GNP(8, 0.5).Graphs(t.Context(), 1, 20) {
		if graphs = append(graphs, g); err != nil {
			t.Fatal(err)
		}
	}
	for _, st := range growthStudies {
		for _, trend := range st.trends {
			if trend.inGo == nil || trend.model != "" || strings.Contains(trend.command, "--directed") {
				continue
			}
			if err := trend.inGo(t.Context(), graphs); err != nil {
				t.Errorf("%s: %v", trend.command, err)
			}
		}
	}
}

func TestGrowthFindsOutputThatDependsOnThreads(t *testing.T) {
	for script, fault := range map[string]bool{"echo same": false, "echo $GOMAXPROCS": true} {
		folder := writeFolder(t, map[string]string{"leman": "#!/bin/sh\n" + script})
		var out strings.Builder
		args := []string{"-leman", folder + "/leman", "-jobs", "growth-refinement", "-graphs", "text-ids", "-runs", "1"}
		if err := run(t.Context(), args, &out, io.Discard); (err != nil) != fault || !strings.Contains(out.String(), "| `colors` | text-ids |") {
			t.Errorf("%s: got error %v and\n%s", script, err, &out)
		}
	}
}

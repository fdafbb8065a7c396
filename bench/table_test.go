package main

import (
	"errors"
	"fmt"
	"math/big"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/leman-graph/leman/bench/internal/page"
)

func took(seconds float64, mb, count int64) result {
	return result{
		usage{Elapsed: time.Duration(seconds * float64(time.Second)), PeakBytes: mb * megabyte},
		answer{copies: counts{0: big.NewInt(count)}},
	}
}

var (
	stopped = result{usage: usage{Elapsed: time.Minute, TimedOut: true}}
	crashed = result{usage: usage{Failure: "exit status 1"}}
)

func TestTables(t *testing.T) {
	c := comparison{
		job{id: "id", title: "Job", leman: program{name: "leman"}, peers: []program{{name: "A"}, {name: "B"}}, typical: 4, worst: 2},
		[]row{
			{"facebook", took(0.5, 20, 7), []result{took(1, 5, 7), took(3, 5, 7)}},
			{"wiki-Vote", took(7.5, 20, 7), []result{stopped, crashed}},
			{"grid", took(1, 150, 7), []result{took(0.1, 900, 8), took(1.99, 140, 7)}},
		},
	}
	const want = `### Targets

| Job | Against | Speed (target) | Worst (target) | MB (target) | Agreed | Result |
| --- | --- | --: | --: | --: | --: | --: |
| Job | A, B | >4.0 (4) | **1.9** (2) | **150** (140) | 2 of 3 | **missed**: worst, memory |

### All

| Job | Input | leman, s | MB | Peers, s and MB | Ratio |
| --- | --- | --: | --: | --: | --: |
| Job | facebook | 0.500 | 20 | A 1.00, 5; B 3.00, 5 | 2.0 |
|  | wiki-Vote | 7.50 | 20 | A >60, –; B failed, – | >8.0 |
|  | grid | 1.00 | 150 | A 0.100, 900 **differs**; B 1.99, 140 | 1.9 |

`
	if got := targetsTable([]comparison{c}, nil).String() + comparisonTable("All", []comparison{c}).String(); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := fmt.Sprint(c.faults()); got != "[id on wiki-Vote: B: exit status 1 id on grid: A: count 0 is 8, and leman's is 7]" {
		t.Errorf("the faults are %s", got)
	}
}

func TestAnUnfinishedLemanMissesItsTargets(t *testing.T) {
	for _, run := range []result{stopped, crashed} {
		c := comparison{job{peers: []program{{}}, typical: 1, worst: 1}, []row{{"facebook", run, []result{stopped}}}}
		if got := strings.Join(c.score(), "|"); !strings.HasSuffix(got, "**missed**: speed, worst") {
			t.Errorf("got %s", got)
		}
		alone := outcome{study: study{limit: time.Hour, megabytes: 9}, oneThread: []result{run, took(1, 1, 1)}}
		if got := strings.Join(alone.score(), "|"); !strings.HasSuffix(got, "**missed**: speed, memory") {
			t.Errorf("got %s", got)
		}
	}
}

func TestOnlyLongJobsHaveATargetForThreads(t *testing.T) {
	o := outcome{oneThread: []result{took(0.5, 1, 1), took(4, 1, 1)}, twoThreads: []result{took(0.5, 1, 1), took(2, 1, 1)}}
	if got, want := strings.Join(threadsScore([]outcome{o})[2:], " "), "2.0 (1.8) 2.0 (1.8) – – met"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyAWholeRunRewritesTheTargetsAndTheChart(t *testing.T) {
	const old = "## Targets\n\n| old |\n"
	c := comparison{
		job{id: charted[0], title: "Job", peers: []program{{name: "A"}}, typical: 4},
		[]row{{"facebook", took(1, 1, 7), []result{took(12.5, 1, 7)}}},
	}
	r := results{comparisons: []comparison{c}, tables: []page.Table{targetsTable([]comparison{c}, nil)}}
	for _, whole := range []bool{false, true} {
		folder := t.TempDir()
		if err := errors.Join(os.WriteFile(folder+"/benchmarks.md", []byte(old), 0o600), r.rewriteManual(folder, whole)); err != nil {
			t.Fatal(err)
		}
		for _, file := range []string{"/benchmarks.md", "/speed.svg"} {
			if text, _ := os.ReadFile(folder + file); strings.Contains(string(text), "12.5") != whole {
				t.Errorf("a run that is whole (%t) left in %s:\n%s", whole, file, text)
			}
		}
	}
}

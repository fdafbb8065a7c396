package main

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"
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
	const want = `### The fastest peer's time over leman's

| Job | Typical ratio (target) | Worst ratio (target) | leman's peak MB | Graphs agreed |
| --- | --: | --: | --: | --: |
| Job | >4.0 (4: met) | 1.9 (2: **missed**) | 150 (**missed**) | 2 of 3 |

### Job

| Graph | leman, s | MB | A, s | MB | B, s | MB | Ratio |
| --- | --: | --: | --: | --: | --: | --: | --: |
| facebook | 0.500 | 20 | 1.00 | 5 | 3.00 | 5 | 2.0 |
| wiki-Vote | 7.50 | 20 | >60 | – | failed | – | >8.0 |
| grid | 1.00 | 150 | 0.100 **differs** | 900 | 1.99 | 140 | 1.9 |

`
	if got := comparisonTables([]comparison{c}); got != want {
		t.Errorf("got\n%s", got)
	}
	if got := fmt.Sprint(c.faults()); got != "[id on wiki-Vote: B: exit status 1 id on grid: A: count 0 is 8, and leman's is 7]" {
		t.Errorf("the faults are %s", got)
	}
}

func TestAnUnfinishedLemanMissesItsTargets(t *testing.T) {
	for _, outcome := range []result{stopped, crashed} {
		c := comparison{job{typical: 1, worst: 1}, []row{{"facebook", outcome, []result{stopped}}}}
		if got := strings.Join(c.summary(), "|"); strings.Count(got, "0.0 (1: **missed**)") != 2 {
			t.Errorf("got %s", got)
		}
	}
}

func TestOnlyLongJobsHaveATargetForThreads(t *testing.T) {
	got := gainCell(took(0.5, 1, 1), took(0.5, 1, 1)) + ", " + gainCell(took(4, 1, 1), took(2, 1, 1))
	if want := "1.0, 2.0 (1.8: met)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

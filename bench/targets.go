package main

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/leman-graph/leman/bench/internal/page"
)

const targetsTitle = "Targets"

// smallMemory meets the memory target whatever the peer needs.
const smallMemory = 100 * megabyte

// twoThreadGain is the target for jobs that take one thread over a second.
const twoThreadGain = 1.8

// A scorecard is one row of the table of targets, and notes what was missed while its cells are made.
type scorecard struct{ missed []string }

// judge shows a figure beside its target. The aspect names it if it is missed.
func (s *scorecard) judge(aspect string, met bool, figure string, target any) string {
	if !met {
		s.missed, figure = append(s.missed, aspect), "**"+figure+"**"
	}
	return fmt.Sprintf("%s (%v)", figure, target)
}

// ratios judges the combination of some ratios, unless there is none or the target is 0.
func (s *scorecard) ratios(aspect string, ratios []ratio, combine func([]ratio) ratio, target float64) string {
	if len(ratios) == 0 || target == 0 {
		return none
	}
	r := combine(ratios)
	return s.judge(aspect, r.value >= target, r.String(), target)
}

func (s *scorecard) row(cells ...string) []string {
	if len(s.missed) == 0 {
		return append(cells, "met")
	}
	return append(cells, "**missed**: "+strings.Join(s.missed, ", "))
}

// ratios returns those of the inputs that are typical, which are the public ones or the only one, and those of all.
func (c comparison) ratios() (typical, all []ratio) {
	for _, r := range c.rows {
		if ratio, found := r.ratio(); found {
			if all = append(all, ratio); inputs[r.input].public() || len(c.inputs) == 1 {
				typical = append(typical, ratio)
			}
		}
	}
	return typical, all
}

// rivals names the peers that were fastest on some input.
func (c comparison) rivals() string {
	var names []string
	for i, peer := range c.peers {
		if slices.ContainsFunc(c.rows, func(r row) bool { return r.fastest() == i }) {
			names = append(names, peer.name)
		}
	}
	return strings.Join(names, ", ")
}

// score returns c's row of the targets, or nil if it has no target or no peer.
func (c comparison) score() []string {
	typical, all := c.ratios()
	if c.typical == 0 || len(all) == 0 {
		return nil
	}
	var used, allowed int64 // on the input where leman comes nearest to its allowance
	agreed := 0
	for _, r := range c.rows {
		if peer := r.fastest(); peer >= 0 {
			limit := max(smallMemory, r.peers[peer].PeakBytes)
			if allowed == 0 || float64(r.leman.PeakBytes)/float64(limit) > float64(used)/float64(allowed) {
				used, allowed = r.leman.PeakBytes, limit
			}
		}
		if r.agreed() {
			agreed++
		}
	}
	var s scorecard
	return s.row(c.title, c.rivals(), s.ratios("speed", typical, geometricMean, c.typical), s.ratios("worst", all, least, c.worst),
		s.judge("memory", used <= allowed, megabytes(used), megabytes(allowed)), fmt.Sprintf("%d of %d", agreed, len(c.rows)))
}

// score returns the study's row of the targets, from its slowest and its largest run, or nil if it has no target.
func (o outcome) score() []string {
	if o.limit == 0 && o.megabytes == 0 {
		return nil
	}
	var slowest result
	var peak int64
	for _, r := range o.oneThread {
		slowest, peak = slower(slowest, r), max(peak, r.PeakBytes)
	}
	var s scorecard
	speed, memory := timeCell(slowest)+" s", megabytes(peak)
	if o.limit > 0 {
		speed = s.judge("speed", slowest.finished() && slowest.Elapsed <= o.limit, speed, fmt.Sprint(o.limit.Seconds(), " s"))
	}
	if o.megabytes > 0 {
		memory = s.judge("memory", slowest.finished() && peak <= o.megabytes*megabyte, memory, o.megabytes)
	}
	return s.row(o.title, none, speed, none, memory, none)
}

// threadsScore returns the row for the gain of two threads, or nil if no job was long enough.
func threadsScore(outcomes []outcome) []string {
	var gains []ratio
	for _, o := range outcomes {
		for i, two := range o.twoThreads {
			if one := o.oneThread[i]; one.finished() && one.Elapsed >= time.Second {
				gains = append(gains, gain(one, two))
			}
		}
	}
	if len(gains) == 0 {
		return nil
	}
	var s scorecard
	return s.row(fmt.Sprintf("Two threads, on %d jobs over a second", len(gains)), "One thread",
		s.ratios("speed", gains, geometricMean, twoThreadGain), s.ratios("worst", gains, least, twoThreadGain), none, none)
}

func targetsTable(comparisons []comparison, outcomes []outcome) page.Table {
	rows := [][]string{{"Job", "Against", "Speed (target)", "Worst (target)", "MB (target)", "Agreed", "Result"}}
	for _, c := range comparisons {
		rows = append(rows, c.score())
	}
	for _, o := range outcomes {
		rows = append(rows, o.score())
	}
	rows = slices.DeleteFunc(append(rows, threadsScore(outcomes)), func(row []string) bool { return row == nil })
	return page.Table{Title: targetsTitle, Rows: rows, Words: 1}
}

package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/leman-graph/leman/bench/internal/page"
)

// A comparison is a job's results. Its peers are those that were given.
type comparison struct {
	job
	rows []row
}

type row struct {
	input string
	leman result
	peers []result
}

const megabyte = 1_000_000

// none fills a cell that has no figure.
const none = "–"

// disagreement returns how a peer's answer differs from leman's, if both have one.
func (r row) disagreement(peer result) error {
	if !r.leman.finished() || !peer.finished() {
		return nil
	}
	return difference(r.leman.answer, peer.answer)
}

// agreed reports whether some peer confirmed leman's answer.
func (r row) agreed() bool {
	return r.leman.finished() && slices.ContainsFunc(r.peers, func(peer result) bool {
		return peer.finished() && !peer.answer.unchecked && r.disagreement(peer) == nil
	})
}

// fastest returns the place of the quickest peer that neither failed nor disagreed, or -1.
func (r row) fastest() int {
	best := -1
	for i, peer := range r.peers {
		if peer.Failure == "" && r.disagreement(peer) == nil && (best < 0 || peer.Elapsed < r.peers[best].Elapsed) {
			best = i
		}
	}
	return best
}

// A ratio is a peer's time over leman's. It is 0 if leman did not finish.
type ratio struct {
	value   float64
	atLeast bool // a peer was stopped, so the true ratio is larger
}

func (r row) ratio() (ratio, bool) {
	peer := r.fastest()
	if peer < 0 {
		return ratio{}, false
	}
	return gain(r.peers[peer], r.leman), true
}

// gain returns how many times faster the second run was.
func gain(slow, fast result) ratio {
	if !fast.finished() {
		return ratio{}
	}
	return ratio{slow.Elapsed.Seconds() / fast.Elapsed.Seconds(), slow.TimedOut}
}

// String rounds down, so that a missed target never reads as met.
func (r ratio) String() string {
	text := strconv.FormatFloat(math.Floor(r.value*10)/10, 'f', 1, 64)
	if r.value >= 100 {
		text = strconv.Itoa(int(r.value))
	}
	if r.atLeast {
		return ">" + text
	}
	return text
}

func geometricMean(ratios []ratio) ratio {
	mean := ratio{value: 1}
	for _, r := range ratios {
		mean = ratio{mean.value * r.value, mean.atLeast || r.atLeast}
	}
	mean.value = math.Pow(mean.value, 1/float64(len(ratios)))
	return mean
}

func least(ratios []ratio) ratio {
	worst := ratios[0]
	for _, r := range ratios {
		if r.value < worst.value {
			worst = r
		}
	}
	return worst
}

func comparisonTable(title string, comparisons []comparison) page.Table {
	rows := [][]string{{"Job", "Input", "leman, s", "MB", "Peers, s and MB", "Ratio"}}
	for _, c := range comparisons {
		job := c.title
		for _, r := range c.rows {
			var peers []string
			for i, peer := range r.peers {
				cell := fmt.Sprintf("%s %s, %s", c.peers[i].name, timeCell(peer), megabytes(peer.PeakBytes))
				if r.disagreement(peer) != nil {
					cell += " **differs**"
				}
				peers = append(peers, cell)
			}
			last := none
			if ratio, found := r.ratio(); found {
				last = ratio.String()
			}
			rows, job = append(rows, []string{job, r.input, timeCell(r.leman), megabytes(r.leman.PeakBytes), strings.Join(peers, "; "), last}), ""
		}
	}
	return page.Table{Title: title, Rows: rows, Words: 1}
}

// faults returns the failures and disagreements.
func (c comparison) faults() []error {
	var faults []error
	for _, r := range c.rows {
		note := func(p program, outcome result, err error) {
			if outcome.Failure != "" {
				err = errors.New(outcome.Failure)
			}
			if err != nil {
				faults = append(faults, fmt.Errorf("%s on %s: %s: %w", c.id, r.input, p.name, err))
			}
		}
		note(c.leman, r.leman, nil)
		for i, peer := range r.peers {
			note(c.peers[i], peer, r.disagreement(peer))
		}
	}
	return faults
}

func timeCell(r result) string {
	seconds := r.Elapsed.Seconds()
	switch {
	case r.answer.accuracy > 0:
		return fmt.Sprintf("%.2f (%.1f%%)", seconds, r.answer.accuracy)
	case r.Failure != "":
		return "failed"
	case r.TimedOut:
		return fmt.Sprintf(">%.3g", seconds)
	case seconds < 1:
		return fmt.Sprintf("%.3f", seconds)
	default:
		return fmt.Sprintf("%.2f", seconds)
	}
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return none
	}
	return strconv.FormatInt((bytes+megabyte/2)/megabyte, 10)
}

package main

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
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

// smallMemory meets the memory target whatever the peer needs.
const smallMemory = 100 * megabyte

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

// fastest returns the quickest peer that neither failed nor disagreed.
func (r row) fastest() (best result, found bool) {
	for _, peer := range r.peers {
		if peer.Failure == "" && r.disagreement(peer) == nil && (!found || peer.Elapsed < best.Elapsed) {
			best, found = peer, true
		}
	}
	return best, found
}

// A ratio is a peer's time over leman's. It is 0 if leman did not finish.
type ratio struct {
	value   float64
	atLeast bool // a peer was stopped, so the true ratio is larger
}

func (r row) ratio() (ratio, bool) {
	peer, found := r.fastest()
	if !found || !r.leman.finished() {
		return ratio{}, found
	}
	return ratio{peer.Elapsed.Seconds() / r.leman.Elapsed.Seconds(), peer.TimedOut}, true
}

// String rounds down, so that a missed target never reads as met.
func (r ratio) String() string {
	text := strconv.FormatFloat(math.Floor(r.value*10)/10, 'f', 1, 64)
	if r.atLeast {
		return ">" + text
	}
	return text
}

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "**missed**"
}

func against(ratios []ratio, combine func([]ratio) ratio, target float64) string {
	if len(ratios) == 0 {
		return "–"
	}
	r := combine(ratios)
	if target == 0 {
		return r.String()
	}
	return fmt.Sprintf("%v (%g: %s)", r, target, verdict(r.value >= target))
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

func (c comparison) summary() []string {
	var public, all []ratio
	var peak int64
	lean, checked := true, 0
	for _, r := range c.rows {
		peer, _ := r.fastest()
		peak = max(peak, r.leman.PeakBytes)
		if ratio, found := r.ratio(); found {
			lean = lean && r.leman.PeakBytes <= max(smallMemory, peer.PeakBytes)
			all = append(all, ratio)
			if inputs[r.input].public() {
				public = append(public, ratio)
			}
			if r.agreed() {
				checked++
			}
		}
	}
	memory := megabytes(peak)
	if len(all) > 0 && peak > 0 {
		memory += " (" + verdict(lean) + ")"
	}
	agreed := fmt.Sprintf("%d of %d", checked, len(c.rows))
	return []string{c.title, against(public, geometricMean, c.typical), against(all, least, c.worst), memory, agreed}
}

func (c comparison) details() string {
	header := []string{"Graph", "leman, s", "MB"}
	for _, peer := range c.peers {
		header = append(header, peer.name+", s", "MB")
	}
	table := [][]string{append(header, "Ratio")}
	for _, r := range c.rows {
		cells := []string{r.input, timeCell(r.leman), megabytes(r.leman.PeakBytes)}
		for _, peer := range r.peers {
			cell := timeCell(peer)
			if r.disagreement(peer) != nil {
				cell += " **differs**"
			}
			cells = append(cells, cell, megabytes(peer.PeakBytes))
		}
		last := "–"
		if ratio, found := r.ratio(); found {
			last = ratio.String()
		}
		table = append(table, append(cells, last))
	}
	return markdown(c.title, table)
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

func comparisonTables(comparisons []comparison) string {
	if len(comparisons) == 0 {
		return ""
	}
	summary := [][]string{{"Job", "Typical ratio (target)", "Worst ratio (target)", "leman's peak MB", "Graphs agreed"}}
	var details strings.Builder
	for _, c := range comparisons {
		summary = append(summary, c.summary())
		details.WriteString(c.details())
	}
	return markdown("The fastest peer's time over leman's", summary) + details.String()
}

// markdown formats a titled table whose first row is the header.
func markdown(title string, table [][]string) string {
	rule := append([]string{"---"}, slices.Repeat([]string{"--:"}, len(table[0])-1)...)
	lines := []string{"### " + title, ""}
	for _, cells := range slices.Insert(table, 1, rule) {
		lines = append(lines, "| "+strings.Join(cells, " | ")+" |")
	}
	return strings.Join(lines, "\n") + "\n\n"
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
		return "–"
	}
	return strconv.FormatInt((bytes+megabyte/2)/megabyte, 10)
}

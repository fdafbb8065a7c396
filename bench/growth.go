package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/leman-graph/leman/bench/internal/page"
)

const (
	growthFactor  = 10
	growthTimeout = 30 * time.Second
	// growthRepeatTime is like repeatTime, for the many runs of these studies.
	growthRepeatTime = 150 * time.Millisecond
)

//go:embed call.py
var pythonCaller string

// A way makes the program that does a trend's job through one interface. It has no steps if the interface is not timed.
type way func(t trend, f family, times, threads int) program

// ways starts with the command line, whose output tells how much growth a job needs.
var ways = []way{throughCommand, throughGo, throughPython}

func throughCommand(t trend, f family, times, threads int) program {
	words := strings.NewReplacer("GRAPH", f.path(), "SIZE", strconv.Itoa(f.size*times)).Replace(t.command)
	if strings.Contains(t.command, "SIZE") || t.part != "" {
		return program{name: "leman", steps: [][]string{strings.Fields("leman " + words)}, threads: threads, read: readDigest}
	}
	return leman(f.path(), threads, readDigest, strings.Fields(words)...)
}

func throughGo(t trend, f family, _, threads int) program {
	if t.inGo == nil {
		return program{}
	}
	return program{name: "Go", steps: [][]string{{self, libraryArgument, t.command, f.path()}}, threads: threads, read: readDigest}
}

func throughPython(t trend, f family, _, threads int) program {
	if t.python == "" {
		return program{}
	}
	return program{
		name: "Python", steps: [][]string{{"python", "call.py", t.python, f.path()}}, files: map[string]string{"call.py": pythonCaller},
		threads: threads, reportsTime: true, read: readDigest,
	}
}

// growth measures st's trends.
func (s *session) growth(ctx context.Context, st study) (outcome, error) {
	header := []string{"Command", "Shape", "Needed", "Command line", "Go", "Python"}
	o := outcome{study: st, table: page.Table{Title: st.title, Rows: [][]string{header}, Words: 1}}
	for _, t := range st.trends {
		for name := range strings.FieldsSeq(t.shapes) {
			if !selects(s.graphs, name) {
				continue
			}
			if err := s.prepareTrend(ctx, t, name); err != nil {
				return o, err
			}
			cells, needed := []string{shown(t.command), name}, 0.0
			for i, through := range ways {
				runs, err := s.follow(ctx, t, name, through)
				if err != nil {
					return o, err
				}
				if i == 0 {
					needed = t.needed(runs)
					cells = append(cells, fmt.Sprintf("%.0f", needed))
				}
				if i == 0 && len(runs) == 3 { // only the command line writes its result
					o.note(t.command, name, runs[1:]...)
				} else if len(runs) > 0 {
					o.note(t.command, name, runs[len(runs)-1])
				}
				cells = append(cells, growthCell(runs, needed))
			}
			o.table.Rows = append(o.table.Rows, cells)
		}
	}
	return o, nil
}

// prepareTrend writes both sizes of the shape, and the other files that t reads.
func (s *session) prepareTrend(ctx context.Context, t trend, name string) error {
	write := func(command, file, shape string, times int) error {
		input, err := s.prepareShape(ctx, shape, times)
		if err != nil || command == "" {
			return err
		}
		return s.runUntimed(ctx, input, command+" -o "+file, shapes[shape].path())
	}
	if t.model != "" {
		if err := write(t.model, modelFile, "classes", 1); err != nil {
			return err
		}
	}
	return errors.Join(write(t.part, partFile, name, 1), write(t.part, partFile, name, growthFactor))
}

// follow runs the smaller input, the larger, and the larger on two threads, until one does not finish.
func (s *session) follow(ctx context.Context, t trend, name string, through way) (runs []result, err error) {
	for _, run := range []struct{ times, threads int }{{1, 1}, {growthFactor, 1}, {growthFactor, 2}} {
		p := through(t, shapes[name], run.times, run.threads)
		if p.steps == nil || !s.has(p) {
			return nil, nil
		}
		p.timeout, p.repeatTime = min(s.timeout, growthTimeout), growthRepeatTime
		next, err := s.measure(ctx, p, shapeFolder(name, run.times))
		if runs = append(runs, next); err != nil || !next.finished() {
			return runs, err
		}
	}
	return runs, nil
}

// needed returns how many times the job itself grows, from the runs of the command line.
func (t trend) needed(runs []result) float64 {
	if t.pairwise {
		return growthFactor * growthFactor
	}
	if len(runs) < 2 || runs[0].answer.bytes == 0 {
		return growthFactor
	}
	return max(growthFactor, float64(runs[1].answer.bytes)/float64(runs[0].answer.bytes))
}

// growthCell shows the runs of [session.follow]. A cost that grew by more than twice what was needed is in bold.
func growthCell(runs []result, needed float64) string {
	if len(runs) == 0 {
		return none
	}
	if len(runs) == 1 {
		return "**" + timeCell(runs[0]) + "**"
	}
	small, large := runs[0], runs[1]
	pair := func(from, to, unit string, excessive bool) string {
		if excessive {
			to = "**" + to + "**"
		}
		return from + " → " + to + " " + unit
	}
	parts := []string{
		pair(timeCell(small), timeCell(large), "s", !large.finished() || float64(large.Elapsed) > 2*needed*float64(small.Elapsed)),
		pair(megabytes(small.PeakBytes), megabytes(large.PeakBytes), "MB", float64(large.PeakBytes) > 2*needed*float64(small.PeakBytes)),
	}
	if len(runs) == 3 {
		parts = append(parts, "×"+gain(large, runs[2]).String())
	}
	return strings.Join(parts, ", ")
}

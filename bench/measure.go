package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A program is one way to do a job. It runs in an empty folder inside its input's folder.
type program struct {
	name string
	// steps are timed together. Each starts with a key of binaries.
	steps [][]string
	// answerSteps, if any, are run once more, untimed, because the steps write no answer.
	answerSteps [][]string
	// files are written beforehand, by name.
	files map[string]string
	stdin string // a file, or ""
	// reportsTime takes the time from a line "seconds: S" that the program prints.
	reportsTime bool
	threads     int // 0 means 1
	// timeout and repeatTime, unless 0, replace the usual ones.
	timeout, repeatTime time.Duration
	read                func(folder fs.FS) (answer, error)
}

// A result is the fastest run of a program on one input.
type result struct {
	usage
	answer answer
}

func (r result) finished() bool { return !r.TimedOut && r.Failure == "" }

// slower returns the run that took longer, or one that did not finish.
func slower(a, b result) result {
	if a.finished() && (!b.finished() || b.Elapsed > a.Elapsed) {
		return b
	}
	return a
}

// repeatTime is how long a program is run over and over, to find its fastest run.
const repeatTime = 3 * time.Second

// longTimeout is for the few programs that are known to need minutes.
const longTimeout = 5 * time.Minute

// answerPatience is how many timeouts a program's answerSteps may take.
const answerPatience = 4

func (s *session) has(p program) bool {
	return !slices.ContainsFunc(p.steps, func(step []string) bool { return s.paths[step[0]] == "" })
}

// measure times p on the named input, unless another job has done so. The program's own
// failure is part of the result; an error means that bench cannot go on.
func (s *session) measure(ctx context.Context, p program, input string) (result, error) {
	key := fmt.Sprint(input, p.name, p.steps, p.files, p.threads)
	if r, ok := s.measured[key]; ok {
		return r, nil
	}
	folder := filepath.Join(s.work, input, "run")
	var best result
	for runs, spent := 0, time.Duration(0); runs < s.runs && spent < cmp.Or(p.repeatTime, repeatTime) && best.finished(); runs++ {
		u, err := s.runOnce(ctx, p, p.steps, cmp.Or(p.timeout, s.timeout), folder)
		if err != nil {
			return result{}, err
		}
		spent += u.Elapsed
		if p.reportsTime && !u.TimedOut && u.Failure == "" {
			seconds, err := findNumber(os.DirFS(folder), "seconds")
			if u.Elapsed = time.Duration(seconds * float64(time.Second)); err != nil {
				u.Failure = "unreadable time: " + err.Error()
			}
		}
		if runs == 0 || u.Elapsed < best.Elapsed || u.Failure != "" || u.TimedOut {
			best.usage = u
		}
	}
	if best.finished() && p.answerSteps != nil {
		u, err := s.runOnce(ctx, p, p.answerSteps, answerPatience*s.timeout, folder)
		if err != nil {
			return result{}, err
		}
		best.Failure = u.Failure
	}
	if best.finished() {
		var err error
		if best.answer, err = p.read(os.DirFS(folder)); err != nil {
			best.Failure = "unreadable result: " + err.Error()
		}
	}
	s.measured[key] = best
	_, err := fmt.Fprintf(s.log, "%s on %s, %v: %s\n", p.name, input, p.steps[len(p.steps)-1][1:], timeCell(best))
	return best, errors.Join(err, os.RemoveAll(folder))
}

func (s *session) runOnce(ctx context.Context, p program, steps [][]string, timeout time.Duration, folder string) (usage, error) {
	if err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o700)); err != nil {
		return usage{}, err
	}
	for name, text := range p.files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			return usage{}, err
		}
	}
	var total usage
	for _, step := range steps {
		command := append([]string{s.paths[step[0]]}, step[1:]...)
		u, err := launch(ctx, folder, max(1, p.threads), timeout-total.Elapsed, p.stdin, command)
		if err != nil {
			return usage{}, err
		}
		u.Elapsed, u.PeakBytes = total.Elapsed+u.Elapsed, max(total.PeakBytes, u.PeakBytes)
		if total = u; u.TimedOut || u.Failure != "" {
			break
		}
	}
	return total, nil
}

// runUntimed has leman write a file that a later program reads.
func (s *session) runUntimed(ctx context.Context, input, command, file string) error {
	p := leman(file, 1, nil, strings.Fields(command)...)
	u, err := s.runOnce(ctx, p, p.steps, longTimeout, filepath.Join(s.work, input, "run"))
	if err == nil && !(result{usage: u}).finished() {
		err = fmt.Errorf("%s did not finish: %s", command, u.Failure)
	}
	return err
}

// compare runs a job on each of its inputs that was chosen.
func (s *session) compare(ctx context.Context, j job) (comparison, error) {
	j.peers = slices.DeleteFunc(slices.Clone(j.peers), func(p program) bool { return !s.has(p) })
	c := comparison{job: j}
	for _, input := range s.chosen(j.inputs) {
		if err := s.prepare(ctx, input); err != nil {
			return c, err
		}
		var results []result
		for _, p := range append([]program{j.leman}, j.peers...) {
			r, err := s.measure(ctx, p, input)
			if err != nil {
				return c, err
			}
			results = append(results, r)
		}
		c.rows = append(c.rows, row{input: input, leman: results[0], peers: results[1:]})
	}
	return c, nil
}

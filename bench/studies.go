package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/leman-graph/leman/bench/internal/page"
)

// A study times leman alone, with each command on each input.
type study struct {
	id, title        string
	commands, inputs []string
	threads          bool // times two threads as well as one
	onRequest        bool
	limit            time.Duration // the target for one thread, if there is one
	megabytes        int64         // likewise
	pairs            bool          // shows how many pairs compare separated
	model            string        // the command that first writes modelFile from the input, if any
	timeout          time.Duration // in place of the usual one, unless 0
	trends           []trend       // in place of commands and inputs, for a study of growth
	splits           []split       // likewise, for a study of shards
}

var countingStudies = []study{
	{
		id: "shapes", title: "Stars, wheels and 100,000 small graphs",
		commands: []string{"census --size 5", "cliques"},
		inputs:   []string{"star-100k", "star-1M", "wheel-100k", "wheel-1M", "small-graphs"},
	},
	{
		id: "cycles", title: "Cycles at each vertex of 5,000 graphs", limit: time.Second,
		commands: []string{"count -p cycle:3..8 --per vertex"}, inputs: []string{"counting5000"},
	},
	{
		id: "queries", title: "200 labelled queries in one call", limit: time.Second,
		commands: []string{"count --mappings -p " + patternFile}, inputs: []string{"HPRD-labelled"},
	},
	{
		id: "threads", title: "Counting on two threads", threads: true,
		commands: []string{"census --size 5", "orbits --size 5", "cliques --size 8"},
		inputs:   []string{"facebook", "hubs", "core"},
	},
	{
		id: "scale", title: "Census of 1, 10 and 100 million edges", threads: true, megabytes: 4000, timeout: longTimeout,
		commands: []string{"census --size 4"}, inputs: []string{"edges-1M", "edges-10M", "edges-100M"},
	},
	shardStudy,
}

// An outcome is what a study measured.
type outcome struct {
	study
	table                 page.Table
	oneThread, twoThreads []result // in the order of the rows
	faults                error
}

// note keeps the failures among the runs of a command, which must all write the same.
func (o *outcome) note(command, input string, runs ...result) {
	for _, r := range runs {
		if r.Failure != "" {
			o.faults = errors.Join(o.faults, fmt.Errorf("%s on %s: %s", command, input, r.Failure))
		} else if r.finished() && runs[0].finished() && r.answer.cells != runs[0].answer.cells {
			o.faults = errors.Join(o.faults, fmt.Errorf("%s on %s: the output differs between runs", command, input))
		}
	}
}

func (s *session) study(ctx context.Context, st study) (outcome, error) {
	if st.trends != nil {
		return s.growth(ctx, st)
	}
	if st.splits != nil {
		return s.balance(ctx, st)
	}
	header := []string{"Command", "Input", "Seconds", "MB"}
	if st.threads {
		header = append(header, "Two threads, s", "MB", "Gain")
	}
	if st.pairs {
		header = append(header, "Pairs separated")
	}
	o := outcome{study: st, table: page.Table{Title: st.title, Rows: [][]string{header}, Words: 1}}
	for _, command := range st.commands {
		for _, name := range s.chosen(st.inputs) {
			runs, err := s.timeAlone(ctx, st, command, name)
			if err != nil {
				return o, err
			}
			o.add(command, name, runs)
		}
	}
	return o, nil
}

// timeAlone runs one of st's commands on one thread, and then on two if st asks for that.
func (s *session) timeAlone(ctx context.Context, st study, command, name string) (runs []result, err error) {
	if err = s.prepare(ctx, name); err == nil && st.model != "" {
		err = s.runUntimed(ctx, name, st.model+" -o "+modelFile, inputs[name].lemanPath())
	}
	read := readDigest
	if st.pairs {
		read = readSeparated
	}
	for threads := 1; err == nil && (threads == 1 || threads == 2 && st.threads); threads++ {
		p := leman(inputs[name].lemanPath(), threads, read, strings.Fields(command)...)
		p.name, p.timeout = "leman alone", st.timeout // the name keeps a job's result, which has no digest, from being reused
		var r result
		r, err = s.measure(ctx, p, name)
		runs = append(runs, r)
	}
	return runs, err
}

// add appends the row of one command's runs on an input.
func (o *outcome) add(command, input string, runs []result) {
	o.note(command, input, runs...)
	one, cells := runs[0], []string{shown(command), input}
	for _, r := range runs {
		cells = append(cells, timeCell(r), megabytes(r.PeakBytes))
	}
	if o.oneThread = append(o.oneThread, one); len(runs) > 1 {
		o.twoThreads, cells = append(o.twoThreads, runs[1]), append(cells, gain(one, runs[1]).String())
	}
	if o.pairs && one.finished() {
		cells = append(cells, one.answer.copies[0].String())
	} else if o.pairs {
		cells = append(cells, none)
	}
	o.table.Rows = append(o.table.Rows, cells)
}

// shown returns a command as code, without the folders of its files.
func shown(command string) string { return "`" + strings.ReplaceAll(command, "../", "") + "`" }

func readDigest(folder fs.FS) (answer, error) {
	text, err := fs.ReadFile(folder, stdoutFile)
	return answer{cells: fmt.Sprintf("%x", sha256.Sum256(text)), bytes: len(text)}, err
}

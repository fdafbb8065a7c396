package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/leman-graph/leman/bench/internal/page"
)

const shardCount = 8

// A split is a job to divide into shards.
type split struct{ command, input, dividedBy string }

var shardStudy = study{id: "shards", title: "Eight shards", onRequest: true, splits: []split{
	{"orbits --size 5", "hubs", "Roots of sweeps"},
	{"count -p prism", "email-Enron", "Roots of a search"},
	{"count -p cycle:10 --homomorphisms", "wiki-Vote", "A tree decomposition"},
	{"cliques", "dense", "Roots of cliques"},
	{"census --directed", "dense-arcs", "Roots of the directed census"},
	{"census --size 6", "REDDIT-BINARY", "Graphs"},
	{"kernel --method local -k 2", "DD", "Colours"},
	{"kernel --base shortest-path", "DD", "Features"},
	{"kernel --base random-walk --rounds 1", "many", "Rows"},
}}

// balance runs each of st's jobs whole, then as shards one after another, and then their merge.
func (s *session) balance(ctx context.Context, st study) (outcome, error) {
	header := []string{"Command", "Input", "Divided by", "Whole, s", "MB", "Slowest shard, s", "MB", "Share", "Merge, s", "MB"}
	o := outcome{study: st, table: page.Table{Title: st.title, Rows: [][]string{header}, Words: 2}}
	for _, job := range st.splits {
		if len(s.chosen([]string{job.input})) == 0 {
			continue
		}
		whole, slowest, merged, err := s.timeSplit(ctx, job)
		if err != nil {
			return o, err
		}
		o.note(job.command+" in shards", job.input, whole, merged)
		o.note(job.command+" in shards", job.input, slowest)
		o.table.Rows = append(o.table.Rows, []string{
			shown(job.command), job.input, job.dividedBy, timeCell(whole), megabytes(whole.PeakBytes), timeCell(slowest), megabytes(slowest.PeakBytes),
			fmt.Sprintf("%.2f", slowest.Elapsed.Seconds()/whole.Elapsed.Seconds()), timeCell(merged), megabytes(merged.PeakBytes),
		})
	}
	return o, nil
}

func (s *session) timeSplit(ctx context.Context, job split) (whole, slowest, merged result, err error) {
	err = s.prepare(ctx, job.input)
	once := func(p program) (r result) {
		if err == nil {
			p.name, p.timeout, p.repeatTime = "leman once", longTimeout, 1
			r, err = s.measure(ctx, p, job.input)
		}
		return r
	}
	command := func(more string) program {
		return leman(inputs[job.input].lemanPath(), 1, readDigest, strings.Fields(job.command+more)...)
	}
	whole = once(command(""))
	merge := []string{"leman", "merge"}
	for i := 1; i <= shardCount; i++ {
		part := fmt.Sprintf("../%s-%d.part", strings.ReplaceAll(job.command, " ", ""), i)
		merge = append(merge, part)
		slowest = slower(slowest, once(command(fmt.Sprintf(" --shard %d/%d -o %s", i, shardCount, part))))
	}
	merged = once(program{steps: [][]string{merge}, read: readDigest})
	return whole, slowest, merged, err
}

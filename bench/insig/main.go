// Command insig trains the models of the paper's Table 4, and rewrites the results in docs/benchmarks.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/leman-graph/leman/bench/internal/page"
	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/insig"
	"github.com/leman-graph/leman/pattern"
)

const seeds, familySize = 5, 200

// tasks has the columns of Table 4, with the least error among its five other models.
var tasks = []struct{ name, pattern, rival string }{
	{"Triangle", "triangle", "0.0003"}, {"3-star", "star:3", "0.015"}, {"2-star", "star:2", "–"}, {"Chordal C4", "diamond", "0.001"},
	{"K4", "clique:4", "0.0003"}, {"C4", "cycle:4", "0.0009"}, {"Tailed triangle", "paw", "0.0011"},
}

var families = []struct {
	name  string
	model generate.Model
}{
	{"G(20, 0.5)", generate.GNP(20, 0.5)}, {"G(50, 0.2)", generate.GNP(50, 0.2)}, {"Barabási–Albert(200, 4)", generate.BarabasiAlbert(200, 4)},
}

var oneThread = insig.PredictOptions{Threads: 1}

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "insig:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) != 2 {
		return errors.New("name the file counting5000.g6, and then the page to rewrite")
	}
	read, err := graphio.ReadFiles(ctx, args[:1], graphio.Options{})
	if err != nil {
		return err
	}
	runtime.GOMAXPROCS(1)
	var t table
	for _, task := range tasks {
		t.add("", task.name)
		t.add("Test MAE: Table 4's InSig", "0")
		t.add("Test MAE: Table 4's best other model", task.rival)
		if err := t.measure(ctx, read.Graphs, pattern.MustParse(task.pattern), insig.Default, seeds); err != nil {
			return err
		}
		if t.megabytes == 0 {
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			t.megabytes = memory.Sys / 1e6
		}
		if err := t.measure(ctx, read.Graphs, pattern.MustParse(task.pattern), insig.Paper, 1); err != nil {
			return err
		}
	}
	return page.Rewrite(args[1], t.tables()...)
}

// A table grows by a column for each pattern.
type table struct {
	rows      [][]string
	megabytes uint64 // after the triangle's default models
}

func (t *table) add(row string, cell any) {
	i := slices.IndexFunc(t.rows, func(cells []string) bool { return cells[0] == row })
	if i < 0 {
		i, t.rows = len(t.rows), append(t.rows, []string{row})
	}
	t.rows[i] = append(t.rows[i], fmt.Sprint(cell))
}

// measure adds the worst figures over some seeds.
func (t *table) measure(ctx context.Context, graphs graph.Collection, p pattern.Pattern, preset insig.Preset, seeds uint64) error {
	var mae, seconds, microseconds float64
	var first *insig.Training
	exact := slices.Repeat([]int{familySize}, len(families))
	for seed := range seeds {
		started := time.Now()
		training, err := insig.Train(ctx, graphs, p, insig.Options{Preset: preset, Seed: 1 + seed, Baselines: true, PredictOptions: oneThread})
		if err != nil {
			return err
		}
		seconds, mae = max(seconds, time.Since(started).Seconds()), max(mae, training.Scores[2].MAE())
		test := graphs[len(graphs)-training.Scores[2].Graphs:]
		started = time.Now()
		if _, err := training.Model.Predict(ctx, test, oneThread); err != nil {
			return err
		}
		microseconds = max(microseconds, 1e6*time.Since(started).Seconds()/float64(len(test)))
		for i, family := range families {
			right, err := exactOn(ctx, training.Model, family.model)
			if err != nil {
				return err
			}
			exact[i] = min(exact[i], right)
		}
		if first == nil {
			first = training
		}
	}
	t.add(fmt.Sprintf("**`--preset %s`**: test MAE", preset), fmt.Sprintf("%.3g", mae))
	add := func(row string, cell any) { t.add(string(preset)+": "+row, cell) }
	add("test MAE, untrained", fmt.Sprintf("%.3g", first.Scores[3].MAE()))
	add("test MAE, first stage knocked out", fmt.Sprintf("%.3g", first.Scores[4].MAE()))
	for i, family := range families {
		add("% exact on "+family.name, 100*float64(exact[i])/familySize)
	}
	add("parameters", first.Model.Parameters())
	add("training, s", fmt.Sprintf("%.1f", seconds))
	add("inference, µs a graph", fmt.Sprintf("%.1f", microseconds))
	return nil
}

func exactOn(ctx context.Context, m *insig.Model, family generate.Model) (right int, err error) {
	var graphs graph.Collection
	for g, err := range family.Graphs(ctx, 1, familySize) {
		if err != nil {
			return 0, err
		}
		graphs = append(graphs, g)
	}
	estimates, err := m.Predict(ctx, graphs, oneThread)
	if err != nil {
		return 0, err
	}
	counts, err := count.Total(ctx, graphs, []pattern.Pattern{m.Role().Pattern}, count.PatternOptions{})
	if err != nil {
		return 0, err
	}
	for i, e := range estimates {
		if fmt.Sprintf("%.0f", e.Copies) == counts.At(i, 0).String() {
			right++
		}
	}
	return right, nil
}

// tables returns the paper's Tables 4 and 5, with leman's figures.
func (t *table) tables() []page.Table {
	triangle := map[string]string{}
	for _, cells := range t.rows {
		triangle[cells[0]] = cells[1]
		cells[0] = strings.TrimPrefix(strings.TrimPrefix(cells[0], "default: "), "paper: ")
	}
	return []page.Table{{Title: "InSig's errors", Rows: t.rows}, {Title: "InSig's size", Rows: [][]string{
		{"Triangle model", "Parameters", "Inference", "Memory"},
		{"Table 5's InSig, on an A100", "268", "20 ms", "1.2 GB"},
		{"Table 5's other models", "96,000 to 251,000", "5.7 to 35 ms", "2.3 to 3.6 GB"},
		{"leman's default, on one thread", triangle["default: parameters"], triangle["default: inference, µs a graph"] + " µs a graph", fmt.Sprint(t.megabytes, " MB")},
	}}}
}

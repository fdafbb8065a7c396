package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/leman-graph/leman/bench/internal/page"
)

// The results are all that a session measured.
type results struct {
	comparisons []comparison
	tables      []page.Table // that of the targets first, unless it is empty
	faults      error        // the failures and disagreements of programs
}

// measureAll runs the chosen jobs and studies. An error means that bench itself could not go on.
func (s *session) measureAll(ctx context.Context) (r results, err error) {
	var outcomes []outcome
	for _, g := range chosenWork(s.jobs) {
		first := len(r.comparisons)
		for _, j := range g.jobs {
			c, err := s.compare(ctx, j)
			if err != nil {
				return r, err
			}
			r.comparisons, r.faults = append(r.comparisons, c), errors.Join(r.faults, errors.Join(c.faults()...))
		}
		r.tables = append(r.tables, comparisonTable(g.title+" beside the peers", r.comparisons[first:]))
		for _, st := range g.studies {
			o, err := s.study(ctx, st)
			if err != nil {
				return r, err
			}
			if len(o.table.Rows) > 1 {
				outcomes, r.tables, r.faults = append(outcomes, o), append(r.tables, o.table), errors.Join(r.faults, o.faults)
			}
		}
	}
	r.tables = slices.Insert(r.tables, 0, targetsTable(r.comparisons, outcomes))
	r.tables = slices.DeleteFunc(r.tables, func(t page.Table) bool { return len(t.Rows) == 1 })
	if len(r.tables) == 0 {
		return r, errors.New("nothing to time: the chosen jobs run on none of the chosen graphs")
	}
	return r, nil
}

// rewriteManual puts the tables into the manual in that folder. The targets and their chart
// must come from one run, so only a run of all the default jobs replaces them.
func (r results) rewriteManual(folder string, whole bool) error {
	tables := slices.DeleteFunc(slices.Clone(r.tables), func(t page.Table) bool { return !whole && t.Title == targetsTitle })
	if err := page.Rewrite(filepath.Join(folder, "benchmarks.md"), tables...); err != nil || !whole {
		return err
	}
	var chart bytes.Buffer
	if err := writeChart(&chart, r.comparisons); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(folder, "speed.svg"), chart.Bytes(), 0o600)
}

package cli

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/motif"
)

var measures = map[string]motif.Measure{
	"gcd-11": motif.GCD11, "gcd-73": motif.GCD73, "gdda": motif.GDDA, "gdda-geometric": motif.GDDAGeometric,
}

type distanceFlags struct {
	method string
	matrix bool
}

func (a *app) distanceCommand() *cobra.Command {
	var f distanceFlags
	cmd := a.tableCommand(&cobra.Command{
		Use:   "distance GRAPH GRAPH...",
		Short: "Measure how far apart graphs are in their local structure",
		Long: `Compare every two graphs by the orbit counts of their vertices, ignoring direction and labels.
gcd-11 and gcd-73 are graphlet correlation distances. gdda and gdda-geometric give the graphlet
degree distribution agreement, which is 1 for graphs that are alike, in a column of its own.
The distance is then 1 - agreement: under every method, and in every matrix, 0 means alike.`,
		Example: `  leman distance examples/karate.txt examples/srg16.g6
  leman distance examples/models.g6 --method gdda --matrix`,
	}, tablesAnd(npyFormat), f.run)
	cmd.Flags().StringVar(&f.method, "method", "gcd-11", "the `MEASURE`: "+listed(slices.Sorted(maps.Keys(measures))))
	cmd.Flags().BoolVar(&f.matrix, "matrix", false, "print a square matrix instead of a row for each pair")
	return cmd
}

func (f *distanceFlags) measure() (motif.Measure, error) {
	for name, measure := range measures {
		if strings.EqualFold(strings.ReplaceAll(name, "-", ""), strings.ReplaceAll(f.method, "-", "")) {
			return measure, nil
		}
	}
	return 0, usageErrorf("--method must be %s, not %q", listed(slices.Sorted(maps.Keys(measures))), f.method)
}

func (f *distanceFlags) run(ctx context.Context, r *run) error {
	measure, err := f.measure()
	if err != nil {
		return err
	}
	if r.output.matrix != nil && !f.matrix {
		return usageErrorf("npy holds a matrix; add --matrix, or write tsv, csv or json")
	}
	graphs, err := r.read(ctx)
	if err != nil {
		return err
	}
	if len(graphs) < 2 && !f.matrix {
		return fmt.Errorf("a distance needs two graphs, and the input has %d; name another file", len(graphs))
	}
	signatures, err := motif.Describe(ctx, graphs, motif.DistanceOptions{Measure: measure, Options: r.counting()})
	if err != nil {
		return err
	}
	if f.matrix {
		return r.printDistanceMatrix(ctx, graphNames(graphs), signatures)
	}
	return r.printDistances(ctx, graphNames(graphs), signatures, measure)
}

const distanceDecimals = 4

func (r *run) printDistances(ctx context.Context, names []string, signatures *motif.Signatures, measure motif.Measure) error {
	columns := table.Counts("distance", "agreement")
	if !measure.IsAgreement() {
		columns = columns[:1]
	}
	rows, decimals := r.table(table.Keys("a", "b"), columns), r.output.decimals(distanceDecimals)
	cells := make([]table.Cell, len(names))
	for i, name := range names {
		cells[i] = rows.Prepare(name)
	}
	return signatures.Rows(ctx, true, func(first int, block []float64) error {
		for i, distance := range block {
			a, b := first+i/len(names), i%len(names)
			if a >= b {
				continue
			}
			rows.Cell(cells[a])
			rows.Cell(cells[b])
			if rows.Real(distance, decimals); measure.IsAgreement() {
				rows.Real(1-distance, decimals)
			}
			if err := endRow(ctx, rows); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *run) printDistanceMatrix(ctx context.Context, names []string, signatures *motif.Signatures) error {
	rows := r.realTable(table.Counts(names...))
	return signatures.Rows(ctx, false, func(first int, block []float64) error {
		if r.output.decimals(distanceDecimals) >= 0 {
			for i, x := range block {
				block[i] = math.Round(x*math.Pow10(distanceDecimals)) / math.Pow10(distanceDecimals)
			}
		}
		return rows.Matrix(ctx, r.threads, names[first:first+len(block)/len(names)], block)
	})
}

package count

import (
	"context"
	"fmt"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/typed"
	"github.com/leman-graph/leman/pattern"
)

func (o CensusOptions) directedPatterns(largest int) (patterns []pattern.Pattern, err error) {
	if largest > MaxDirectedSize {
		return nil, fmt.Errorf("a directed census has patterns of at most %d vertices, not %d", MaxDirectedSize, largest)
	}
	for size := 2; size <= largest; size++ {
		for _, p := range pattern.Directed(size) {
			if o.Disconnected || p.Connected() {
				patterns = append(patterns, p)
			}
		}
	}
	return patterns, nil
}

func (o CensusOptions) directedCensus(ctx context.Context, graphs graph.Collection, patterns []pattern.Pattern) (*Matrix, error) {
	counts, ofSize := newMatrix(len(graphs), 2*len(patterns)), bySize(patterns)
	err := o.eachBatch(ctx, graphs, func(job *parallel.Job, b batch) {
		sweeper, census := typed.NewSweeper(b.Graph, b.graphs, len(ofSize)-1), new(typed.Census)
		for part, g := range b.graphs {
			sums := sweeper.Sweep(job, part)
			if job.Stopped() {
				return
			}
			census.Solve(sums, g.NumVertices(), len(ofSize)-1)
			counts.setCensus(b.first+part, census, ofSize)
		}
	})
	return counts, err
}

// directedShare takes the job's share of a batch's directed census.
func (b batch) directedShare(job *parallel.Job, patterns []pattern.Pattern) piece {
	counts, ofSize := newMatrix(len(b.graphs), 2*len(patterns)), bySize(patterns)
	sweeper, census := typed.NewSweeper(b.Graph, b.graphs, len(ofSize)-1), new(typed.Census)
	for part := 0; part < len(b.graphs) && !job.Stopped(); part++ {
		sweeper.SolveShare(census, sweeper.Sweep(job, part), part, job.Leads())
		counts.setCensus(part, census, ofSize)
	}
	finishes := slices.Repeat([]plan.Finish{{Limbs: 2, Divisor: typed.ShareDivisor}}, counts.columns)
	return piece{firstRow: firstRows(b.graphs, tally.Part), cells: counts, finishes: finishes}
}

// bySize counts the patterns of each size, up to that of the last.
func bySize(patterns []pattern.Pattern) []int {
	ofSize := make([]int, patterns[len(patterns)-1].NumVertices()+1)
	for _, p := range patterns {
		ofSize[p.NumVertices()]++
	}
	return ofSize
}

// setCensus fills a row with the counts of the first patterns of each size.
func (m *Matrix) setCensus(row int, census *typed.Census, ofSize []int) {
	cell := row * m.columns
	for size, wanted := range ofSize {
		for i := range wanted {
			m.setInt(cell, census.Induced[size][i].Number().Int())
			m.setInt(cell+1, census.NonInduced[size][i].Number().Int())
			cell += 2
		}
	}
}

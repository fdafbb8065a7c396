package count

import (
	"cmp"
	"context"
	"fmt"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
)

// DefaultSize and MaxSize are the usual and the largest size of the patterns in a census
// or in a count of orbits. MaxDirectedSize is the largest in a directed census.
const (
	DefaultSize     = 4
	MaxSize         = 6
	MaxDirectedSize = pattern.MaxCataloguedDirected
)

func checkSize(size, smallest int) (int, error) {
	if size = cmp.Or(size, DefaultSize); size < smallest || size > MaxSize {
		return 0, fmt.Errorf("the size must be from %d to %d vertices, not %d", smallest, MaxSize, size)
	}
	return size, nil
}

// CensusOptions says which patterns a census counts.
type CensusOptions struct {
	// Size is the most vertices in a pattern, from 2 to [MaxSize], or 0 for [DefaultSize].
	Size int
	// Disconnected adds the patterns that are not connected.
	Disconnected bool
	// Directed counts directed patterns, of at most [MaxDirectedSize] vertices. An edge of an
	// undirected graph then stands for two opposite arcs.
	Directed bool
	Options
}

// Patterns returns the patterns of the census, by size, and within a size those of
// [pattern.Connected] and then of [pattern.Disconnected], or those of [pattern.Directed].
func (o CensusOptions) Patterns() ([]pattern.Pattern, error) {
	largest, err := checkSize(o.Size, 2)
	if err != nil {
		return nil, err
	}
	if o.Directed {
		return o.directedPatterns(largest)
	}
	var patterns []pattern.Pattern
	for size := 2; size <= largest; size++ {
		patterns = append(patterns, pattern.Connected(size)...)
		if o.Disconnected {
			patterns = append(patterns, pattern.Disconnected(size)...)
		}
	}
	return patterns, nil
}

// Labels names the patterns, if the options are valid. Among disconnected patterns, a triad goes
// by its name in the triad census.
func (o CensusOptions) Labels() (labels []Label) {
	patterns, _ := o.Patterns()
	for _, p := range patterns {
		name := p.Name()
		if o.Disconnected {
			name = cmp.Or(p.Triad(), name)
		}
		labels = append(labels, labelOf(name, p))
	}
	return labels
}

// CensusCounts holds the number of copies of each pattern in each graph.
type CensusCounts struct {
	Patterns []pattern.Pattern
	counts   *Matrix
}

// Induced returns the number of vertex sets of a graph that induce the pattern.
// Both are given by position.
func (c *CensusCounts) Induced(graph, pattern int) exact.Int { return c.counts.At(graph, 2*pattern) }

// NonInduced returns the number of a graph's subgraphs that are isomorphic to the pattern,
// whatever other edges their vertices have.
func (c *CensusCounts) NonInduced(graph, pattern int) exact.Int {
	return c.counts.At(graph, 2*pattern+1)
}

// Census counts every pattern of 2 or more vertices, up to a size, in each graph.
// It ignores labels, and direction unless the options ask for it.
func Census(ctx context.Context, graphs graph.Collection, options CensusOptions) (*CensusCounts, error) {
	patterns, err := options.Patterns()
	if err != nil {
		return nil, err
	}
	var counts *Matrix
	if options.Directed {
		counts, err = options.directedCensus(ctx, graphs, patterns)
	} else {
		counts, err = options.tabulate(ctx, graphs, tally.Part, censusQueries(patterns), plan.ByFragments)
	}
	if err != nil {
		return nil, err
	}
	return &CensusCounts{patterns, counts}, nil
}

func censusQueries(patterns []pattern.Pattern) (queries []plan.Query) {
	for _, p := range patterns {
		queries = append(queries, plan.Query{Pattern: p, Maps: modes[Induced].Maps}, plan.Query{Pattern: p, Maps: modes[NonInduced].Maps})
	}
	return queries
}

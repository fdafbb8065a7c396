package motif

import (
	"cmp"
	"context"
	"fmt"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
)

// A Measure is a distance between graphs, made from the orbit counts of their vertices. All
// ignore direction and labels, and are 0 between isomorphic graphs.
type Measure int

// The measures. A graphlet correlation distance (Yaveroglu et al., 2014) is Euclidean, over the
// Spearman correlations of all pairs of orbits, taken over the vertices and one more row of ones.
const (
	// GCD11 uses the 11 orbits of up to four vertices that are not redundant.
	GCD11 Measure = iota
	// GCD73 uses all 73 orbits of up to five vertices.
	GCD73
	// GDDA is 1 less the agreement of graphlet degree distributions (Przulj, 2007), as an
	// arithmetic mean over the 73 orbits. It runs from 0 to 1.
	GDDA
	// GDDAGeometric is GDDA with a geometric mean.
	GDDAGeometric
)

// Orbits returns the orbits that the measure uses, in ORCA's numbering.
func (m Measure) Orbits() []int {
	if m == GCD11 {
		return []int{0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11}
	}
	all := make([]int, 73)
	for i := range all {
		all[i] = i
	}
	return all
}

// IsAgreement reports whether the measure is 1 less an agreement.
func (m Measure) IsAgreement() bool { return m == GDDA || m == GDDAGeometric }

// DistanceOptions says how graphs are compared. The zero value gives [GCD11].
type DistanceOptions struct {
	Measure Measure
	count.Options
}

// Signatures holds what a measure needs of each graph of a collection, which is given by position.
type Signatures struct {
	options       DistanceOptions
	orbits        []int
	correlations  [][]float64
	distributions [][]distribution
}

// chunkVertices is the number of vertices whose orbits are held at a time, unless one graph has more.
const chunkVertices = 1 << 15

// Describe computes the signature of each graph. It does not keep their orbit counts.
func Describe(ctx context.Context, graphs graph.Collection, options DistanceOptions) (*Signatures, error) {
	if options.Measure < GCD11 || options.Measure > GDDAGeometric {
		return nil, fmt.Errorf("there is no measure %d", options.Measure)
	}
	s := &Signatures{options, options.Measure.Orbits(), make([][]float64, len(graphs)), make([][]distribution, len(graphs))}
	for first := 0; first < len(graphs); {
		starts := []int{0}
		for _, g := range graphs[first:] {
			end := starts[len(starts)-1] + g.NumVertices()
			if len(starts) > 1 && end > chunkVertices {
				break
			}
			starts = append(starts, end)
		}
		if err := s.describe(ctx, graphs, first, starts); err != nil {
			return nil, err
		}
		if first += len(starts) - 1; options.Progress != nil {
			options.Progress("graphs", first, len(graphs))
		}
	}
	return s, nil
}

// describe takes some graphs from first on, given where the rows of each begin and the last ends.
func (s *Signatures) describe(ctx context.Context, graphs graph.Collection, first int, starts []int) error {
	options, size := count.OrbitOptions{Size: 5, Options: s.options.Options}, len(starts)-1
	if s.options.Measure == GCD11 {
		options.Size = 4
	}
	if size > 1 {
		options.Progress = nil
	}
	counts, err := count.Orbits(ctx, graphs[first:first+size], options)
	if err != nil {
		return err
	}
	return parallel.Run(ctx, options.Threads, options.Progress, func(job *parallel.Job) {
		sorters := make([]sorter, job.Threads())
		if size == 1 {
			s.sign(job, sorters, first, counts, 0, starts[1])
			return
		}
		job.Each("", size, func(worker, i int) {
			s.sign(job.Serial(), sorters[worker:], first+i, counts, starts[i], starts[i+1]-starts[i])
		})
	})
}

func (s *Signatures) sign(job *parallel.Job, sorters []sorter, g int, counts *count.Matrix, firstRow, vertices int) {
	eachOrbit := func(use func(column int, sorted *sorter)) {
		job.Each("ranks", len(s.orbits), func(worker, column int) {
			sorters[worker].sort(counts, firstRow, vertices, s.orbits[column])
			use(column, &sorters[worker])
		})
	}
	if s.options.Measure.IsAgreement() {
		s.distributions[g] = make([]distribution, len(s.orbits))
		eachOrbit(func(column int, sorted *sorter) { s.distributions[g][column] = distributionOf(sorted.levels) })
		return
	}
	ranks, cells := make([][]int32, len(s.orbits)), pages.Make[int32](len(s.orbits)*(vertices+1))
	for column := range ranks {
		ranks[column] = cells[column*(vertices+1):][:vertices+1]
	}
	eachOrbit(func(column int, sorted *sorter) { sorted.centredRanks(ranks[column]) })
	s.correlations[g] = correlations(job, ranks)
}

// Distance returns the distance between two graphs.
func (s *Signatures) Distance(g, h int) float64 {
	if measure := s.options.Measure; measure.IsAgreement() {
		return 1 - meanAgreement(s.distributions[g], s.distributions[h], measure == GDDAGeometric)
	}
	return euclidean(s.correlations[g], s.correlations[h])
}

// Correlation returns Spearman's coefficient in one graph between two orbits, given by their
// places in [Measure.Orbits]. The measure must be a correlation distance. An orbit whose count is
// 1 at every vertex has no variance, and correlates 0 with all others.
func (s *Signatures) Correlation(g, i, j int) float64 {
	if i == j {
		return 1
	}
	return s.correlations[g][pairIndex(max(i, j)-1, min(i, j))]
}

// Rows computes the matrix of distances on all threads, and visits it in order, some whole rows
// at a time. If upper is set, the cells below the diagonal are left at 0. The block is reused.
func (s *Signatures) Rows(ctx context.Context, upper bool, visit func(first int, block []float64) error) error {
	const height, width = 64, 16 // a tile's signatures stay in cache
	n := len(s.correlations)
	cells := make([]float64, min(n, height)*n)
	var failure error
	err := parallel.Run(ctx, s.options.Threads, nil, func(job *parallel.Job) {
		for first := 0; first < n && failure == nil; first += height {
			block := cells[:min(height, n-first)*n]
			clear(block)
			job.EachRange("", n, width, func(_, from, to int) {
				for row := range len(block) / n {
					for h := from; h < to && !job.Stopped(); h++ {
						if g := first + row; h > g || h < g && !upper {
							block[row*n+h] = s.Distance(g, h)
						}
					}
				}
			})
			if failure = ctx.Err(); failure == nil {
				failure = visit(first, block)
			}
			if s.options.Progress != nil {
				s.options.Progress("distances", min(n, first+height), n)
			}
		}
	})
	return cmp.Or(err, failure)
}

package gram

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/parallel"
)

// The scales give narrow panels, sums that pass 31 bits, factors that pass 15, and fractions.
func TestProductMatchesTheDefinition(t *testing.T) {
	rng := oracle.Seeded(2)
	for _, shape := range []Shape{{150, 0, 150}, {30, 30, 170}} {
		for _, scale := range []float64{1, 4000, 9000, 0.25, -1} {
			parts, want := make([]Features, 5), make([]float64, shape.Rows*shape.Columns())
			for i := range 60 {
				p, weight, values := &parts[i%5], float64(1+i%2), make([]float64, shape.Graphs)
				for graph := range values {
					if rng.IntN(1+i*i/40) == 0 {
						values[graph] = scale * float64(1+rng.IntN(4))
						p.Graph, p.Value = append(p.Graph, uint32(graph)), append(p.Value, values[graph])
					}
				}
				if p.Start == nil {
					p.Start = []int{0}
				}
				p.Start, p.Weight = append(p.Start, len(p.Graph)), append(p.Weight, weight)
				for cell := range want {
					want[cell] += weight * values[cell/shape.Columns()] * values[shape.First+cell%shape.Columns()]
				}
			}
			got := slices.Repeat([]float64{7}, len(want))
			err := parallel.Run(t.Context(), 2, nil, func(job *parallel.Job) { New(job, shape, parts).Rows(got, 0, shape.Rows) })
			if err != nil || !slices.Equal(got, want) {
				t.Errorf("%+v, scale %v: wrong product (%v)", shape, scale, err)
			}
		}
	}
}

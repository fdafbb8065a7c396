package kernel

import (
	"context"

	"github.com/leman-graph/leman/graph"
)

// Diagonal returns the kernel of each graph with itself: the diagonal of [Gram], in time and
// memory that are linear in the number of graphs.
func Diagonal(ctx context.Context, graphs graph.Collection, options Options) ([]float64, error) {
	all, shape := joined(graphs, nil)
	c := &call{Options: options, graphs: all, shape: shape}
	values := make([]float64, len(graphs))
	err := c.run(ctx, func() error {
		s, finish, err := c.sumAll()
		if err != nil {
			return err
		}
		for i, self := range s.self {
			switch {
			case c.Normalize && self > 0:
				values[i] = 1
			case countsExactly(c.Base) && self >= exactLimit:
				return ErrTooLarge
			case !c.Normalize:
				values[i] = self
				finish(i, values[i:i+1])
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

package wl

import (
	"context"
	"math"
	"math/big"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
)

// subgraphCounts returns the attributes of S_k for the vertices of all graphs, in order: the
// name of the multiset of the connected induced patterns, of 2 to k vertices, that hold each.
func (o Options) subgraphCounts(ctx context.Context, graphs graph.Collection) ([]Color, error) {
	options := count.OrbitOptions{Size: o.K, Options: count.Options{Threads: o.Threads, Progress: o.Progress}}
	roles, err := options.Roles()
	if err != nil {
		return nil, err
	}
	orbits, err := count.Orbits(ctx, graphs, options)
	if err != nil {
		return nil, err
	}
	names, name := make([]Color, len(roles)), nameOf("pattern")
	for i, role := range roles {
		if i == 0 || role.Pattern != roles[i-1].Pattern {
			name = name.mixed()
		}
		names[i] = name
	}
	vertices, _ := orbits.Dims()
	attributes, lowWord := make([]Color, vertices), new(big.Int).SetUint64(math.MaxUint64)
	for v := range attributes {
		for i, name := range names {
			times, small := orbits.At(v, i).Uint64()
			if !small {
				times = new(big.Int).And(orbits.At(v, i).Big(), lowWord).Uint64()
			}
			attributes[v] = attributes[v].plus(Color{name.High * times, name.Low * times})
		}
	}
	return attributes, nil
}

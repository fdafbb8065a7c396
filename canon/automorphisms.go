package canon

import (
	"context"
	"math/big"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
)

// A Group describes the automorphisms of a graph.
type Group struct {
	// Generators generate the group. None is the identity, but some may be redundant.
	Generators []Permutation
	// Orbits holds, for each vertex, the lowest one to which an automorphism maps it.
	Orbits []int
	// Order is the number of automorphisms.
	Order exact.Int
}

// A Permutation lists the vertices that it moves, in no particular order, and fixes the others.
type Permutation []Move

// A Move takes one vertex to another.
type Move struct{ From, To int }

// Automorphisms returns the group of g's isomorphisms onto itself.
func Automorphisms(ctx context.Context, g *graph.Graph, options Options) (*Group, error) {
	s, err := solved(ctx, g, options, onlyCanonical)
	if err != nil {
		return nil, err
	}
	found := s.search.Group()
	order := product(ctx, found.Factors)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	group := &Group{
		Generators: make([]Permutation, found.Generators()),
		Orbits:     ints(found.Orbits(nil, g.NumVertices())),
		Order:      exact.FromBig(order),
	}
	for i := range group.Generators {
		group.Generators[i] = make(Permutation, len(found.Generator(i)))
		for j, m := range found.Generator(i) {
			group.Generators[i][j] = Move{int(m.From), int(m.To)}
		}
	}
	return group, nil
}

// product multiplies by halves, since a group's order can have millions of digits. The result
// is wrong if ctx ends.
func product(ctx context.Context, factors []uint32) *big.Int {
	switch len(factors) {
	case 0:
		return big.NewInt(1)
	case 1:
		return big.NewInt(int64(factors[0]))
	}
	low, high := product(ctx, factors[:len(factors)/2]), product(ctx, factors[len(factors)/2:])
	if ctx.Err() != nil {
		return low
	}
	return low.Mul(low, high)
}

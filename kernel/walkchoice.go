package kernel

import (
	"errors"

	"github.com/leman-graph/leman/internal/gram"
)

// addWalks adds a round of the random-walk kernel in the first way that is not too costly: by
// whole walks as features, by their halves, or by the product of each two graphs. The ways may round
// differently, so a shard must take the one that a machine with enough memory would, or fail.
func (s *sum) addWalks(round int, base RandomWalk) error {
	weights, _ := base.weights()
	steps := s.productSteps(round)
	if done, err := s.addSequences(round, weights, sequenceLimit(s.shape, steps)); done || err != nil {
		return err
	}
	err := s.addPairs(round, true, func(worker int, g, h *Colored) (float64, error) {
		return s.counter(worker).products.count(s.ctx, g.sorted, h.sorted, weights)
	})
	if err != nil || len(weights)/2 != halfSteps || DirectionOf(s.graphs) != Undirected {
		return err
	}
	return s.preferMiddles(round, weights, halvesLimit(steps))
}

// addSequences adds whole walks as features, unless their entries pass a limit.
func (s *sum) addSequences(round int, weights []float64, limit int64) (done bool, err error) {
	const stride, fewestSampled = 16, 16
	// fit counts the sequences of one graph in every so many, and keeps none.
	fit := func(every int, limit int64) error {
		x := s.newExtraction(s.held)
		x.weights, x.limit, x.dry = sequenceWeights(weights), limit, true
		_, err := s.extract(round, x, func(c *counter) {
			if int(c.index)%every == 0 {
				countSequences(c, weights)
			}
		})
		return err
	}
	if len(s.graphs) >= stride*fewestSampled {
		err = fit(stride, 2*limit/stride)
	}
	if err == nil {
		x := s.newExtraction(s.held)
		x.weights, x.limit = sequenceWeights(weights), min(x.limit, limit)
		err = s.addFeatures(round, x, func(c *counter) { countSequences(c, weights) })
		if errors.Is(err, errTooManyFeatures) && s.sharded && x.limit < limit {
			if err = fit(1, limit); err == nil {
				return false, errTooManyFeatures
			}
		}
	}
	if errors.Is(err, errTooManyFeatures) {
		return false, nil
	}
	return true, err
}

// preferMiddles has [middles] give the rows of the latest round, unless the halves pass a limit.
func (s *sum) preferMiddles(round int, weights []float64, limit int64) error {
	x := s.newExtraction(s.held)
	x.limit = min(x.limit, limit)
	m, err := s.newMiddles(round, x, weights)
	if err == nil {
		s.held += int(x.entries.Load())
		s.pairs[len(s.pairs)-1], s.halved = m.addRows, append(s.halved, round)
	} else if errors.Is(err, errTooManyFeatures) && (!s.sharded || x.limit == limit) {
		return nil
	}
	return err
}

// mostEntries bounds the memory of one round's walks or halves.
const mostEntries = 1 << 25

// sequenceLimit is the number of whole walks' entries beyond which the other ways are cheaper, or safer.
// Even with halves, each graph takes a product with itself, which is most of the work if they are few.
func sequenceLimit(shape gram.Shape, productSteps float64) int64 {
	const perCell, fewest = 8, 1 << 16
	cells, stepsPerEntry := times(float64(shape.Rows), float64(shape.Columns())), float64(min(16*(shape.Graphs+1), 512))
	return int64(min(max(perCell*cells, productSteps/stepsPerEntry, fewest), mostEntries))
}

// halvesLimit is the same for halves.
func halvesLimit(productSteps float64) int64 {
	const stepsPerEntry = 32
	return int64(min(productSteps/stepsPerEntry, mostEntries))
}

// productSteps estimates the work of the products of all rows with all columns.
func (c *call) productSteps(round int) (steps float64) {
	joins := c.palettes[round].joins
	rows, arcs := make([]float64, len(joins)), make([]float64, len(joins))
	for i, g := range c.graphs {
		for v, color := range c.colored(round, i).colors {
			if i < c.shape.Rows {
				rows[color]++
			}
			if i >= c.shape.First && joins[color] {
				arcs[color] += float64(1 + g.Degree(v))
			}
		}
	}
	for color := range rows {
		steps += times(rows[color], arcs[color])
	}
	return steps
}

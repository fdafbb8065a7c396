package kernel

import "errors"

// addWalks adds a round of the random-walk kernel in the first way that is not too costly: by
// whole walks as features, by their halves, or by the product of each two graphs. The ways may round
// differently, so a shard must take the one that a machine with enough memory would, or fail.
func (s *sum) addWalks(round int, base RandomWalk) error {
	weights, _ := base.weights()
	if done, err := s.addSequences(round, weights); done || err != nil {
		return err
	}
	err := s.addPairs(round, true, func(worker int, g, h *Colored) (float64, error) {
		return s.counter(worker).products.count(s.ctx, g.sorted, h.sorted, weights)
	})
	if err != nil || len(weights)/2 != halfSteps || DirectionOf(s.graphs) != Undirected {
		return err
	}
	return s.preferMiddles(round, weights)
}

// addSequences adds whole walks as features, unless they are too many.
func (s *sum) addSequences(round int, weights []float64) (done bool, err error) {
	const stride, fewestSampled = 16, 16
	limit := sequenceLimit(s.shape.Rows, s.shape.Columns())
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

// sequenceLimit is the number of entries beyond which comparing the pairs is cheaper, or safer.
func sequenceLimit(rows, columns int) int64 {
	return min(max(8*int64(rows)*int64(columns), 1<<16), 1<<25)
}

// preferMiddles has [middles] give the rows of the latest round, unless the halves are too many.
func (s *sum) preferMiddles(round int, weights []float64) error {
	x, limit := s.newExtraction(s.held), s.halvesLimit(round)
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

// halvesLimit is the number of halves beyond which the graphs' products are cheaper, or safer.
func (c *call) halvesLimit(round int) int64 {
	const stepsPerHalf, most = 32, 1 << 25
	joins := c.palettes[round].joins
	rows, arcs, steps := make([]float64, len(joins)), make([]float64, len(joins)), 0.0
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
	return int64(min(steps/stepsPerHalf, most))
}

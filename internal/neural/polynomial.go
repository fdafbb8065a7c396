package neural

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A Polynomial scales each input, and returns a weighted sum of products of the results, plus a
// bias. It has a weight for each scale, one for each product, and the bias.
//
// A scale is 1 + tanh(weight)/2. A free one can fall to 0, where its products lose their gradients.
type Polynomial struct {
	inputs  int
	terms   [][]int
	weights []float64

	// scales are those of the weights in scaledBy. They are kept until those change.
	scales, scaledBy []float64
	factors          []float64
	output           [1]float64
}

// NewPolynomial returns a network that uses these weights, or zeros if they are nil. Each term
// lists the inputs that it multiplies. It returns nil if the weights or the terms do not fit.
func NewPolynomial(inputs int, terms [][]int, weights []float64) *Polynomial {
	size := inputs + len(terms) + 1
	if weights == nil {
		weights = make([]float64, size)
	}
	for _, term := range terms {
		for _, input := range term {
			if input < 0 || input >= inputs {
				return nil
			}
		}
	}
	if len(weights) != size {
		return nil
	}
	return &Polynomial{inputs: inputs, terms: terms, weights: weights}
}

// Weights implements [Network].
func (p *Polynomial) Weights() []float64 { return p.weights }

// Randomize implements [Network].
func (p *Polynomial) Randomize(rng *rand.Rand) {
	for i := range p.weights {
		p.weights[i] = rng.Float64() - 0.5
	}
}

func (p *Polynomial) scaled(term []int, x []float64) []float64 {
	p.factors = p.factors[:0]
	for _, input := range term {
		p.factors = append(p.factors, p.scales[input]*x[input])
	}
	return p.factors
}

// Forward implements [Network].
func (p *Polynomial) Forward(x []float64) []float64 {
	if own := p.weights[:p.inputs]; !slices.Equal(own, p.scaledBy) {
		p.scales, p.scaledBy = p.scales[:0], append(p.scaledBy[:0], own...)
		for _, w := range own {
			p.scales = append(p.scales, 1+math.Tanh(w)/2)
		}
	}
	p.output[0] = p.weights[len(p.weights)-1]
	for t, term := range p.terms {
		product := 1.0
		for _, input := range term {
			product *= p.scales[input] * x[input]
		}
		p.output[0] += p.weights[p.inputs+t] * product
	}
	return p.output[:]
}

// Backward implements [Network].
func (p *Polynomial) Backward(x, slopes, gradient []float64) {
	gradient[len(gradient)-1] += slopes[0]
	for t, term := range p.terms {
		factors := p.scaled(term, x)
		gradient[p.inputs+t] += slopes[0] * productWithout(factors, -1)
		for i, input := range term {
			tanh := 2 * (p.scales[input] - 1)
			gradient[input] += slopes[0] * p.weights[p.inputs+t] * (1 - tanh*tanh) / 2 * x[input] * productWithout(factors, i)
		}
	}
}

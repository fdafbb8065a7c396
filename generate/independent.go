package generate

import "math"

// GNP is the Erdős–Rényi model that joins each pair of n vertices with probability p.
func GNP(n int, p float64) Model {
	if !isProbability(p) {
		return invalid("a probability is from 0 to 1, not %v", p)
	}
	return newModel(float64(n), min(pairs(n), ample(p*pairs(n))), func(b *builder) { b.addIndependent(n, p) })
}

// GNM picks uniformly among the graphs with n vertices and m edges.
func GNM(n, m int) Model {
	if m < 0 || float64(m) > pairs(n) {
		return invalid("%d vertices have 0 to %.0f edges, not %d", n, math.Abs(pairs(n)), m)
	}
	// A uniform subset of a slightly larger G(n, p) is uniform, and needs no set of edges.
	surplus := min(pairs(n), ample(float64(m)))
	return newModel(float64(n), min(pairs(n), ample(surplus)), func(b *builder) {
		for len(b.edges) < m && b.live() {
			b.edges = b.edges[:0]
			b.addIndependent(n, surplus/pairs(n))
		}
		drawn := b.edges
		b.edges = b.edges[:0]
		for i := 0; i < len(drawn) && b.live(); i++ {
			if b.IntN(len(drawn)-i) < m-len(b.edges) {
				b.edges = append(b.edges, drawn[i])
			}
		}
	})
}

// PowerLaw is the Chung–Lu model, whose expected degrees follow a power law with that
// exponent, above 2, and that mean. Vertex 0 is the largest hub. Probabilities are capped
// at 1, which lowers the mean if the exponent is near 2.
func PowerLaw(n int, meanDegree, exponent float64) Model {
	if !(exponent > 2) {
		return invalid("the exponent must be above 2, not %v", exponent)
	}
	if !(meanDegree > 0 && meanDegree < float64(n)) {
		return invalid("the mean degree must lie between 0 and the number of vertices, not at %v", meanDegree)
	}
	return newModel(float64(n), ample(float64(n)*meanDegree/2), func(b *builder) {
		weights, total := make([]float64, n), 0.0
		for v := 0; v < n && b.live(); v++ {
			weights[v] = math.Pow(float64(v+1), -1/(exponent-1))
			total += weights[v]
		}
		scale := float64(n) * meanDegree / (total * total)
		// Weights descend, so the last probability bounds the next ones: skip at that rate,
		// and accept in proportion (the method of Miller and Hagberg).
		for u := 0; u < n && b.live(); u++ {
			bound := min(1, scale*weights[u]*weights[u])
			for v := int64(u) + 1 + b.failures(math.Log1p(-bound)); v < int64(n); v += 1 + b.failures(math.Log1p(-bound)) {
				p := min(1, scale*weights[u]*weights[v])
				if b.Float64()*bound < p {
					b.add(u, int(v))
				}
				bound = p
			}
		}
	})
}

func isProbability(p float64) bool { return p >= 0 && p <= 1 }

// ample returns a number that a sum of independent trials with that mean seldom exceeds.
func ample(mean float64) float64 { return mean + 4*math.Sqrt(mean) + 4 }

// addIndependent jumps from each edge to the next, in the order of the pairs.
func (b *builder) addIndependent(vertices int, p float64) {
	n, logMiss := int64(vertices), math.Log1p(-p)
	for u, v := int64(0), int64(0); p > 0 && b.live(); {
		for v += 1 + b.failures(logMiss); v >= n; v += u + 1 - n {
			if u++; u >= n-1 {
				return
			}
		}
		b.add(int(u), int(v))
	}
}

// failures draws the number of trials before a success, given the logarithm of the
// probability of failure.
func (b *builder) failures(logMiss float64) int64 {
	return int64(min(b.ExpFloat64()/math.Abs(logMiss), 1<<62))
}

package kernel

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
)

// RandomWalk is the [Pairwise] kernel that counts pairs of walks, one in each graph, with the same
// sequence of colours. A pair of l steps weighs Decay to the power l, from l = 0. Walks follow arcs.
type RandomWalk struct {
	// Steps is the length of the longest walks, or 0 for 4. It is at most 32.
	Steps int
	// Decay is positive and at most 1, or 0 for 0.1. With a simple fraction, such as 0.3, sums are
	// exact while they fit in 53 bits. Otherwise a value's last bits may depend on the other graphs.
	Decay float64
}

const maxSteps = 32

func (r RandomWalk) completed() RandomWalk {
	return RandomWalk{cmp.Or(r.Steps, 4), cmp.Or(r.Decay, 0.1)}
}

func (r RandomWalk) String() string {
	if r = r.completed(); r != (RandomWalk{}).completed() {
		return fmt.Sprintf("random-walk steps=%d decay=%g", r.Steps, r.Decay)
	}
	return "random-walk"
}

func (r RandomWalk) check() error {
	if r.Steps >= 0 && r.Steps <= maxSteps && r.Decay >= 0 && r.Decay <= 1 {
		return nil
	}
	return fmt.Errorf("a random walk takes up to %d steps and a decay up to 1, not %d and %g", maxSteps, r.Steps, r.Decay)
}

// weights returns the weight of each length, times a scale. Where it can, the scale makes them
// integers: sums are then exact in any order, and are rounded once, by the last division.
func (r RandomWalk) weights() (weights []float64, scale float64) {
	r = r.completed()
	numerator, denominator := r.fraction()
	for length := range r.Steps + 1 {
		weights = append(weights, math.Pow(numerator, float64(length))*math.Pow(denominator, float64(r.Steps-length)))
	}
	return weights, math.Pow(denominator, float64(r.Steps))
}

// fraction returns the decay as a ratio of integers whose powers are exact, or else over 1.
func (r RandomWalk) fraction() (numerator, denominator float64) {
	const mostNumerator = 100 // enough for any decay of two digits
	for p := 1.0; p <= mostNumerator; p++ {
		if q := math.Round(p / r.Decay); p/q == r.Decay && math.Pow(q, float64(r.Steps)) < exactLimit {
			return p, q
		}
	}
	return r.Decay, 1
}

// Compare counts the walks of the graphs' product, without building it.
func (r RandomWalk) Compare(ctx context.Context, g, h *Colored) (float64, error) {
	if err := r.check(); err != nil {
		return 0, err
	}
	c := spareCounters.Get().(*counter)
	defer spareCounters.Put(c)
	weights, scale := r.weights()
	sum, err := c.products.count(ctx, g.byColor(), h.byColor(), weights)
	return sum / scale, err
}

// A sortedGraph is a coloured graph renumbered so that each class is a run of vertices. Those of
// one colour that lead to the same vertices, as a hub's leaves do, start the same walks, and are one.
type sortedGraph struct {
	// The vertices of colors[i] are those from classStart[i] to classStart[i+1]. Colours ascend.
	colors, classStart []uint32
	// twins holds the number of the graph's vertices that each stands for.
	twins []float64
	// heads[start[v]:start[v+1]] are the vertices that v leads to, once for each arc.
	start, heads []uint32
	directed     bool
}

func (g *Colored) byColor() *sortedGraph {
	if g.sorted != nil {
		return g.sorted
	}
	n := len(g.colors)
	order, place := make([]uint64, n), make([]uint32, n)
	for v, color := range g.colors {
		order[v] = uint64(color)<<32 | uint64(v)
	}
	next := func(item uint64) []uint32 { return g.graph.Neighbors(int(uint32(item))) }
	compare := func(a, b uint64) int {
		if a>>32 != b>>32 {
			return cmp.Compare(a, b)
		}
		return slices.Compare(next(a), next(b))
	}
	slices.SortFunc(order, compare)
	s := &sortedGraph{start: make([]uint32, 1, n+1), heads: make([]uint32, 0, 2*g.graph.NumEdges()), directed: g.graph.Directed()}
	for i, item := range order {
		if i == 0 || item>>32 != order[i-1]>>32 {
			s.colors, s.classStart = append(s.colors, uint32(item>>32)), append(s.classStart, uint32(len(s.twins)))
		}
		if i == 0 || compare(order[i-1], item) != 0 {
			s.twins, s.heads = append(s.twins, 0), append(s.heads, next(item)...)
			s.start = append(s.start, uint32(len(s.heads)))
		}
		place[uint32(item)] = uint32(len(s.twins) - 1)
		s.twins[len(s.twins)-1]++
	}
	s.classStart = append(s.classStart, uint32(len(s.twins)))
	for i, head := range s.heads {
		s.heads[i] = place[head]
	}
	return s
}

func (s *sortedGraph) next(v uint32) []uint32 { return s.heads[s.start[v]:s.start[v+1]] }

// A walkProduct holds a number for each pair of vertices of one colour: the pairs of matching
// walks that start there. A step sums over neighbours in one graph and then in the other, so
// it costs the sum of two degrees for a pair, not their product.
type walkProduct struct {
	matched     []uint32 // the vertices of the first graph whose colour is in the second
	partners    []run    // by vertex of the first graph; empty between calls
	walks, next []float64
	sums        []float64 // by vertex of the second graph; zero between uses
}

// A run is a class of the second graph, and the place of one vertex's pairs with it.
type run struct {
	from, to uint32
	at       int
}

// maxPairs bounds the product of two graphs, at 2 GB for each thread.
const maxPairs = 1 << 27

func (p *walkProduct) count(ctx context.Context, g, h *sortedGraph, weights []float64) (float64, error) {
	defer func() {
		for _, u := range p.matched {
			p.partners[u] = run{}
		}
	}()
	pairs := p.match(g, h)
	if pairs == 0 {
		return 0, nil
	}
	if pairs > maxPairs {
		return 0, fmt.Errorf("two graphs have %d pairs of vertices of one colour, and random-walk takes at most %d", pairs, maxPairs)
	}
	p.walks, p.next, p.sums = pages.Resized(p.walks, pairs), pages.Resized(p.next, pairs), pages.Resized(p.sums, len(h.start))
	for i := range p.walks {
		p.walks[i] = 1
	}
	_, _, starts := p.sum(g, h, p.walks)
	total := float64(weights[0] * starts)
	for length := 1; length < len(weights); length++ {
		if err := p.step(ctx, g, h); err != nil {
			return 0, err
		}
		all, odd, even := p.sum(g, h, p.next)
		if p.walks, p.next = p.next, p.walks; g.directed || h.directed {
			total += float64(weights[length] * all)
			continue
		}
		// An undirected walk is two from its middle, so each step gives two lengths.
		total += float64(weights[length] * odd)
		if length++; length < len(weights) {
			total += float64(weights[length] * even)
		}
	}
	return total, nil
}

// sum adds up some values over all pairs of vertices, twins included: as they are, times the walks, and squared.
func (p *walkProduct) sum(g, h *sortedGraph, values []float64) (plain, byWalks, squares float64) {
	for _, u := range p.matched {
		r := p.partners[u]
		for i, twins := range h.twins[r.from:r.to] {
			x := values[r.at+i]
			all := float64(g.twins[u] * twins * x)
			plain, byWalks, squares = plain+all, byWalks+float64(all*p.walks[r.at+i]), squares+float64(all*x)
		}
	}
	return plain, byWalks, squares
}

func (p *walkProduct) match(g, h *sortedGraph) (pairs int) {
	p.matched, p.partners = p.matched[:0], pages.Resized(p.partners, len(g.start))
	for i, j := 0, 0; i < len(g.colors) && j < len(h.colors); {
		switch {
		case g.colors[i] < h.colors[j]:
			i++
		case g.colors[i] > h.colors[j]:
			j++
		default:
			for u := g.classStart[i]; u < g.classStart[i+1]; u++ {
				p.matched, p.partners[u] = append(p.matched, u), run{h.classStart[j], h.classStart[j+1], pairs}
				pairs += int(h.classStart[j+1] - h.classStart[j])
			}
			i, j = i+1, j+1
		}
	}
	return pairs
}

func (p *walkProduct) step(ctx context.Context, g, h *sortedGraph) error {
	for _, u := range p.matched {
		if err := ctx.Err(); err != nil {
			return err
		}
		for _, far := range g.next(u) {
			r := p.partners[far]
			sums := p.sums[r.from:r.to]
			for i, x := range p.walks[r.at:][:len(sums)] {
				sums[i] += x
			}
		}
		own := p.partners[u]
		for v := own.from; v < own.to; v++ {
			sum := 0.0
			for _, far := range h.next(v) {
				sum += p.sums[far]
			}
			p.next[own.at+int(v-own.from)] = sum
		}
		for _, far := range g.next(u) {
			clear(p.sums[p.partners[far].from:p.partners[far].to])
		}
	}
	return nil
}

package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
)

// naiveFeatures follows each definition to the letter. The kernels of all but assignment are the
// dot products of these; for random-walk each walk holds the root of its weight.
func naiveFeatures(base Base, g *oracle.Graph, colors []int) map[string]float64 {
	features, n := map[string]float64{}, g.NumVertices()
	add := func(parts ...any) { features[fmt.Sprintf("%v", parts)]++ }
	switch base {
	case Vertex, Assignment:
		for _, color := range colors {
			add(color)
		}
	case Edge, EdgeLabel:
		for _, e := range g.Edges() {
			ends := []int{colors[e.From], colors[e.To]}
			if !g.Directed() {
				slices.Sort(ends)
			}
			if base == Edge {
				add(ends, g.Directed())
			} else if add(e.Label); !g.Directed() {
				add(e.Label)
			}
		}
	case ShortestPath:
		for u := range n {
			reached := map[int]int{u: 0}
			for queue := []int{u}; len(queue) > 0; queue = queue[1:] {
				for v := range n {
					if _, seen := reached[v]; !seen && g.HasEdge(queue[0], v) {
						reached[v], queue = reached[queue[0]]+1, append(queue, v)
						add(colors[u], colors[v], reached[v])
					}
				}
			}
		}
	case Graphlet:
		for _, t := range oracle.Tuples(n, 3) {
			if t[0] < t[1] && t[1] < t[2] && len(slices.Concat(g.Induced(t).Layers(0, 2)...)) == 3 {
				add(naiveType(g, colors, t))
			}
		}
	default:
		r := base.(RandomWalk).completed()
		var walk func(v int, sequence []int)
		walk = func(v int, sequence []int) {
			sequence = append(sequence, colors[v])
			features[fmt.Sprint(sequence)] += math.Pow(r.Decay, float64(len(sequence)-1)/2)
			for w := 0; w < n && len(sequence) <= r.Steps; w++ {
				if g.HasEdge(v, w) {
					walk(w, sequence)
				}
			}
		}
		for v := range n {
			walk(v, nil)
		}
	}
	return features
}

func naiveType(g *oracle.Graph, colors, triple []int) string {
	var forms []string
	for _, p := range [][]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		var form []any
		for _, i := range p {
			form = append(form, colors[triple[i]])
			for _, j := range p {
				form = append(form, g.HasEdge(triple[i], triple[j]))
			}
		}
		forms = append(forms, fmt.Sprint(form))
	}
	return slices.Min(forms)
}

// naiveSequence refines by 1-WL, with exact names.
func naiveSequence(names oracle.Names, g *oracle.Graph, options Options) [][]int {
	refined := oracle.New(g.NumVertices())
	if g.Directed() {
		refined = oracle.NewDirected(g.NumVertices())
	}
	for _, e := range g.Edges() {
		refined.Add(e.From, e.To)
	}
	if options.UseEdgeLabels {
		refined = g
	}
	sequence := make([][]int, 1)
	for _, label := range g.Labels {
		sequence[0] = append(sequence[0], names.Of(label))
	}
	for round := range *options.Rounds {
		sequence = append(sequence, names.Round(refined, sequence[round]))
	}
	return sequence
}

func naiveGram(graphs []*oracle.Graph, options Options, sequence func(i int) [][]int) *Matrix {
	n := len(graphs)
	features := make([][]map[string]float64, n)
	for i, g := range graphs {
		for _, colors := range sequence(i) {
			features[i] = append(features[i], naiveFeatures(options.Base, g, colors))
		}
	}
	m := &Matrix{n, n, make([]float64, n*n)}
	for cell := range m.Values {
		for round, own := range features[cell/n] {
			for feature, x := range own {
				if y := features[cell%n][round][feature]; options.Base == Assignment {
					m.Values[cell] += min(x, y)
				} else {
					m.Values[cell] += x * y
				}
			}
		}
	}
	return m
}

// randomGraphs begins with the empty graph and a lone vertex. Of the rest, about that share is directed.
func randomGraphs(rng *rand.Rand, count, vertices int, directed float64, labels ...string) []*oracle.Graph {
	graphs := []*oracle.Graph{oracle.New(0), oracle.New(1)}
	for len(graphs) < count {
		n, random := 2+rng.IntN(vertices-1), oracle.Random
		if rng.Float64() < directed {
			random = oracle.RandomDirected
		}
		graphs = append(graphs, random(rng, n, (0.5+2.5*rng.Float64())/float64(n)).WithRandomLabels(rng, labels, []string{"-", "="}))
	}
	return graphs
}

func collection(graphs []*oracle.Graph) (c graph.Collection) {
	for _, g := range graphs {
		c = append(c, bridge.Graph(g))
	}
	return c
}

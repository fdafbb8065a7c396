package kernel

import (
	"context"
	"fmt"
	"strings"

	"github.com/leman-graph/leman/graph"
)

// A Base is a kernel on coloured graphs. It must also be a [FeatureMap] or [Pairwise], and is
// used as the first if it is both. Its methods are called from several threads at once.
type Base interface {
	// String returns the kernel's name.
	String() string
}

// A FeatureMap is a base kernel that is the dot product of two graphs' features.
// It costs far less than the same kernel in [Pairwise] form.
type FeatureMap interface {
	Base
	// Features calls add with each feature of g and its value, which must be finite.
	// The values of equal features add up. Add does not keep the feature's slice.
	Features(ctx context.Context, g *Colored, add func(f Feature, value float64)) error
}

// Pairwise is a base kernel that is given as a function of two graphs.
type Pairwise interface {
	Base
	// Compare returns the kernel, which must be finite and symmetric, and not negative for a
	// graph and itself.
	Compare(ctx context.Context, g, h *Colored) (float64, error)
}

// A Feature is a structure that a [FeatureMap] counts. Two are equal if both fields are.
type Feature struct {
	// Text says what the structure is, apart from its colours. It must not hold their numbers,
	// which differ between calls.
	Text string
	// Colors are some of [Colored.Colors], in an order that matters.
	Colors []uint32
}

// Colored is a graph with the colours of one round. Its slices must not be changed.
type Colored struct {
	graph   *graph.Graph
	colors  []uint32
	palette *palette
	// sorted is set where graphs are compared in pairs.
	sorted *sortedGraph
}

// Graph returns the graph, whose labels are those of the input.
func (g *Colored) Graph() *graph.Graph { return g.graph }

// Colors returns the colour of each vertex. The numbers can be compared between the graphs of
// one round of one call. Two colours stand in the same order in every call, so sorting them
// names an unordered set.
func (g *Colored) Colors() []uint32 { return g.colors }

// EdgeLabels returns the labels of the edges, or none if the options ignore all labels.
func (g *Colored) EdgeLabels() graph.Labels {
	if g.palette.unlabelled {
		return graph.Labels{}
	}
	return g.graph.EdgeLabels()
}

// The built-in feature maps. All but Edge take an undirected edge as two opposite arcs.
var (
	// Vertex counts the vertices of each colour. Its sum over the rounds is the subtree kernel.
	Vertex FeatureMap = &builtin{"vertex", countVertices, vertexFeature}
	// Edge counts edges by the unordered pair of their ends' colours, and arcs by the ordered pair.
	Edge FeatureMap = &builtin{"edge", countEdges, edgeFeature}
	// EdgeLabel counts arcs by their labels. It does not read colours.
	EdgeLabel FeatureMap = edgeLabel{}
	// ShortestPath counts the ordered pairs of distinct vertices with a path from the first to
	// the second, by their colours and distance.
	ShortestPath FeatureMap = &builtin{"shortest-path", countPaths, pathFeature}
	// Assignment is the sum over colours of the lesser of two graphs' counts. Its features are
	// "at least j vertices of this colour". Its sum is the optimal assignment kernel, WL-OA.
	Assignment FeatureMap = &builtin{"assignment", countLevels, levelFeature}
	// Graphlet counts the connected induced subgraphs on three vertices, by their isomorphism
	// type with colours and direction.
	Graphlet FeatureMap = &builtin{"graphlet", countGraphlets, graphletFeature}
)

func builtins() []Base {
	return []Base{Vertex, Edge, EdgeLabel, ShortestPath, Assignment, Graphlet, RandomWalk{}}
}

// Names returns the names of the built-in base kernels.
func Names() (names []string) {
	for _, base := range builtins() {
		names = append(names, base.String())
	}
	return names
}

// Named returns the built-in base kernel of that name.
func Named(name string) (Base, error) {
	for _, base := range builtins() {
		if base.String() == name {
			return base, nil
		}
	}
	return nil, fmt.Errorf("there is no base kernel %q; there are %s", name, strings.Join(Names(), ", "))
}

// A builtin is a feature map whose features are four numbers each, which spares it hashing text.
type builtin struct {
	name    string
	count   func(*counter)
	feature func(key) Feature
}

func (b *builtin) String() string { return b.name }

func (b *builtin) Features(ctx context.Context, g *Colored, add func(Feature, float64)) error {
	c := spareCounters.Get().(*counter)
	c.begin(&extraction{ctx: ctx, weights: plainWeights, keepAll: true, limit: maxEntries()})
	c.load(g, 0)
	if b.count(c); c.stopped() {
		return c.cause()
	}
	for _, e := range c.entries {
		add(b.feature(e.key), e.value)
	}
	spareCounters.Put(c)
	return nil
}

// countsExactly reports whether a base kernel's values are counts, which must not be rounded.
func countsExactly(base Base) bool {
	switch base.(type) {
	case *builtin, edgeLabel:
		return true
	}
	return false
}

// Package generate makes random and named graphs, in time linear in their size.
//
// A function such as [GNP] or [Grid] describes a [Model], from which graphs are then drawn.
// The same model and seed give the same graphs.
package generate

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
)

// A Model is a way to make undirected simple graphs on the vertices 0..n-1.
// The zero value makes the graph with no vertices.
type Model struct {
	vertices int
	edges    int // how many to make room for
	fill     func(*builder)
	err      error
}

// newModel takes the sizes as floats, in which products of parameters cannot overflow.
func newModel(vertices, edges float64, fill func(*builder)) Model {
	switch {
	case vertices < 0 || vertices > graph.MaxVertices:
		return invalid("a graph has 0 to %d vertices, not %.0f", graph.MaxVertices, vertices)
	case edges > graph.MaxEdges:
		return invalid("that makes about %.3g edges, but a graph has at most %d", edges, graph.MaxEdges)
	}
	return Model{vertices: int(vertices), edges: int(max(0, edges)), fill: fill}
}

func invalid(format string, args ...any) Model { return Model{err: fmt.Errorf(format, args...)} }

// Err tells what is wrong with the model's parameters, if anything. Drawing returns it too.
func (m Model) Err() error { return m.err }

// Vertices returns the number of vertices in each of the model's graphs.
func (m Model) Vertices() int { return m.vertices }

// Graph returns the first of the seed's [Model.Graphs].
func (m Model) Graph(ctx context.Context, seed uint64) (*graph.Graph, error) {
	return m.draw(ctx, newRandom(seed))
}

// Graphs yields that many independent graphs, or fewer and then an error.
func (m Model) Graphs(ctx context.Context, seed uint64, count int) iter.Seq2[*graph.Graph, error] {
	return func(yield func(*graph.Graph, error) bool) {
		random := newRandom(seed)
		for range count {
			if g, err := m.draw(ctx, random); !yield(g, err) || err != nil {
				return
			}
		}
	}
}

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15)) }

func (m Model) draw(ctx context.Context, random *rand.Rand) (*graph.Graph, error) {
	if m.err != nil {
		return nil, m.err
	}
	b := builder{Rand: random, ctx: ctx, edges: pages.Make[graph.Edge](m.edges)[:0]}
	if m.fill != nil {
		m.fill(&b)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return graph.New(graph.Spec{Vertices: m.vertices, Edges: b.edges})
}

// A builder gathers one graph's edges.
type builder struct {
	*rand.Rand
	ctx   context.Context
	edges []graph.Edge
}

func (b *builder) add(u, v int) {
	b.edges = append(b.edges, graph.Edge{From: uint32(u), To: uint32(v)})
}

// live is the condition of every long loop. It costs one atomic load.
func (b *builder) live() bool { return b.ctx.Err() == nil }

func pairs(n int) float64 { return float64(n) * (float64(n) - 1) / 2 }

// Package canon answers questions of isomorphism exactly: canonical forms, mappings between
// graphs, automorphism groups, and the classes of a collection. No answer rests on a hash.
//
// An isomorphism preserves direction and the text of vertex and edge labels. A missing label is
// the empty one, and names and ids play no part. A directed graph with an arc is never
// isomorphic to an undirected graph.
//
// The time is near linear on most graphs, and exponential at worst. It is about quadratic on the
// graphs that Cai, Fürer and Immerman built to defeat refinement.
package canon

import (
	"context"
	"errors"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/labeling"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/refine"
)

// Options are the settings of every call. The zero value respects labels and uses all cores.
type Options struct {
	// Threads limits the number of threads, if it is positive. Each graph takes one.
	Threads int
	// Progress, if not nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int)
	// IgnoreLabels treats all vertex and edge labels as empty.
	IgnoreLabels bool
}

const stageForms = "canonical forms"

// run checks the graphs and calls work with a job.
func (o Options) run(ctx context.Context, graphs []*graph.Graph, work func(*parallel.Job)) error {
	if slices.Contains(graphs, nil) {
		return errors.New("canon: a graph is nil")
	}
	return parallel.Run(ctx, o.Threads, o.Progress, work)
}

// A solver holds one graph at a time, and its search.
type solver struct {
	graph   refine.Graph
	search  labeling.Search
	cliques cliqueCounter
	order   []uint32
}

// A promise is what must stay the same from release to release. The less, the faster the search.
type promise int

const (
	sameForm promise = iota
	// onlyCanonical orders give isomorphic graphs one form, which may be any.
	onlyCanonical
)

func (s *solver) solve(job *parallel.Job, p promise) {
	colors := s.graph.Label
	if p == onlyCanonical && worthCliques(&s.graph) {
		colors = s.cliques.color(job, &s.graph)
	}
	s.search.Quick = true
	s.order = s.search.Order(job, &s.graph, colors)
}

func solved(ctx context.Context, g *graph.Graph, options Options, p promise) (*solver, error) {
	s := new(solver)
	return s, options.run(ctx, []*graph.Graph{g}, func(job *parallel.Job) {
		job.Each(stageForms, 1, func(_, _ int) {
			s.graph.Load(g, !options.IgnoreLabels)
			s.solve(job, p)
		})
	})
}

// Order returns g's vertices in canonical order: vertex i of [Form] is order[i] in g.
// Where g has symmetries, several orders give that form, and this is one of them.
func Order(ctx context.Context, g *graph.Graph, options Options) ([]int, error) {
	s, err := solved(ctx, g, options, sameForm)
	if err != nil {
		return nil, err
	}
	return ints(s.order), nil
}

// Form returns the one graph that stands for all those isomorphic to g, on every platform.
// Two forms have equal vertices, edges, direction and labels exactly if their graphs are
// isomorphic. The edges are sorted, and those without direction have From < To. A form has no
// name or ids, no direction if it has no edges, and no labels of a sort if all of them are empty.
func Form(ctx context.Context, g *graph.Graph, options Options) (*graph.Graph, error) {
	s, err := solved(ctx, g, options, sameForm)
	if err != nil {
		return nil, err
	}
	n, m := g.NumVertices(), g.NumEdges()
	spec := graph.Spec{Vertices: n, Edges: make([]graph.Edge, 0, m), Directed: g.Directed() && m > 0}
	vertexLabels, edgeLabels := make([]uint32, n), make([]uint32, 0, m)
	form := labeling.AppendForm(nil, &s.graph, s.order, make([]uint32, n))
	links := form[n:]
	for i, v := range s.order {
		vertexLabels[i] = s.graph.Label[v]
		for _, link := range links[:form[i]>>32] {
			from, to, kind := uint32(i), uint32(link>>32), uint32(link)
			if way := kind % refine.Ways; way == refine.Inward || way == refine.Undirected && from < to {
				spec.Edges, edgeLabels = append(spec.Edges, graph.Edge{From: from, To: to}), append(edgeLabels, kind/refine.Ways)
			}
		}
		links = links[form[i]>>32:]
	}
	spec.VertexLabels, spec.EdgeLabels = labels(s.graph.VertexLabels, vertexLabels), labels(s.graph.EdgeLabels, edgeLabels)
	return graph.New(spec)
}

// labels returns items' labels, given the ascending names in use, or none if all are empty.
func labels(names []string, of []uint32) graph.Labels {
	if names[len(names)-1] == "" {
		return graph.Labels{}
	}
	return graph.Labels{Names: names, Of: of}
}

func ints(vertices []uint32) []int {
	wide := make([]int, len(vertices))
	for i, v := range vertices {
		wide[i] = int(v)
	}
	return wide
}

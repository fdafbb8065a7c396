package pattern_test

import (
	"errors"
	"slices"
	"sync"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/pattern"
)

// samples holds every graph on 1 to 6 vertices, then random directed and labelled ones.
var samples = sync.OnceValue(func() []*oracle.Graph {
	graphs := oracle.AllGraphs(6)[1:]
	rng := oracle.Seeded(1)
	for i := range 100 {
		plain := oracle.Random(rng, 2+i%6, rng.Float64())
		directed := oracle.RandomDirected(rng, 2+i%5, rng.Float64())
		graphs = append(graphs, directed,
			plain.WithRandomLabels(rng, []string{"", "C", `a "b"-c`}, nil),
			plain.WithRandomLabels(rng, nil, []string{"", "="}),
			directed.WithRandomLabels(rng, []string{"", "", "N"}, []string{"", "x", "y"}))
	}
	return graphs
})

func TestBuildRefusesBadSpecs(t *testing.T) {
	edge := []pattern.Edge{{From: 0, To: 1}}
	for name, spec := range map[string]pattern.Spec{
		"negative size": {Vertices: -1},
		"end outside":   {Vertices: 1, Edges: edge},
		"loop":          {Vertices: 1, Edges: []pattern.Edge{{}}},
		"vertex labels": {Vertices: 2, VertexLabels: []string{"a"}},
		"edge labels":   {Vertices: 2, Edges: edge, EdgeLabels: []string{"a", "b"}},
		"two labels":    {Vertices: 2, Edges: append(edge, pattern.Edge{From: 1}), EdgeLabels: []string{"a", "b"}},
	} {
		if p, err := pattern.Build(spec); err == nil {
			t.Errorf("%s: built %v", name, p)
		}
	}
	_, fromNew := pattern.New(17, nil)
	_, fromGraph := pattern.FromGraph(bridge.Graph(oracle.New(17)))
	if !errors.Is(fromNew, pattern.ErrTooLarge) || !errors.Is(fromGraph, pattern.ErrTooLarge) {
		t.Errorf("17 vertices gave %v and %v", fromNew, fromGraph)
	}
}

func TestEditsGiveEqualValues(t *testing.T) {
	parse := pattern.MustParse
	for i, c := range [][2]pattern.Pattern{
		{parse("0-1-2").WithEdge(2, 0), parse("triangle")},
		{parse("0>1").WithEdge(1, 0), parse("mutual")},
		{parse("mutual").WithoutEdge(1, 0), parse("arc")},
		{parse("0-[x]-1-2").WithoutEdge(1, 0), parse("0 1-2")},
		{parse("0:C-1-2").Induced([]int{2, 1}), parse("edge")},
		{parse("0:C>1>0 2-[x]>1").Skeleton(), parse("0-1-2")},
	} {
		if c[0] != c[1] {
			t.Errorf("case %d: %v, want %v", i, c[0], c[1])
		}
	}
}

func TestComponentsIgnoreDirection(t *testing.T) {
	p := pattern.MustParse("0>1 2>1 2>3 4>3")
	got := p.Components(p.Vertices() &^ pattern.SetOf(2))
	if want := []pattern.Set{0b11, 0b11000}; !slices.Equal(got, want) {
		t.Errorf("components %b, want %b", got, want)
	}
	if !p.Connected() || p.WithoutEdge(2, 1).Connected() || (pattern.Pattern{}).Connected() {
		t.Error("Connected must mean exactly one component")
	}
}

// Each homomorphism is an injective mapping of exactly one quotient.
func TestQuotientsAccountForAllHomomorphisms(t *testing.T) {
	rng := oracle.Seeded(2)
	for _, g := range samples() {
		host := oracle.RandomDirected(rng, 5, 0.8).WithRandomLabels(rng, []string{"C", "N"}, []string{"=", "x"})
		if !g.Directed() {
			host = oracle.Random(rng, 5, 0.8).WithRandomLabels(rng, []string{"C", `a "b"-c`}, []string{"=", "x"})
		}
		p := bridge.Pattern(g)
		var sum uint64
		for block := range p.Partitions() {
			if q, ok := p.Quotient(block); ok {
				sum += oracle.Count(bridge.FromPattern(q), host, oracle.Mappings)
			}
		}
		if want := oracle.Count(g, host, oracle.Homomorphisms); sum != want {
			t.Fatalf("%v: %d, want %d", p, sum, want)
		}
	}
}

func TestPartitionsOfKnownNumber(t *testing.T) {
	for text, want := range map[string]int{"empty:7": 877, "path:7": 203, "K16": 1, "C4": 4} {
		got := 0
		for range pattern.MustParse(text).Partitions() {
			got++
		}
		if got != want {
			t.Errorf("%s has %d partitions, want %d", text, got, want)
		}
	}
	if q, ok := pattern.MustParse("edge").Quotient([]int{0, 0}); ok {
		t.Errorf("merging the ends of an edge gave %v", q)
	}
}

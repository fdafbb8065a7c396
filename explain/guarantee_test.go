package explain

import (
	"fmt"
	"slices"
	"testing"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/pattern"
)

func generated(t *testing.T, models ...generate.Model) (graphs graph.Collection) {
	t.Helper()
	for _, model := range models {
		g, err := model.Graph(t.Context(), 1)
		if err != nil {
			t.Fatal(err)
		}
		graphs = append(graphs, g)
	}
	return graphs
}

func TestBestGuarantees(t *testing.T) {
	small := generate.Path(3)
	for _, c := range []struct {
		text   string
		mode   count.Mode
		hosts  graph.Collection
		k, r   int
		reason Reason
	}{
		{"vertex", count.Induced, nil, 1, 1, Size},
		{"triangle", count.Induced, nil, 1, 1, Size},
		{"cycle:4", count.NonInduced, nil, 1, 2, Quotients},
		{"claw", count.NonInduced, nil, 1, 1, Quotients},
		{"claw", count.InducedMappings, nil, 2, 1, Size},
		{"K4", count.NonInduced, nil, 2, 1, Quotients},
		{"cycle:8", count.Homomorphisms, nil, 1, 4, Treewidth},
		{"tadpole", count.NonInduced, nil, 1, 2, Quotients},
		{"2K2", count.NonInduced, nil, 1, 1, Pieces},
		{"2K2", count.Induced, nil, 2, 2, Pieces},
		{"K4+C6", count.Homomorphisms, nil, 2, 3, Pieces},
		{"K6", count.Induced, generated(t, generate.Complete(6)), 1, 1, HostDegree},
		{"K6", count.Induced, generated(t, generate.Complete(7), small), 2, 1, HostDegree},
		{"K6", count.Induced, generated(t, generate.Complete(16)), 2, 1, HostDegree},
		{"K6", count.Induced, generated(t, small, generate.Complete(17)), 4, 1, Size},
		{"K6", count.Induced, generated(t, generate.Wheel(40)), 2, 1, HostTreewidth},
		{"cycle:12", count.Induced, generated(t, generate.Grid(20, 20)), 3, 6, HostPlanar},
		{"a:C-b a-c a-d", count.Induced, generated(t, generate.Complete(6)), 2, 1, Size},
		{"a-[x]-b a-c a-d", count.Induced, generated(t, small), 2, 1, Size},
	} {
		got := explained(t, c.hosts, c.mode, subject(c.text)).Entries[0].Local[0]
		if got.K != c.k || got.R != c.r || got.Reason != c.reason {
			t.Errorf("%s, %v: got %+v, want k=%d, r=%d for reason %d", c.text, c.mode, got, c.k, c.r, c.reason)
		}
	}
}

// distances returns the ball around a vertex.
func distances(g *graph.Graph, centre, radius int) map[int]int {
	ball := map[int]int{centre: 0}
	for d := range radius {
		for v, at := range ball {
			for _, u := range g.Neighbors(v) {
				if _, known := ball[int(u)]; !known && at == d {
					ball[int(u)] = d + 1
				}
			}
		}
	}
	return ball
}

// A palette names colours in common for many graphs.
type palette map[string]int

func (p palette) name(own int, others []int) int {
	slices.Sort(others)
	key := fmt.Sprint(own, others)
	if p[key] == 0 {
		p[key] = len(p) + 1
	}
	return p[key]
}

// attributes returns what 1-WL within its ball tells of each vertex.
func (p palette) attributes(g *graph.Graph, radius int) (attributes []int) {
	for centre := range g.NumVertices() {
		colours := distances(g, centre, radius)
		var all []int
		for range 4 {
			next := map[int]int{}
			for v, own := range colours {
				var around []int
				for _, u := range g.Neighbors(v) {
					if colour, inside := colours[int(u)]; inside {
						around = append(around, colour)
					}
				}
				next[v] = p.name(own, around)
				all = append(all, next[v])
			}
			colours = next
		}
		attributes = append(attributes, p.name(-1, all))
	}
	return attributes
}

// Regular graphs are those that refinement finds hardest to tell apart.
func TestLocal1WLDeterminesWhatItIsSaidTo(t *testing.T) {
	var hosts graph.Collection
	for _, model := range []generate.Model{generate.Regular(8, 3), generate.Regular(9, 4), generate.Regular(10, 3), generate.Regular(10, 2)} {
		for g, err := range model.Graphs(t.Context(), 1, 15) {
			if err != nil {
				t.Fatal(err)
			}
			hosts = append(hosts, g)
		}
	}
	colours, attributes := palette{}, map[[2]int][]int{}
	patterns := slices.Concat(pattern.Connected(3), pattern.Connected(4), pattern.Connected(5), pattern.Disconnected(3), pattern.Disconnected(4))
	for _, mode := range []count.Mode{count.NonInduced, count.Induced, count.Homomorphisms} {
		for _, p := range patterns {
			e := explained(t, hosts[:1], mode,
				Subject{pattern.Numbered(p, ""), p.VertexRoles()}).Entries[0]
			for _, c := range append(e.Counts, Count{Local: e.Local}) {
				if len(c.Local) == 0 || c.Local.general().K > 1 {
					continue
				}
				radius, seen := c.Local.general().R, map[int]uint64{}
				for i, g := range hosts {
					if attributes[[2]int{i, radius}] == nil {
						attributes[[2]int{i, radius}] = colours.attributes(g, radius)
					}
					of := attributes[[2]int{i, radius}]
					for at, n := range bruteForce(bridge.FromPattern(p), bridge.FromGraph(g), oracleModes[mode], c.Roots) {
						colour := of[at[0]]
						if len(c.Roots) == 0 {
							colour = colours.name(-2, slices.Clone(of))
						}
						if before, known := seen[colour]; known && before != n {
							t.Fatalf("%v, %v, roots %v: one colour has the counts %d and %d", p, mode, c.Roots, before, n)
						}
						seen[colour] = n
					}
				}
			}
		}
	}
}

package pattern_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/internal/reference"
	"github.com/leman-graph/leman/pattern"
)

func TestCataloguesListEachGraphOnce(t *testing.T) {
	connected := []int{0, 1, 1, 2, 6, 21, 112, 853, 0}
	listed := map[oracle.Shape]int{}
	for k, want := range connected {
		if got := len(pattern.Connected(k)); got != want {
			t.Errorf("%d connected patterns on %d vertices, want %d", got, k, want)
		}
		for _, p := range slices.Concat(pattern.Connected(k), pattern.Disconnected(k)) {
			listed[oracle.ShapeOf(bridge.FromPattern(p))]++
		}
	}
	for _, g := range oracle.AllGraphs(7)[1:] {
		if times := listed[oracle.ShapeOf(g)]; times != 1 {
			t.Errorf("%v is listed %d times", g, times)
		}
	}
}

func TestCatalogueOrderIsFixed(t *testing.T) {
	six := pattern.Connected(6)
	if got, want := six[0].String(), "0-2 1-3 2-4 3-5 4-5"; got != want {
		t.Errorf("the first pattern on 6 vertices is %s, want %s", got, want)
	}
	if got := six[len(six)-1].Name(); got != "clique:6" {
		t.Errorf("the last pattern on 6 vertices is %s", got)
	}
	for k, want := range map[int][2]int{4: {15, 12}, 5: {73, 68}, 6: {480, 545}} {
		if got := [2]int{len(pattern.VertexOrbitsUpTo(k)), len(pattern.EdgeOrbitsUpTo(k))}; got != want {
			t.Errorf("orbits up to %d vertices: %v, want %v", k, got, want)
		}
	}
}

func TestOrbitsAreNumberedAsInORCA(t *testing.T) {
	orbits := map[string][]pattern.Orbit{"node": pattern.VertexOrbitsUpTo(5), "edge": pattern.EdgeOrbitsUpTo(5)}
	rows := reference.Rows(t, "expected/orca/numbering.tsv")
	if len(rows) != 73+68 {
		t.Fatalf("%d rows", len(rows))
	}
	number := func(text string) int {
		n, err := strconv.Atoi(text)
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	for _, row := range rows {
		p, orbit := pattern.MustParse(row["edges"]), orbits[row["kind"]][number(row["orbit"])]
		var roots []int
		for root := range strings.SplitSeq(strings.Fields(row["members"])[0], "-") {
			roots = append(roots, number(root))
		}
		got, _ := orbit.Pattern.Canonical(orbit.Roots...)
		forward, _ := p.Canonical(roots...)
		slices.Reverse(roots)
		backward, _ := p.Canonical(roots...)
		if got != forward && got != backward || !p.Isomorphic(pattern.MustParse(row["graphlet"])) {
			t.Errorf("%v: got %v", row, orbit)
		}
	}
}

func TestNamesAreInvariantAndReadBack(t *testing.T) {
	rng := oracle.Seeded(6)
	patterns := pattern.Connected(7)
	for _, g := range samples() {
		if len(g.Edges()) > 0 || !g.Directed() {
			patterns = append(patterns, bridge.Pattern(g))
		}
	}
	for _, name := range append(pattern.Names(), "wheel:15", "K3,9", "book:9", "2cube", "K5+C5+house") {
		patterns = append(patterns, pattern.MustParse(name))
	}
	for _, p := range patterns {
		name := p.Name()
		if other := p.Induced(rng.Perm(p.NumVertices())).Name(); other != name {
			t.Fatalf("%v is both %s and %s", p, name, other)
		}
		if !pattern.MustParse(name).Isomorphic(p) || pattern.MustParse(p.String()) != p {
			t.Fatalf("%v, named %s, does not read back", p, name)
		}
	}
}

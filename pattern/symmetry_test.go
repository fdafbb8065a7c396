package pattern_test

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/internal/oracle/bridge"
	"github.com/leman-graph/leman/pattern"
)

func TestCanonicalIsAnInvariantRenumbering(t *testing.T) {
	rng := oracle.Seeded(3)
	for _, g := range slices.Concat(samples(), oracle.AllGraphs(7)) {
		h, to := g.Shuffled(rng)
		p, q := bridge.Pattern(g), bridge.Pattern(h)
		for count := range min(3, g.NumVertices()+1) {
			roots := rng.Perm(g.NumVertices())[:count]
			var moved []int
			for _, root := range roots {
				moved = append(moved, to[root])
			}
			form, order := p.Canonical(roots...)
			if other, _ := q.Canonical(moved...); other != form {
				t.Fatalf("%v rooted at %v: both %v and %v", p, roots, form, other)
			}
			if p.Induced(order) != form || !slices.Equal(order[:count], roots) || !oracle.Isomorphic(g, bridge.FromPattern(form)) {
				t.Fatalf("%v rooted at %v: %v by order %v", p, roots, form, order)
			}
		}
	}
}

// torus returns the graph on Z4×Z4 in which the given steps are edges.
func torus(steps ...[2]int) pattern.Pattern {
	g := oracle.New(16)
	for v := range 16 {
		for _, step := range steps {
			g.Add(v, (v/4+step[0])%4*4+(v+step[1])%4)
		}
	}
	return bridge.Pattern(g)
}

func symmetricPatterns() map[pattern.Pattern]uint64 {
	const factorial8, factorial16 = 40320, 20922789888000
	hypercube := torus([2]int{0, 1}, [2]int{1, 0})
	shrikhande := torus([2]int{0, 1}, [2]int{1, 0}, [2]int{1, 1})
	rook := torus([2]int{0, 1}, [2]int{1, 0}, [2]int{0, 2}, [2]int{2, 0})
	groups := map[pattern.Pattern]uint64{hypercube: 384, shrikhande: 192, rook: 1152}
	for text, size := range map[string]uint64{
		"K16": factorial16, "empty:16": factorial16, "K8,8": 2 * factorial8 * factorial8,
		"8K2": 256 * factorial8, "petersen": 120, "2C3+2C5": 72 * 200, "C3+2C4+C5": 6 * 128 * 10,
		"5feedback": 243 * 120, "2cube": 2 * 48 * 48,
	} {
		groups[pattern.MustParse(text)] = size
	}
	return groups
}

func TestLargeSymmetricPatterns(t *testing.T) {
	for p, want := range symmetricPatterns() {
		rng := oracle.Seeded(4)
		for range 10 {
			q := p.Induced(rng.Perm(p.NumVertices()))
			if got := q.Automorphisms(); got != want || !q.Isomorphic(p) {
				t.Fatalf("%v: %d automorphisms, want %d; isomorphic: %t", q, got, want, q.Isomorphic(p))
			}
		}
	}
}

func TestOrbitsMatchBruteForce(t *testing.T) {
	for _, g := range samples() {
		p, all := bridge.Pattern(g), oracle.Automorphisms(g)
		if got := p.Automorphisms(); got != uint64(len(all)) {
			t.Fatalf("%v: %d automorphisms, want %d", p, got, len(all))
		}
		for _, orbit := range p.VertexOrbits() {
			var want pattern.Set
			for _, a := range all {
				want |= pattern.SetOf(a[orbit.Min()])
			}
			if orbit != want || p.Automorphisms(orbit.Min()) != uint64(len(all)/want.Len()) {
				t.Fatalf("%v: orbit %b, want %b", p, orbit, want)
			}
		}
		for _, orbit := range p.EdgeOrbits() {
			want := slices.DeleteFunc(p.Edges(), func(e pattern.Edge) bool {
				return !slices.ContainsFunc(all, func(a []int) bool {
					u, v := a[orbit[0].From], a[orbit[0].To]
					return e == pattern.Edge{From: u, To: v} || !p.Directed() && e == pattern.Edge{From: v, To: u}
				})
			})
			if !slices.Equal(orbit, want) {
				t.Fatalf("%v: orbit %v, want %v", p, orbit, want)
			}
		}
	}
}

func TestSymmetryBreakingKeepsOneMappingOfEachCopy(t *testing.T) {
	rng := oracle.Seeded(5)
	for i, g := range samples() {
		p, roots := bridge.Pattern(g), rng.Perm(g.NumVertices())[:i%2]
		constraints, rank, kept := p.SymmetryBreaking(roots...), rng.Perm(g.NumVertices()), 0
		for _, a := range oracle.Automorphisms(g) {
			movesRoot := slices.ContainsFunc(roots, func(root int) bool { return a[root] != root })
			broken := slices.ContainsFunc(constraints, func(c pattern.Constraint) bool { return rank[a[c.Before]] > rank[a[c.After]] })
			if !movesRoot && !broken {
				kept++
			}
		}
		if kept != 1 {
			t.Fatalf("%v rooted at %v: %v keeps %d mappings", p, roots, constraints, kept)
		}
	}
}

func TestCanonicalAllocatesOnlyTheOrder(t *testing.T) {
	p := pattern.MustParse("prism")
	if allocations := testing.AllocsPerRun(10, func() { p.Canonical(1) }); allocations > 1 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkCanonical(b *testing.B) {
	var symmetric []pattern.Pattern
	for p := range symmetricPatterns() {
		symmetric = append(symmetric, p)
	}
	for name, patterns := range map[string][]pattern.Pattern{
		"5": pattern.Connected(5), "6": pattern.Connected(6), "symmetric": symmetric,
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				patterns[i%len(patterns)].Canonical()
			}
		})
	}
}

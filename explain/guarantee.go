package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/pattern"
)

// A Guarantee says that Local K-WL on balls of radius R determines a count: graphs that it
// does not tell apart have the same total, or vertices of one colour the same count. The
// refinement must see the labels and direction that the pattern has. A lower K may also do.
type Guarantee struct {
	K, R   int
	Reason Reason
	// Root is the pattern's vertex at the centre of the balls, for the first three reasons.
	Root int
}

// A Reason is the ground for a [Guarantee].
type Reason int

// The reasons. Those from HostDegree on hold only where one of the two graphs is the host.
const (
	// Size is Theorem 6: the pattern has at most K+2 vertices.
	Size Reason = iota
	// Quotients is Theorem 9: less Root, the pattern has hereditary treewidth at most K.
	Quotients
	// Treewidth is Theorem 9 for homomorphisms, which need no quotients.
	Treewidth
	// Pieces is for a disconnected pattern, whose total is a polynomial in those of connected ones.
	Pieces
	// HostDegree is Corollary 2: every neighbourhood is small enough for K-WL to identify.
	HostDegree
	// HostPlanar is Theorem 4: less its centre, every ball is planar.
	HostPlanar
	// HostTreewidth is Theorem 4: less its centre, every ball has treewidth at most K.
	HostTreewidth
)

// OfHost reports whether the reason lies in the host, and not in the pattern.
func (r Reason) OfHost() bool { return r >= HostDegree }

// Guarantees are ordered by K and then by R, so the first is the best.
type Guarantees []Guarantee

func (gs Guarantees) sorted() Guarantees {
	slices.SortStableFunc(gs, func(a, b Guarantee) int { return cmp.Or(a.K-b.K, a.R-b.R) })
	return gs
}

// general returns the best that holds in any graph.
func (gs Guarantees) general() Guarantee {
	return gs[slices.IndexFunc(gs, func(g Guarantee) bool { return !g.Reason.OfHost() })]
}

func (gs Guarantees) leastRadius() int {
	return slices.MinFunc(gs, func(a, b Guarantee) int { return a.R - b.R }).R
}

func isInduced(mode count.Mode) bool { return mode == count.Induced || mode == count.InducedMappings }

// prove fills in what theory says of the entry.
func (e *Entry) prove(ctx context.Context, mode count.Mode, s *survey) (err error) {
	p := e.Pattern
	e.Hereditary.Lower, e.Hereditary.Upper = p.HereditaryTreewidth()
	switch {
	case mode == count.Homomorphisms:
		e.WholeK = max(1, p.Treewidth())
	case isInduced(mode):
		e.WholeK = max(1, p.NumVertices()-1)
	default:
		e.WholeK = max(1, e.Hereditary.Upper)
	}
	if p.Connected() {
		e.Local = ofTotal(ctx, p, mode)
	} else {
		e.Local = Guarantees{ofPieces(ctx, p, mode, e.WholeK)}
	}
	if e.Local, err = s.extend(ctx, p, e.Local); err != nil {
		return err
	}
	for i, c := range e.Counts {
		if len(c.Roots) == 1 && p.Connected() {
			if e.Counts[i].Local, err = s.extend(ctx, p, atRoot(p, mode, c.Roots[0])); err != nil {
				return err
			}
		}
	}
	return nil
}

func bySize(p pattern.Pattern, root int) Guarantee {
	return Guarantee{max(1, p.NumVertices()-2), max(1, p.Eccentricity(root)), Size, root}
}

// atRoot returns the guarantees for a connected pattern with one vertex at the centre of the
// ball. The centre has a colour of its own, so the edges to it become conditions on single
// vertices, and k-WL has only the rest of the pattern to count.
func atRoot(p pattern.Pattern, mode count.Mode, root int) Guarantees {
	size := bySize(p, root)
	if isInduced(mode) { // the supergraphs of the rest include a clique, so its shape is no help
		return Guarantees{size}
	}
	rest := p.Induced(slices.Collect((p.Vertices() &^ pattern.SetOf(root)).All()))
	if mode == count.Homomorphisms {
		return Guarantees{{max(1, rest.Treewidth()), size.R, Treewidth, root}, size}.sorted()
	}
	_, width := rest.HereditaryTreewidth()
	return Guarantees{{max(1, width), size.R, Quotients, root}, size}.sorted()
}

// ofTotal tries each orbit of a connected pattern as the root, since one far from the middle
// may lower k at the price of larger balls. Once ctx ends it tries no more.
func ofTotal(ctx context.Context, p pattern.Pattern, mode count.Mode) (kept Guarantees) {
	key := p.KeyVertex()
	all := atRoot(p, mode, key)
	for _, orbit := range p.VertexOrbits() {
		if !orbit.Has(key) && ctx.Err() == nil {
			all = append(all, atRoot(p, mode, orbit.Min())...)
		}
	}
	for _, g := range all.sorted() {
		if !slices.ContainsFunc(kept, func(better Guarantee) bool { return better.Reason == g.Reason && better.R <= g.R }) {
			kept = append(kept, g)
		}
	}
	return kept
}

// ofPieces covers a disconnected pattern, which lies in no ball. Its homomorphisms are the
// product of its components'. Its other counts are sums of such products, over its quotients
// and, if induced, those of its supergraphs, none of which has treewidth above wholeK.
func ofPieces(ctx context.Context, p pattern.Pattern, mode count.Mode, wholeK int) Guarantee {
	components, g := p.Components(p.Vertices()), Guarantee{Reason: Pieces}
	if mode == count.Homomorphisms {
		for _, component := range components {
			best := ofTotal(ctx, p.Induced(slices.Collect(component.All())), mode)[0]
			g.K, g.R = max(g.K, best.K), max(g.R, best.R)
		}
		return g
	}
	largest := p.NumVertices()
	if !isInduced(mode) { // a quotient loses a vertex for each component that it joins on
		largest -= len(components) - 1
	}
	g.K, g.R = max(1, min(largest-2, wholeK)), max(1, largest/2)
	return g
}

// hostTheoremsCover reports whether the results that Theorem 4 rests on apply to what p sees
// of a graph. Here they are relied on for vertex colours, but not for arcs or edge labels.
func hostTheoremsCover(p pattern.Pattern) bool {
	return !p.Directed() && !slices.ContainsFunc(p.Edges(), func(e pattern.Edge) bool { return p.EdgeLabel(e.From, e.To) != "" })
}

// extend adds what follows from the host, if there is one. Where k-WL identifies each ball,
// it determines every count that the balls do.
func (s *survey) extend(ctx context.Context, p pattern.Pattern, gs Guarantees) (Guarantees, error) {
	if s.host.StandIn || !hostTheoremsCover(p) {
		return gs, ctx.Err()
	}
	r := gs.leastRadius()
	balls, err := s.balls(ctx, r)
	if err != nil {
		return nil, err
	}
	if r == 1 && !p.Labelled() {
		if s.host.MaxDegree <= 5 {
			gs = append(gs, Guarantee{K: 1, R: r, Reason: HostDegree})
		} else if s.host.MaxDegree <= 15 {
			gs = append(gs, Guarantee{K: 2, R: r, Reason: HostDegree})
		}
	}
	if balls.Planar == Yes {
		gs = append(gs, Guarantee{K: 3, R: r, Reason: HostPlanar})
	}
	if balls.Treewidth != NoBound {
		gs = append(gs, Guarantee{K: max(1, balls.Treewidth), R: r, Reason: HostTreewidth})
	}
	return gs.sorted(), ctx.Err()
}

package homs

import "github.com/leman-graph/leman/pattern"

// A route from each neighbour of a hub would read the hub's whole list. So where there are hubs,
// a piece's homomorphisms may be divided into cases, by which vertices on its cycles map to one.
// A case fixes those in its outer loops, which have few turns, and its inner loops meet no hub.

// A tier is some of the host's vertices, by degree.
type tier uint8

const (
	anyVertex tier = iota
	lightVertex
	hubVertex
)

const (
	// hubPasses is about the number of passes over the arcs that a hub adds to the cases. A vertex
	// is a hub if the square of its degree is more than that.
	hubPasses = 32
	mostCases = 512
)

// tiers describes a host that has both hubs and light vertices.
type tiers struct {
	hubDegree           int // the least
	hubs, meanHubDegree float64
	// light has the degrees of the other vertices.
	light Profile
}

// divided returns p's tiers for a least degree of hubs, or nil if either tier has no arc.
func (p *Profile) divided(hubDegree int) *tiers {
	if p.g.MaxDegree < hubDegree {
		return nil
	}
	t := &tiers{hubDegree: hubDegree, light: *p}
	var arcs, squares, cubes float64
	for v := range uint32(p.g.Vertices()) {
		if d := float64(p.g.Degree(v)); p.g.Degree(v) < hubDegree {
			arcs, squares, cubes = arcs+d, squares+float64(d*d), cubes+float64(d*d*d)
		} else {
			t.hubs++
		}
	}
	if arcs == 0 {
		return nil
	}
	t.light.degree, t.light.endDegree, t.light.skew = arcs/p.vertices, squares/arcs, cubes*arcs/(squares*squares)
	t.meanHubDegree = (p.arcs - arcs) / t.hubs
	return t
}

func (r restriction) tierOf(v int) tier {
	switch {
	case r.hubs.Has(v):
		return hubVertex
	case r.light.Has(v):
		return lightVertex
	}
	return anyVertex
}

// appendCases divides a case until no cycle that avoids its hubs has a vertex whose tier is open.
// Those with the most hubs come first. It gives up past mostCases.
func (p *piece) appendCases(cases []restriction, r restriction) []restriction {
	cyclic := p.vertices &^ r.hubs
	for before := pattern.Set(0); before != cyclic; {
		before = cyclic
		for v := range before.All() {
			if (p.neighbors[v] & cyclic).Len() < 2 {
				cyclic &^= 1 << v
			}
		}
	}
	next, most := 0, 0
	for v := range (cyclic &^ r.light).All() {
		if degree := (p.neighbors[v] & cyclic).Len(); degree > most {
			next, most = v, degree
		}
	}
	if most == 0 || len(cases) > mostCases {
		return append(cases, r)
	}
	cases = p.appendCases(cases, restriction{hubs: r.hubs | 1<<next, light: r.light})
	return p.appendCases(cases, restriction{hubs: r.hubs, light: r.light | 1<<next})
}

// restricted returns a piece whose links lead only to the tiers of a case. That covers every
// vertex but the one of the outermost loop.
func (g *program) restricted(part piece, r restriction) piece {
	for v := range (r.hubs | r.light).All() {
		for u := range part.neighbors[v].All() {
			index := part.links[u][v]
			l := g.links[index]
			l.headTier = r.tierOf(v)
			part.links[u][v] = g.intern(l, g.shares[index])
		}
	}
	return part
}

// volume is [Profile.volume] for images of v.
func (p *planner) volume(v int, size float64) float64 {
	switch p.tierOf(v) {
	case hubVertex:
		return size * p.host.tiers.meanHubDegree
	case lightVertex:
		return p.host.tiers.light.volume(size)
	default:
		return p.host.volume(size)
	}
}

// atMost limits an estimate of the images of v to the size of its tier.
func (p *planner) atMost(v int, size float64) float64 {
	if p.hubs.Has(v) {
		return min(size, p.host.tiers.hubs)
	}
	return size
}

// within reports whether a vertex of the host is in a tier.
func (h *host) within(t tier, v uint32) bool {
	return t == anyVertex || (h.Degree(v) >= h.tiers.hubDegree) == (t == hubVertex)
}

package homs

import (
	"math"
	"slices"
	"sync"

	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/pattern"
)

// A Profile holds the statistics of a host that plans depend on. It is safe for concurrent use.
type Profile struct {
	g              *ranked.Attributed
	vertices, arcs float64
	// degree is the mean over vertices, and endDegree the mean over the ends of edges.
	degree, endDegree float64
	// skew is the mean degree in the middle of a two-edge walk, over endDegree.
	skew float64
	// partVertices and partArcs give the size of the part that holds a typical edge.
	partVertices, partArcs float64
	// closure is the fraction of two-edge walks whose ends are adjacent.
	closure float64
	// vertexCodes and arcCodes hold the fraction of vertices and of arcs with each code.
	vertexCodes, arcCodes []float64
	// tiers is nil unless the host has hubs.
	tiers *tiers
	// peaked returns the profile of what lies below a peak.
	peaked func() *Profile
	// walks returns the number of those with each number of steps.
	walks [pattern.MaxVertices]func() float64
}

// NewProfile measures g, in about the time of one pass over it.
func NewProfile(g *ranked.Attributed) *Profile {
	p := &Profile{g: g, vertices: float64(g.Vertices()), arcs: float64(len(g.Head))}
	for steps := range p.walks {
		p.walks[steps] = sync.OnceValue(func() float64 { return countWalks(g.Graph, steps) })
	}
	if g.Count() == 0 {
		p.partVertices, p.partArcs, p.peaked = 1, 1, func() *Profile { return p }
		return p
	}
	p.peaked = sync.OnceValue(p.belowPeaks)
	p.degree = p.arcs / p.vertices
	for v := range uint32(g.Vertices()) {
		d := float64(g.Degree(v))
		p.endDegree += d * d / p.arcs
		p.skew += d * d * d / p.arcs
	}
	p.skew /= p.endDegree * p.endDegree
	for part := range g.Parts() {
		from, to := g.PartStart[part], g.PartStart[part+1]
		arcs := float64(g.Start[to] - g.Start[from])
		p.partVertices += float64(to-from) * arcs / p.arcs
		p.partArcs += arcs * arcs / p.arcs
	}
	p.closure = sampleClosure(g)
	p.vertexCodes, p.arcCodes = frequencies(g.VertexCodes), frequencies(g.ArcCodes)
	p.tiers = p.divided(int(math.Sqrt(hubPasses * p.partArcs)))
	return p
}

// sampleClosure extends evenly spaced arcs by one step, and weights each by the number of
// steps that it stands for.
func sampleClosure(g *ranked.Attributed) float64 {
	const samples = 512
	closed, all := 0.0, 0.0
	for arc := 0; arc < len(g.Head); arc += len(g.Head)/samples + 1 {
		after, _ := slices.BinarySearch(g.Start, uint32(arc+1))
		onward := g.Neighbors(g.Head[arc])
		all += float64(len(onward))
		if _, adjacent := g.Find(uint32(after-1), onward[mix(uint64(arc), 1)%uint64(len(onward))]); adjacent {
			closed += float64(len(onward))
		}
	}
	return closed / all
}

func frequencies(codes []uint32) []float64 {
	if len(codes) == 0 {
		return nil
	}
	shares, each := make([]float64, slices.Max(codes)+1), 1/float64(len(codes))
	for _, code := range codes {
		shares[code] += each
	}
	return shares
}

// share returns the fraction of codes that fit a label.
func (p *Profile) share(codes []float64, label string) float64 {
	switch {
	case label == "" && codes != nil:
		return max(0, 1-codes[ranked.NoArc])
	case label == "":
		return 1
	case uint64(p.g.Code(label)) < uint64(len(codes)):
		return codes[p.g.Code(label)]
	}
	return 0
}

func (p *Profile) vertexShare(label string) float64 { return p.share(p.vertexCodes, label) }

// linkShare returns the fraction of a fitting tail's arcs that fit l.
func (p *Profile) linkShare(l link) float64 {
	arcs := 1.0
	for _, d := range []demand{l.along, l.against} {
		if d.arc {
			arcs = min(arcs, p.share(p.arcCodes, d.label))
		}
	}
	return arcs * p.vertexShare(l.head)
}

// rows returns the length of the table of a stage with that many roots.
func (p *Profile) rows(roots int) float64 {
	if roots == 2 {
		return p.arcs
	}
	return p.vertices
}

// volume estimates the sum of the degrees of that many vertices, which were reached along edges.
func (p *Profile) volume(size float64) float64 {
	if size == 0 {
		return 0
	}
	// The first vertices reached have the degree of an edge's end, and all have the mean.
	mean, full := p.partArcs/p.partVertices, min(1, size/p.partVertices)
	return size * p.endDegree / (1 + float64(full*(p.endDegree/mean-1)))
}

// distinct estimates the number of different vertices among that many heads of arcs.
func (p *Profile) distinct(heads float64) float64 { return heads / (1 + heads/p.partVertices) }

// overlap estimates the chance that a vertex near the fixed ones is among size others.
func (p *Profile) overlap(size float64) float64 {
	return min(1, max(p.closure, p.volume(size)/p.partArcs))
}

// mix hashes two words into one.
func mix(a, b uint64) uint64 {
	h := (a ^ a>>29 + b) * 0x9e3779b97f4a7c15
	return (h ^ h>>32) * 0xd6e8feb86659fd93 >> 1
}

package homs

import (
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/wide"
)

// A relation holds the arcs that fit a link, by tail and in ascending order of head.
type relation struct {
	start, heads []uint32
	weights      []uint64 // one number an arc, or nil if all are 1
	limbs        int
}

func (r *relation) degree(v uint32) int { return int(r.start[v+1] - r.start[v]) }

// list returns the heads of v's arcs that are below end, and their weights if they have any.
func (r *relation) list(v, end uint32) (heads []uint32, weights []uint64) {
	from, to := int(r.start[v]), int(r.start[v+1])
	for to > from && r.heads[to-1] >= end { // such a list is no longer than the peak's
		to--
	}
	if r.weights != nil {
		weights = r.weights[from*r.limbs : to*r.limbs]
	}
	return r.heads[from:to], weights
}

// volume returns the number of arcs from the given tails.
func (r *relation) volume(tails []uint32) (arcs int) {
	for _, v := range tails {
		arcs += r.degree(v)
	}
	return arcs
}

// A host is the graph as the workers of one count share it.
type host struct {
	*ranked.Attributed
	tuning
	tiers     *tiers
	limbs     int
	links     []link
	relations []*relation   // by link, built on first use
	tables    []wide.Column // the results of the stages so far
	// ones has a row for each vertex of the largest part, which no support exceeds.
	ones wide.Column
}

func newHost(g *ranked.Attributed, tiers *tiers, links []link, limbs int, t tuning) *host {
	largest := uint32(1)
	for part := range g.Parts() {
		largest = max(largest, g.PartStart[part+1]-g.PartStart[part])
	}
	h := &host{
		Attributed: g, tuning: t, tiers: tiers, limbs: limbs, links: links,
		relations: make([]*relation, len(links)), ones: wide.Make(limbs, int(largest)),
	}
	h.ones.Fill(1)
	return h
}

// relation returns the arcs that fit a link. It is not for concurrent use.
func (h *host) relation(index uint16) *relation {
	if h.relations[index] == nil {
		if l := h.links[index]; l.table != 0 {
			h.relations[index] = h.weighted(l)
		} else {
			h.relations[index] = h.fitting(l)
		}
	}
	return h.relations[index]
}

// filter returns the arcs that keep accepts, among those with a link's label of tails and tier of heads.
func (h *host) filter(l link, keep func(arc uint32) bool) *relation {
	r, tail := &relation{start: make([]uint32, len(h.Start)), limbs: h.limbs}, h.Code(l.tail)
	for v := range uint32(h.Vertices()) {
		if h.VertexFits(v, tail) {
			for arc := h.Start[v]; arc < h.Start[v+1]; arc++ {
				if h.within(l.headTier, h.Head[arc]) && keep(arc) {
					r.heads = append(r.heads, h.Head[arc])
				}
			}
		}
		r.start[v+1] = uint32(len(r.heads))
	}
	return r
}

func (h *host) fitting(l link) *relation {
	plainArcs := !h.Directed && l.along.label == "" && l.against.label == ""
	if plainArcs && l.tail == "" && l.head == "" && l.headTier == anyVertex {
		return &relation{start: h.Start, heads: h.Head, limbs: h.limbs}
	}
	head, along, against := h.Code(l.head), h.Code(l.along.label), h.Code(l.against.label)
	var mates []uint32
	if !plainArcs {
		mates = h.Mates()
	}
	return h.filter(l, func(arc uint32) bool {
		return h.VertexFits(h.Head[arc], head) && (plainArcs ||
			(!l.along.arc || h.ArcFits(arc, along)) && (!l.against.arc || h.ArcFits(mates[arc], against)))
	})
}

// weighted returns the arcs whose rows of a link's table, or if flipped their mates', are not zero.
func (h *host) weighted(l link) *relation {
	byArc := h.tables[l.table-1]
	if l.flipped {
		byArc = gathered(byArc, h.Mates())
	}
	weights := make([]uint64, 0, len(byArc.Words))
	r := h.filter(l, func(arc uint32) bool {
		weight := byArc.Row(int(arc))
		if isZero(weight) {
			return false
		}
		weights = append(weights, weight...)
		return true
	})
	r.weights = weights
	return r
}

func isZero(x wide.Number) bool { return x[0] == 0 && x.Small() }

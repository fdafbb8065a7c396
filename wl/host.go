package wl

import (
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/refine"
)

// A host is a whole graph.
type host struct {
	view
	loaded refine.Graph
	// labels holds the name of each vertex label, and colors the current colour of each vertex.
	labels, colors []Color
	// upward holds each link only at its end of lower degree, once it has been asked for.
	upward refine.Graph
}

// load colours a graph by its labels.
func (h *host) load(g *graph.Graph, options *Options) {
	h.loaded.Load(g, !options.IgnoreLabels)
	h.Graph, h.labels, h.kinds = &h.loaded, h.labels[:0], h.kinds[:0]
	if options.IgnoreEdgeLabels {
		if h.EdgeLabels = append(h.EdgeLabels[:0], ""); !g.Directed() {
			h.Kind = h.Kind[:0]
		}
		for link := range h.Kind {
			h.Kind[link] %= refine.Ways
		}
	}
	for _, label := range h.VertexLabels {
		h.labels = append(h.labels, nameOf(label))
	}
	for i := 0; i < len(h.EdgeLabels) && len(h.Kind) > 0; i++ {
		for way := range uint64(refine.Ways) {
			h.kinds = append(h.kinds, nameOf(h.EdgeLabels[i]).thenNumber(way))
		}
	}
	if len(h.kinds) > 0 && h.EdgeLabels[0] == "" {
		h.kinds[refine.Undirected] = Color{}
	}
	h.colors = h.labelColors(h.colors)
}

// labelColors returns the name of each vertex's label, in dst's memory if they fit.
func (h *host) labelColors(dst []Color) []Color { return gather(dst, h.labels, h.Label) }

// orient fills h.upward. No vertex lists more than the root of twice the number of links there,
// so that a hub is not scanned for each small piece that holds it.
func (h *host) orient() {
	up := &h.upward
	up.Label, up.VertexLabels, up.EdgeLabels = h.Label, h.VertexLabels, h.EdgeLabels
	up.Start, up.Head = pages.Resized(up.Start, len(h.Start)), pages.Resized(up.Head, len(h.Head)/2)[:0]
	up.Kind = pages.Resized(up.Kind, len(h.Kind)/2)[:0]
	height := func(v uint32) uint64 { return uint64(h.Start[v+1]-h.Start[v])<<32 | uint64(v) }
	for v := range uint32(h.Vertices()) {
		up.Start[v] = uint32(len(up.Head))
		for link := h.Start[v]; link < h.Start[v+1]; link++ {
			if height(h.Head[link]) > height(v) {
				if up.Head = append(up.Head, h.Head[link]); len(h.Kind) > 0 {
					up.Kind = append(up.Kind, h.Kind[link])
				}
			}
		}
	}
	up.Start[h.Vertices()] = uint32(len(up.Head))
}

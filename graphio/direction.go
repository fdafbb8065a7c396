package graphio

import (
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/numbering"
)

// A direction is what a file says of an edge's. The values are those of [arraysSignature].
type direction uint8

const (
	undeclared direction = iota
	undirected
	directed
	// entry is that of a matrix's entries, which are arcs unless the matrix is symmetric.
	entry
)

// orient decides whether a graph is read as directed and, if so, adds the reverse of each
// undirected edge. The edges have one direction, or else each is its own.
func (in *input) orient(spec *graph.Spec, all direction, each []direction) {
	has := func(way direction) bool { return each == nil && all == way || slices.Contains(each, way) }
	spec.Directed = in.options.Directed
	if !spec.Directed {
		asymmetric := false
		if has(entry) {
			asymmetric = in.isAsymmetric(entries(spec.Edges, each))
		}
		if spec.Directed = in.options.KeepDirection && (asymmetric || has(directed)); spec.Directed && in.format != arraysFormat.name {
			in.noticeOnce("read edges as arcs, since the file says that it is directed")
		}
	}
	if !spec.Directed || !has(undirected) {
		return
	}
	in.noticeOnce("each undirected edge became two arcs")
	labels := spec.EdgeLabels.Of
	arcs, arcLabels := make([]graph.Edge, 0, 2*len(spec.Edges)), make([]uint32, 0, 2*len(labels))
	for i, e := range spec.Edges {
		if arcs = append(arcs, e); e.From != e.To && (each == nil || each[i] == undirected) {
			arcs = append(arcs, graph.Edge{From: e.To, To: e.From})
		}
		for len(labels) > 0 && len(arcLabels) < len(arcs) {
			arcLabels = append(arcLabels, labels[i])
		}
	}
	spec.Edges, spec.EdgeLabels.Of = arcs, arcLabels
}

func entries(edges []graph.Edge, each []direction) (entries []graph.Edge) {
	if each == nil {
		return edges
	}
	for i, e := range edges {
		if each[i] == entry {
			entries = append(entries, e)
		}
	}
	return entries
}

// isAsymmetric reports whether some entry lacks its mirror image. Unless direction is to be
// kept, nothing depends on the answer, and a repeated entry may pass for such a one.
func (in *input) isAsymmetric(entries []graph.Edge) bool {
	if in.allowBothWays(entries) {
		return false
	}
	if !in.options.KeepDirection {
		return true
	}
	var up, down []uint64
	for _, e := range entries {
		if e.From < e.To {
			up = append(up, pack(e.From, e.To))
		} else if e.From > e.To {
			down = append(down, pack(e.To, e.From))
		}
	}
	slices.Sort(up)
	slices.Sort(down)
	return !slices.Equal(slices.Compact(up), slices.Compact(down))
}

// allowBothWays reports whether each edge is listed both ways, and then spares those repeats a notice.
func (in *input) allowBothWays(edges []graph.Edge) bool {
	var both balance
	for _, e := range edges {
		both.add(e.From, e.To)
	}
	if both.isEven() {
		in.usualRepeats += both.upward
	}
	return both.isEven()
}

func pack(high, low uint32) uint64 { return uint64(high)<<32 | uint64(low) }

// A balance checks, in no memory, that each edge is listed as often one way as the other. It
// adds a hash for the one and subtracts it for the other, and misses a fault with a chance of about 2^-64.
type balance struct {
	sum    uint64
	upward int
}

func (b *balance) add(from, to uint32) {
	up, down := (from-to)>>31, (to-from)>>31
	b.sum += numbering.Mix(pack(min(from, to), max(from, to))) * (uint64(up) - uint64(down))
	b.upward += int(up)
}

func (b *balance) isEven() bool { return b.sum == 0 }

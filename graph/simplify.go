package graph

// simplified makes a graph of a valid spec by removing loops and repeats in place.
// What remains keeps its order.
func simplified(spec Spec) *Graph {
	g := &Graph{spec: spec}
	g.dropped.Loops = g.removeLoops()
	if spec.Vertices <= 64 && spec.EdgeLabels.Empty() {
		g.markRepeatsSmall()
	} else {
		g.markRepeats()
	}
	g.dropped.Repeats = g.removeLoops()
	return g
}

func (g *Graph) removeLoops() (removed int) {
	edges, labels := g.spec.Edges, g.spec.EdgeLabels.Of
	kept := 0
	for i, e := range edges {
		if e.From == e.To {
			continue
		}
		edges[kept] = e
		if len(labels) > 0 {
			labels[kept] = labels[i]
		}
		kept++
	}
	g.spec.Edges = edges[:kept]
	g.spec.EdgeLabels.Of = labels[:min(kept, len(labels))]
	return len(edges) - kept
}

// key orders the ends of e so that an edge and its repeats are equal.
func (g *Graph) key(e Edge) (first, second uint32) {
	if g.spec.Directed {
		return e.From, e.To
	}
	return min(e.From, e.To), max(e.From, e.To)
}

// markRepeats turns each repeat into a loop, in linear time: a stable counting sort
// groups the edges by one end, and a marker array finds equal other ends in a group.
func (g *Graph) markRepeats() {
	edges, labels := g.spec.Edges, g.spec.EdgeLabels
	cursor := make([]uint32, g.spec.Vertices+1)
	for _, e := range edges {
		first, _ := g.key(e)
		cursor[first+1]++
	}
	accumulate(cursor)
	type entry struct{ second, edge uint32 }
	grouped := make([]entry, len(edges))
	for i, e := range edges {
		first, second := g.key(e)
		grouped[cursor[first]] = entry{second, uint32(i)}
		cursor[first]++
	}

	seenAt := make([]uint32, g.spec.Vertices) // 1 + position in grouped
	begin := uint32(0)
	for _, end := range cursor[:g.spec.Vertices] {
		for i := begin; i < end; i++ {
			at := grouped[i]
			earlier := seenAt[at.second]
			if earlier <= begin {
				seenAt[at.second] = i + 1
				continue
			}
			edges[at.edge] = Edge{}
			if !labels.Empty() && labels.At(int(at.edge)) != labels.At(int(grouped[earlier-1].edge)) {
				g.dropped.LabelConflicts++
			}
		}
		begin = end
	}
}

// markRepeatsSmall spares the graphs of a large collection any allocation.
func (g *Graph) markRepeatsSmall() {
	var seen [64]uint64
	for i, e := range g.spec.Edges {
		first, second := g.key(e)
		if seen[first]>>second&1 != 0 {
			g.spec.Edges[i] = Edge{}
		}
		seen[first] |= 1 << second
	}
}

// accumulate replaces counts by their running totals.
func accumulate(counts []uint32) {
	total := uint32(0)
	for i, c := range counts {
		total += c
		counts[i] = total
	}
}

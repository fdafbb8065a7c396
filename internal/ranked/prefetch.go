package ranked

//go:generate go run -C ../asmgen . -pkg ranked -out ../ranked/kernels_amd64.s -stubs ../ranked/kernels_amd64.go

// cachedArcs is the size up to which a graph's lists stay in the processor's cache.
const cachedArcs = 1 << 18

// Prefetch hints that the lists of some vertices are about to be read, from starts, which is
// Start or Split. Their cache misses then overlap, and do not wait for one loop after another.
func (g *Graph) Prefetch(vertices, starts []uint32) {
	if len(g.Head) > cachedArcs && len(vertices) > 0 {
		prefetch(&g.Head[0], &starts[0], &vertices[0], len(vertices))
	}
}

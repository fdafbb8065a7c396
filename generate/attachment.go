package generate

// BarabasiAlbert grows a graph from a star with m leaves: each further vertex joins m
// distinct earlier ones, chosen in proportion to their degrees.
func BarabasiAlbert(n, m int) Model {
	if m < 1 || m >= n {
		return invalid("a new vertex must attach to at least 1 and fewer than all %d vertices, not to %d", n, m)
	}
	return newModel(float64(n), float64(n-m)*float64(m), func(b *builder) {
		b.addFan(0, 1, m+1)
		chosenBy := make([]uint32, n)
		for v := m + 1; v < n && b.live(); v++ {
			// A random end of a random edge is a vertex drawn by degree.
			for earlier := len(b.edges); len(b.edges) < earlier+m; {
				end := b.Uint64N(2 * uint64(earlier))
				u := b.edges[end/2].From
				if end%2 == 1 {
					u = b.edges[end/2].To
				}
				if chosenBy[u] != uint32(v) {
					chosenBy[u] = uint32(v)
					b.add(int(u), v)
				}
			}
		}
	})
}

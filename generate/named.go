package generate

// Path is the path on n vertices.
func Path(n int) Model { return Grid(1, n) }

// Cycle is the cycle on n vertices, at least 3.
func Cycle(n int) Model {
	if n < 3 {
		return invalid("a cycle needs at least 3 vertices, not %d", n)
	}
	return newModel(float64(n), float64(n), func(b *builder) { b.addCycle(0, n) })
}

// Star joins vertex 0 to that many leaves.
func Star(leaves int) Model { return CompleteBipartite(1, leaves) }

// Wheel joins vertex 0 to every vertex of a cycle, by that many spokes: at least 3.
func Wheel(spokes int) Model {
	if spokes < 3 {
		return invalid("a wheel needs at least 3 spokes, not %d", spokes)
	}
	return newModel(float64(spokes)+1, 2*float64(spokes), func(b *builder) {
		b.addFan(0, 1, spokes+1)
		b.addCycle(1, spokes+1)
	})
}

// Complete joins every two of n vertices.
func Complete(n int) Model {
	return newModel(float64(n), pairs(n), func(b *builder) {
		for u := 0; u < n && b.live(); u++ {
			b.addFan(u, u+1, n)
		}
	})
}

// CompleteBipartite joins each of the first left vertices to each of the next right.
func CompleteBipartite(left, right int) Model {
	if left < 0 || right < 0 {
		return invalid("a number of vertices cannot be %d", min(left, right))
	}
	return newModel(float64(left)+float64(right), float64(left)*float64(right), func(b *builder) {
		for u := 0; u < left && b.live(); u++ {
			b.addFan(u, left, left+right)
		}
	})
}

// Grid is the square lattice, numbered row by row.
func Grid(rows, columns int) Model {
	if rows < 0 || columns < 0 {
		return invalid("a number of vertices cannot be %d", min(rows, columns))
	}
	cells := float64(rows) * float64(columns)
	return newModel(cells, 2*cells-float64(rows)-float64(columns), func(b *builder) {
		for v := 0; v < rows*columns && b.live(); v++ {
			if (v+1)%columns != 0 {
				b.add(v, v+1)
			}
			if v < (rows-1)*columns {
				b.add(v, v+columns)
			}
		}
	})
}

// addFan joins hub to the vertices begin..end-1.
func (b *builder) addFan(hub, begin, end int) {
	for v := begin; v < end && b.live(); v++ {
		b.add(hub, v)
	}
}

// addCycle joins the vertices begin..end-1 in a ring.
func (b *builder) addCycle(begin, end int) {
	for v := begin + 1; v < end && b.live(); v++ {
		b.add(v-1, v)
	}
	b.add(begin, end-1)
}

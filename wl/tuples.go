package wl

import (
	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/strip"
)

// tuples is folklore k-WL for k of 2 or more. A round renames each tuple t by the multiset, over
// the vertices w, of the k colours of t with one place changed to w. That multiset is hashed as
// the sum over w of a product with a factor for each place, modulo 2⁶⁴, which for k=2 makes the
// round a matrix product.
type tuples struct {
	job  *parallel.Job // once it stops, loops end early and the colours mean nothing
	k, n int
	// colors lists the tuples in lexicographic order. A row is those with the same first k-1 places.
	colors []uint64
	// factors[j] holds place j's factor of each colour, for all places but the last, whose
	// factor is the colour itself. It is cut into the strips that one product reads.
	factors [][]uint64
	seen    numbering.Table[uint64]
	// diagonal holds the colour of each tuple that repeats one vertex.
	diagonal []uint64
	tiles    []*tile // by thread
	symmetry
}

// tupleBytes bounds the memory for the tuples of that many vertices.
func tupleBytes(k int, n float64) float64 {
	const colorsAndNumbering = 8 + 8 + 12
	rows := 1.0
	for range k - 1 {
		rows *= n
	}
	return rows * (colorsAndNumbering*n + float64(8*(k-1))*(n+strip.Width-1))
}

// placeWeight tells the places of a tuple apart in a sum.
func placeWeight(place int) uint64 { return scrambled(uint64(place)+root2) | 1 }

// start colours each tuple by its atomic type: the colours of its vertices, which of them are
// equal, and the links among them. It builds the tuples one place at a time.
func (t *tuples) start(job *parallel.Job, g view, colors []Color, k int) {
	n, rows := len(colors), 1
	for range k - 1 {
		rows *= n
	}
	t.job, t.leaders, t.copies = job, t.leaders[:0], t.copies[:0]
	t.k, t.n, t.colors, t.factors = k, n, pages.Resized(t.colors, rows*n), pages.Resized(t.factors, k-1)
	for j := range t.factors {
		t.factors[j] = pages.Resized(t.factors[j], rows*t.panels()*strip.Width)
	}
	pairs := pages.Zeroed(t.factors[0], n*n)
	for u := 0; u < n && !job.Stopped(); u++ {
		t.colors[u], pairs[u*n+u] = colors[u].Low, root5
		for link := g.Start[u]; link < g.Start[u+1]; link++ {
			kind := uint64(root7)
			if len(g.Kind) > 0 {
				kind += g.kinds[g.Kind[link]].Low
			}
			pairs[u*n+int(g.Head[link])] += kind
		}
	}
	for place, shorter := 1, n; place < k; place, shorter = place+1, shorter*n {
		for prefix := shorter - 1; prefix >= 0 && !job.Stopped(); prefix-- {
			row, old := t.colors[prefix*n:][:n], t.colors[prefix]*root11
			for v := range row {
				row[v] = old + colors[v].Low
			}
			for earlier, rest := 0, prefix; earlier < place; earlier, rest = earlier+1, rest/n {
				weight := placeWeight(earlier)
				for v, pair := range pairs[rest%n*n:][:n] {
					row[v] += weight * pair
				}
			}
			for v := range row {
				row[v] = scrambled(row[v])
			}
		}
	}
}

func (t *tuples) rows() int     { return len(t.colors) / t.n }
func (t *tuples) products() int { return len(t.colors) * t.n }
func (t *tuples) panels() int   { return (t.n + strip.Width - 1) / strip.Width }

func (t *tuples) readDiagonal() []uint64 {
	step := 0
	for range t.k {
		step = step*t.n + 1
	}
	t.diagonal = pages.Resized(t.diagonal, t.n)
	for v := range t.diagonal {
		t.diagonal[v] = t.colors[v*step]
	}
	return t.diagonal
}

// spread adds to each tuple the colours of its vertices.
func (t *tuples) spread(colors []Color) {
	for r := 0; r < t.rows() && !t.job.Stopped(); r++ {
		prefix := uint64(0)
		for place, rest := 1, r; place < t.k; place, rest = place+1, rest/t.n {
			prefix += placeWeight(place) * colors[rest%t.n].Low
		}
		row := t.colors[r*t.n:][:t.n]
		for v, last := range colors {
			row[v] = scrambled(row[v]*root11 + prefix + last.Low)
		}
	}
}

// multiset names the multiset of all tuples' colours.
func (t *tuples) multiset() (sum Color) {
	for r := 0; r < t.rows() && !t.job.Stopped(); r++ {
		for _, c := range t.colors[r*t.n:][:t.n] {
			sum = sum.plus(Color{fold(c, root2), c})
		}
	}
	return sum
}

// distinct returns the number of different colours among those of some tuples.
func (t *tuples) distinct(colors []uint64) int {
	reserve(&t.seen, len(colors))
	t.see(colors)
	return len(t.seen.Keys)
}

// classes returns the number of different colours among all tuples.
func (t *tuples) classes() int {
	if len(t.leaders) == 0 {
		return t.distinct(t.colors)
	}
	reserve(&t.seen, len(t.leaders)*t.rows())
	for _, v := range t.leaders {
		t.see(t.slab(v))
	}
	return len(t.seen.Keys)
}

func (t *tuples) see(colors []uint64) {
	for from := 0; from < len(colors) && !t.job.Stopped(); from += numbering.Batch {
		batch := colors[from:min(len(colors), from+numbering.Batch)]
		if t.seen.Large() {
			t.seen.Expect(batch)
		}
		for _, c := range batch {
			t.seen.Number(c, c)
		}
	}
}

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
	t.job = job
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

func (t *tuples) rows() int   { return len(t.colors) / t.n }
func (t *tuples) panels() int { return (t.n + strip.Width - 1) / strip.Width }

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
	const piece = 1 << 16
	reserve(&t.seen, len(colors))
	for from := 0; from < len(colors) && !t.job.Stopped(); from += piece {
		for _, c := range colors[from:min(len(colors), from+piece)] {
			t.seen.Number(c, c)
		}
	}
	return len(t.seen.Keys)
}

// A tile is one thread's space for some rows that read the same strips, and so keep them in cache.
type tile struct {
	rows   []int
	starts []int // of each row's first strip in each table of factors
	strips [][]uint64
	sums   []uint64
}

// tileSide is the number of values that a tile has in each of a row's last two places.
const tileSide = 8

// round renames all tuples. Only a row's own sums read its colours, so it is renamed in place.
func (t *tuples) round() {
	const worthThreads = 1 << 22 // products
	for len(t.tiles) < t.job.Threads() {
		t.tiles = append(t.tiles, new(tile))
	}
	heights, width := (t.rows()/t.n+tileSide-1)/tileSide, tileSide
	if t.k == 2 {
		width *= tileSide / 2
	}
	across := (t.n + width - 1) / width
	for _, stage := range tupleStages {
		if len(t.colors)*t.n >= worthThreads {
			t.shareTiles(stage, heights*across, across, width)
			continue
		}
		for item := range heights * across {
			stage.work(t, t.place(0, item, across, width))
		}
	}
}

type tupleStage struct {
	name string
	work func(*tuples, *tile)
}

var tupleStages = [...]tupleStage{{"hashing tuples", (*tuples).pack}, {"refining tuples", (*tuples).multiply}}

// shareTiles is a function of its own so that small rounds do not allocate its closure.
func (t *tuples) shareTiles(stage tupleStage, tiles, across, width int) {
	t.job.Each(stage.name, tiles, func(worker, item int) { stage.work(t, t.place(worker, item, across, width)) })
}

// place sets a worker's tile on one cell of a grid of rows. Their last place runs across the grid,
// and their other places down it.
func (t *tuples) place(worker, cell, across, width int) *tile {
	s, top, left := t.tiles[worker], cell/across*tileSide, cell%across*width
	s.rows, s.starts = s.rows[:0], s.starts[:0]
	n, family := t.n, t.panels()*t.n*strip.Width
	for upper := top; upper < min(top+tileSide, t.rows()/n); upper++ {
		for last := left; last < min(left+width, n); last++ {
			r := upper*n + last
			s.rows = append(s.rows, r)
			// The rows that differ only in one place share a family of strips.
			s.starts = append(s.starts, upper*family)
			for j, stride := 1, n; j < len(t.factors); j, stride = j+1, stride*n {
				s.starts = append(s.starts, (r/(stride*n)*stride+r%stride)*family)
			}
		}
	}
	return s
}

// pack writes the factors of a tile's colours. Places are counted back from a row's last.
func (t *tuples) pack(s *tile) {
	n := t.n
	for i, r := range s.rows {
		row := t.colors[r*n:][:n]
		for j, rest := 0, r; j < len(t.factors); j, rest = j+1, rest/n {
			weight, at := placeWeight(j), s.starts[i*len(t.factors)+j]+rest%n*strip.Width
			for first := 0; first < n; first, at = first+strip.Width, at+n*strip.Width {
				lanes := (*[strip.Width]uint64)(t.factors[j][at:])
				for lane, c := range row[first:min(n, first+strip.Width)] {
					lanes[lane%strip.Width] = fold(c, weight)
				}
			}
		}
	}
}

func (t *tuples) multiply(s *tile) {
	n, padded := t.n, t.panels()*strip.Width
	s.sums, s.strips = pages.Resized(s.sums, len(s.rows)*padded), pages.Resized(s.strips, len(t.factors))
	for first := 0; first < n; first += strip.Width {
		for i, r := range s.rows {
			for j, start := range s.starts[i*len(s.strips):][:len(s.strips)] {
				s.strips[j] = t.factors[j][start+first*n:]
			}
			strip.Dot((*[strip.Width]uint64)(s.sums[i*padded+first:]), t.colors[r*n:][:n], s.strips)
		}
	}
	for i, r := range s.rows {
		row, sums := t.colors[r*n:][:n], s.sums[i*padded:][:n]
		for v, c := range row {
			row[v] = scrambled(c*root11 + sums[v])
		}
	}
}

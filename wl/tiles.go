package wl

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/strip"
)

// A tile is one thread's space for some rows that read the same strips, and so keep them in cache.
type tile struct {
	rows   []int
	starts []int // of each row's first strip in each table of factors
	strips [][]uint64
	matrix []uint64 // the rows' colours, for k=2, where all read one strip
	sums   []uint64
}

// tileSide is the number of values that a tile has in each of a row's last two places.
const tileSide = 8

// manyProducts is the size of a round that repays threads, or a search for automorphisms.
const manyProducts = 1 << 22

// round renames all tuples. Only a row's own sums read its colours, so it is renamed in place.
func (t *tuples) round() {
	for len(t.tiles) < t.job.Threads() {
		t.tiles = append(t.tiles, new(tile))
	}
	t.eachTile("hashing tuples", nil, (*tuples).pack)
	t.eachTile("refining tuples", t.leaders, (*tuples).multiply)
	t.copySlabs()
}

// A tiling lays some rows on a grid. Their last place runs across it, and their other places down it.
type tiling struct {
	leaders       []uint32 // the vertices with which the rows start, or none for all
	rows          int
	across, width int // the number of tiles side by side, and the width of each
}

func (t *tuples) eachTile(stage string, leaders []uint32, work func(*tuples, *tile)) {
	g := tiling{leaders: leaders, rows: t.rows(), width: tileSide}
	if len(leaders) > 0 {
		g.rows = g.rows / t.n * len(leaders)
	}
	if t.k == 2 {
		g.width *= tileSide / 2
	}
	g.across = (min(g.rows, t.n) + g.width - 1) / g.width
	tiles := g.across * ((g.rows + t.n*tileSide - 1) / (t.n * tileSide))
	if t.products() >= manyProducts {
		shared := g // so that only large rounds allocate
		t.job.Each(stage, tiles, func(worker, cell int) { work(t, t.place(worker, cell, &shared)) })
		return
	}
	for cell := range tiles {
		work(t, t.place(0, cell, &g))
	}
}

// place sets a worker's tile on one cell of a tiling.
func (t *tuples) place(worker, cell int, g *tiling) *tile {
	s, top, left := t.tiles[worker], cell/g.across*tileSide, cell%g.across*g.width
	s.rows, s.starts = s.rows[:0], s.starts[:0]
	n, family := t.n, t.panels()*t.n*strip.Width
	for upper := top; upper < top+tileSide; upper++ {
		for at := upper*n + left; at < min(upper*n+min(left+g.width, n), g.rows); at++ {
			r := at
			if len(g.leaders) > 0 {
				slab := g.rows / len(g.leaders)
				r = int(g.leaders[at/slab])*slab + at%slab
			}
			s.rows = append(s.rows, r)
			// The rows that differ only in one place share a family of strips.
			for j, stride := 0, 1; j < len(t.factors); j, stride = j+1, stride*n {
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
	if s.matrix = s.matrix[:0]; t.k == 2 {
		for _, r := range s.rows {
			s.matrix = append(s.matrix, t.colors[r*n:][:n]...)
		}
	}
	for first := 0; first < n; first += strip.Width {
		if t.k == 2 {
			strip.Product(s.sums[first:], padded, s.matrix, n, t.factors[0][first*n:])
			continue
		}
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

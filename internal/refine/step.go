package refine

import (
	"slices"

	"github.com/leman-graph/leman/internal/numbering"
	"github.com/leman-graph/leman/internal/pages"
)

// splitter is the scratch space of one step.
type splitter struct {
	touched    []uint32 // vertices with a count, and one spare place
	hitCells   []uint32
	kinds      []uint32 // the splitter's distinct kinds
	kindEnd    []uint32 // by kind; zero between steps
	heads      []uint32 // the splitter's links, by kind
	sizes      []uint32 // of the pieces of a cell, by count
	sortBuffer []uint32
	earlier    [256]uint32 // the counts that a batch of links found
}

// Step cuts the cells by the next splitter; p must not be stable. It returns a digest of the
// counts that it met, which depends on no numbering, and on kinds only through their order.
func (p *Partition) Step() (digest uint64) {
	g, c := p.graph, &p.cells[p.next]
	members := p.row[c.start : c.start+c.size]
	p.next++
	if len(g.Kind) == 0 {
		if len(members) == 1 {
			return p.cutTouched(p.count(g.Links(members[0]), 0))
		}
		touched, heads := 0, p.heads[:0]
		for _, v := range members {
			if heads = append(heads, g.Links(v)...); len(heads) > 4096 {
				touched, heads = p.count(heads, touched), heads[:0]
			}
		}
		p.heads = heads
		return p.cutTouched(p.count(heads, touched))
	}
	p.groupByKind(members)
	begin := uint32(0)
	for _, kind := range p.kinds {
		end := p.kindEnd[kind]
		digest = 3*digest + p.cutTouched(p.count(p.heads[begin:end], 0))
		begin, p.kindEnd[kind] = end, 0
	}
	return digest
}

// groupByKind fills kinds, kindEnd and heads from the links of some vertices.
func (p *Partition) groupByKind(members []uint32) {
	g := p.graph
	p.kinds = p.kinds[:0]
	for _, v := range members {
		for _, kind := range g.Kind[g.Start[v]:g.Start[v+1]] {
			for int(kind) >= len(p.kindEnd) {
				p.kindEnd = append(p.kindEnd, 0)
			}
			if p.kindEnd[kind]++; p.kindEnd[kind] == 1 {
				p.kinds = append(p.kinds, kind)
			}
		}
	}
	slices.Sort(p.kinds)
	links := uint32(0)
	for _, kind := range p.kinds {
		p.kindEnd[kind], links = links, links+p.kindEnd[kind]
	}
	p.heads = pages.Resized(p.heads, int(links))
	for _, v := range members {
		for link := g.Start[v]; link < g.Start[v+1]; link++ {
			end := &p.kindEnd[g.Kind[link]]
			p.heads[*end] = g.Head[link]
			*end++
		}
	}
}

// count adds one link to each of the heads, and returns the new number of touched vertices.
// It has no branch to mispredict, and no address in the first loop waits for a count, so that
// cache misses overlap.
func (p *Partition) count(heads []uint32, touched int) int {
	list, vertices := p.touched, p.vertices
	for len(heads) > 0 {
		batch := heads[:min(len(heads), len(p.earlier))]
		for i, v := range batch {
			p.earlier[i] = vertices[v].count
			vertices[v].count++
		}
		for i, v := range batch {
			list[touched] = v
			touched += int((uint64(p.earlier[i]) - 1) >> 63)
		}
		heads = heads[len(batch):]
	}
	return touched
}

// cutTouched cuts the cells by the counts, clears those, and returns their digest.
func (p *Partition) cutTouched(touched int) (digest uint64) {
	hitCells := p.hitCells[:0]
	for _, v := range p.touched[:touched] {
		x := &p.vertices[v]
		c := &p.cells[x.cell]
		digest += numbering.Mix(uint64(x.cell)<<32 | uint64(x.count))
		if c.size == 1 {
			x.count = 0
			continue
		}
		if c.hit == 0 {
			hitCells, c.least, c.most = append(hitCells, x.cell), x.count, x.count
		}
		c.hit, c.least, c.most = c.hit+1, min(c.least, x.count), max(c.most, x.count)
		p.move(v, c.start+c.size-c.hit)
	}
	// Only cells that do split are sorted, and fewer than n ever do.
	uneven := hitCells[:0]
	for _, i := range hitCells {
		if c := &p.cells[i]; c.hit < c.size || c.least < c.most {
			uneven = append(uneven, i)
		} else {
			p.clearCounts(c)
		}
	}
	if len(uneven) > 1 {
		slices.Sort(uneven)
	}
	for _, i := range uneven {
		p.cut(i)
	}
	p.hitCells = hitCells
	return digest
}

func (p *Partition) clearCounts(c *cell) {
	for _, v := range p.row[c.start+c.size-c.hit : c.start+c.size] {
		p.vertices[v].count = 0
	}
	c.hit = 0
}

// cut divides a cell by its counts, in time proportional to their sum.
func (p *Partition) cut(i uint32) {
	c := &p.cells[i]
	p.sizes = append(p.sizes[:0], c.size-c.hit, c.hit)
	if c.least < c.most {
		p.sizes = p.sortByCount(c, p.sizes)
	}
	p.clearCounts(c)
	largest, start := slices.Max(p.sizes), c.start
	for _, size := range p.sizes {
		if size == largest {
			c.start, c.size, largest = start, size, ^uint32(0)
		} else if size > 0 {
			p.add(i, start, size)
		}
		start += size
	}
}

// sortByCount sorts the vertices of c that were hit. It returns the sizes of the pieces, some
// of them empty, in the memory of its argument.
func (p *Partition) sortByCount(c *cell, sizes []uint32) []uint32 {
	sizes = pages.Zeroed(sizes, int(c.most-c.least)+2)
	first, ends := c.start+c.size-c.hit, sizes[1:]
	p.sortBuffer = pages.Resized(p.sortBuffer, int(c.hit))
	copy(p.sortBuffer, p.row[first:])
	for _, v := range p.sortBuffer {
		ends[p.vertices[v].count-c.least]++
	}
	at := first
	for i, size := range ends {
		ends[i], at = at, at+size
	}
	for _, v := range p.sortBuffer {
		x := &p.vertices[v]
		end := &ends[x.count-c.least]
		p.row[*end], x.position = v, *end
		*end++
	}
	sizes[0] = first
	for i := len(ends); i > 0; i-- {
		sizes[i] -= sizes[i-1]
	}
	sizes[0] = c.size - c.hit
	return sizes
}

package refine

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
)

// A Partition is an ordered partition of a graph's vertices: they stand in a row, and each cell
// is a stretch of it. The zero value is ready, and one value can serve many graphs in turn.
type Partition struct {
	graph    *Graph
	row      []uint32
	vertices []vertex
	// cells are in the order of their creation, and those from next on have yet to be splitters.
	cells []cell
	next  int

	useful  []bool // by cell
	classes []uint32
	splitter
}

type vertex struct {
	cell, position uint32
	count          uint32 // of links from the splitter; zero between steps
}

type cell struct {
	start, size uint32
	parent      uint32 // the cell that this one was cut from
	// The splitter has links to the last hit vertices: from least to most for each.
	hit, least, most uint32
}

// Equitable returns each vertex's class in the coarsest equitable refinement of the colours,
// which are ranks, dense from 0, and take the place of g.Label. The result is valid until p is
// next used, may be passed back as colours, and is meaningless if the job was cancelled. The
// time is O((n+m) log n), and that of sorting the distinct kinds that each splitter has.
//
// The classes are numbered from 0 along the row that this procedure leaves. Stored hashes
// depend on it, so it must not change.
//
//   - The colours, ascending, are the first cells, both along the row and in a list.
//   - Each cell of the list in turn is the splitter, with the vertices that it has at that time.
//     For each kind, ascending, every vertex counts the splitter's links of that kind to it.
//   - Then each cell whose counts differ, in the order of the list, is cut into pieces that
//     take its stretch of the row by ascending count. The first of the largest pieces takes its
//     place in the list, and the others join the end by ascending count.
//
// Sizes are only compared, so a connected graph and its covering graphs get the same numbers.
func (p *Partition) Equitable(job *parallel.Job, g *Graph, colors []uint32) []uint32 {
	p.Reset(g, colors)
	p.Refine(job)
	// The scratch list serves for the number of cells that start before each position.
	before := pages.Zeroed(p.touched, len(p.row)+1)
	for i := range p.cells {
		before[p.cells[i].start+1] = 1
	}
	for at := range p.row {
		before[at+1] += before[at]
	}
	p.classes = pages.Resized(p.classes, len(p.row))
	for v := range p.classes {
		p.classes[v] = before[p.vertices[v].position+1] - 1
	}
	return p.classes
}

// Reset makes a cell of each colour, as [Partition.Equitable] describes, and refines nothing.
func (p *Partition) Reset(g *Graph, colors []uint32) {
	n, ranks := g.Vertices(), 0
	for _, color := range colors {
		ranks = max(ranks, int(color)+1)
	}
	p.graph, p.next = g, 0
	p.row, p.vertices = pages.Resized(p.row, n), pages.Resized(p.vertices, n)
	p.cells = pages.Resized(p.cells, n)[:ranks]
	p.touched = pages.Resized(p.touched, n+1)
	clear(p.cells)
	for _, color := range colors {
		p.cells[color].size++
	}
	start := uint32(0)
	for i := range p.cells {
		c := &p.cells[i]
		c.start, start, c.size = start, start+c.size, 0
	}
	for v, color := range colors {
		c := &p.cells[color]
		p.row[c.start+c.size], p.vertices[v] = uint32(v), vertex{cell: color, position: c.start + c.size}
		c.size++
	}
}

// Copy makes p the same partition as another, of the same graph.
func (p *Partition) Copy(from *Partition) {
	p.graph, p.next = from.graph, from.next
	p.row, p.vertices = append(p.row[:0], from.row...), append(p.vertices[:0], from.vertices...)
	// Cuts hold pointers to cells, so the list must never move.
	p.cells = pages.Resized(p.cells, len(p.row))[:len(from.cells)]
	copy(p.cells, from.cells)
	p.touched = pages.Resized(p.touched, len(p.row)+1)
}

// Refine takes steps until p is stable or the job is cancelled.
func (p *Partition) Refine(job *parallel.Job) {
	// Most graphs soon have few vertices left to separate, and many splitters that miss them.
	p.useful = p.useful[:0]
	for limit := len(p.row) / 16; !p.Stable() && !job.Stopped(); {
		if left := len(p.row) - len(p.cells); left < min(limit, len(p.cells)-p.next) {
			p.markUseful()
			limit = left / 16
		}
		if p.next < len(p.useful) && !p.useful[p.next] {
			p.next++
		} else {
			p.Step()
		}
	}
}

// markUseful finds the cells that have a link to a cell of several vertices. No other will
// ever cut anything.
func (p *Partition) markUseful() {
	p.useful = pages.Zeroed(p.useful, len(p.cells))
	for i := range p.cells {
		if c := &p.cells[i]; c.size > 1 {
			for _, v := range p.row[c.start : c.start+c.size] {
				for _, w := range p.graph.Links(v) {
					p.useful[p.vertices[w].cell] = true
				}
			}
		}
	}
}

// Stable reports whether refinement is over, which leaves p equitable.
func (p *Partition) Stable() bool { return p.next == len(p.cells) || p.Discrete() }

// Discrete reports whether every vertex is alone in its cell.
func (p *Partition) Discrete() bool { return len(p.cells) == len(p.row) }

// Cells returns the number of cells.
func (p *Partition) Cells() int { return len(p.cells) }

// Row returns the vertices, cell after cell. Their order within a cell is arbitrary.
func (p *Partition) Row() []uint32 { return p.row }

// Position returns v's index in the row.
func (p *Partition) Position(v uint32) uint32 { return p.vertices[v].position }

// Span returns the stretch of the row that v's cell takes.
func (p *Partition) Span(v uint32) (start, size uint32) {
	c := &p.cells[p.vertices[v].cell]
	return c.start, c.size
}

// Cell returns the members of v's cell, as part of the row.
func (p *Partition) Cell(v uint32) []uint32 {
	start, size := p.Span(v)
	return p.row[start : start+size]
}

// Created returns the members of a cell, given by its place in the order of creation.
func (p *Partition) Created(cell int) []uint32 {
	return p.row[p.cells[cell].start:][:p.cells[cell].size]
}

// Isolate cuts v off the front of its cell, as a splitter to come, unless it is alone already.
func (p *Partition) Isolate(v uint32) {
	parent := p.vertices[v].cell
	c := &p.cells[parent]
	if c.size > 1 {
		p.move(v, c.start)
		c.start, c.size = c.start+1, c.size-1
		p.add(parent, c.start-1, 1)
	}
}

// Accept drops the splitters to come, for a caller who knows that p is equitable.
func (p *Partition) Accept() { p.next = len(p.cells) }

// Undo returns to an earlier stable state, given by its number of cells. It takes no longer
// than the cuts did.
func (p *Partition) Undo(cells int) {
	for i := len(p.cells) - 1; i >= cells; i-- {
		c := &p.cells[i]
		for _, v := range p.row[c.start : c.start+c.size] {
			p.vertices[v].cell = c.parent
		}
		parent := &p.cells[c.parent]
		parent.start, parent.size = min(parent.start, c.start), parent.size+c.size
	}
	p.cells, p.next = p.cells[:cells], cells
}

// move exchanges v with the vertex at a position.
func (p *Partition) move(v, position uint32) {
	from, other := p.vertices[v].position, p.row[position]
	p.row[from], p.vertices[other].position = other, from
	p.row[position], p.vertices[v].position = v, position
}

// add makes a new cell of a stretch of its parent, which the caller shortens.
func (p *Partition) add(parent, start, size uint32) {
	for _, v := range p.row[start : start+size] {
		p.vertices[v].cell = uint32(len(p.cells))
	}
	p.cells = append(p.cells, cell{start: start, size: size, parent: parent})
}

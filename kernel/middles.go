package kernel

import (
	"cmp"
	"slices"

	"github.com/leman-graph/leman/internal/gram"
)

// An undirected walk of up to four steps is two halves that start at its middle. Let a and b be the
// numbers of pairs of matching walks of one and of two steps from two vertices of one colour. Then
// the pairs of walks of 0 to 4 steps with those middles number 1, a, aa, ab and bb.
//
// For all the vertices of one colour, a and b are Gram matrices of counts of halves, and there are
// far fewer halves than whole walks. This serves where those are too many to be features.
const halfSteps = 2

// middles holds that for one round. It leaves out the colours that join no two graphs.
type middles struct {
	*call
	weights [2*halfSteps + 1]float64
	classes [][]middleClass // by graph
	scratch []*middleTile   // by worker
}

// A middleClass is the vertices of one colour in a [sortedGraph].
type middleClass struct {
	color uint32
	// twins is as in the graph, and halves has their walks of one step and of two, until the block is made.
	twins  []float64
	halves [halfSteps][]entry
	// They are a block's middles from first on.
	block *middleBlock
	first int
}

// A middleBlock is the middles of one colour, graph by graph.
type middleBlock struct {
	graph    []uint32
	twins    []float64
	shape    gram.Shape
	products [halfSteps]*gram.Product
}

// A middleTile is some rows and columns of a and b, and the pairs of walks through each column.
type middleTile struct {
	ones, twos [gram.Height * gram.TileWidth]float64
	sums       [gram.TileWidth]float64
}

// newMiddles fails with errTooManyFeatures if the halves pass the extraction's limit.
func (c *call) newMiddles(round int, x *extraction, weights []float64) (*middles, error) {
	m := &middles{call: c, classes: make([][]middleClass, len(c.graphs)), scratch: make([]*middleTile, c.job.Threads())}
	copy(m.weights[:], weights)
	if _, err := c.extract(round, x, func(w *counter) { m.classes[w.index] = w.halves.count(w, w.byColor()) }); err != nil {
		return nil, err
	}
	byColor := make([][]*middleClass, len(c.palettes[round].joins))
	for i, classes := range m.classes {
		for k := range classes {
			class := &classes[k]
			if earlier := byColor[class.color]; earlier != nil {
				class.block = earlier[0].block
			} else {
				class.block = new(middleBlock)
			}
			class.block.add(class, i, c.shape)
			byColor[class.color] = append(byColor[class.color], class)
		}
	}
	binners := make([]binner, c.job.Threads())
	c.job.Each("indexing", len(byColor), func(worker, color int) {
		for steps := 0; steps < halfSteps && byColor[color] != nil; steps++ {
			b, grouper := byColor[color][0].block, &binners[worker]
			grouper.runs = grouper.runs[:0]
			for _, class := range byColor[color] {
				for i := range class.halves[steps] {
					class.halves[steps][i].graph += uint32(class.first)
				}
				grouper.runs, class.halves[steps] = append(grouper.runs, class.halves[steps]), nil
			}
			grouper.number()
			b.products[steps] = gram.New(c.job.Serial(), b.shape, []gram.Features{grouper.collect(b.shape, x)})
		}
	})
	return m, c.ctx.Err()
}

// add takes the class of a graph, which is one of those of a shape.
func (b *middleBlock) add(class *middleClass, graph int, graphs gram.Shape) {
	class.first, b.twins = len(b.twins), append(b.twins, class.twins...)
	for range class.twins {
		b.graph = append(b.graph, uint32(graph))
	}
	if b.shape.Graphs = len(b.twins); graph < graphs.Rows {
		b.shape.Rows = len(b.twins)
	}
	if graph < graphs.First {
		b.shape.First = len(b.twins)
	}
}

// addRows is a [rowAdder]. It takes each block once for all the rows, a tile at a time.
func (m *middles) addRows(worker int, out []float64, first, count int, half bool) {
	if m.scratch[worker] == nil {
		m.scratch[worker] = new(middleTile)
	}
	var leading []*middleClass // in its block, among these rows
	for _, classes := range m.classes[first : first+count] {
		for i := range classes {
			if class := &classes[i]; class.first == 0 || int(class.block.graph[class.first-1]) < first {
				leading = append(leading, class)
			}
		}
	}
	// In this order, a row's rounding does not depend on the rows beside it.
	slices.SortFunc(leading, func(a, b *middleClass) int { return cmp.Compare(a.color, b.color) })
	for _, class := range leading {
		b := class.block
		end, _ := slices.BinarySearch(b.graph, uint32(first+count))
		for left := 0; left < b.shape.Columns() && (!half || left < end); left += gram.TileWidth {
			right := min(left+gram.TileWidth, b.shape.Columns())
			for from := class.first; from < end && !m.job.Stopped(); {
				graph := b.graph[from]
				size, _ := slices.BinarySearch(b.graph[from:end], graph+1)
				m.addTile(m.scratch[worker], b, from, from+size, left, right, out[(int(graph)-first)*m.shape.Columns():])
				from += size
			}
		}
	}
}

// addTile adds to a graph's row the walks through its middles in a block and through some columns.
func (m *middles) addTile(t *middleTile, b *middleBlock, from, to, left, right int, row []float64) {
	width := right - left
	sums := t.sums[:width]
	clear(sums)
	for first := from; first < to && !m.job.Stopped(); first += gram.Height {
		count := min(gram.Height, to-first)
		b.products[0].Tile(t.ones[:], first, count, left, right)
		b.products[1].Tile(t.twos[:], first, count, left, right)
		for i, twins := range b.twins[first:][:count] {
			m.join(sums, t.ones[i*width:], t.twos[i*width:], twins)
		}
	}
	own, graphs, twins := b.graph[from], b.graph[b.shape.First+left:], b.twins[b.shape.First+left:]
	for v, sum := range sums {
		if graphs[v] != own {
			row[int(graphs[v])-m.shape.First] += float64(twins[v] * sum)
		}
	}
}

// join adds the weighted pairs of walks through one middle and each other, for that many twins.
func (m *middles) join(sums, ones, twos []float64, twins float64) {
	w := m.weights
	w0, w1, w2, w3, w4 := float64(twins*w[0]), twins*w[1], twins*w[2], twins*w[3], twins*w[4]
	ones, twos = ones[:len(sums)], twos[:len(sums)]
	for v := range sums {
		a, b := ones[v], twos[v]
		sums[v] += w0 + float64(a*(float64(w1)+float64(w2*a))) + float64(b*(float64(w3*a)+float64(w4*b)))
	}
}

// A halfSearch is the scratch space for counting one graph's halves.
type halfSearch struct {
	colors []uint32
	// steps[start[v]:start[v+1]] count v's neighbours by colour.
	start []int
	steps []entry
	twos  []entry
}

// count returns the classes of a counter's graph.
func (s *halfSearch) count(c *counter, g *sortedGraph) (classes []middleClass) {
	s.colors, s.start, s.steps = s.colors[:0], append(s.start[:0], 0), s.steps[:0]
	for class, color := range g.colors {
		for range g.classStart[class+1] - g.classStart[class] {
			s.colors = append(s.colors, color)
		}
	}
	for v, color := range s.colors {
		c.tally.reset(0)
		for _, u := range g.next(uint32(v)) {
			if c.palette.joins[color] && c.palette.joins[s.colors[u]] {
				c.tally.add(key{Low: uint64(s.colors[u])}, 1)
			}
		}
		s.steps = c.tally.appendTo(s.steps, 0)
		s.start = append(s.start, len(s.steps))
	}
	for class, color := range g.colors {
		if from, to := g.classStart[class], g.classStart[class+1]; c.palette.joins[color] {
			classes = append(classes, middleClass{color: color, twins: g.twins[from:to], halves: s.halves(c, g, from, to)})
		}
	}
	return classes
}

// halves returns the walks of one step and of two from a run of vertices, which are numbered from 0.
func (s *halfSearch) halves(c *counter, g *sortedGraph, from, to uint32) [halfSteps][]entry {
	ones := slices.Clone(s.steps[s.start[from]:s.start[to]])
	s.twos = s.twos[:0]
	for v := from; v < to && !c.stopped(); v++ {
		for i := s.start[v]; i < s.start[v+1]; i++ {
			ones[i-s.start[from]].graph = v - from
		}
		c.tally.reset(min(4*len(g.next(v)), smallTally))
		for _, u := range g.next(v) {
			for _, e := range s.steps[s.start[u]:s.start[u+1]] {
				c.tally.add(key{High: uint64(s.colors[u]), Low: e.key.Low}, e.value)
			}
		}
		s.twos = c.tally.appendTo(s.twos, v-from)
		c.extraction.entries.Add(int64(s.start[v+1] - s.start[v] + len(c.tally.Keys)))
		c.tally.reset(0)
	}
	return [halfSteps][]entry{ones, slices.Clone(s.twos)}
}

// appendTo appends the tally's sums as the entries of one graph.
func (t *tally) appendTo(entries []entry, graph uint32) []entry {
	for i, k := range t.Keys {
		entries = append(entries, entry{key: k, graph: graph, value: t.values[i]})
	}
	return entries
}

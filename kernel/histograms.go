package kernel

import (
	"context"
	"strconv"
)

func countVertices(c *counter) {
	c.classify(&c.Colored)
	for class, color := range c.classColor {
		c.emit(pack(color, 0, 0, 0), float64(c.classSize[class]), once, c.palette.joins[color])
	}
}

func vertexFeature(k key) Feature {
	color, _, _, _ := unpack(k)
	return Feature{"vertex", []uint32{color}}
}

// countLevels writes each count in unary, since the lesser of two numbers is the dot product of
// their unary forms.
func countLevels(c *counter) {
	c.classify(&c.Colored)
	for class, color := range c.classColor {
		for level := range c.classSize[class] {
			c.emit(pack(color, 0, 0, level+1), 1, once, c.palette.joins[color])
		}
	}
}

func levelFeature(k key) Feature {
	color, _, _, level := unpack(k)
	return Feature{"at least " + strconv.Itoa(int(level)), []uint32{color}}
}

func countEdges(c *counter) {
	c.tally.reset(min(c.graph.NumEdges(), smallTally))
	for _, e := range c.graph.Edges() {
		if from, to := c.colors[e.From], c.colors[e.To]; c.graph.Directed() {
			c.tally.add(pack(from, to, 0, 1), 1)
		} else {
			c.tally.add(pack(min(from, to), max(from, to), 0, 0), 1)
		}
	}
	c.emitTally(2)
}

// smallTally is the most room that a tally is given on a guess. It grows as it needs to.
const smallTally = 1 << 12

func edgeFeature(k key) Feature {
	from, to, _, directed := unpack(k)
	return Feature{[]string{"edge", "arc"}[directed], []uint32{from, to}}
}

type edgeLabel struct{}

func (edgeLabel) String() string { return "edge-label" }

func (edgeLabel) Features(_ context.Context, g *Colored, add func(Feature, float64)) error {
	arcs := 2.0
	if g.graph.Directed() {
		arcs = 1
	}
	labels := g.EdgeLabels()
	for from, to := 0, 1; to <= g.graph.NumEdges(); to++ {
		if to == g.graph.NumEdges() || labels.At(to) != labels.At(from) {
			add(Feature{Text: "edge label " + spellLabel(labels.At(from))}, arcs*float64(to-from))
			from = to
		}
	}
	return nil
}

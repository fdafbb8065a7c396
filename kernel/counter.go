package kernel

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/leman-graph/leman/internal/pages"
)

// An extraction is the terms on which one round's features are counted.
type extraction struct {
	ctx context.Context
	// keepAll keeps the features that matter only to the diagonal.
	keepAll bool
	// mirrored tells that every graph is undirected and only products are wanted. A feature and
	// its reverse then have the same value, and one may stand for both at twice the weight.
	mirrored bool
	// weights are the factors that a feature's products can have.
	weights []float64

	// dry keeps no entries, and so only finds out whether they pass the limit.
	dry     bool
	limit   int64 // on entries
	entries atomic.Int64
	spelled sync.Map // from key to Feature, for a base that is not built in, if keepAll
}

// The positions of the weights in plainWeights.
const (
	once = iota
	twice
)

var plainWeights = []float64{once: 1, twice: 2}

var errTooManyFeatures = errors.New("the features would not fit in this machine's memory; use fewer rounds or another base kernel")

// maxEntries bounds the values of features that are held at once, at the cost of each when it
// is counted, sorted and multiplied.
func maxEntries() int64 { return int64(installed() / 96) }

// An entry is the value of one feature in one graph.
type entry struct {
	key    key
	graph  uint32
	weight uint32 // a position in the extraction's weights
	value  float64
}

// A counter is one thread's scratch space for counting the features of one graph after another.
type counter struct {
	*extraction
	Colored
	index uint32 // of the graph
	// self is the graph's kernel with itself.
	self    float64
	entries []entry
	err     error

	classes
	tally    tally
	text     []byte
	paths    pathSearch
	triples  tripleSearch
	walks    walkSearch
	halves   halfSearch
	products walkProduct
}

var spareCounters = sync.Pool{New: func() any { return new(counter) }}

func (c *counter) begin(x *extraction) { c.extraction, c.entries, c.err = x, c.entries[:0], nil }

func (c *counter) load(g *Colored, index int) {
	c.Colored, c.index, c.self = *g, uint32(index), 0
	c.tally.reset(0)
}

// stopped reports whether counting should end early, and cause why.
func (c *counter) stopped() bool { return c.cause() != nil }

func (c *counter) cause() error {
	if c.err == nil && c.extraction.entries.Load()+int64(len(c.entries)+len(c.tally.values)) > c.limit {
		c.err = errTooManyFeatures
	}
	if c.err == nil {
		c.err = c.ctx.Err()
	}
	return c.err
}

// emit records a feature's whole value in the graph. Joins is false if no graph that this one is
// compared with can have the feature.
func (c *counter) emit(k key, value float64, weight uint32, joins bool) {
	c.self += float64(c.weights[weight] * value * value)
	if joins || c.keepAll {
		c.entries = append(c.entries, entry{k, c.index, weight, value})
	}
}

// emitTally emits the tally, whose keys begin with that many colours.
func (c *counter) emitTally(colors int) {
	for i, k := range c.tally.Keys {
		first, second, third, _ := unpack(k)
		joins := true
		for _, color := range []uint32{first, second, third}[:colors] {
			joins = joins && c.palette.joins[color]
		}
		if value := c.tally.values[i]; value != 0 {
			c.emit(k, value, once, joins)
		}
	}
}

// countWith counts the features of a base kernel through its public method.
func (c *counter) countWith(base FeatureMap) {
	g := c.Colored
	err := base.Features(c.ctx, &g, func(f Feature, value float64) {
		c.text = binary.AppendUvarint(c.text[:0], uint64(len(f.Colors)))
		for _, color := range f.Colors {
			if c.text = binary.LittleEndian.AppendUint32(c.text, color); int(color) >= len(c.palette.joins) {
				c.err = fmt.Errorf("the base kernel %s gave a feature the colour %d, which no vertex has", base, color)
			}
		}
		c.text = append(c.text, f.Text...)
		k, before := hashed(c.text), len(c.tally.Keys)
		if c.tally.add(k, value); c.keepAll && len(c.tally.Keys) > before {
			c.spelled.LoadOrStore(k, Feature{f.Text, slices.Clone(f.Colors)})
		}
	})
	if c.emitTally(0); err != nil {
		c.err = err
	} else if !finite(c.self) {
		c.err = fmt.Errorf("the base kernel %s gave a value that is not finite, or whose square is not", base)
	}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// classes groups one graph's vertices by colour, numbering the classes as they are first met.
type classes struct {
	classOf    []uint32 // by vertex
	classColor []uint32
	classSize  []uint32
	classAt    []uint32 // by colour: a class plus one; zero between calls
}

func (c *classes) classify(g *Colored) {
	c.classAt, c.classOf = pages.Resized(c.classAt, len(g.palette.joins)), pages.Resized(c.classOf, len(g.colors))
	c.classColor, c.classSize = c.classColor[:0], c.classSize[:0]
	for v, color := range g.colors {
		if c.classAt[color] == 0 {
			c.classColor, c.classSize = append(c.classColor, color), append(c.classSize, 0)
			c.classAt[color] = uint32(len(c.classColor))
		}
		class := c.classAt[color] - 1
		c.classOf[v] = class
		c.classSize[class]++
	}
	for _, color := range c.classColor {
		c.classAt[color] = 0
	}
}

// moveLast renumbers the classes so that the chosen ones follow the others.
func (c *classes) moveLast(chosen func(class uint32) bool) {
	n := uint32(len(c.classColor))
	to, front, back := make([]uint32, n), uint32(0), n
	for class := range n {
		if chosen(class) {
			back--
			to[class] = back
		} else {
			to[class] = front
			front++
		}
	}
	colors, sizes := slices.Clone(c.classColor), slices.Clone(c.classSize)
	for class, place := range to {
		c.classColor[place], c.classSize[place] = colors[class], sizes[class]
	}
	for v, class := range c.classOf {
		c.classOf[v] = to[class]
	}
}

package homs

import (
	"fmt"
	"slices"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/wide"
)

// A cell holds one worker's latest value of a term.
type cell struct {
	vector
	*term
	// inputs and totals are the cells of the term's operands and sums, and pulls those of
	// the factors that may be pulled, which inputs then leaves out.
	inputs, totals, pulls []*cell
	along, against        *relation
	// computed is the worker's clock when the value was found.
	computed uint64
	// factor is room for one number.
	factor wide.Number
}

// A workbook makes the cells of one worker. Equal terms share a cell, so twins and the two
// halves of a cycle are computed once.
type workbook struct {
	*host
	byTerm map[*term]*cell
	byKey  map[string]*cell
}

func (b *workbook) cells(terms []*term) []*cell {
	cells := make([]*cell, len(terms))
	for i, t := range terms {
		cells[i] = b.cell(t)
	}
	return cells
}

func (b *workbook) cell(t *term) *cell {
	if known, ok := b.byTerm[t]; ok {
		return known
	}
	c := &cell{term: t, inputs: b.cells(t.operands), totals: b.cells(t.sums)}
	if key := c.key(); b.byKey[key] != nil {
		c = b.byKey[key]
	} else {
		b.byKey[key] = c
		b.equip(c)
	}
	b.byTerm[t] = c
	return c
}

// key is the same for two cells only if they always hold the same vector.
func (c *cell) key() string {
	names := func(cells []*cell) (list []string) {
		for _, operand := range cells {
			list = append(list, fmt.Sprintf("%p", operand))
		}
		return list
	}
	vertex, inputs := c.vertex, names(c.inputs)
	if c.op == product {
		if slices.Sort(inputs); len(c.totals) == 0 {
			vertex = 0
		}
	}
	return fmt.Sprint(c.op, vertex, c.link, c.ceiling, inputs, names(c.totals))
}

// equip gives a cell the memory and the relations that its operation needs.
func (b *workbook) equip(c *cell) {
	c.limbs, c.scratch, c.factor = b.limbs, make(wide.Number, b.limbs), make(wide.Number, b.limbs)
	if c.op == weights {
		c.dense, c.scattered = b.tables[c.link].Words, true
		return
	}
	// The kernels write one entry ahead.
	room := b.ones.Rows() + 1
	switch c.op {
	case row:
		c.along = b.relation(c.link)
		return
	case point:
		room = 1
	case push, reach:
		c.along, c.against = b.relation(c.link), b.relation(c.back)
		fallthrough
	case spread:
		c.seen = make([]uint8, b.Vertices())
		b.densify(c)
	default:
		b.sortFactors(c)
	}
	c.idRoom, c.valueRoom = make([]uint32, room), make([]uint64, room*b.limbs)
}

func (b *workbook) densify(c *cell) {
	if c.dense == nil {
		c.dense = pages.Make[uint64](b.Vertices() * b.limbs)
	}
}

// sortFactors sets apart the factors of a product that may be pulled. It puts the cheap ones
// first, since an empty factor spares the rest.
func (b *workbook) sortFactors(c *cell) {
	factors := c.inputs
	c.inputs = nil
	for i, f := range factors {
		if f.op != point {
			b.densify(f)
		}
		switch {
		case c.mayPull(c.operands[i]):
			b.densify(f.inputs[0])
			c.pulls = append(c.pulls, f)
		case f.op == row:
			c.inputs = slices.Insert(c.inputs, 0, f)
		default:
			c.inputs = append(c.inputs, f)
		}
	}
}

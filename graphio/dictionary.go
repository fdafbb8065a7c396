package graphio

import (
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
)

// A dictionary numbers distinct texts in the order of their first appearance.
type dictionary struct {
	names []string
	slots slotTable
	arena *strings.Builder
}

// place returns the slot that holds the text, or the empty one where it belongs.
func (d *dictionary) place(key slot, text []byte) *slot {
	at := d.slots.probe(key, d.slots.home(key))
	for d.slots[at].tail == hashedTail && d.names[d.slots[at].code] != string(text) {
		at = d.slots.probe(key, at+1)
	}
	return &d.slots[at]
}

func (d *dictionary) find(text []byte) (code uint32, known bool) {
	return d.findAt(slotFor(text), text)
}

func (d *dictionary) findAt(key slot, text []byte) (code uint32, known bool) {
	if len(d.slots) == 0 {
		return 0, false
	}
	s := d.place(key, text)
	return s.code, s.tail != 0
}

func (d *dictionary) code(text []byte) uint32 {
	d.slots.reserve(len(d.names) + 1)
	return d.codeAt(slotFor(text), text)
}

// codeAt is code for a dictionary that has room.
func (d *dictionary) codeAt(key slot, text []byte) uint32 {
	s := d.place(key, text)
	if s.tail == 0 {
		*s = slot{key.head, key.tail, uint32(len(d.names))}
		d.names = append(d.names, d.keep(text))
	}
	return s.code
}

// codeOrZero is code for a dictionary in which the empty text has the code 0.
func (d *dictionary) codeOrZero(text []byte) uint32 {
	if len(text) == 0 {
		return 0
	}
	if len(d.names) == 0 {
		d.code(nil)
	}
	return d.code(text)
}

// keep copies a text into an arena, which spares the collector an object for each.
func (d *dictionary) keep(text []byte) string {
	if d.arena == nil || d.arena.Cap()-d.arena.Len() < len(text) {
		d.arena = &strings.Builder{}
		d.arena.Grow(max(len(text), min(8*len(d.names)+64, 1<<20)))
	}
	d.arena.Write(text)
	return d.arena.String()[d.arena.Len()-len(text):]
}

// labels returns a copy of the codes as labels that share the dictionary's names.
func (d *dictionary) labels(codes []uint32) graph.Labels {
	if len(codes) == 0 {
		return graph.Labels{}
	}
	return graph.Labels{Names: slices.Clip(d.names), Of: slices.Clone(codes)}
}

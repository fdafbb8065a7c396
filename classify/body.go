package classify

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/svm"
	"github.com/leman-graph/leman/wl"
)

// An encoder builds the binary part of a model file, which docs/classification.md lays out.
type encoder struct{ data []byte }

func (e *encoder) number(n int)   { e.data = binary.AppendUvarint(e.data, uint64(n)) }
func (e *encoder) word(w uint64)  { e.data = binary.BigEndian.AppendUint64(e.data, w) }
func (e *encoder) real(x float64) { e.word(math.Float64bits(x)) }

func (e *encoder) text(s string) {
	e.number(len(s))
	e.data = append(e.data, s...)
}

func (e *encoder) model(m *Model) {
	e.number(len(m.classes))
	for _, class := range m.classes {
		e.text(class)
	}
	e.number(len(m.keys))
	for _, key := range m.keys {
		e.word(key.High)
		e.word(key.Low)
	}
	e.number(len(m.graphs))
	for _, g := range m.graphs {
		e.graph(g, m)
	}
	for _, machine := range m.machines.Machines {
		e.real(machine.Bias)
		e.number(len(machine.Support))
		next := 0
		for k, place := range machine.Support {
			e.number(place - next)
			e.real(machine.Coefficients[k])
			next = place + 1
		}
	}
}

// graph leaves out the name, the ids and the labels that the kernel ignores.
func (e *encoder) graph(g *graph.Graph, m *Model) {
	var vertexLabels, edgeLabels graph.Labels
	if !m.kernel.Coloring.IgnoreLabels {
		_, walks := m.kernel.Base.(kernel.RandomWalk)
		if vertexLabels = g.VertexLabels(); m.kernel.UseEdgeLabels || !walks {
			edgeLabels = g.EdgeLabels()
		}
	}
	if g.Directed() {
		e.number(1)
	} else {
		e.number(0)
	}
	e.number(g.NumVertices())
	for v := range g.NumVertices() {
		e.text(vertexLabels.At(v))
	}
	e.number(g.NumEdges())
	for i, edge := range g.Edges() {
		e.number(int(edge.From))
		e.number(int(edge.To))
		e.text(edgeLabels.At(i))
	}
}

// A decoder reads what an encoder wrote. After a fault it gives zeros. Every item takes at least
// a byte, so no count in a file can ask for much more memory than the file has.
type decoder struct {
	data   []byte
	faulty bool
}

func (d *decoder) require(ok bool) bool {
	if !ok {
		d.data, d.faulty = nil, true
	}
	return ok
}

func (d *decoder) below(limit int) int {
	n, size := binary.Uvarint(d.data)
	if !d.require(size > 0 && n < uint64(limit)) {
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

// count reads the number of some items that follow, each of at least that many bytes.
func (d *decoder) count(bytes int) int { return d.below((len(d.data)-1)/bytes + 1) }

func (d *decoder) take(n int) (taken []byte) {
	if !d.require(n <= len(d.data)) {
		return make([]byte, n)
	}
	taken, d.data = d.data[:n], d.data[n:]
	return taken
}

func (d *decoder) word() uint64 { return binary.BigEndian.Uint64(d.take(8)) }
func (d *decoder) text() string { return string(d.take(d.count(1))) }

// largestWeight keeps every sum of weights finite.
const largestWeight = 1e200

func (d *decoder) real() float64 {
	x := math.Float64frombits(d.word())
	d.require(math.Abs(x) <= largestWeight)
	return x
}

func (d *decoder) model(m *Model) {
	for class := range d.count(1) {
		m.classes, m.machines.Classes = append(m.classes, d.text()), append(m.machines.Classes, class)
	}
	for range d.count(16) {
		m.keys = append(m.keys, wl.Color{High: d.word(), Low: d.word()})
	}
	for left := d.count(3); left > 0 && !d.faulty; left-- {
		m.graphs = append(m.graphs, d.graph())
	}
	places := len(m.graphs)
	if m.hasFeatures() {
		places = len(m.keys)
	}
	d.require(len(m.classes) > 1 && places == len(m.keys)+len(m.graphs) && slices.IsSortedFunc(m.keys, wl.Color.Compare))
	for negative, positive := range svm.Pairs(m.machines.Classes) {
		machine, next := svm.Machine{Negative: negative, Positive: positive, Bias: d.real()}, 0
		for left := d.count(9); left > 0 && !d.faulty; left-- {
			next += d.below(places-next) + 1
			machine.Support, machine.Coefficients = append(machine.Support, next-1), append(machine.Coefficients, d.real())
		}
		if d.faulty {
			return
		}
		m.machines.Machines = append(m.machines.Machines, machine)
	}
	d.require(len(d.data) == 0)
}

func (d *decoder) graph() *graph.Graph {
	spec := graph.Spec{Directed: d.below(2) == 1, Vertices: d.count(1)}
	var vertexLabels, edgeLabels []string
	for range spec.Vertices {
		vertexLabels = append(vertexLabels, d.text())
	}
	for range d.count(3) {
		spec.Edges = append(spec.Edges, graph.Edge{From: uint32(d.below(spec.Vertices)), To: uint32(d.below(spec.Vertices))})
		edgeLabels = append(edgeLabels, d.text())
	}
	spec.VertexLabels, spec.EdgeLabels = labelsOf(vertexLabels), labelsOf(edgeLabels)
	g, err := graph.New(spec)
	d.require(err == nil)
	return g
}

func labelsOf(words []string) (labels graph.Labels) {
	names, places := Numbered(words)
	if slices.Equal(names, []string{""}) {
		return labels
	}
	labels.Names = names
	for _, place := range places {
		labels.Of = append(labels.Of, uint32(place))
	}
	return labels
}

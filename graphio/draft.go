package graphio

import (
	"cmp"
	"math"
	"slices"

	"github.com/leman-graph/leman/graph"
)

// A draft is a graph while its file is parsed. It applies the options that select edges and
// choose labels, so that a parser has only to tell what the file says: it sets the input's
// attributes, and then adds the edge or describes the vertex that they belong to.
type draft struct {
	in       *input
	name     string
	vertices int
	ids      graph.IDs
	edges    edgeStore
	// direction is that of all the edges, until they differ and directions has one for each.
	direction  direction
	directions []direction

	// These are parallel to the edges, if the options call for them. An edge that --where
	// rejects weighs NaN.
	weights    []float64
	edgeLabels []uint32

	// described is not indexed by vertex, since the number of those is only a claim so far.
	described []description
	names     dictionary
}

// A description holds the codes of a vertex's label and name. Code 0 is the empty text.
type description struct{ vertex, label, name uint32 }

// add appends an edge, and takes its attributes.
func (d *draft) add(from, to uint32, way direction) error {
	if way != d.direction && d.directions == nil {
		if count := d.edges.len(); count == 0 {
			d.direction = way
		} else {
			d.directions = slices.Repeat([]direction{d.direction}, count)
		}
	}
	if d.directions != nil {
		d.directions = append(d.directions, way)
	}
	d.edges.add(graph.Edge{From: from, To: to})
	if err := d.in.afford(edgeBytes); err != nil {
		return err
	}
	if !d.in.edge.needed() {
		return nil
	}
	return d.describeEdge()
}

// addNamed is add for ends that go by names, which have their codes once those are flushed.
func (d *draft) addNamed(names *nameQueue, from, to []byte) error {
	if err := d.add(0, 0, d.direction); err != nil {
		return err
	}
	e, line := d.edges.latest(), d.in.lines.number
	return cmp.Or(names.add(from, line, &e.From), names.add(to, line, &e.To))
}

func (d *draft) describeEdge() error {
	e := &d.in.edge
	defer e.reset()
	e.items++
	if e.label >= 0 {
		d.edgeLabels = append(d.edgeLabels, e.labels.codeOrZero(e.values[e.label]))
	}
	if !e.selects() {
		return nil
	}
	weight, err := e.weigh()
	if err != nil {
		err.Line = d.in.lines.number
		return err
	}
	d.weights = append(d.weights, weight)
	return nil
}

// describeVertex takes the attributes of vertex v.
func (d *draft) describeVertex(v uint32) {
	a := &d.in.vertex
	item := description{vertex: v}
	if a.label >= 0 {
		item.label = a.labels.codeOrZero(a.values[a.label])
	}
	if a.name >= 0 {
		item.name = d.names.codeOrZero(a.values[a.name])
	}
	if item.label != 0 || item.name != 0 {
		d.described = append(d.described, item)
	}
	a.reset()
}

// byVertex returns one code of each description, or nil if they are all 0.
func (d *draft) byVertex(code func(description) uint32) (codes []uint32) {
	for _, item := range d.described {
		if code(item) == 0 {
			continue
		}
		if codes == nil {
			codes = make([]uint32, d.vertices)
		}
		codes[item.vertex] = code(item)
	}
	return codes
}

// finish adds the graph to the input's.
func (d *draft) finish() error { return d.finishWith(d.edges.all()) }

// finishWith is finish for a parser that took the edges out of the store. If it dropped
// the first of them, their attributes go too.
func (d *draft) finishWith(edges []graph.Edge) error {
	in := d.in
	d.directions, d.weights, d.edgeLabels = last(d.directions, len(edges)), last(d.weights, len(edges)), last(d.edgeLabels, len(edges))
	if d.weights != nil {
		edges = d.selected(edges)
	}
	spec := graph.Spec{Name: d.name, Vertices: d.vertices, IDs: d.ids, Edges: edges}
	in.vertex.items += d.vertices
	if err := d.nameVertices(&spec); err != nil {
		return err
	}
	if codes := d.byVertex(func(item description) uint32 { return item.label }); codes != nil {
		spec.VertexLabels = graph.Labels{Names: slices.Clip(in.vertex.labels.names), Of: codes}
	}
	if slices.ContainsFunc(d.edgeLabels, func(code uint32) bool { return code != 0 }) {
		spec.EdgeLabels.Of = d.edgeLabels
	}
	in.orient(&spec, d.direction, d.directions)
	if !spec.EdgeLabels.Empty() {
		in.edge.joinLabels(&spec)
	}
	return in.hold(spec)
}

func last[T any](items []T, count int) []T { return items[max(0, len(items)-count):] }

// selected removes the edges that --where rejected, and those that --min-weight does.
func (d *draft) selected(edges []graph.Edge) []graph.Edge {
	if least := d.in.options.MinWeight; least != nil {
		rejectLight(d.vertices, edges, d.weights, *least)
	}
	kept := 0
	for i, e := range edges {
		if math.IsNaN(d.weights[i]) {
			continue
		}
		edges[kept] = e
		if d.directions != nil {
			d.directions[kept] = d.directions[i]
		}
		if d.edgeLabels != nil {
			d.edgeLabels[kept] = d.edgeLabels[i]
		}
		kept++
	}
	d.in.edge.kept += kept
	d.directions, d.edgeLabels = d.directions[:min(kept, len(d.directions))], d.edgeLabels[:min(kept, len(d.edgeLabels))]
	return edges[:kept]
}

// nameVertices replaces the ids by the vertices' names, if each has its own.
func (d *draft) nameVertices(spec *graph.Spec) error {
	chosen, codes := d.in.options.VertexID, d.byVertex(func(item description) uint32 { return item.name })
	if d.in.vertex.name < 0 || d.vertices == 0 || codes == nil && chosen == "" {
		return nil
	}
	if len(d.names.names) == d.vertices+1 && !slices.Contains(codes, 0) {
		ids := make(graph.Strings, d.vertices)
		for v, code := range codes {
			ids[v] = d.names.names[code]
		}
		spec.IDs = ids
		return nil
	}
	if chosen == "" {
		d.in.noticeOnce("the vertices go by their numbers, since some have no name or share one")
		return nil
	}
	if err := d.in.vertex.checkFound(); err != nil {
		return err
	}
	return errorAt(0, "choose another with --vertex-id, or leave that out", "the attribute %s is missing or the same for some vertices", excerpt(chosen))
}

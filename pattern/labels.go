package pattern

import "unique"

type (
	vertexLabels [MaxVertices]string
	// edgeLabels is symmetric in an undirected pattern.
	edgeLabels [MaxVertices][MaxVertices]string
)

// Labelled reports whether any vertex or edge has a label.
func (p Pattern) Labelled() bool { return p.hasVertexLabels() || p.hasEdgeLabels() }

func (p Pattern) hasVertexLabels() bool { return p.vertexLabels != unique.Handle[vertexLabels]{} }

func (p Pattern) hasEdgeLabels() bool { return p.edgeLabels != unique.Handle[edgeLabels]{} }

// VertexLabel returns the label of v, or "" if it has none.
func (p Pattern) VertexLabel(v int) string {
	if !p.hasVertexLabels() {
		return ""
	}
	return p.vertexLabels.Value()[v]
}

// EdgeLabel returns the label of the edge or arc from u to v, or "" if it has none.
func (p Pattern) EdgeLabel(u, v int) string {
	if !p.hasEdgeLabels() {
		return ""
	}
	return p.edgeLabels.Value()[u][v]
}

// A draft is a pattern under construction. It allocates only once it meets a label.
type draft struct {
	shape        Pattern
	vertexLabels *vertexLabels
	edgeLabels   *edgeLabels
}

func newDraft(vertices int, directed bool) draft {
	return draft{shape: Pattern{n: uint8(vertices), directed: directed}}
}

// labelVertex requires a label of v, and reports false if v has another.
func (d *draft) labelVertex(v int, label string) bool {
	if label == "" {
		return true
	}
	if d.vertexLabels == nil {
		d.vertexLabels = new(vertexLabels)
	}
	return require(&d.vertexLabels[v], label)
}

// join adds an edge, and reports false if it is already there with another label.
func (d *draft) join(u, v int, label string) bool {
	d.shape.link(u, v)
	if label == "" {
		return true
	}
	if d.edgeLabels == nil {
		d.edgeLabels = new(edgeLabels)
	}
	return require(&d.edgeLabels[u][v], label) && (d.shape.directed || require(&d.edgeLabels[v][u], label))
}

func require(slot *string, label string) bool {
	if *slot == "" {
		*slot = label
	}
	return *slot == label
}

func (d *draft) finish() Pattern {
	p := d.shape
	if d.vertexLabels != nil {
		p.vertexLabels = unique.Make(*d.vertexLabels)
	}
	if d.edgeLabels != nil {
		p.edgeLabels = unique.Make(*d.edgeLabels)
	}
	return p
}

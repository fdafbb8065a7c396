package graphio

import (
	"bytes"
	"slices"

	"github.com/leman-graph/leman/graph"
)

// The parts of an OGB data set. Each graph numbers its vertices from 0.
const (
	ogbEdges          = "edge"
	ogbVertexCounts   = "num-node-list" // line i is that of graph i
	ogbEdgeCounts     = "num-edge-list"
	ogbVertexFeatures = "node-feat"
	ogbEdgeFeatures   = "edge-feat"
	ogbVertexLabels   = "node-label"
	ogbClasses        = "graph-label"
)

var ogbLayout = setLayout{
	read: readOGB, extension: ".csv", edges: ogbEdges, partner: ogbEdgeCounts,
	others: []string{ogbVertexCounts, ogbVertexFeatures, ogbEdgeFeatures, ogbVertexLabels, ogbClasses},
}

// An ogbReader reads the folder "raw" of a data set of the Open Graph Benchmark.
type ogbReader struct {
	*dataSet
	vertexCounts, edgeCounts []uint32
	vertices                 int
	edges                    []graph.Edge
}

func readOGB(set *dataSet) error {
	r := ogbReader{dataSet: set}
	if err := set.require(ogbVertexCounts, ogbEdgeCounts); err != nil {
		return err
	}
	for _, part := range []struct {
		name string
		read func() error
	}{{ogbVertexCounts, r.readVertexCounts}, {ogbEdgeCounts, r.readEdgeCounts}, {ogbEdges, r.readEdges}} {
		if err := set.parse(part.name, part.read); err != nil {
			return err
		}
	}
	vertexChoice := r.in.options.VertexLabel
	if r.in.options.Labels != "" {
		vertexChoice = ""
	}
	if vertexChoice == "" && set.find(ogbVertexLabels) != "" {
		vertexChoice = ogbVertexLabels
	}
	vertexLabels, err := r.readFeatures(vertexChoice, ogbVertexFeatures, r.vertices, "vertices in "+set.base(ogbVertexCounts))
	if err != nil {
		return err
	}
	edgeLabels, err := r.readFeatures(r.in.options.EdgeLabel, ogbEdgeFeatures, len(r.edges), "rows in "+set.base(ogbEdges))
	if err != nil {
		return err
	}
	r.in.expectGraphs(len(r.vertexCounts))
	vertex, edge := 0, 0
	for g := range r.vertexCounts {
		nextVertex, nextEdge := vertex+int(r.vertexCounts[g]), edge+int(r.edgeCounts[g])
		spec := graph.Spec{
			Vertices: nextVertex - vertex, Edges: r.edges[edge:nextEdge:nextEdge],
			VertexLabels: sliceLabels(vertexLabels, vertex, nextVertex), EdgeLabels: sliceLabels(edgeLabels, edge, nextEdge),
		}
		if err := r.in.admitVertices(0, uint64(spec.Vertices), uint64(len(spec.Edges)+len(spec.VertexLabels.Of))); err != nil {
			return set.blame(ogbVertexCounts, err)
		}
		if err := r.in.add(spec, undeclared); err != nil {
			return err
		}
		vertex, edge = nextVertex, nextEdge
	}
	if set.find(ogbClasses) == "" {
		return nil
	}
	return set.parse(ogbClasses, r.readClasses)
}

func (r *ogbReader) number(text []byte) (uint32, error) { return r.in.wholeNumber(text, 0) }

func sum(counts []uint32) (total int) {
	for _, count := range counts {
		total += int(count)
	}
	return total
}

func (r *ogbReader) readVertexCounts() (err error) {
	r.vertexCounts, _, err = readColumn(r.in, 0, r.number)
	r.vertices = sum(r.vertexCounts)
	return err
}

func (r *ogbReader) readEdgeCounts() (err error) {
	if r.edgeCounts, _, err = readColumn(r.in, len(r.vertexCounts), r.number); err == nil && len(r.edgeCounts) != len(r.vertexCounts) {
		return errorAt(0, "check whether either is cut short", "%s for the %d graphs in %s", counted(len(r.edgeCounts), "count"), len(r.vertexCounts), r.base(ogbVertexCounts))
	}
	return err
}

func (r *ogbReader) readEdges() error {
	edges, rows, err := readPairs(r.in, r.number)
	if declared := sum(r.edgeCounts); err == nil && declared != len(edges) {
		err = errorAt(0, fetchAgain, "%s declares %d edges, %d found", r.base(ogbEdgeCounts), declared, len(edges))
	}
	if r.edges = edges; err != nil {
		return err
	}
	row := 0
	for g, count := range r.edgeCounts {
		for end := row + int(count); row < end; row++ {
			if v := max(edges[row].From, edges[row].To); v >= r.vertexCounts[g] {
				return errorAt(rows.line(row), "number the vertices from 0 in each graph", "there is no vertex %d among the %d of graph %d", v, r.vertexCounts[g], g+1)
			}
		}
	}
	return nil
}

// readFeatures reads the labels that were chosen: a part by its name, or a column of the features
// by its position. Without a choice, a whole row of features is a label, if they are integers.
func (r *ogbReader) readFeatures(choice, features string, count int, items string) (labels graph.Labels, err error) {
	part := features
	position, byPosition := parseCount(choice)
	if choice != "" && !byPosition {
		part = choice
	}
	if r.find(part) == "" {
		if choice != "" {
			err = errorAt(0, "name one of its files, such as "+features+", or a column of that by its position from 1", "the data set has no %s", excerpt(r.base(part)))
		}
		return labels, err
	}
	err = r.parse(part, func() (err error) {
		if choice == "" && bytes.ContainsAny(r.in.lines.block(), ".eE") {
			r.in.notice(0, "ignored the real numbers in %s", r.base(part))
			return nil
		}
		if labels, err = readLabels(r.in, count, items); err != nil || !byPosition {
			return err
		}
		return keepColumn(&labels, position)
	})
	return labels, err
}

// keepColumn narrows labels of several values to the one at a position from 1.
func keepColumn(labels *graph.Labels, position uint64) error {
	var names dictionary
	codes := make([]uint32, len(labels.Names))
	for i, name := range labels.Names {
		values := bytes.Split([]byte(name), []byte{','})
		if position-1 >= uint64(len(values)) {
			return errorAt(0, "give a position from 1", "there is no column %d among its %d", position, len(values))
		}
		codes[i] = names.code(values[position-1])
	}
	for i, code := range labels.Of {
		labels.Of[i] = codes[code]
	}
	labels.Names = names.names
	return nil
}

func (r *ogbReader) readClasses() error {
	in := r.in
	if first, _, _ := bytes.Cut(in.lines.block(), []byte{'\n'}); bytes.IndexByte(first, ',') >= 0 {
		in.notice(0, "read no classes, since %s has several tasks", r.base(ogbClasses))
		return nil
	}
	classes, err := readLabels(in, len(r.vertexCounts), "graphs in "+r.base(ogbVertexCounts))
	if err == nil && slices.ContainsFunc(classes.Names, isMissing) {
		in.notice(0, "read no classes, since some are missing in %s", r.base(ogbClasses))
	} else if err == nil {
		in.addClasses(classes)
	}
	return err
}

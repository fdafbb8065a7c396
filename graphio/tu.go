package graphio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/leman-graph/leman/graph"
)

// The parts of a TU data set. Vertices are numbered from 1 through all its graphs.
const (
	tuAdjacency    = "A"               // an arc a line
	tuIndicator    = "graph_indicator" // line i is the graph of vertex i
	tuVertexLabels = "node_labels"
	tuEdgeLabels   = "edge_labels"
	tuClasses      = "graph_labels"
)

var tuAttributes = []string{"node_attributes", "edge_attributes", "graph_attributes"}

var tuLayout = setLayout{
	read: readTU, named: true, extension: ".txt", edges: tuAdjacency, partner: tuIndicator,
	others: append([]string{tuVertexLabels, tuEdgeLabels, tuClasses}, tuAttributes...),
}

// A tuReader holds the whole set in a few arrays, of which each graph gets a slice.
type tuReader struct {
	*dataSet
	graphOf []uint32 // by vertex from 0; graphs count from 1
	// Graph g has the vertices and the edges from starts[g-1] up to starts[g].
	vertexStarts, edgeStarts []int
	edges                    []graph.Edge
	vertexLabels, edgeLabels graph.Labels
}

func readTU(set *dataSet) error {
	in, r := set.in, tuReader{dataSet: set}
	if err := set.require(tuIndicator); err != nil {
		return err
	}
	if err := set.parse(tuIndicator, r.readIndicator); err != nil {
		return err
	}
	if err := set.parse(tuAdjacency, r.readEdges); err != nil {
		return err
	}
	graphs := len(r.vertexStarts) - 1
	var classes graph.Labels
	for _, part := range []struct {
		name   string
		labels *graph.Labels
		count  int
		items  string
	}{
		{tuVertexLabels, &r.vertexLabels, len(r.graphOf), "vertices in " + set.base(tuIndicator)},
		{tuEdgeLabels, &r.edgeLabels, len(r.edges), "rows in " + set.base(tuAdjacency)},
		{tuClasses, &classes, graphs, "graphs in " + set.base(tuIndicator)},
	} {
		if set.find(part.name) == "" {
			continue
		}
		err := set.parse(part.name, func() (err error) {
			*part.labels, err = readLabels(in, part.count, part.items)
			return err
		})
		if err != nil {
			return err
		}
	}
	if err := r.addGraphs(); err != nil {
		return err
	}
	in.addClasses(classes)
	r.noticeAttributes()
	return nil
}

func (r *tuReader) readIndicator() error {
	var rows rowLines
	var err error
	if r.graphOf, rows, err = readColumn(r.in, 0, r.number); err != nil {
		return err
	}
	if len(r.graphOf) == 0 {
		return errorAt(0, fetchAgain, "there is no vertex in it")
	}
	empty := 0
	for v, g := range r.graphOf {
		previous := len(r.vertexStarts)
		if int(g) == previous {
			continue
		}
		if int(g) < previous {
			remedy := "list the vertices of each graph together, and the graphs in order"
			if v == len(r.graphOf)-1 && r.in.lines.cutShort() {
				remedy = fetchAgain
			}
			return errorAt(rows.line(v), remedy, "graph %d follows graph %d", g, previous)
		}
		if empty += int(g) - previous - 1; empty > maxEmptyGraphs {
			return errorAt(rows.line(v), "number the graphs 1, 2, 3, ...", "graph %d leaves more than %d earlier ones without a vertex", g, maxEmptyGraphs)
		}
		for len(r.vertexStarts) < int(g) {
			r.vertexStarts = append(r.vertexStarts, v)
		}
	}
	r.vertexStarts = append(r.vertexStarts, len(r.graphOf))
	if empty > 0 {
		r.in.notice(0, "%s skips the numbers of %s, read as empty", r.base(tuIndicator), counted(empty, "graph"))
	}
	return nil
}

func (r *tuReader) number(text []byte) (uint32, error) { return r.in.wholeNumber(text, 1) }

func (r *tuReader) readEdges() error {
	edges, rows, err := readPairs(r.in, r.number)
	if r.edges = edges; err != nil {
		return err
	}
	return r.countEdges(rows)
}

// countEdges checks that each edge lies within a graph, and sets edgeStarts.
func (r *tuReader) countEdges(rows rowLines) error {
	r.edgeStarts = make([]int, len(r.vertexStarts))
	for i := 0; i < len(r.edges); {
		e := r.edges[i]
		for _, v := range [...]uint32{e.From, e.To} {
			if v == 0 || int(v) > len(r.graphOf) {
				return errorAt(rows.line(i), "correct the line, or check whether that file is cut short",
					"there is no vertex %d: %s has the vertices 1 to %d", v, r.base(tuIndicator), len(r.graphOf))
			}
		}
		g, other := r.graphOf[e.From-1], r.graphOf[e.To-1]
		if g != other {
			remedy := "number the vertices from 1 through all the graphs"
			if i == len(r.edges)-1 && r.in.lines.cutShort() {
				remedy = fetchAgain
			}
			return errorAt(rows.line(i), remedy, "the edge joins vertex %d of graph %d to vertex %d of graph %d", e.From, g, e.To, other)
		}
		first, size, begin := uint32(r.vertexStarts[g-1]+1), uint32(r.vertexStarts[g]-r.vertexStarts[g-1]), i
		for i < len(r.edges) && max(r.edges[i].From-first, r.edges[i].To-first) < size {
			i++
		}
		r.edgeStarts[g] += i - begin
	}
	for g := 1; g < len(r.edgeStarts); g++ {
		r.edgeStarts[g] += r.edgeStarts[g-1]
	}
	return nil
}

// groupEdges brings the edges of each graph together, in their order. Nearly all files have them so.
func (r *tuReader) groupEdges() {
	graphOf := func(e graph.Edge) uint32 { return r.graphOf[e.From-1] }
	grouped := true
	for i := 1; grouped && i < len(r.edges); i++ {
		grouped = graphOf(r.edges[i-1]) <= graphOf(r.edges[i])
	}
	if grouped {
		return
	}
	next, edges, labels := slices.Clone(r.edgeStarts), slices.Clone(r.edges), slices.Clone(r.edgeLabels.Of)
	for i, e := range edges {
		at := &next[graphOf(e)-1]
		if r.edges[*at] = e; len(labels) > 0 {
			r.edgeLabels.Of[*at] = labels[i]
		}
		*at++
	}
}

func (r *tuReader) addGraphs() error {
	r.groupEdges()
	in, count := r.in, len(r.vertexStarts)-1
	in.expectGraphs(count)
	// A graph is balanced if as many of its rows point up as down, as they do if each edge is listed both ways.
	var lastWithEdges, balanced, firstUnbalanced int
	for g := 1; g <= count; g++ {
		first, end, from, to := r.vertexStarts[g-1], r.vertexStarts[g], r.edgeStarts[g-1], r.edgeStarts[g]
		edges := r.edges[from:to:to]
		up, down := shiftEdges(edges, uint32(first+1))
		if len(edges) > 0 {
			if lastWithEdges = g; up == down {
				balanced++
			} else {
				firstUnbalanced = cmp.Or(firstUnbalanced, g)
			}
		}
		if up == down && !in.options.Directed {
			in.usualRepeats += up
		}
		err := in.add(graph.Spec{
			Vertices: end - first, IDs: graph.Sequence(first + 1), Edges: edges,
			VertexLabels: sliceLabels(r.vertexLabels, first, end), EdgeLabels: sliceLabels(r.edgeLabels, from, to),
		}, undeclared)
		if err != nil {
			return err
		}
	}
	return r.checkEnd(lastWithEdges, balanced > 0 && firstUnbalanced == lastWithEdges)
}

// shiftEdges numbers the ends from first, and counts the rows whose second end is the higher and the lower.
func shiftEdges(edges []graph.Edge, first uint32) (up, down int) {
	for i, e := range edges {
		edges[i] = graph.Edge{From: e.From - first, To: e.To - first}
		up += int((e.From - e.To) >> 31)
		down += int((e.To - e.From) >> 31)
	}
	return up, down
}

// checkEnd looks for the two signs of edges that were cut short at the end of a line, which no
// count reveals: the last graph with edges alone lacks reverse rows, and later graphs have
// none. Either can be meant, so one gives only a notice.
func (r *tuReader) checkEnd(last int, lacksReverses bool) error {
	count := len(r.vertexStarts) - 1
	bare := len(r.graphOf)-r.vertexStarts[last] > count-last // some later graph could have had an edge
	switch {
	case lacksReverses && bare:
		return r.blame(tuAdjacency, errorAt(0, fetchAgain, "the edges end within graph %d of %d", last, count))
	case lacksReverses:
		r.in.notice(0, "only graph %d does not list its edges both ways; check that %s is not cut short", last, r.base(tuAdjacency))
	case bare:
		r.in.notice(0, "there are no edges from graph %d on; check that %s is not cut short", last+1, r.base(tuAdjacency))
	}
	return nil
}

func (r *tuReader) noticeAttributes() {
	var ignored []string
	for _, part := range tuAttributes {
		if r.find(part) != "" {
			ignored = append(ignored, r.base(part))
		}
	}
	if len(ignored) > 0 {
		r.in.notice(0, "ignored the attributes in %s", strings.Join(ignored, " and "))
	}
}

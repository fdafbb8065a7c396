package graphio

import (
	"cmp"
	"context"
	"slices"

	"github.com/leman-graph/leman/graph"
)

// An input is one file being parsed: what a format's parser reads from and reports to.
type input struct {
	ctx     context.Context
	name    string
	title   string // for a graph that is alone in the file and has no name
	piped   bool
	options Options
	result  *Result

	format Format // which a parser may make more precise
	size   int    // a guess at the bytes of text, or 0
	lines  *lines
	vertex vertexAttributes
	edge   edgeAttributes
	budget

	// The latest graph waits here, because its name depends on whether another follows.
	held   graph.Spec
	graphs int
	// usualRepeats counts the repeats that the format asks for, which need no notice.
	usualRepeats int
	noticed      []string
}

func (in *input) parse() error {
	format, err := in.detectFormat()
	if err != nil {
		return err
	}
	if format.set != nil {
		return errorAt(0, "name its folder or its zip archive", "a data set in the format %s is several files", format.name)
	}
	return in.collect(format, func() error { return format.read(in) })
}

// collect records the graphs that a parser adds as one [File].
func (in *input) collect(format *formatInfo, parser func() error) error {
	if err := in.admitOptions(format); err != nil {
		return err
	}
	if format.features&hasVertexNames == 0 {
		in.options.VertexID = ""
	}
	in.format, in.vertex, in.edge = format.name, newVertexAttributes(in.options), newEdgeAttributes(in.options)
	first := len(in.result.Graphs)
	if err := parser(); err != nil || in.lines.err != nil {
		return err
	}
	if in.graphs == 0 {
		return &Error{Cause: "there is no graph in it", Remedy: "check the step that wrote it"}
	}
	if err := cmp.Or(in.vertex.checkFound(), in.edge.checkFound(), in.edge.checkValues()); err != nil {
		return err
	}
	if in.graphs == 1 && in.held.Name == "" {
		in.held.Name = in.title
	}
	if err := in.buildHeld(); err != nil {
		return err
	}
	in.result.Files = append(in.result.Files, File{in.name, in.format, first, in.graphs})
	in.edge.noticeSelection(in)
	in.noticeChanges(in.result.Graphs[first:])
	if in.options.SuggestLabels {
		if in.options.Labels == "" {
			in.vertex.suggest(in)
		}
		in.edge.suggest(in)
	}
	return nil
}

// expectGraphs makes room for a guessed number of graphs.
func (in *input) expectGraphs(count int) {
	const most = 1 << 22
	in.result.Graphs = slices.Grow(in.result.Graphs, min(count, most))
}

// add appends a graph that a parser put together without a [draft].
func (in *input) add(spec graph.Spec, way direction) error {
	in.orient(&spec, way, nil)
	return in.hold(spec)
}

func (in *input) hold(spec graph.Spec) error {
	if in.graphs++; in.graphs > 1 {
		if err := in.buildHeld(); err != nil {
			return err
		}
	}
	in.held = spec
	if in.graphs%1024 == 0 && in.ctx.Err() != nil {
		return in.ctx.Err()
	}
	return in.afford(graphBytes)
}

func (in *input) buildHeld() error {
	g, err := graph.New(in.held)
	if err != nil {
		return err
	}
	in.result.Graphs = append(in.result.Graphs, g)
	return nil
}

func (in *input) addClasses(classes graph.Labels) {
	in.result.Classes = slices.Grow(in.result.Classes, len(classes.Of))
	for g := range classes.Of {
		in.result.Classes = append(in.result.Classes, classes.At(g))
	}
}

// nextRow returns the next line that is neither empty nor a comment, without its leading blanks.
func (in *input) nextRow() ([]byte, bool) {
	for {
		line, ok := in.lines.next()
		if line = trimLeft(line); !ok || len(line) > 0 && !isComment(line) {
			return line, ok
		}
	}
}

// cutVertex parses one of that many vertices, which the file numbers from 1.
func (in *input) cutVertex(text []byte, vertices int) (v uint32, rest []byte, err error) {
	number, rest, ok := cutCount(text)
	if ok && number-1 < uint64(vertices) {
		return uint32(number - 1), rest, nil
	}
	word, _ := cutWord(text)
	if len(word) == 0 {
		return 0, nil, in.errorf(in.remedyForShortLine(), "the line ends where a vertex is expected")
	}
	remedy := "correct the line, or the number of vertices"
	if ok && number == 0 {
		remedy = "if the file counts from 0, add 1 to every vertex"
	}
	return 0, nil, in.errorf(remedy, "%s is not one of the vertices 1..%d", bareExcerpt(word), vertices)
}

func (in *input) cutEnds(text []byte, vertices int) (from, to uint32, rest []byte, err error) {
	if from, rest, err = in.cutVertex(text, vertices); err == nil {
		to, rest, err = in.cutVertex(rest, vertices)
	}
	return from, to, rest, err
}

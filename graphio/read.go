// Package graphio reads and writes graph files.
//
// It reads edge lists and other delimited tables, METIS, t/v/e (with gSpan's collections)
// and graph6, plain or compressed with gzip or zstd, and TU data sets as folders or zip
// archives. Formats are detected, but a file is never read on a guess: one that is ambiguous,
// cut short or in another format gives an [*Error]. Remedies are worded for the command line;
// each flag is a field of [Options].
package graphio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/leman-graph/leman/graph"
)

// Options control reading. The zero value detects everything and gives undirected graphs.
type Options struct {
	// Format, if set, overrides detection (--input-format).
	Format Format
	// Directed reads each edge as an arc (--directed). Where the file says that its edges
	// have no direction, each becomes two arcs.
	Directed bool
	// KeepDirection reads edges as arcs in the files that say that they are directed, as SNAP's
	// and KONECT's first lines can.
	KeepDirection bool

	// Header says whether a table has one (--header, --no-header).
	Header Header
	// Delimiter separates a table's fields (--delimiter). A space stands for any run of
	// spaces and tabs. If zero, it is detected.
	Delimiter byte
	// Source and Target choose a table's columns, by name or by position from 1
	// (--source, --target). Give both or neither.
	Source, Target string

	// Threads limits the threads that parse a large file. If zero, all cores may.
	Threads int
	// Progress, if set, is told the bytes read of each input. The total is 0 if unknown.
	Progress func(stage string, done, total int)
	// Stdin is what [ReadFiles] reads for the path "-". If nil, it is [os.Stdin].
	Stdin io.Reader
}

// Header tells whether a table starts with column names or an "n m" line.
type Header int

// The values of [Options.Header].
const (
	DetectHeader Header = iota
	WithHeader
	WithoutHeader
)

// A Result is what was read.
type Result struct {
	// Graphs holds the graphs of all the inputs, in order. A graph that its file does not
	// name gets the file's base name if it is alone there (the path, if two inputs share
	// that name), and otherwise has none.
	Graphs graph.Collection
	// Classes holds the class of each graph. It is nil unless the inputs give all of them one.
	Classes []string
	// Files tells where they came from.
	Files []File
	// Notices tell what was skipped, dropped or merged. Show them to the user.
	Notices []Notice
}

// A File is one input of a [Result]. It gave Graphs[First : First+Graphs].
type File struct {
	Name          string
	Format        Format
	First, Graphs int
}

// ReadFiles reads the files and TU folders as one collection. The path "-" is standard input.
func ReadFiles(ctx context.Context, paths []string, options Options) (*Result, error) {
	result, uses := &Result{}, map[string]int{}
	for _, path := range paths {
		uses[filepath.Base(path)]++
	}
	for _, path := range paths {
		in := &input{ctx: ctx, name: path, title: filepath.Base(path), options: options, result: result}
		if uses[in.title] > 1 {
			in.title = path
		}
		if err := in.outcome(in.open(in.readFile)); err != nil {
			return nil, err
		}
	}
	if len(result.Classes) != len(result.Graphs) {
		result.Classes = nil
	}
	return result, nil
}

// Read reads one stream. The name appears in messages, and its extension helps to detect
// the format. The context is checked between reads; it cannot end one that blocks.
func Read(ctx context.Context, stream io.Reader, name string, options Options) (*Result, error) {
	in := &input{ctx: ctx, name: name, title: filepath.Base(name), options: options, result: &Result{}}
	if err := in.outcome(in.read(stream)); err != nil {
		return nil, err
	}
	return in.result, nil
}

// ReadText hands read the text of a file that holds no graphs, with any compression undone.
// The path "-" is standard input. Of the options, only Stdin and Progress apply.
func ReadText(ctx context.Context, path string, options Options, read func(io.Reader) error) error {
	in := &input{ctx: ctx, name: path, options: options}
	return in.outcome(in.openText(func(t *text) error { return read(t) }))
}

func (in *input) openText(use func(*text) error) error {
	return in.open(func(stream io.Reader) error { return in.withText(stream, use) })
}

// open hands the named file, or standard input, to read.
func (in *input) open(read func(io.Reader) error) error {
	if in.name == "-" {
		in.name, in.title, in.piped = "stdin", "stdin", true
		return read(cmp.Or[io.Reader](in.options.Stdin, os.Stdin))
	}
	file, err := os.Open(in.name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return read(file)
}

// readFile is read for a stream that was opened by name, and so may be a folder or part of a data set.
func (in *input) readFile(stream io.Reader) error {
	if in.piped {
		return in.read(stream)
	}
	if info, err := os.Stat(in.name); err == nil && info.IsDir() {
		return in.collect(TU, in.readFolder)
	}
	if set, ok := dataSetOf(in); ok && cmp.Or(in.options.Format, TU) == TU {
		return in.collect(TU, func() error { return readTU(set) })
	}
	if isOGBEdges(in.name) && in.options.Format == "" {
		return errorAt(0, "convert the set to t/v/e or graph6 or, to read all its edges as one graph, give --input-format edges",
			"this is one file of an OGB data set, which leman does not read")
	}
	return in.read(stream)
}

func (in *input) read(stream io.Reader) error {
	return in.withText(stream, func(t *text) error {
		if t.zip {
			return in.collect(TU, func() error { return in.readZip(stream, t) })
		}
		return in.parseText(t, in.parse)
	})
}

func (in *input) withText(stream io.Reader, use func(*text) error) error {
	t, err := openText(in.ctx, stream, in.options.Progress)
	if err != nil {
		return err
	}
	defer t.close()
	return use(t)
}

// parseText runs a parser on the lines of t.
func (in *input) parseText(t *text, parser func() error) error {
	in.size, in.lines = t.size, newLines(t)
	err := parser()
	// A parser that meets a broken stream sees only an early end, so the stream's error wins.
	return cmp.Or(in.lines.err, err)
}

// outcome returns what to report of an input whose reading ended with err.
func (in *input) outcome(err error) error {
	if in.ctx.Err() != nil {
		return in.ctx.Err()
	}
	if err != nil {
		return inFile(in.name, err)
	}
	return nil
}

// inFile returns err as an [*Error] in that file, unless it already names one.
func inFile(name string, err error) error {
	located, ok := errors.AsType[*Error](err)
	if !ok {
		located = &Error{Cause: err.Error(), Err: err}
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			located.Cause = pathErr.Err.Error()
		}
	}
	located.File = cmp.Or(located.File, name)
	return located
}

// An input is one file being parsed: what a format's parser reads from and reports to.
type input struct {
	ctx     context.Context
	name    string
	title   string // for a graph that is alone in the file and has no name
	piped   bool
	options Options
	size    int // a guess at the bytes of text, or 0
	lines   *lines
	result  *Result

	// The latest graph waits here, because its name depends on whether another follows.
	held   graph.Spec
	graphs int
	// mirrored records that undirected edges were turned into pairs of arcs.
	mirrored bool
	// usualRepeats counts the repeats that the format asks for, which need no notice.
	usualRepeats int
}

func (in *input) parse() error {
	format, err := in.detectFormat()
	if err != nil {
		return err
	}
	parser := map[Format]func(*input) error{EdgeList: readEdgeList, METIS: readMETIS, TVE: readTVE, Graph6: readGraph6}[format]
	if format == TU {
		return errorAt(0, "name its folder or its zip archive", "a TU data set is several files")
	} else if parser == nil {
		return fmt.Errorf("there is no format %q", format)
	}
	in.noticeUnusedOptions(format)
	return in.collect(format, func() error { return parser(in) })
}

func (in *input) noticeUnusedOptions(format Format) {
	if o := in.options; format != EdgeList && (o.Header != DetectHeader || o.Delimiter != 0 || o.Source != "") {
		in.notice(0, "the options for tables do not apply to the format %s", format)
	}
}

// collect records the graphs that a parser adds as one [File].
func (in *input) collect(format Format, parser func() error) error {
	first := len(in.result.Graphs)
	if err := parser(); err != nil || in.lines.err != nil {
		return err
	}
	if in.graphs == 0 {
		return &Error{Cause: "there is no graph in it", Remedy: "check the step that wrote it"}
	}
	if in.graphs == 1 && in.held.Name == "" {
		in.held.Name = in.title
	}
	if err := in.buildHeld(); err != nil {
		return err
	}
	in.result.Files = append(in.result.Files, File{in.name, format, first, in.graphs})
	in.noticeChanges(in.result.Graphs[first:])
	return nil
}

// add appends a graph whose edges are arcs if the options say so.
func (in *input) add(spec graph.Spec) error {
	if in.graphs++; in.graphs > 1 {
		if err := in.buildHeld(); err != nil {
			return err
		}
	}
	spec.Directed = in.options.Directed
	in.held = spec
	return nil
}

// addUndirected appends a graph without edge labels whose file says that it has no direction.
func (in *input) addUndirected(spec graph.Spec) error {
	if in.options.Directed {
		arcs := make([]graph.Edge, 0, 2*len(spec.Edges))
		for _, e := range spec.Edges {
			if arcs = append(arcs, e); e.From != e.To {
				arcs = append(arcs, graph.Edge{From: e.To, To: e.From})
			}
		}
		spec.Edges, in.mirrored = arcs, true
	}
	return in.add(spec)
}

func (in *input) buildHeld() error {
	g, err := graph.New(in.held)
	if err != nil {
		return err
	}
	in.result.Graphs = append(in.result.Graphs, g)
	return nil
}

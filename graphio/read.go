// Package graphio reads and writes graph files.
//
// It reads every [Format], plain or compressed with gzip or zstd, and data sets as folders or zip
// archives. Formats are detected, but a file is never read on a guess: one that is ambiguous,
// cut short or in another format gives an [*Error]. Remedies are worded for the command line;
// each flag is a field of [Options].
package graphio

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/klauspost/readahead"

	"github.com/leman-graph/leman/graph"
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

// ReadFiles reads the files and data sets as one collection. The path "-" is standard input.
func ReadFiles(ctx context.Context, paths []string, options Options) (*Result, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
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
	return result.labelled(ctx, options)
}

// Read reads one stream. The name appears in messages, and its extension helps to detect
// the format. The context is checked between reads; it cannot end one that blocks.
func Read(ctx context.Context, stream io.Reader, name string, options Options) (*Result, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	in := &input{ctx: ctx, name: name, title: filepath.Base(name), options: options, result: &Result{}}
	if err := in.outcome(in.read(stream)); err != nil {
		return nil, err
	}
	return in.result.labelled(ctx, options)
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
		return in.readFolder()
	}
	if set := dataSetOf(in); set != nil {
		return set.read()
	}
	return in.read(stream)
}

func (in *input) read(stream io.Reader) error {
	return in.withText(stream, func(t *text) error {
		if t.zip {
			return in.readZip(stream, t)
		}
		if t.arrays {
			return in.parseText(t, func() error { return in.collect(&arraysFormat, func() error { return in.readArrays(t) }) })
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

// parseText runs a parser on the lines of t. Another thread may decompress them.
func (in *input) parseText(t *text, parser func() error) error {
	in.size, in.lines, in.inflated = t.size, newLines(t), t.inflated
	if t.packed && t.size > parallelStreak && in.options.threads() > 1 { // a pipe has no size, and might never let go
		ahead, err := readahead.NewReaderSize(t, 4, shareBytes)
		if err != nil {
			return err
		}
		defer func() { _ = ahead.Close() }()
		in.lines.stream = ahead
	}
	err := parser()
	if err != nil && t.packed && t.size > 0 && in.lines.goesOn() {
		return err // whether a break further on has been met depends on the threads
	}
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

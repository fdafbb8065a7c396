package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/refine"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/wl"
)

// libraryArgument makes bench call leman's Go library.
const libraryArgument = "library"

// self is the key of bench's own path among the binaries.
const self = "bench"

// libraryMain takes the name of a part that no command runs alone, or the command of a trend, and then its input.
func libraryMain(ctx context.Context, args []string, out io.Writer) error {
	if len(args) != 2 {
		return errors.New("library takes a part and an input")
	}
	read, err := graphio.ReadFiles(ctx, args[1:], graphio.Options{Header: graphio.WithoutHeader, Directed: strings.Contains(args[0], "--directed")})
	if err != nil {
		return err
	}
	var took time.Duration
	var classes int
	switch args[0] {
	case "refinement":
		took, classes, err = timeRefinement(ctx, read.Graphs[0])
	case "colors":
		took, classes, err = timeColors(ctx, read.Graphs[0])
	case "subtree": // timed as a whole process
		return kernel.Stream(ctx, read.Graphs, nil, kernel.Options{Threads: 1}, func(int, *kernel.Matrix) error { return nil })
	default:
		for _, st := range growthStudies {
			for _, t := range st.trends {
				if t.command == args[0] && t.inGo != nil {
					return t.inGo(ctx, read.Graphs)
				}
			}
		}
		err = fmt.Errorf("there is no part %q", args[0])
	}
	if err == nil {
		_, err = fmt.Fprintf(out, "seconds: %.9f\nclasses: %d\n", took.Seconds(), classes)
	}
	return err
}

// timeRefinement is [timeColors] less the time of building adjacency lists, which is taken after
// it, when memory is at hand and it is fastest.
func timeRefinement(ctx context.Context, g *graph.Graph) (time.Duration, int, error) {
	took, classes, err := timeColors(ctx, g)
	runtime.GC()
	started := time.Now()
	new(refine.Graph).Load(g, false)
	return took - time.Since(started), classes, err
}

// timeColors goes from a list of edges to colours that can be compared between graphs.
func timeColors(ctx context.Context, g *graph.Graph) (time.Duration, int, error) {
	started := time.Now()
	colors, err := wl.Colors(ctx, graph.Collection{g}, wl.Options{Threads: 1})
	took := time.Since(started)
	if err != nil {
		return 0, 0, err
	}
	slices.SortFunc(colors[0], wl.Color.Compare)
	return took, len(slices.Compact(colors[0])), nil
}

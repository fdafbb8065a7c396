package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/count"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/partfile"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/shard"
)

func (a *app) mergeCommand() *cobra.Command {
	r := a.newRun()
	cmd := &cobra.Command{
		Use:   "merge PART...",
		Short: "Put together the parts of a job that ran in shards",
		Long: `Add up the parts that census, cliques, count, orbits or kernel wrote with --shard, and print
what a single run prints. It needs all the parts, in any order, and not the graphs.`,
		Example: `  leman census examples/karate.txt --size 5 --shard 1/2 -o 1.part
  leman census examples/karate.txt --size 5 --shard 2/2 -o 2.part
  leman merge 1.part 2.part`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageErrorf("no parts; name the files that the shards wrote")
			}
			return nil
		},
	}
	r.output.register(cmd.Flags(), tablesAnd(npyFormat, orcaFormat, libsvmFormat))
	r.addThreadsFlag(cmd)
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if err := r.begin(cmd, args, nil); err != nil {
			return err
		}
		return r.printTable(ctx, runMerge)
	})
	return cmd
}

func runMerge(ctx context.Context, r *run) error {
	parts := make([]shard.Part, len(r.paths))
	for i, path := range r.paths {
		var err error
		if parts[i], err = r.app.part(path); err != nil {
			return err
		}
	}
	command, err := partfile.Command(ctx, parts[0])
	switch {
	case err != nil:
		return err
	case r.output.format == orcaFormat && command != count.OrbitsCommand:
		return usageErrorf("the format orca is for parts of orbits, and these are of %s", command)
	case command == kernel.PartCommand:
		return r.mergeKernel(ctx, parts)
	case r.output.format == libsvmFormat:
		return usageErrorf("the format libsvm is for parts of kernel, and these are of %s", command)
	}
	return r.mergeCounts(ctx, parts)
}

// part returns the part at a path. One that can be read only once, from a pipe, is held in memory.
func (a *app) part(path string) (shard.Part, error) {
	if path == "-" {
		data, err := io.ReadAll(a.stdin)
		return shard.Bytes("standard input", data), err
	}
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return shard.Part{}, fmt.Errorf("%s is a folder; name the parts in it, as in %s", path, filepath.Join(path, "*"))
	case err == nil && !info.Mode().IsRegular():
		data, err := os.ReadFile(path)
		return shard.Bytes(path, data), err
	}
	return shard.File(path), nil // a missing file is reported when it is opened
}

func (r *run) mergeCounts(ctx context.Context, parts []shard.Part) error {
	m, err := count.Merge(ctx, parts, r.counting())
	if err != nil {
		return err
	}
	per := [...]string{perGraph, perVertex, perEdge}[m.Roots]
	switch m.Command {
	case count.CensusCommand:
		return r.printCensus(ctx, m.Graphs, m.Labels, m.Counts.At)
	case count.CliquesCommand:
		return r.printCliques(ctx, m.Graphs, m.Smallest, m.Cliques)
	case count.OrbitsCommand:
		if err := r.admitORCA(m.Graphs); err != nil {
			return err
		}
		return r.printOrbits(ctx, m.Graphs, per, m.Labels, m.Counts)
	}
	return r.printCounts(ctx, m.Graphs, per, labelNames(m.Labels), m.Mode, m.Counts)
}

func (r *run) mergeKernel(ctx context.Context, parts []shard.Part) error {
	m, err := kernel.Merge(ctx, parts, r.progress)
	if err != nil {
		return err
	}
	m.Threads = r.threads
	rows := named(m.Rows)
	matrix := kernelMatrix{rows: graphNames(rows), columns: graphNames(named(m.Columns)), against: m.Against, stream: m.Stream, exact: m.Exact}
	if r.output.format == libsvmFormat {
		return matrix.writeLIBSVM(ctx, r, &graphio.Result{Graphs: rows, Classes: m.Classes})
	}
	return matrix.writeTable(ctx, r)
}

// named returns empty graphs that stand for those of which a part has only the names.
func named(names []string) graph.Collection {
	graphs := make(graph.Collection, len(names))
	for i, name := range names {
		graphs[i], _ = graph.New(graph.Spec{Name: name}) // an empty graph is valid
	}
	return graphs
}

package cli

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/table"
)

// A run is what the body of a table command works with.
type run struct {
	// threads and progress go into the library's options.
	threads  int
	progress func(stage string, done, total int)

	app    *app
	cmd    *cobra.Command
	paths  []string
	input  graphio.Options
	output output
	rows   *table.Writer
}

// readingCommand completes cmd as a command that reads graphs. It adds the flags for input and
// threads, and checks them before body is called. The run is returned for the flags of the output.
//
// A command that can take arcs also calls [addDirectedFlag].
func (a *app) readingCommand(cmd *cobra.Command, body func(context.Context, *run) error) *run {
	r := a.newRun()
	var input inputFlags
	input.register(cmd.Flags())
	r.addThreadsFlag(cmd)
	cmd.Args = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usageErrorf("no input; name a graph file, or - for standard input")
		}
		return nil
	}
	cmd.RunE = a.action(func(ctx context.Context, args []string) error {
		if err := r.begin(cmd, args, &input); err != nil {
			return err
		}
		return body(ctx, r)
	})
	return r
}

// tableCommand is [app.readingCommand] for a command that prints one table. It opens the output
// before body is called, so that a bad path is found before the long work. Body checks its own
// flags, calls [run.read] and [run.table], and adds rows; the table is closed for it.
func (a *app) tableCommand(cmd *cobra.Command, formats []string, body func(context.Context, *run) error) *cobra.Command {
	r := a.readingCommand(cmd, func(ctx context.Context, r *run) error { return r.printTable(ctx, body) })
	r.output.register(cmd.Flags(), formats)
	return cmd
}

// printTable opens the output, calls body, and closes the table if body began one.
func (r *run) printTable(ctx context.Context, body func(context.Context, *run) error) error {
	open := r.output.open
	if _, sharded := r.shard(); sharded {
		open = r.output.openPart
	}
	if err := open(r.app); err != nil {
		return err
	}
	if err := body(ctx, r); err != nil || r.rows == nil {
		return err
	}
	return r.rows.Close()
}

func (a *app) newRun() *run { return &run{app: a, progress: a.console.progress()} }

func (r *run) addThreadsFlag(cmd *cobra.Command) {
	cmd.Flags().IntVar(&r.threads, "threads", 0, "use `N` threads (default: all cores)")
}

// begin takes the inputs, and checks the flags that say how to read them. Input is nil if they are not graphs.
func (r *run) begin(cmd *cobra.Command, paths []string, input *inputFlags) (err error) {
	if cmd.Flags().Changed("threads") && (r.threads < 1 || r.threads > maxThreads) {
		return usageErrorf("--threads must be from 1 to %d, not %d", maxThreads, r.threads)
	}
	r.cmd, r.paths = cmd, paths
	if input != nil {
		if r.input, err = input.options(cmd.Flags()); err != nil {
			return err
		}
	}
	return r.claimInputs()
}

// maxThreads keeps a slip of the finger from allocating scratch space for a million workers.
const maxThreads = 4096

// read returns the graphs of all the inputs, having printed the notices.
func (r *run) read(ctx context.Context) (graph.Collection, error) {
	result, err := r.readInputs(ctx)
	if err != nil {
		return nil, err
	}
	return result.Graphs, nil
}

func (r *run) readInputs(ctx context.Context) (*graphio.Result, error) {
	result, err := graphio.ReadFiles(ctx, r.paths, r.readOptions())
	if err != nil {
		return nil, err
	}
	r.notify(result.Notices)
	return result, nil
}

func (r *run) readOptions() graphio.Options {
	options := r.input
	options.Stdin, options.Threads, options.Progress = r.app.stdin, r.threads, r.progress
	return options
}

func (r *run) notify(notices []graphio.Notice) {
	for _, notice := range notices {
		r.app.console.say(notice.String())
	}
}

// say prints a notice.
func (r *run) say(format string, args ...any) { r.app.console.say(fmt.Sprintf(format, args...)) }

// table starts the command's table, with groups of columns from [table.Keys] and [table.Counts].
func (r *run) table(columns ...[]table.Column) *table.Writer {
	all, uses := slices.Concat(columns...), map[string]int{}
	for i, column := range all {
		// Users' words can repeat a heading, and a reader of JSON would then lose a column.
		if uses[column.Name]++; uses[column.Name] > 1 {
			all[i].Name += "#" + strconv.Itoa(uses[column.Name])
		}
	}
	r.rows = r.output.newTable(all)
	return r.rows
}

// endRow ends a row of a table that may be long enough to be worth interrupting.
func endRow(ctx context.Context, rows *table.Writer) error {
	if err := rows.EndRow(); err != nil {
		return err
	}
	return ctx.Err()
}

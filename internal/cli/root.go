// Package cli is leman's command line: flags, tables and progress, and no algorithm.
//
// Each command has a file of its own and a line in [app.rootCommand]. One that reads
// graphs and prints a table is built with [app.tableCommand]; info.go is the model.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/leman-graph/leman/internal/outfile"
	"github.com/leman-graph/leman/internal/release"
	"github.com/leman-graph/leman/internal/spelling"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

// An app is one run of the command line.
type app struct {
	stdin   io.Reader
	stdout  io.Writer
	console *console    // standard error
	files   outfile.Set // the results, which appear only if the command succeeds
}

func newApp(stdin io.Reader, stdout, stderr io.Writer) *app {
	spelling.KeepFlags()
	return &app{stdin: stdin, stdout: stdout, console: newConsole(stderr)}
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "leman",
		Short: "Count subgraphs exactly, and tell graphs apart",
		Example: `  leman info examples/karate.txt
  leman generate gnp --vertices 1000 --probability 0.01 | leman info -`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(plainFlagError)
	root.AddCommand(
		a.censusCommand(),
		a.cliquesCommand(),
		a.orbitsCommand(),
		a.countCommand(),
		a.findCommand(),
		a.explainCommand(),
		a.motifsCommand(),
		a.distanceCommand(),
		a.reportCommand(),
		a.hashCommand(),
		a.colorsCommand(),
		a.compareCommand(),
		a.uniqueCommand(),
		a.kernelCommand(),
		a.featuresCommand(),
		a.evaluateCommand(),
		a.trainCommand(),
		a.predictCommand(),
		a.insigCommand(),
		a.mergeCommand(),
		a.infoCommand(),
		a.listCommand(),
		a.generateCommand(),
	)
	return root
}

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return fmt.Sprintf("%s (commit %.12s)", release.Version, setting.Value)
			}
		}
	}
	return release.Version
}

// A usageError is a mistake in the command line, as against one in an input.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// plainFlagError says what a flag takes, where its parser would name a function of Go's.
func plainFlagError(_ *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	number, numeric := errors.AsType[*strconv.NumError](err)
	if !ok || !numeric {
		return err
	}
	wanted := map[string]string{
		"ParseInt": "a whole number", "ParseUint": "a whole number from 0", "ParseFloat": "a number", "ParseBool": "true or false",
	}[number.Func]
	if errors.Is(number, strconv.ErrRange) {
		wanted = "a number nearer to 0"
	}
	return fmt.Errorf("--%s takes %s, not %q", invalid.GetFlag().Name, wanted, number.Num)
}

// A failure is an error from a command's own work. Whatever else cobra returns is bad usage.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// action adapts a command's work to cobra, and publishes its files if it succeeds.
func (a *app) action(work func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		defer a.files.Discard()
		err := work(cmd.Context(), args)
		if err == nil {
			err = cmd.Context().Err()
		}
		if err == nil {
			err = a.files.Commit()
		}
		if _, conflict := errors.AsType[outfile.ConflictError](err); conflict {
			return usageError{err}
		}
		if _, usage := errors.AsType[usageError](err); err == nil || usage {
			return err
		}
		return failure{err}
	}
}

// execute runs the command line and returns the exit status.
func (a *app) execute(ctx context.Context, args []string) int {
	root := a.rootCommand()
	if len(args) > 0 && strings.HasPrefix(args[0], cobra.ShellCompRequestCmd) {
		completeValues(root)
	}
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetOut(a.stdout)
	root.SetErr(a.console.out)
	cmd, err := root.ExecuteContextC(ctx)
	a.console.clear()
	_, failed := errors.AsType[failure](err)
	switch {
	case err == nil || errors.Is(err, syscall.EPIPE):
		return exitSuccess
	case errors.Is(err, context.Canceled):
		a.console.say(interrupted)
		return exitFailure
	case failed:
		a.console.say(err.Error())
		return exitFailure
	default:
		a.console.say(fmt.Sprintf("%v\nRun '%s --help' for usage.", err, cmd.CommandPath()))
		return exitUsage
	}
}

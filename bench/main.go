// Command bench times leman beside other programs, checks that their answers
// agree, and prints the results as Markdown. README.md says how to run it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// binaries describes the flag that gives each program's path.
var binaries = map[string]string{
	"leman":            "leman (required)",
	"python":           "a Python that has leman's package",
	"kclist":           "kClist",
	"pivotscale":       "PivotScale",
	"graphminer":       "GraphMiner's motif_omp_formula",
	"escape4":          "ESCAPE's count_four",
	"escape5":          "ESCAPE's count_five",
	"scope-preprocess": "SCOPE's preprocess.out",
	"scope-5voc":       "SCOPE's 5voc.out",
	"scope":            "SCOPE's scope.out",
	"orca":             "ORCA",
	"evoke":            "EVOKE, called as: evoke SIZE IN OUT",
	"dejavu":           "a driver for Dejavu's colour refinement",
	"stabilization":    "Reichard's weisfeiler",
	"shortg":           "nauty's shortg",
	"networkx":         "a driver for networkx's WL hash",
	"graphkernels":     "a driver for graphkernels' C++",
	"tudataset":        "a driver for TUDataset's C++",
	"grakel":           "a driver for GraKeL",
	"sklearn":          "a driver for scikit-learn's SVM",
	"igraph":           "a driver for igraph's motifs_randesu and rewire",
}

// A session holds the settings of one call, and what it has prepared and measured so far.
type session struct {
	paths        map[string]string // of the binaries that were given
	data, work   string
	manual       string   // the folder of the pages to rewrite, or ""
	jobs, graphs []string // empty means the default ones
	timeout      time.Duration
	runs         int
	log          io.Writer

	prepared map[string]bool
	measured map[string]result
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	switch {
	case len(os.Args) > 1 && os.Args[1] == launchArgument:
		launchMain(os.Args[2:])
	case len(os.Args) > 1 && os.Args[1] == libraryArgument:
		err = libraryMain(ctx, os.Args[2:], os.Stdout)
	default:
		err = run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	}
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out, log io.Writer) (err error) {
	s, err := newSession(args, log)
	if err != nil {
		return err
	}
	if s.work, err = os.MkdirTemp("", "leman-bench-"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(s.work)) }()

	measured, err := s.measureAll(ctx)
	if err != nil {
		return err
	}
	for _, table := range measured.tables {
		if _, err := fmt.Fprint(out, table); err != nil {
			return err
		}
	}
	if s.manual == "" || measured.faults != nil {
		return measured.faults
	}
	return measured.rewriteManual(s.manual, len(s.jobs) == 0 && len(s.graphs) == 0)
}

func selects(selection []string, name string) bool {
	return len(selection) == 0 || slices.Contains(selection, name)
}

func newSession(args []string, log io.Writer) (*session, error) {
	s := &session{paths: map[string]string{}, log: log, prepared: map[string]bool{}, measured: map[string]result{}}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(log)
	for name, description := range binaries {
		flags.Func(name, "`path` of "+description, func(path string) (err error) {
			if path, err = exec.LookPath(path); err == nil {
				s.paths[name], err = filepath.Abs(path)
			}
			return err
		})
	}
	choiceFlag(flags, "jobs", workIDs(), &s.jobs)
	graphs := slices.AppendSeq(slices.Collect(maps.Keys(inputs)), maps.Keys(shapes))
	slices.Sort(graphs)
	choiceFlag(flags, "graphs", slices.Compact(graphs), &s.graphs)
	flags.StringVar(&s.data, "data", "", "`folder` of the public data, laid out as README.md says; without it, only generated graphs are timed")
	flags.StringVar(&s.manual, "manual", "", "`folder` of the manual, whose tables and chart are rewritten if no program fails")
	flags.DurationVar(&s.timeout, "timeout", time.Minute, "limit on each run")
	flags.IntVar(&s.runs, "runs", 9, "most runs of a short job, of which the fastest counts")
	switch err := flags.Parse(args); {
	case err != nil:
		return nil, err
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q; see -help", flags.Arg(0))
	case s.paths["leman"] == "":
		return nil, errors.New("give the path of the leman binary with -leman")
	case s.runs < 1 || s.timeout <= 0:
		return nil, errors.New("-runs and -timeout must be positive")
	}
	var err error
	s.paths[self], err = os.Executable()
	return s, err
}

func choiceFlag(flags *flag.FlagSet, name string, choices []string, chosen *[]string) {
	known := strings.Join(choices, ", ")
	flags.Func(name, "comma-separated `list` from: "+known, func(list string) error {
		for choice := range strings.SplitSeq(list, ",") {
			if !slices.Contains(choices, choice) {
				return fmt.Errorf("%q is not one of %s", choice, known)
			}
			*chosen = append(*chosen, choice)
		}
		return nil
	})
}

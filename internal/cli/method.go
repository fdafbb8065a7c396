package cli

import (
	"context"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/wl"
)

// methodFlags choose a Weisfeiler-Leman test.
type methodFlags struct {
	viewFlags
	set           *pflag.FlagSet
	method        string
	k, r, rounds  int
	sweep, global bool
}

func (f *methodFlags) register(cmd *cobra.Command) {
	f.viewFlags.register(cmd)
	f.set = pflag.NewFlagSet("", pflag.ContinueOnError)
	f.set.StringVar(&f.method, "method", string(wl.WL), "the `TEST`: "+listed(wl.Methods()))
	f.set.IntVarP(&f.k, "dimension", "k", 1, "the method's `K`: the length of tuples, or the size, radius or marks of the last three")
	f.set.IntVarP(&f.r, "radius", "r", wl.DefaultRadius, "the radius `R` of the balls of local, layer and markings")
	f.set.IntVar(&f.rounds, "rounds", 0, "run exactly `H` rounds (default: until stable)")
	f.set.BoolVar(&f.sweep, "sweep", false, "repeat the windows of layer, outward and inward, until nothing splits")
	f.set.BoolVar(&f.global, "global", false, "add k-WL of the whole graph to local or layer")
	cmd.Flags().AddFlagSet(f.set)
}

// given reports whether any flag chooses a test.
func (f *methodFlags) given() (changed bool) {
	f.set.VisitAll(func(flag *pflag.Flag) { changed = changed || flag.Changed })
	return changed
}

// coloring returns the method, without rounds and not yet checked as a whole.
func (f *methodFlags) coloring() (wl.Options, error) {
	options := wl.Options{Method: wl.Method(f.method), K: f.k, Sweep: f.sweep, Global: f.global, IgnoreLabels: f.noLabels}
	if f.k < 1 || f.r < 1 {
		return options, usageErrorf("-k and -r must be at least 1")
	}
	if f.set.Changed("radius") {
		options.Radius = f.r
	}
	return options, nil
}

// readWithOptions checks the flags, and then reads the graphs.
func (f *methodFlags) readWithOptions(ctx context.Context, r *run) (graph.Collection, wl.Options, error) {
	options, err := f.options(r)
	if err != nil {
		return nil, options, err
	}
	graphs, err := f.read(ctx, r)
	return graphs, options, err
}

func (f *methodFlags) options(r *run) (wl.Options, error) {
	options, err := f.coloring()
	if err != nil {
		return options, err
	}
	options.Threads, options.Progress = r.threads, r.progress
	if f.set.Changed("rounds") {
		if options.Rounds = &f.rounds; f.rounds < 0 {
			return options, usageErrorf("--rounds cannot be negative")
		}
	}
	if err := options.Check(); err != nil {
		return options, usageError{err}
	}
	return options, nil
}

package cli

import (
	"context"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/kernel"
)

// kernelFlags choose a base kernel and the colouring under it.
type kernelFlags struct {
	methodFlags
	base          string
	useEdgeLabels bool
	methodRounds  int
}

func (f *kernelFlags) register(cmd *cobra.Command) {
	f.methodFlags.register(cmd)
	rounds := f.set.Lookup("rounds")
	f.rounds, rounds.DefValue, rounds.Usage = kernel.DefaultRounds, strconv.Itoa(kernel.DefaultRounds), "sum the base kernel over rounds 0 to `H`"
	cmd.Flags().StringVar(&f.base, "base", kernel.Vertex.String(), "the base `KERNEL`: "+listed(kernel.Names()))
	f.set.IntVar(&f.methodRounds, "method-rounds", 0, "give round 1 the method's colours after `N` rounds of its own (default: until stable)")
	cmd.Flags().AddFlag(f.set.Lookup("method-rounds"))
	cmd.Flags().BoolVar(&f.useEdgeLabels, "use-edge-labels", false, "refine on the labels of edges too")
}

func (f *kernelFlags) options(r *run) (options kernel.Options, err error) {
	options = kernel.Options{Rounds: new(f.rounds), UseEdgeLabels: f.useEdgeLabels, Threads: r.threads, Progress: r.progress}
	if f.noLabels && f.useEdgeLabels {
		return options, usageErrorf("--no-labels and --use-edge-labels contradict each other")
	}
	if options.Base, err = kernel.Named(f.base); err != nil {
		return options, usageError{err}
	}
	if options.Coloring, err = f.coloring(); err != nil {
		return options, err
	}
	if f.set.Changed("method-rounds") {
		if options.Coloring.Rounds = &f.methodRounds; options.Coloring.IsOneWL() {
			return options, usageErrorf("--method-rounds needs another --method, or -k above 1; 1-WL takes --rounds")
		}
	}
	if err := options.Check(); err != nil {
		return options, usageError{err}
	}
	return options, nil
}

func (f *kernelFlags) readInputs(ctx context.Context, r *run) (*graphio.Result, error) {
	result, err := f.methodFlags.readInputs(ctx, r)
	if err != nil {
		return nil, err
	}
	if f.noLabels {
		return result, nil
	}
	labelled := slices.ContainsFunc(result.Graphs, func(g *graph.Graph) bool { return !g.EdgeLabels().Empty() })
	switch counts := f.base == kernel.EdgeLabel.String(); {
	case !labelled && counts:
		r.say("the graphs have no edge labels, so --base edge-label only counts their edges")
	case !labelled && f.useEdgeLabels:
		r.say("the graphs have no edge labels, so --use-edge-labels changes nothing")
	case labelled && !counts && !f.useEdgeLabels && f.rounds > 0:
		r.say("edge labels are left out; add --use-edge-labels to refine on them")
	}
	return result, nil
}

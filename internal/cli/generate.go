package cli

import (
	"bufio"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/generate"
	"github.com/leman-graph/leman/graphio"
)

// A graphKind is a subcommand of generate. Its example holds its flags, all required.
type graphKind struct {
	name, summary, example string
	random                 bool
	model                  func(p parameters) generate.Model
}

// parameters gives the values of a kind's flags.
type parameters struct {
	whole func(name string) int
	real  func(name string) float64
}

var graphKinds = []graphKind{
	{"gnp", "Each pair is an edge with one probability", "--vertices 1000 --probability 0.01", true,
		func(p parameters) generate.Model { return generate.GNP(p.whole("vertices"), p.real("probability")) }},
	{"gnm", "Uniform, with a given number of edges", "--vertices 1000 --edges 5000", true,
		func(p parameters) generate.Model { return generate.GNM(p.whole("vertices"), p.whole("edges")) }},
	{"barabasi-albert", "Preferential attachment", "--vertices 1000 --attach 5", true,
		func(p parameters) generate.Model {
			return generate.BarabasiAlbert(p.whole("vertices"), p.whole("attach"))
		}},
	{"regular", "Random, with all degrees equal", "--vertices 1000 --degree 3", true,
		func(p parameters) generate.Model { return generate.Regular(p.whole("vertices"), p.whole("degree")) }},
	{"watts-strogatz", "A ring lattice with some edges rewired", "--vertices 1000 --degree 6 --probability 0.1", true,
		func(p parameters) generate.Model {
			return generate.WattsStrogatz(p.whole("vertices"), p.whole("degree"), p.real("probability"))
		}},
	{"power-law", "Chung-Lu, with heavy-tailed degrees", "--vertices 1000 --mean-degree 10 --exponent 2.5", true,
		func(p parameters) generate.Model {
			return generate.PowerLaw(p.whole("vertices"), p.real("mean-degree"), p.real("exponent"))
		}},
	{"grid", "The square lattice", "--rows 30 --columns 40", false,
		func(p parameters) generate.Model { return generate.Grid(p.whole("rows"), p.whole("columns")) }},
	{"path", "A path", "--vertices 10", false,
		func(p parameters) generate.Model { return generate.Path(p.whole("vertices")) }},
	{"cycle", "A cycle", "--vertices 10", false,
		func(p parameters) generate.Model { return generate.Cycle(p.whole("vertices")) }},
	{"star", "A hub joined to leaves", "--leaves 10", false,
		func(p parameters) generate.Model { return generate.Star(p.whole("leaves")) }},
	{"wheel", "A hub joined to every vertex of a cycle", "--spokes 10", false,
		func(p parameters) generate.Model { return generate.Wheel(p.whole("spokes")) }},
	{"complete", "A clique", "--vertices 10", false,
		func(p parameters) generate.Model { return generate.Complete(p.whole("vertices")) }},
	{"complete-bipartite", "Every edge between two sides", "--left 3 --right 4", false,
		func(p parameters) generate.Model {
			return generate.CompleteBipartite(p.whole("left"), p.whole("right"))
		}},
}

// describeParameter returns a flag's help, and whether it takes a fraction.
func describeParameter(name string) (usage string, isReal bool) {
	switch name {
	case "probability":
		return "probability `P` of an edge, or of rewiring one", true
	case "mean-degree":
		return "expected mean degree `D`", true
	case "exponent":
		return "exponent `X` of the power law, above 2", true
	case "attach":
		return "join each new vertex to `N` earlier ones", false
	case "degree":
		return "give each vertex `N` neighbours", false
	case "left", "right":
		return "`N` vertices on the " + name, false
	}
	return "`N` " + name, false
}

func (a *app) generateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate KIND",
		Short: "Write a random or named graph",
		Example: `  leman generate barabasi-albert --vertices 100000 --attach 5 --seed 1 -o hubs.txt
  leman generate gnp --vertices 20 --probability 0.3 --count 1000 -o small.g6`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return usageErrorf("name a kind of graph, such as gnp or grid") },
	}
	for _, kind := range graphKinds {
		cmd.AddCommand(a.kindCommand(kind))
	}
	return cmd
}

// A generation is what to draw from a model, and where to write it.
type generation struct {
	seed         uint64
	count        int
	path, format string
}

func (a *app) kindCommand(kind graphKind) *cobra.Command {
	cmd := &cobra.Command{Use: kind.name, Short: kind.summary, Example: "  leman generate " + kind.name + " " + kind.example, Args: cobra.NoArgs}
	flags := cmd.Flags()
	for word := range strings.FieldsSeq(kind.example) {
		name, isFlag := strings.CutPrefix(word, "--")
		if !isFlag {
			continue
		}
		if usage, isReal := describeParameter(name); isReal {
			flags.Float64(name, 0, usage)
		} else {
			flags.Int(name, 0, usage)
		}
		_ = cmd.MarkFlagRequired(name) // it fails only for a flag that does not exist
	}
	g := generation{count: 1}
	if kind.random {
		flags.Uint64Var(&g.seed, "seed", 1, "seed `S` of the random numbers")
		flags.IntVar(&g.count, "count", 1, "write a collection of `N` graphs, as graph6")
	}
	flags.VarP(outputFile(&g.path), "output", "o", "write to `FILE`; the extensions .g6 and .in choose their formats")
	flags.StringVar(&g.format, "format", "", "write as `FORMAT`: edges, in (edges after a line \"n m\") or graph6")
	cmd.RunE = a.action(func(ctx context.Context, _ []string) error {
		model := kind.model(parameters{
			whole: func(name string) int { n, _ := flags.GetInt(name); return n },
			real:  func(name string) float64 { x, _ := flags.GetFloat64(name); return x },
		})
		if err := g.settle(model); err != nil {
			return err
		}
		out, err := a.create(g.path)
		if err != nil {
			return err
		}
		return g.write(ctx, model, out)
	})
	return cmd
}

// settle chooses the format, and checks that it can hold the graphs.
func (g *generation) settle(model generate.Model) error {
	extension := strings.ToLower(filepath.Ext(g.path))
	switch {
	case g.format != "":
	case extension == ".in":
		g.format = "in"
	case extension == ".g6" || extension == ".graph6" || g.count > 1:
		g.format = "graph6"
	case slices.Contains([]string{"", ".txt", ".edges", ".edgelist", ".el"}, extension):
		g.format = "edges"
	default:
		return usageErrorf("generate does not write %s files; use .txt, .in or .g6, or give --format", extension)
	}
	switch formats := []string{"edges", "in", "graph6"}; {
	case model.Err() != nil:
		return usageError{model.Err()}
	case !slices.Contains(formats, g.format):
		return usageErrorf("--format must be %s, not %q", listed(formats), g.format)
	case g.count < 1:
		return usageErrorf("--count must be at least 1, not %d", g.count)
	case g.count > 1 && g.format != "graph6":
		return usageErrorf("an edge list holds one graph; write a collection as graph6")
	case g.format == "graph6" && model.Vertices() > graphio.MaxGraph6Vertices:
		return usageErrorf("graph6 holds graphs of up to %d vertices; write an edge list", graphio.MaxGraph6Vertices)
	}
	return nil
}

func (g *generation) write(ctx context.Context, model generate.Model, out io.Writer) error {
	buffered := bufio.NewWriterSize(out, 32<<10)
	for drawn, err := range model.Graphs(ctx, g.seed, g.count) {
		if err == nil && g.format == "graph6" {
			err = graphio.WriteGraph6(ctx, buffered, drawn)
		} else if err == nil {
			err = graphio.WriteEdgeList(ctx, buffered, drawn, graphio.WriteOptions{SizeLine: g.format == "in"})
		}
		if err != nil {
			return err
		}
	}
	return buffered.Flush()
}

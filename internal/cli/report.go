package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/report"
)

type reportFlags struct {
	nullFlags
	sections int
}

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report GRAPH... -o report.html",
		Short: "Show motifs, roles and distances on one page",
		Long: `Write one HTML page, which needs no network: each motif beside its count, the significance
profile, the correlations of the orbits, the leading vertices of each role and, for several
graphs, their distances. An .svg file gets a chart of one graph's motifs instead.`,
		Example: `  leman report examples/karate.txt -o report.html
  leman report examples/karate.txt --samples 1000 -o motifs.svg`,
	}
	f := new(reportFlags)
	r := a.readingCommand(cmd, f.run)
	f.register(cmd, report.DefaultSamples)
	addDirectedFlag(cmd)
	cmd.Flags().IntVar(&f.sections, "sections", report.DefaultSections, "show the first `N` graphs in full; distances and a census cover all")
	r.output.register(cmd.Flags(), []string{"html", svgFormat})
	return cmd
}

// open checks the flags of the output, and opens it.
func (f *reportFlags) open(r *run) error {
	switch err := r.output.open(r.app); {
	case err != nil:
		return err
	case r.output.format == svgFormat && r.cmd.Flags().Changed("sections"):
		return usageErrorf("--sections is for a page, not for an svg chart")
	case f.sections < 1 || f.sections > report.MaxSections:
		return usageErrorf("--sections must be from 1 to %d, not %d", report.MaxSections, f.sections)
	case r.output.path == "" && isTerminal(r.app.stdout):
		return usageErrorf("a report is for a browser; add -o report.html")
	}
	return nil
}

func (f *reportFlags) run(ctx context.Context, r *run) error {
	motifs, err := f.options(r)
	if err != nil {
		return err
	}
	if err := f.open(r); err != nil {
		return err
	}
	graphs, err := r.read(ctx)
	if err != nil {
		return err
	}
	options := report.Options{Options: motifs, Sections: f.sections}
	if r.output.format != svgFormat {
		return report.WriteHTML(ctx, r.output.text, graphs, options)
	}
	if len(graphs) != 1 {
		return fmt.Errorf("an svg chart shows one graph, not %d; write .html instead", len(graphs))
	}
	return report.WriteSVG(ctx, r.output.text, graphs[0], options)
}

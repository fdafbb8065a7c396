package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
)

// viewFlags are the flags of the commands that honour all that a file declares.
type viewFlags struct{ noLabels, undirected bool }

func (f *viewFlags) register(cmd *cobra.Command) {
	addDirectedFlag(cmd)
	cmd.Flags().BoolVar(&f.undirected, "undirected", false, "ignore direction, even if the file declares it")
	cmd.Flags().BoolVar(&f.noLabels, "no-labels", false, "ignore the labels of vertices and edges")
}

func (f *viewFlags) readInputs(ctx context.Context, r *run) (*graphio.Result, error) {
	if f.undirected && r.input.Directed {
		return nil, usageErrorf("--directed and --undirected contradict each other")
	}
	if f.noLabels && (r.input.VertexLabel != "" || r.input.EdgeLabel != "" || r.input.Labels != "") {
		return nil, usageErrorf("--no-labels contradicts --labels, --vertex-label and --edge-label")
	}
	r.input.KeepDirection, r.input.SuggestLabels = !f.undirected, !f.noLabels
	return r.readInputs(ctx)
}

func (f *viewFlags) read(ctx context.Context, r *run) (graph.Collection, error) {
	result, err := f.readInputs(ctx, r)
	if err != nil {
		return nil, err
	}
	return result.Graphs, nil
}

package cli

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/sparsefile"
	"github.com/leman-graph/leman/internal/table"
	"github.com/leman-graph/leman/kernel"
)

// A featuresRun is one run of the features command.
type featuresRun struct {
	matrixFlags
	readPath, writePath string

	// At most one of these is set.
	vocabulary    *kernel.Vocabulary
	newVocabulary io.Writer
}

// describedMatrix is the features in their own columns, or in those of a vocabulary.
type describedMatrix interface {
	sparsefile.Matrix
	Describe(column int) string
}

func (a *app) featuresCommand() *cobra.Command {
	var f featuresRun
	cmd := a.tableCommand(&cobra.Command{
		Use:   "features GRAPHS...",
		Short: "Write a kernel's features, and what each one counts",
		Long: `Write a sparse matrix whose rows' dot products are the kernel. With -o X.mtx, the file
X.mtx.vocabulary.tsv defines each column. Give it to --vocabulary, with the same kernel flags, to
put other graphs in the same columns. The table formats have a line for each value.`,
		Example: "  leman features examples/karate.txt --rounds 1\n  leman features examples/karate.txt --base graphlet --rounds 0 --format mtx",
	}, tablesAnd(matrixMarketFormat, libsvmFormat), f.run)
	f.register(cmd)
	cmd.Flags().Var(inputFile(&f.readPath), "vocabulary", "use the columns of the vocabulary in `FILE`, and leave out other features")
	cmd.Flags().Var(outputFile(&f.writePath), "write-vocabulary", "write the vocabulary to `FILE`, compressed if it ends in .gz (default: beside the output, if that is a file)")
	return cmd
}

func (f *featuresRun) run(ctx context.Context, r *run) error {
	options, err := f.options(r)
	if err != nil {
		return err
	}
	if _, ok := options.Base.(kernel.FeatureMap); !ok {
		return usageErrorf("%s compares graphs in pairs and has no features; use 'leman kernel'", options.Base)
	}
	if f.readPath != "" {
		err = f.readVocabulary(ctx, r, options)
	} else {
		err = f.createVocabulary(r)
	}
	if err != nil {
		return err
	}
	result, err := f.readInputs(ctx, r)
	if err != nil {
		return err
	}
	if f.vocabulary != nil {
		if err := f.mismatch(f.vocabulary.CheckDirection(result.Graphs)); err != nil {
			return err
		}
	}
	var classes []string
	if r.output.format == libsvmFormat {
		if classes, err = libsvmClasses(r, result, f.vocabulary != nil); err != nil {
			return err
		}
	}
	matrix, err := f.compute(ctx, r, result.Graphs, options)
	if err != nil {
		return err
	}
	out := sparsefile.New(r.output.text, r.threads)
	switch r.output.format {
	case libsvmFormat:
		err = out.LIBSVM(ctx, matrix, classes)
	case matrixMarketFormat:
		err = out.MatrixMarket(ctx, matrix, !f.normalize)
	default:
		err = listFeatures(ctx, r, result.Graphs, matrix)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

func (f *featuresRun) readVocabulary(ctx context.Context, r *run, options kernel.Options) error {
	if f.writePath != "" {
		return usageErrorf("--vocabulary and --write-vocabulary contradict each other")
	}
	err := graphio.ReadText(ctx, f.readPath, r.readOptions(), func(text io.Reader) (err error) {
		f.vocabulary, err = kernel.ReadVocabulary(ctx, text)
		return err
	})
	if err != nil {
		return err
	}
	return f.mismatch(f.vocabulary.Check(options))
}

// mismatch returns the error, if any, of one of the vocabulary's checks as bad usage.
func (f *featuresRun) mismatch(err error) error {
	if err != nil {
		return usageErrorf("%s: %w; give the flags that it was written with", f.readPath, err)
	}
	return nil
}

func (f *featuresRun) createVocabulary(r *run) (err error) {
	path, output := f.writePath, r.output.path
	if path == "" {
		if info, err := os.Stat(output); isStdout(output) || err == nil && !info.Mode().IsRegular() {
			return nil
		}
		path = output + ".vocabulary.tsv" // with the extension, or X.mtx and X.libsvm would share one
	}
	if isStdout(path) && isStdout(output) {
		return usageErrorf("the features and their vocabulary cannot go to the same place")
	}
	f.newVocabulary, err = r.app.create(path)
	return err
}

func (f *featuresRun) compute(ctx context.Context, r *run, graphs graph.Collection, options kernel.Options) (describedMatrix, error) {
	features, err := kernel.Features(ctx, graphs, options)
	switch {
	case err != nil:
		return nil, err
	case f.newVocabulary != nil:
		return features, f.writeVocabulary(ctx, features)
	case f.vocabulary == nil:
		return features, nil
	}
	projection, err := features.Project(f.vocabulary)
	if err == nil && projection.Unknown > 0 {
		r.say("%d of the %d features are not in the vocabulary, and are left out", projection.Unknown, features.Columns())
	}
	return projection, err
}

func (f *featuresRun) writeVocabulary(ctx context.Context, features *kernel.FeatureSet) error {
	if !strings.HasSuffix(f.writePath, ".gz") {
		return features.WriteVocabulary(ctx, f.newVocabulary)
	}
	packed := gzip.NewWriter(f.newVocabulary)
	if err := features.WriteVocabulary(ctx, packed); err != nil {
		return err
	}
	return packed.Close()
}

func listFeatures(ctx context.Context, r *run, graphs graph.Collection, matrix describedMatrix) error {
	rows := r.table(table.Keys("graph"), table.Counts("column", "value"), table.Keys("feature"))
	for i := range graphs {
		name := rows.Prepare(graphs.Name(i))
		columns, values := matrix.Row(i)
		for j, column := range columns {
			rows.Cell(name)
			rows.Uint(uint64(column) + 1)
			rows.Real(values[j], -1)
			rows.Text(matrix.Describe(int(column)))
			if err := endRow(ctx, rows); err != nil {
				return err
			}
		}
	}
	return nil
}

package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/leman-graph/leman/classify"
	"github.com/leman-graph/leman/graphio"
	"github.com/leman-graph/leman/internal/sparsefile"
	"github.com/leman-graph/leman/kernel"
)

// matrixFlags are the flags that the kernel and features commands share.
type matrixFlags struct {
	kernelFlags
	normalize bool
}

func (f *matrixFlags) register(cmd *cobra.Command) {
	f.kernelFlags.register(cmd)
	cmd.Flags().BoolVar(&f.normalize, "normalize", false, "scale each graph's features to length 1, which gives cosines")
	addClassesFlag(cmd)
}

func (f *matrixFlags) options(r *run) (kernel.Options, error) {
	if _, sharded := r.shard(); r.classesPath() != "" && r.output.format != libsvmFormat && !sharded {
		return kernel.Options{}, usageErrorf("--classes is for --format libsvm, the only one that holds them")
	}
	options, err := f.kernelFlags.options(r)
	options.Normalize = f.normalize
	return options, err
}

// libsvmClasses returns the first field of each row, which is 0 if there are no classes.
// If the rows go with those of an earlier file, names cannot be numbered: that might number them otherwise.
func libsvmClasses(r *run, result *graphio.Result, followsAnother bool) ([]string, error) {
	if !r.hasClasses(result) {
		r.say("the graphs have no classes, so each is written as 0; give them with --classes")
		return slices.Repeat([]string{"0"}, len(result.Graphs)), nil
	}
	classes, err := r.classes(result)
	if err != nil {
		return nil, err
	}
	names, places := classify.Numbered(classes)
	if sparsefile.KeepsApart(names) {
		return classes, nil
	}
	if followsAnother {
		return nil, usageErrorf("LIBSVM's classes are distinct integers; give these graphs the numbers that the training file has")
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%q is %d", name, i+1)
	}
	r.app.console.say("LIBSVM's classes are distinct integers, so " + strings.Join(names, ", "))
	numbers := make([]string, len(places))
	for i, place := range places {
		numbers[i] = strconv.Itoa(place + 1)
	}
	return numbers, nil
}

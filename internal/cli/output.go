package cli

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
)

// The formats that only some commands write.
const (
	npyFormat          = "npy"
	orcaFormat         = "orca"
	libsvmFormat       = "libsvm"
	matrixMarketFormat = "mtx"
	svgFormat          = "svg"
	// arraysFormat goes with every table. It is for the Python package, so messages do not list it.
	arraysFormat = "arrays"
)

var tableFormats = map[string]table.Format{
	"table": table.Aligned, "tsv": table.TSV, "csv": table.CSV, "json": table.JSON, orcaFormat: table.Bare, arraysFormat: table.Arrays,
}

// tablesAnd returns the formats of any table, and some more.
func tablesAnd(more ...string) []string {
	return append([]string{"table", "tsv", "csv", "json"}, more...)
}

// An output is where a command's result goes, and in what format.
type output struct {
	// formats are those that the command writes, from which its help and its checks both follow.
	formats []string
	path    string
	// format is the value of --format, and after [output.open] the format that was chosen.
	format string

	text   io.Writer
	matrix io.WriterAt // set for .npy, in which case text takes the names
}

// register adds -o and --format. The first format is the default, but a table needs a terminal.
func (o *output) register(flags *pflag.FlagSet, formats []string) {
	flags.VarP(outputFile(&o.path), "output", "o", "write to `FILE`, in the format of its extension")
	o.registerFormat(flags, formats)
}

func (o *output) registerFormat(flags *pflag.FlagSet, formats []string) {
	o.formats = formats
	usual := formats[0]
	if o.takesTables() {
		usual = "table on a terminal, else tsv"
	}
	flags.StringVar(&o.format, "format", "", "write as `FORMAT`: "+listed(formats)+" (default: "+usual+")")
}

func (o *output) takesTables() bool { return o.formats[0] == "table" }

func (o *output) onTerminal(a *app) bool { return isStdout(o.path) && isTerminal(a.stdout) }

// choose settles the format, by the flag or else by the path's extension.
func (o *output) choose(a *app) error {
	o.format = cmp.Or(o.format, strings.ToLower(strings.TrimPrefix(filepath.Ext(o.path), ".")))
	switch {
	case o.takesTables() && (o.format == "txt" || o.format == "" && !o.onTerminal(a)):
		o.format = "tsv"
	case o.format == "":
		o.format = o.formats[0]
	case o.format == "txt" && o.formats[0] == "text", o.format == "htm" && o.formats[0] == "html":
		o.format = o.formats[0]
	case o.format == arraysFormat && o.takesTables():
	case !slices.Contains(o.formats, o.format):
		return usageErrorf("this command has no output format %q; give --format %s", o.format, listed(o.formats))
	case o.format == npyFormat && isStdout(o.path):
		return usageErrorf("npy output is two files, the array and its names; add -o FILE.npy")
	}
	return nil
}

// open chooses the format and creates the files.
func (o *output) open(a *app) (err error) {
	if err := o.choose(a); err != nil {
		return err
	}
	if o.format != npyFormat {
		o.text, err = a.create(o.path)
		return err
	}
	if o.matrix, err = a.files.Create(o.path); err != nil {
		return err
	}
	o.text, err = a.files.Create(strings.TrimSuffix(o.path, ".npy") + ".names.json")
	return err
}

// decimals is how many digits follow the point: some for a reader, and all for a program.
func (o *output) decimals(aligned int) int {
	if o.format == "table" {
		return aligned
	}
	return -1
}

// admit refuses an array in advance if a floor under the largest count shows that it is too narrow.
func (o *output) admit(graphs graph.Collection, floor func(graph.Collection) exact.Int) error {
	if o.matrix == nil {
		return nil
	}
	if least := floor(graphs); least.Cmp(exact.FromUint64(math.MaxInt64)) > 0 {
		return fmt.Errorf("a count will be at least %v, too large for the int64 of a .npy file; write .tsv, .csv or .json instead", least)
	}
	return nil
}

func (o *output) newTable(columns []table.Column) *table.Writer {
	if o.matrix != nil {
		return table.NewNPY(o.matrix, o.text, columns)
	}
	return table.New(o.text, tableFormats[o.format], columns)
}

func isStdout(path string) bool { return path == "" || path == "-" || path == "/dev/stdout" }

// create opens the destination that -o names.
func (a *app) create(path string) (io.Writer, error) {
	if isStdout(path) {
		return clearingWriter{a.stdout, a.console}, nil
	}
	return a.files.Create(path)
}

// A clearingWriter takes the progress bar off the screen before results are printed there.
type clearingWriter struct {
	out     io.Writer
	console *console
}

func (w clearingWriter) Write(p []byte) (int, error) {
	w.console.clear()
	return w.out.Write(p)
}

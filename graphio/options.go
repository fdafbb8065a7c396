package graphio

import (
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"

	"github.com/leman-graph/leman/internal/spelling"
)

// Options control reading. The zero value detects everything and gives undirected graphs.
type Options struct {
	// Format, if set, overrides detection (--input-format).
	Format Format
	// Directed reads each edge as an arc (--directed). Where the file says that an edge
	// has no direction, it becomes two arcs.
	Directed bool
	// KeepDirection reads edges as arcs in the graphs whose file says that they are directed.
	// A matrix says so by not being symmetric.
	KeepDirection bool

	// Header says whether a table has one (--header, --no-header).
	Header Header
	// Delimiter separates a table's fields (--delimiter). A space stands for any run of
	// spaces and tabs. If zero, it is detected.
	Delimiter byte
	// Source and Target choose a table's columns (--source, --target). Give both or neither.
	// Here and below, a column goes by its name or by its position from 1.
	Source, Target string

	// Where keeps the edges that meet a condition on each column or attribute that it names
	// (--where). Vertices stay, even if they lose all their edges.
	Where []Condition
	// MinWeight, if set, keeps the arcs whose rows have at least that weight together, and so
	// the undirected edges that have it in one direction (--min-weight). Vertices stay.
	MinWeight *float64
	// Weight is the column or attribute that MinWeight applies to (--weight). If empty, it is
	// the one with a usual name, or the third of three columns.
	Weight string

	// VertexLabel and EdgeLabel choose the attribute, or the column of edges, that holds
	// labels (--vertex-label, --edge-label). Without them, only what a format defines as a
	// kind is a label, and never the name under which a vertex is drawn.
	VertexLabel, EdgeLabel string
	// VertexID chooses an attribute to name the vertices by (--vertex-id).
	VertexID string
	// Labels is the path of a table of vertices and their labels, which replace those of the
	// inputs (--labels). VertexLabel then chooses among its columns.
	Labels string
	// SuggestLabels adds a notice about attributes that could have been chosen as labels.
	SuggestLabels bool

	// Threads limits the threads that decompress and parse a large file. If zero, all cores may.
	Threads int
	// Progress, if set, is told the bytes read of each input. The total is 0 if unknown.
	Progress func(stage string, done, total int)
	// Stdin is what is read for the path "-". If nil, it is [os.Stdin].
	Stdin io.Reader
}

// Header tells whether a table starts with column names or an "n m" line.
type Header int

// The values of [Options.Header].
const (
	DetectHeader Header = iota
	WithHeader
	WithoutHeader
)

// A Condition is met by an edge whose column or attribute holds exactly that text.
type Condition struct{ Column, Value string }

// features is a set of the kinds of option that a format has a use for.
type features uint

const (
	hasDelimiter features = 1 << iota
	hasHeader
	hasEndColumns
	hasEdgeValues // by which to select edges
	hasEdgeLabels
	hasVertexLabels
	hasVertexNames
	// hasFixedLabels marks a format whose labels need no choosing, so that a choice that was
	// made for another input does no harm.
	hasFixedLabels

	hasEdgeAttributes   = hasEdgeValues | hasEdgeLabels
	hasVertexAttributes = hasVertexLabels | hasVertexNames
)

// A request is an option that is set, and what it needs of a format.
type request struct {
	flag  string
	needs features
}

// unmet returns the options that a format has no use for.
func (o Options) unmet(has features) (unmet []request) {
	for _, r := range [...]struct {
		set bool
		request
	}{
		{o.Delimiter != 0, request{"--delimiter", hasDelimiter}},
		{o.Header == WithHeader, request{"--header", hasHeader}},
		{o.Header == WithoutHeader, request{"--no-header", hasHeader}},
		{o.Source != "", request{"--source", hasEndColumns}},
		{len(o.Where) > 0, request{"--where", hasEdgeValues}},
		{o.MinWeight != nil, request{"--min-weight", hasEdgeValues}},
		{o.EdgeLabel != "", request{"--edge-label", hasEdgeLabels}},
		{o.VertexLabel != "" && o.Labels == "", request{"--vertex-label", hasVertexLabels}},
		{o.VertexID != "", request{"--vertex-id", hasVertexNames}},
	} {
		if r.set && has&r.needs == 0 {
			unmet = append(unmet, r.request)
		}
	}
	return unmet
}

// Check reports options that contradict each other, or that Format has no use for.
func (o Options) Check() error {
	switch {
	case (o.Source == "") != (o.Target == ""):
		return errors.New(spelling.ForCaller("--source and --target go together"))
	case o.Weight != "" && o.MinWeight == nil:
		return errors.New(spelling.ForCaller("--weight only says what --min-weight applies to; give that too, or use --edge-label to keep the values"))
	case o.MinWeight != nil && math.IsNaN(*o.MinWeight):
		return errors.New(spelling.ForCaller("--min-weight must be a number"))
	case o.Format == "":
		return nil
	}
	format := findFormat(o.Format)
	if format == nil {
		return fmt.Errorf("there is no format %q", o.Format)
	}
	if unmet := o.unmet(format.features); len(unmet) > 0 {
		return errors.New(spelling.ForCaller(unmet[0].flag + " does not apply to --input-format " + string(o.Format)))
	}
	return nil
}

// admitOptions refuses an input that would ignore a request for other edges or labels. The rest
// only get a notice, since they may be meant for another input.
func (in *input) admitOptions(format *formatInfo) error {
	for _, r := range in.options.unmet(format.features) {
		switch labels := r.needs&(hasEdgeLabels|hasVertexLabels) != 0; {
		case r.needs == hasEdgeValues, labels && format.features&hasFixedLabels == 0:
			remedy := "leave it out"
			if r.needs == hasVertexLabels {
				remedy = "name a table of vertices and labels with --labels"
			}
			return errorAt(0, remedy, "the format %s has nothing that %s could apply to", format.name, spelling.ForCaller(r.flag))
		default:
			in.notice(0, "%s does not apply to the format %s", spelling.ForCaller(r.flag), format.name)
		}
	}
	return nil
}

func (o Options) threads() int {
	if o.Threads > 0 {
		return o.Threads
	}
	return runtime.GOMAXPROCS(0)
}

package wl

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/leman-graph/leman/count"
)

// A Method is a way to colour vertices. The empty one is [WL].
type Method string

// The methods. All but the first and Recursive give each vertex an attribute, and then run
// 1-WL from those. docs/wl.md defines them.
const (
	// WL is folklore k-WL on the whole graph: 2-WL colours pairs.
	WL Method = "wl"
	// Local runs k-WL on the ball around each vertex.
	Local Method = "local"
	// Layer runs k-WL on each two consecutive layers of that ball.
	Layer Method = "layer"
	// Recursive runs k-WL, with k at least 2, within each class of 1-WL and within each two.
	Recursive Method = "recursive"
	// Subgraphs, or S_k, counts the connected induced patterns of up to k vertices at each vertex.
	Subgraphs Method = "subgraphs"
	// Neighborhoods, or N_k, takes the isomorphism type of each vertex's ball of radius k.
	Neighborhoods Method = "neighborhoods"
	// Markings, or M_k, runs 1-WL on each ball with every choice of k vertices marked.
	Markings Method = "markings"
)

// Methods returns all the methods.
func Methods() []Method {
	return []Method{WL, Local, Layer, Recursive, Subgraphs, Neighborhoods, Markings}
}

// DefaultRadius is the usual radius of a ball.
const DefaultRadius = 2

// maxPlaces bounds k for tuples. Beyond it, those of two vertices would not fit in memory.
const maxPlaces = 30

// Options choose a test. The zero value is stable 1-WL, with labels, on all cores.
// Setting an option that the method does not use is an error.
type Options struct {
	Method Method
	// K is the method's k, or 0 for 1.
	K int
	// Radius is that of the balls of Local, Layer and Markings, or 0 for [DefaultRadius].
	Radius int
	// Sweep makes Layer move outward and inward until nothing splits.
	Sweep bool
	// Global makes Local or Layer run k-WL on the whole graph as well.
	Global bool
	// Rounds, if not nil, is the exact number of rounds of WL, or of the 1-WL that ends another
	// method. Otherwise refinement goes on until it is stable. Recursive has no rounds.
	Rounds *int
	// IgnoreLabels treats all vertex labels as equal, and all edge labels.
	IgnoreLabels bool
	// IgnoreEdgeLabels does that for edge labels only.
	IgnoreEdgeLabels bool

	// MaxMemory is the most bytes that tuples may take, or 0 for most of the machine's memory.
	// A request for more fails before it starts, with a [*MemoryError].
	MaxMemory uint64
	// Threads limits the number of threads, if it is positive.
	Threads int
	// Progress, if not nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int)
}

func (m Method) hasRadius() bool { return m == Local || m == Layer || m == Markings }

// Check returns the error that a call with these options would, for any graph.
func (o Options) Check() error {
	method := cmp.Or(o.Method, WL)
	switch {
	case !slices.Contains(Methods(), method):
		return fmt.Errorf("there is no method %q", o.Method)
	case o.K < 0 || o.Radius < 0 || o.Rounds != nil && *o.Rounds < 0:
		return errors.New("k, the radius and the rounds cannot be negative")
	case method == Subgraphs && o.K > count.MaxSize:
		return fmt.Errorf("the method subgraphs takes k up to %d, not %d", count.MaxSize, o.K)
	case method != Neighborhoods && method != Markings && o.K > maxPlaces:
		return fmt.Errorf("the method %s takes k up to %d, not %d", method, maxPlaces, o.K)
	case o.Radius != 0 && !method.hasRadius():
		return fmt.Errorf("the method %s has no radius; local, layer and markings have", method)
	case o.Sweep && method != Layer:
		return fmt.Errorf("the method %s does not sweep; layer does", method)
	case o.Global && method != Local && method != Layer:
		return fmt.Errorf("the method %s has no global form; local and layer have", method)
	case o.Rounds != nil && method == Recursive:
		return errors.New("the method recursive has no rounds")
	}
	return nil
}

// IsOneWL reports whether the options choose plain 1-WL.
func (o Options) IsOneWL() bool { return cmp.Or(o.Method, WL) == WL && o.K <= 1 }

// completed fills in the defaults.
func (o Options) completed() Options {
	o.Method, o.K = cmp.Or(o.Method, WL), max(1, o.K)
	switch {
	case o.Method.hasRadius():
		o.Radius = cmp.Or(o.Radius, DefaultRadius)
	case o.Method == Recursive:
		o.K = max(2, o.K)
	}
	return o
}

// String names the test, as "2-wl" or "local k=1 r=2".
func (o Options) String() string {
	o = o.completed()
	words := []string{string(o.Method), fmt.Sprint("k=", o.K)}
	if o.Method == WL {
		words = []string{fmt.Sprint(o.K, "-wl")}
	}
	if o.Radius != 0 {
		words = append(words, fmt.Sprint("r=", o.Radius))
	}
	if o.Sweep {
		words = append(words, "sweep")
	}
	if o.Global {
		words = append(words, "global")
	}
	if o.Rounds != nil {
		words = append(words, fmt.Sprint("rounds=", *o.Rounds))
	}
	return strings.Join(words, " ")
}

package wl

import (
	"context"
	"fmt"
	"math"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/machine"
	"github.com/leman-graph/leman/internal/refine"
	"github.com/leman-graph/leman/internal/spelling"
)

// A MemoryError refuses a test whose tuples would not fit in memory.
type MemoryError struct {
	Test Options
	// Vertices is the size of a graph, ball, window or union of classes that is too large.
	Vertices int
	// Needed and Allowed are in bytes.
	Needed, Allowed float64
	// Instead is a weaker test that fits.
	Instead Options
}

func (e *MemoryError) Error() string {
	instead := e.Instead.completed()
	flags := fmt.Sprintf("--method %s -k %d", instead.Method, instead.K)
	if instead.Radius != 0 {
		flags += fmt.Sprint(" -r ", instead.Radius)
	}
	return fmt.Sprintf("%v needs %s of memory for the %d-tuples of %d vertices, and the limit is %s; %s would fit",
		e.Test, machine.ByteSize(e.Needed), e.Test.K, e.Vertices, machine.ByteSize(e.Allowed), spelling.ForCaller(flags))
}

// allowed returns the most memory for one run. Tuples have 32-bit numbers, which limits it too.
func (o Options) allowed() float64 {
	return min(float64(o.MaxMemory), tupleBytes(2, math.Sqrt(math.MaxInt32)))
}

// need returns the bytes of one run on that many vertices. A layer keeps its tuples' colours.
func (o Options) need(vertices int) float64 {
	if o.Method == Layer {
		return 1.25 * tupleBytes(o.K, float64(vertices))
	}
	return tupleBytes(o.K, float64(vertices))
}

// admit refuses a run on too many vertices.
func (o Options) admit(vertices int) *MemoryError {
	if o.need(vertices) <= o.allowed() {
		return nil
	}
	return &MemoryError{Test: o, Vertices: vertices, Needed: o.need(vertices), Allowed: o.allowed()}
}

// newTeam checks that the test's tuples fit in memory, and finds how many runs do at once.
func newTeam(ctx context.Context, graphs graph.Collection, o Options) (team, error) {
	if o.K == 1 || o.Method != WL && o.Method != Local && o.Method != Layer && o.Method != Recursive {
		return team{Options: o, runs: math.MaxInt}, nil
	}
	if o.MaxMemory == 0 {
		o.MaxMemory = machine.Memory() / 4 * 3
	}
	largest := o.largestRun(ctx, graphs)
	if refusal := o.admit(largest); refusal != nil && ctx.Err() == nil {
		refusal.Instead = o.weaker(ctx, graphs)
		return team{}, refusal
	}
	return team{Options: o, runs: int(float64(o.MaxMemory) / max(1<<10, o.need(largest)))}, ctx.Err()
}

// weaker returns the first test that fits and whose rounds take minutes at most: the local ones
// with the same k, and then those with less.
func (o Options) weaker(ctx context.Context, graphs graph.Collection) Options {
	for k := o.K; k > 1; k-- {
		for _, test := range []Options{
			{Method: WL}, {Method: Local, Radius: max(o.Radius, DefaultRadius)}, {Method: Layer, Radius: max(o.Radius, DefaultRadius)},
			{Method: Local, Radius: DefaultRadius}, {Method: Local, Radius: 1},
		} {
			const mostProducts = 1e12
			test.K, test.MaxMemory = k, o.MaxMemory
			if size := test.largestRun(ctx, graphs); test.admit(size) == nil && math.Pow(float64(size), float64(k+1)) <= mostProducts {
				return test
			}
		}
	}
	return Options{Method: Local, Radius: 1}
}

// largestRun bounds the vertices in any one run of k-WL. It stops at the first that is too many.
// Recursive's are not known until 1-WL has run.
func (o Options) largestRun(ctx context.Context, graphs graph.Collection) (largest int) {
	const harmless = 1 << 24 // bytes, for each thread
	var g refine.Graph
	var b ball
	for i := 0; i < len(graphs) && o.Method != Recursive && o.admit(largest) == nil; i++ {
		n := graphs[i].NumVertices()
		if o.Method == WL || o.Global || o.need(n) <= min(harmless, o.allowed()) {
			largest = max(largest, n)
			continue
		}
		g.Load(graphs[i], false)
		hub := uint32(0)
		for v := range uint32(n) {
			if len(g.Links(v)) > len(g.Links(hub)) {
				hub = v
			}
		}
		if size := mooreBound(len(g.Links(hub)), o.Radius, n); o.need(size) <= min(harmless, o.allowed()) {
			largest = max(largest, size)
			continue
		}
		// The hub's ball is the likeliest to be too large.
		for v := 0; v < n && ctx.Err() == nil; v++ {
			b.grow(&g, uint32((int(hub)+v)%n), o.Radius)
			if size := b.largestRun(o.Method); size > largest {
				if largest = size; o.admit(largest) != nil {
					break
				}
			}
		}
	}
	return largest
}

// mooreBound bounds the size of a ball by the largest degree, and by the size of the graph.
func mooreBound(degree, radius, vertices int) int {
	size := 1
	for layer := degree; radius > 0 && layer > 0 && size < vertices; radius-- {
		size, layer = size+layer, min(layer*(degree-1), vertices)
	}
	return min(size, vertices)
}

func (b *ball) largestRun(method Method) (largest int) {
	if method == Local {
		return len(b.vertices)
	}
	for inner := 1; inner <= b.depth(); inner++ {
		largest = max(largest, b.starts[min(inner+1, b.depth())+1]-b.starts[inner])
	}
	return largest
}

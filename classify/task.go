package classify

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/machine"
	"github.com/leman-graph/leman/svm"
)

// A task is a checked data set with completed options.
type task struct {
	Options
	graphs  graph.Collection
	names   []string // of the classes
	classes []int    // by graph, indices into names
}

func newTask(graphs graph.Collection, classes []string, options Options) (*task, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if len(classes) != len(graphs) {
		return nil, fmt.Errorf("there are %d graphs and %d classes; each graph needs one", len(graphs), len(classes))
	}
	t := &task{Options: options.completed(), graphs: graphs}
	switch t.names, t.classes = Numbered(classes); len(t.names) {
	case 0:
		return nil, errors.New("there are no graphs to learn from")
	case 1:
		return nil, fmt.Errorf("every graph has the class %q; a classifier needs two classes or more", t.names[0])
	}
	if len(t.names) > manyClasses && 2*len(t.names) > len(graphs) {
		return nil, fmt.Errorf("%d graphs have %d different classes; if those are measurements, group them into a few classes first",
			len(graphs), len(t.names))
	}
	for _, class := range slices.Sorted(maps.Keys(t.Weights)) {
		if !slices.Contains(t.names, class) {
			return nil, fmt.Errorf("there is a weight for the class %q, which no graph has; the classes are %q", class, t.names)
		}
	}
	return t, t.admit()
}

// manyClasses is where classes that hold about one graph each stop looking like a small example.
const manyClasses = 20

// Numbered returns the distinct words in the order of classes, which is numbers first and by value,
// and the place of each word among them.
func Numbered(words []string) (distinct []string, places []int) {
	place := map[string]int{}
	for _, word := range words {
		place[word] = 0
	}
	distinct = slices.SortedFunc(maps.Keys(place), func(a, b string) int {
		x, errA := strconv.ParseFloat(a, 64)
		y, errB := strconv.ParseFloat(b, 64)
		switch {
		case errA == nil && errB == nil:
			return cmp.Or(cmp.Compare(x, y), cmp.Compare(a, b))
		case errA == nil:
			return -1
		case errB == nil:
			return 1
		}
		return cmp.Compare(a, b)
	})
	for i, word := range distinct {
		place[word] = i
	}
	for _, word := range words {
		places = append(places, place[word])
	}
	return distinct, places
}

// admit refuses a task whose matrices would not fit in memory, and drops threads whose solvers would not.
func (t *task) admit() error {
	const bytesPerCell = 8 + 8 + 2*4 // the sum over rounds, its cosines, and the search's two copies
	allowed := float64(cmp.Or(t.MaxMemory, machine.Memory()/4*3))
	n, pairs := float64(len(t.graphs)), float64(len(t.names)*(len(t.names)-1)/2)
	shared := bytesPerCell * n * n
	// Each machine on a path of costs keeps its decisions for the graphs that are held out.
	solver := min(svm.CacheBytes, 8*n*n) + 8*pairs*float64(len(t.Costs))*n/2
	if shared+solver > allowed {
		return fmt.Errorf("%d graphs in %d classes need %s of memory for their matrices, and may take %s; use a sample of them, or give their features to a linear classifier",
			len(t.graphs), len(t.names), machine.ByteSize(shared+solver), machine.ByteSize(allowed))
	}
	if t.Kernel.Threads <= 0 {
		t.Kernel.Threads = runtime.GOMAXPROCS(0)
	}
	t.Kernel.Threads = int(min(float64(t.Kernel.Threads), (allowed-shared)/solver))
	return nil
}

// without returns the classes with some groups of graphs held out.
func (t *task) without(groups ...[]int) []int {
	classes := slices.Clone(t.classes)
	for _, i := range slices.Concat(groups...) {
		classes[i] = svm.HeldOut
	}
	return classes
}

// sizes counts the graphs of each class that are not held out.
func (t *task) sizes(classes []int) []int {
	sizes := make([]int, len(t.names))
	for _, class := range classes {
		if class != svm.HeldOut {
			sizes[class]++
		}
	}
	return sizes
}

// weights returns each class's weight, which depends on no graph that is held out.
func (t *task) weights(classes []int) []float64 {
	sizes, total, present := t.sizes(classes), 0, 0
	for _, size := range sizes {
		total, present = total+size, present+min(1, size)
	}
	weights := make([]float64, len(sizes))
	for class, size := range sizes {
		weights[class] = cmp.Or(t.Weights[t.names[class]], 1)
		if t.Balance && size > 0 {
			weights[class] *= float64(total) / float64(present*size)
		}
	}
	return weights
}

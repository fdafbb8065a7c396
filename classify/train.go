package classify

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/keysort"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/svm"
	"github.com/leman-graph/leman/wl"
)

// A Model is a trained classifier. It comes from [Train] or [Load], and is safe for concurrent use.
type Model struct {
	kernel    kernel.Options // without threads or progress
	c         float64
	direction kernel.Direction
	classes   []string

	// Under a feature map, each machine's support is places in keys, and its coefficients are their
	// weights. Under a pairwise kernel, it is places in graphs.
	machines svm.Model
	keys     []wl.Color
	graphs   graph.Collection
}

// Classes returns the classes in order: numbers by value, and then other words.
func (m *Model) Classes() []string { return slices.Clone(m.classes) }

// Rounds returns the kernel's number of rounds.
func (m *Model) Rounds() int { return *m.kernel.Rounds }

// C returns the cost with which the model was trained.
func (m *Model) C() float64 { return m.c }

func (m *Model) hasFeatures() bool {
	_, has := m.kernel.Base.(kernel.FeatureMap)
	return has
}

// A Training is the outcome of [Train].
type Training struct {
	Model *Model
	// Notices tell of rare classes, and of runs of the solver that did not converge.
	Notices []string
}

// Train fits a classifier to all the graphs, of which graph i has the class classes[i]. If the
// options leave a choice of rounds or C, stratified 10-fold cross-validation makes it.
func Train(ctx context.Context, graphs graph.Collection, classes []string, options Options) (*Training, error) {
	t, err := newTask(graphs, classes, options)
	if err != nil {
		return nil, err
	}
	best, folds := new(contest), 0
	s := &search{task: t, contests: []*contest{best}}
	if t.leavesChoice() {
		s.splits = t.ownSplits(best, Folds, rand.New(rand.NewPCG(t.Seed, 0)))
		folds = len(s.splits)
	}
	if err := s.run(ctx); err != nil {
		return nil, err
	}
	m := &Model{kernel: t.Kernel, c: best.c, direction: kernel.DirectionOf(graphs), classes: t.names, machines: *best.model}
	m.kernel.Rounds = &best.rounds
	m.keepSupport(graphs)
	if m.hasFeatures() {
		if err := m.sumFeatures(ctx); err != nil {
			return nil, err
		}
	}
	m.kernel.Threads, m.kernel.Progress, m.kernel.Coloring.Threads, m.kernel.Coloring.Progress = 0, nil, 0, nil
	return &Training{Model: m, Notices: s.notices(folds)}, nil
}

// keepSupport keeps the graphs that some machine needs, and renumbers the machines' support.
func (m *Model) keepSupport(graphs graph.Collection) {
	var used []int
	for _, machine := range m.machines.Machines {
		used = append(used, machine.Support...)
	}
	slices.Sort(used)
	used = slices.Compact(used)
	for _, machine := range m.machines.Machines {
		for k, old := range machine.Support {
			machine.Support[k], _ = slices.BinarySearch(used, old)
		}
	}
	for _, i := range used {
		m.graphs = append(m.graphs, graphs[i])
	}
}

// sumFeatures replaces the support graphs with a weight for each of their features. Features go in
// the order of their keys, so that the model does not show which of them came from one graph.
func (m *Model) sumFeatures(ctx context.Context) error {
	features, err := kernel.Features(ctx, m.graphs, m.kernel)
	if err != nil {
		return err
	}
	sorted, places, err := sortedKeys(ctx, features, m.kernel.Threads)
	if err != nil {
		return err
	}
	weights, used := make([]float64, len(sorted)), make([]bool, len(sorted)) // by place; zero between machines
	for i := range m.machines.Machines {
		machine := &m.machines.Machines[i]
		var support []int
		for k, g := range machine.Support {
			columns, values := features.Row(g)
			for cell, column := range columns {
				place := places[column]
				if weights[place] += float64(machine.Coefficients[k] * values[cell]); !used[place] {
					support, used[place] = append(support, int(place)), true
				}
			}
		}
		slices.Sort(support)
		machine.Support, machine.Coefficients = support, make([]float64, len(support))
		for k, place := range support {
			machine.Coefficients[k], weights[place], used[place] = weights[place], 0, false
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	m.keys, m.graphs = sorted, nil
	return nil
}

// sortedKeys returns the keys of some features in ascending order, and the place of each column's.
func sortedKeys(ctx context.Context, features *kernel.FeatureSet, threads int) (keys []wl.Color, places []uint32, err error) {
	keys = make([]wl.Color, features.Columns())
	err = parallel.Run(ctx, threads, nil, func(job *parallel.Job) {
		job.Each("", len(keys), func(_, column int) { keys[column] = features.Key(column) })
	})
	if err != nil {
		return nil, nil, err
	}
	return keys, keysort.Sort(keys), nil
}

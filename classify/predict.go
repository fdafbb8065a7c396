package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/spelling"
	"github.com/leman-graph/leman/kernel"
	"github.com/leman-graph/leman/wl"
)

// PredictOptions tune [Model.Predict].
type PredictOptions struct {
	// Reasons is the most substructures to give for each prediction. It needs a base kernel with features.
	Reasons int
	// Threads limits the number of threads, if it is positive.
	Threads int
	// Progress, if not nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int)
}

// A Prediction is a model's verdict on one graph.
type Prediction struct {
	Class string
	// Rival is the class that Class beats most narrowly.
	Rival string
	// Score is the decision between those two, on a scale where the margin is 1. In a model of two
	// classes it is positive for the later of [Model.Classes], so that it ranks graphs. With more
	// classes it is positive in favour of Class.
	Score float64
	// Foreign tells that the graph shares nothing with the support graphs, so that the verdict rests
	// on the bias alone. It may be empty, unusual, or labelled otherwise than in training.
	Foreign bool
	// Reasons come in descending order of the size of their weights.
	Reasons []Reason
}

// A Reason is a substructure of a graph, and what it adds to the graph's score.
type Reason struct {
	Substructure string
	Round        int
	Weight       float64
}

// Predict classifies graphs, each regardless of the others. Labels that training never saw count
// towards a graph's size and for no class. Direction is ignored if it was in training.
func (m *Model) Predict(ctx context.Context, graphs graph.Collection, options PredictOptions) ([]Prediction, error) {
	switch {
	case m == nil || m.classes == nil:
		return nil, errEmpty
	case options.Reasons < 0:
		return nil, errors.New("the number of reasons cannot be negative")
	case options.Reasons > 0 && !m.hasFeatures():
		return nil, errors.New("this model's base kernel compares whole graphs, so it has no substructures to show")
	}
	graphs = slices.Clone(graphs)
	for i, g := range graphs {
		if m.direction == kernel.Undirected {
			graphs[i] = g.Undirected()
		} else if !m.direction.Admits(g) {
			return nil, fmt.Errorf("the model was trained on directed graphs, and graph %d is undirected; read it with %s", i+1, spelling.ForCaller("--directed"))
		}
	}
	settings := m.kernel
	settings.Threads, settings.Progress = options.Threads, options.Progress
	if m.hasFeatures() {
		return m.predictByFeatures(ctx, graphs, settings, options.Reasons)
	}
	return m.predictByGraphs(ctx, graphs, settings)
}

var errEmpty = errors.New("the model is empty; get one from Train or Load")

// decide also returns the machine that gave the score, and the sign that it was given.
func (m *Model) decide(decisions []float64) (p Prediction, machine int, sign float64) {
	verdict := m.machines.Vote(func(machine int) float64 { return decisions[machine] })
	if sign = 1; len(m.classes) > 2 && verdict.Class < verdict.Rival {
		sign = -1
	}
	return Prediction{Class: m.classes[verdict.Class], Rival: m.classes[verdict.Rival], Score: sign * decisions[verdict.Machine]}, verdict.Machine, sign
}

func (m *Model) predictByGraphs(ctx context.Context, graphs graph.Collection, settings kernel.Options) ([]Prediction, error) {
	const blockRows = 1024 // bounds the matrix in memory
	var predictions []Prediction
	for block := range slices.Chunk(graphs, blockRows) {
		matrix, err := kernel.Against(ctx, block, m.graphs, settings)
		if err != nil {
			return nil, err
		}
		for i := range block {
			row := matrix.Row(i)
			p, _, _ := m.decide(m.machines.Decisions(func(g int) float64 { return row[g] }))
			p.Foreign = !slices.ContainsFunc(row, func(value float64) bool { return value != 0 })
			predictions = append(predictions, p)
		}
	}
	return predictions, nil
}

// A term is one machine's weight on a feature.
type term struct {
	machine int
	weight  float64
}

// A termTable holds the terms of each column of new graphs' features.
type termTable struct {
	// The terms of the column whose key has the place p among theirs are all[start[p]:start[p+1]].
	places []uint32
	start  []int
	all    []term
}

func (t *termTable) of(column int) []term {
	return t.all[t.start[t.places[column]]:t.start[t.places[column]+1]]
}

// terms takes what [sortedKeys] returns.
func (m *Model) terms(keys []wl.Color, places []uint32) *termTable {
	// each visits the terms of those keys, machine by machine. All lists ascend, so they are merged.
	each := func(visit func(place int, t term)) {
		for i, machine := range m.machines.Machines {
			place := 0
			for k, known := range machine.Support {
				if place = seek(keys, place, m.keys[known]); place < len(keys) && keys[place] == m.keys[known] {
					visit(place, term{i, machine.Coefficients[k]})
				}
			}
		}
	}
	next := make([]int, len(keys)+2)
	each(func(place int, _ term) { next[place+2]++ })
	for i := 1; i < len(next); i++ {
		next[i] += next[i-1]
	}
	all := make([]term, next[len(next)-1])
	each(func(place int, t term) {
		all[next[place+1]] = t
		next[place+1]++
	})
	return &termTable{places, next, all}
}

// seek returns the first place from another on whose key is not below a given one. It is quick if that is near.
func seek(keys []wl.Color, from int, key wl.Color) int {
	step := 1
	for ; from+step <= len(keys) && keys[from+step-1].Compare(key) < 0; step *= 2 {
		from += step
	}
	further, _ := slices.BinarySearchFunc(keys[from:min(len(keys), from+step-1)], key, wl.Color.Compare)
	return from + further
}

// A cell is a feature that both a graph and the model have.
type cell struct {
	column int
	value  float64
}

func (m *Model) predictByFeatures(ctx context.Context, graphs graph.Collection, settings kernel.Options, reasons int) ([]Prediction, error) {
	features, err := kernel.Features(ctx, graphs, settings)
	if err != nil {
		return nil, err
	}
	keys, places, err := sortedKeys(ctx, features, settings.Threads)
	if err != nil {
		return nil, err
	}
	terms := m.terms(keys, places)
	predictions, decisions := make([]Prediction, len(graphs)), make([]float64, len(m.machines.Machines))
	var cells []cell
	for g := range graphs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		columns, values := features.Row(g)
		cells = cells[:0]
		for k, column := range columns {
			if len(terms.of(int(column))) > 0 {
				cells = append(cells, cell{int(column), values[k]})
			}
		}
		for i, machine := range m.machines.Machines {
			decisions[i] = machine.Bias
		}
		for _, c := range cells {
			for _, t := range terms.of(c.column) {
				decisions[t.machine] += float64(t.weight * c.value)
			}
		}
		p, machine, sign := m.decide(decisions)
		if p.Foreign = len(cells) == 0; reasons > 0 {
			for _, c := range heaviest(cells, terms, machine, reasons) {
				p.Reasons = append(p.Reasons, Reason{features.Describe(c.column), features.Round(c.column), sign * c.value})
			}
		}
		predictions[g] = p
	}
	return predictions, nil
}

// heaviest returns the cells that move one machine's decision most, valued by what they add to it.
func heaviest(cells []cell, terms *termTable, machine, limit int) (weighed []cell) {
	for _, c := range cells {
		for _, t := range terms.of(c.column) {
			if t.machine == machine && t.weight != 0 {
				weighed = append(weighed, cell{c.column, t.weight * c.value})
			}
		}
	}
	slices.SortStableFunc(weighed, func(a, b cell) int { return cmp.Compare(math.Abs(b.value), math.Abs(a.value)) })
	return weighed[:min(limit, len(weighed))]
}

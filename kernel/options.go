package kernel

import (
	"errors"
	"fmt"

	"github.com/leman-graph/leman/wl"
)

// DefaultRounds is the usual number of rounds, and MaxRounds the most.
const (
	DefaultRounds = 5
	MaxRounds     = 1000
)

// Options choose a kernel. The zero value is the subtree kernel with five rounds, on all cores.
type Options struct {
	// Base is the kernel that is summed over the rounds, or nil for [Vertex].
	Base Base
	// Rounds is H, for the sum over rounds 0..H, or nil for [DefaultRounds].
	Rounds *int
	// Coloring chooses the colours, as for [wl.Sequences]. Only a method other than 1-WL may
	// have rounds of its own, which then give round 1 in place of its stable colours.
	// Its IgnoreEdgeLabels, Threads and Progress give way to the fields here.
	Coloring wl.Options
	// UseEdgeLabels makes refinement read the labels of edges.
	UseEdgeLabels bool
	// Normalize takes the cosine of the summed kernel. A graph with no features gets 0.
	Normalize bool

	// Threads limits the number of threads, if it is positive. Results do not depend on it.
	Threads int
	// Progress, if not nil, is told how far each stage has come. Calls never overlap.
	Progress func(stage string, done, total int)
}

// completed fills in the defaults.
func (o Options) completed() Options {
	if o.Base == nil {
		o.Base = Vertex
	}
	if o.Rounds == nil {
		o.Rounds = new(DefaultRounds)
	}
	o.Coloring.IgnoreEdgeLabels, o.Coloring.Threads, o.Coloring.Progress = !o.UseEdgeLabels, o.Threads, o.Progress
	return o
}

// Check returns the error that a call with these options would, for any graphs.
func (o Options) Check() error {
	o = o.completed()
	if *o.Rounds < 0 || *o.Rounds > MaxRounds {
		return fmt.Errorf("the rounds must be from 0 to %d, not %d", MaxRounds, *o.Rounds)
	}
	if o.Coloring.Rounds != nil && o.Coloring.IsOneWL() {
		return errors.New("under 1-WL, a kernel's rounds go in its own options, not in those of its colouring")
	}
	switch base := o.Base.(type) {
	case RandomWalk:
		if err := base.check(); err != nil {
			return err
		}
	case FeatureMap, Pairwise:
	default:
		return fmt.Errorf("the base kernel %s is neither a FeatureMap nor Pairwise", base)
	}
	return o.Coloring.Check()
}

// String names the features, as "vertex, 5 rounds, 1-wl". It leaves out normalisation.
func (o Options) String() string {
	o = o.completed()
	text := fmt.Sprintf("%s, %d rounds, %s", o.Base, *o.Rounds, o.Coloring)
	switch {
	case o.Coloring.IgnoreLabels:
		return text + ", no labels"
	case o.UseEdgeLabels:
		return text + ", edge labels"
	}
	return text
}

package svm

import (
	"iter"
	"math"
	"slices"
)

// A Model is a trained classifier.
type Model struct {
	// Classes are those that had samples, in ascending order.
	Classes []int
	// Machines has one for each two classes, in the order of [Pairs].
	Machines []Machine
}

// A Machine separates two classes.
type Machine struct {
	// Negative is the lower class and Positive the higher, which a decision above 0 favours.
	Negative, Positive int
	// Support lists the support vectors in ascending order. A sample's decision is Bias plus the
	// sum of their Coefficients times its kernel with them.
	Support      []int
	Coefficients []float64
	Bias         float64
	// HeldOut is the decision for each sample that was held out, in their order.
	HeldOut []float64

	// Objective is the dual's, as LIBSVM prints it: ½αᵀQα − Σα.
	Objective  float64
	Iterations int
	// Converged is false if the solver stopped short of the tolerance, at the bound on iterations
	// or at the limit of its arithmetic. The machine is then usable, but not the best.
	Converged bool
}

// Pairs yields each two classes, the earlier first, in lexicographic order.
func Pairs(classes []int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i, negative := range classes {
			for _, positive := range classes[i+1:] {
				if !yield(negative, positive) {
					return
				}
			}
		}
	}
}

// Unconverged counts the machines that did not converge.
func (m *Model) Unconverged() (count int) {
	for _, machine := range m.Machines {
		if !machine.Converged {
			count++
		}
	}
	return count
}

// Decisions returns each machine's decision for a new sample. Kernel gives its value with one of
// the samples of the training matrix, and is asked only about support vectors.
func (m *Model) Decisions(kernel func(sample int) float64) []float64 {
	decisions := make([]float64, len(m.Machines))
	for i, machine := range m.Machines {
		decisions[i] = machine.Bias
		for k, sample := range machine.Support {
			decisions[i] += float64(machine.Coefficients[k] * kernel(sample))
		}
	}
	return decisions
}

// A Verdict is the outcome of a vote.
type Verdict struct {
	// Class has the most votes, and is the lowest that has. LIBSVM takes the first in its file.
	Class int
	// Rival is the class that it beats most narrowly, or loses to most widely, and Machine is the
	// place of the machine for the two. Both are -1 if there is one class.
	Rival, Machine int
	// Margin is that machine's decision, with its sign turned in favour of Class.
	Margin float64
}

// Vote takes the decision of each machine, in order, and chooses a class.
func (m *Model) Vote(decision func(machine int) float64) Verdict {
	votes, machine := make([]int, len(m.Classes)), 0
	for a := range votes {
		for b := a + 1; b < len(votes); b, machine = b+1, machine+1 {
			// A tie goes to the higher class, as in LIBSVM.
			if decision(machine) >= 0 {
				votes[b]++
			} else {
				votes[a]++
			}
		}
	}
	verdict := Verdict{Class: m.Classes[slices.Index(votes, slices.Max(votes))], Rival: -1, Machine: -1, Margin: math.Inf(1)}
	for i := range m.Machines {
		switch machine := &m.Machines[i]; {
		case machine.Positive == verdict.Class && decision(i) < verdict.Margin:
			verdict.Rival, verdict.Machine, verdict.Margin = machine.Negative, i, decision(i)
		case machine.Negative == verdict.Class && -decision(i) < verdict.Margin:
			verdict.Rival, verdict.Machine, verdict.Margin = machine.Positive, i, -decision(i)
		}
	}
	return verdict
}

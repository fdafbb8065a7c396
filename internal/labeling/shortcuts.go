package labeling

import (
	"math"
	"slices"
)

// The short cuts of a quick search skip only leaves that cannot be the best, or that mirror others.

const (
	// shallow is the number of levels that cost less to search than to spare.
	shallow = 2
	// mostSurveyed is the number of children up to which a node looks at all before it enters any.
	mostSurveyed = 32
)

// cutsShort reports whether the search may take short cuts, and could gain by them.
func (s *Search) cutsShort() bool {
	return s.Quick && s.graph.Vertices() > wordSize && !s.cells.Discrete()
}

// survey joins the children of a new node that mirror each other, and marks those whose own
// steps already lose to another's. Otherwise each level whose best child is not its first would
// double the time, as it does on the graphs of Cai, Fürer and Immerman.
func (s *Search) survey(n *node) {
	children, orbits := s.children(n)
	if !s.cutsShort() || !s.ahead || len(children) > mostSurveyed || len(s.nodes) <= shallow {
		return
	}
	n.applied = s.group.Generators() // finding one anew costs less than reading them all
	rivals := make([]int, 0, mostSurveyed)
	for i, v := range children {
		if int(orbits[i]) != i {
			continue
		}
		if slices.ContainsFunc(rivals, func(rival int) bool { return s.mirrors(children[rival], v) }) {
			s.joinOrbits(n)
		} else {
			rivals = append(rivals, i)
		}
	}
	if len(rivals) > 1 {
		rivals = s.dropBeaten(n, rivals)
	}
	if n.applied = 0; len(rivals) == 1 {
		n.applied = math.MaxInt // the only orbit that matters is complete
	}
}

// dropBeaten runs the steps of some children, and marks and removes those that lose to another.
func (s *Search) dropBeaten(n *node, rivals []int) []int {
	children, _ := s.children(n)
	for _, i := range rivals {
		s.cells.Isolate(children[i])
		_ = s.refine() && s.settle() // only a cancelled job stops a path that is ahead
		s.steps[i] = append(s.steps[i][:0], s.trace[n.traced:s.traced]...)
		s.returnTo(n)
	}
	for _, i := range rivals {
		for _, j := range rivals {
			both := min(len(s.steps[i]), len(s.steps[j]))
			if slices.Compare(s.steps[i][:both], s.steps[j][:both]) > 0 {
				n.beaten |= 1 << i
			}
		}
	}
	return slices.DeleteFunc(rivals, n.isBeaten)
}

// enter refines the child that was just isolated, and reports whether to go on below it.
func (s *Search) enter() bool {
	n := &s.nodes[len(s.nodes)-1]
	children, _ := s.children(n)
	switch {
	case !s.refine():
		return false
	case !s.cutsShort() || n.current == n.best || s.depth-len(s.nodes) <= shallow:
		return true
	case s.ahead:
		return s.overtake(n)
	}
	return !s.mirrors(children[n.best], children[n.current])
}

// overtake moves on from a child that is ahead to the best of those that follow, as far as the
// first that ties, so that only one of them is searched to its leaves. It refines that one.
func (s *Search) overtake(n *node) bool {
	children, orbits := s.children(n)
	s.trace = s.trace[:s.traced]
	for next := n.current + 1; next < len(children) && !s.job.Stopped(); next++ {
		if int(orbits[next]) != next {
			continue
		}
		s.returnTo(n)
		s.ahead = false
		s.cells.Isolate(children[next])
		if alive := s.refine(); s.ahead {
			n.current = next
		} else if alive || s.traced == len(s.trace) {
			break
		}
	}
	s.returnTo(n)
	s.ahead = true
	s.cells.Isolate(children[n.current])
	return s.refine()
}

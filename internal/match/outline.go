package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/leman-graph/leman/pattern"
)

// A purpose is what a search is for.
type purpose int

const (
	forTotals purpose = iota
	forRoots
	forListing
)

func countingFor(rooted bool) purpose {
	if rooted {
		return forRoots
	}
	return forTotals
}

// An outline is the choices behind a plan.
type outline struct {
	// order lists the pattern's vertices: the core as it is placed, and then the tail.
	order []int
	core  int
	// ascending says that the first placed of some symmetric vertices takes the lowest
	// rank among them, which suits dense patterns. The highest suits sparse ones.
	ascending bool
	guess     float64
}

// A model guesses the size of a search from a few averages. It only draws up the shortlist.
type model struct {
	vertices float64 // in a part
	degree   float64 // at the end of a random edge
	// shares holds the fraction of all vertices that each pattern vertex may take.
	shares []float64
}

// closure is the chance assumed for an edge between two vertices that are already close.
const closure = 0.2

func (h *host) model() *model {
	const samples = 64
	m := &model{vertices: float64(h.Vertices()+1) / float64(max(1, h.Parts())), degree: 1}
	for i := 0; i < samples && len(h.Head) > 0; i++ {
		m.degree += float64(float64(h.Degree(h.Head[(2*i+1)*len(h.Head)/(2*samples)])) / samples)
	}
	for _, d := range h.domains {
		share := 1.0
		if d.filtered {
			// Neighbours fall in a filtered domain far more often than random vertices do.
			share = math.Sqrt(float64(len(d.members)+1) / float64(h.Vertices()+1))
		}
		m.shares = append(m.shares, share)
	}
	return m
}

// branches guesses the number of candidates for v.
func (m *model) branches(p pattern.Pattern, v int, placed, reached pattern.Set) float64 {
	n := m.vertices
	if links := (p.Neighbors(v) & placed).Len(); links > 0 {
		n = m.degree
		for range links - 1 {
			n *= closure
		}
	} else if p.Neighbors(v)&reached != 0 {
		n = min(n, m.degree*m.degree)
	}
	return n * m.shares[v]
}

// outline orders the core greedily from start, always taking the vertex with the fewest
// candidates, and among equals the one that constrains the most others.
func (m *model) outline(p pattern.Pattern, tail pattern.Set, start int) outline {
	o := outline{order: make([]int, 0, p.NumVertices())}
	var placed, reached pattern.Set
	nodes := 1.0
	for v, fewest := start, m.branches(p, start, 0, 0); v >= 0; {
		nodes = float64(nodes * fewest)
		o.order, o.guess = append(o.order, v), o.guess+nodes
		placed, reached = placed|1<<v, reached|p.Neighbors(v)
		for w := range (p.Neighbors(v) &^ placed).All() {
			nodes *= min(1, m.branches(p, w, placed, reached))
		}
		v, fewest = -1, math.Inf(1)
		for w := range (p.Vertices() &^ placed &^ tail).All() {
			if n := m.branches(p, w, placed, reached) * (float64(1024-p.Neighbors(w).Len()) / 1024); n < fewest {
				v, fewest = w, n
			}
		}
		fewest = max(1, fewest)
	}
	o.core = len(o.order)
	o.order = slices.AppendSeq(o.order, tail.All())
	return o
}

// The shortlist crosses at most this many tails with this many first vertices.
const (
	maxTails  = 12
	maxStarts = 5
)

// shortlist returns the outlines to try, the likeliest first.
func (m *model) shortlist(q Query, purpose purpose) []outline {
	p := q.Pattern
	starts := slices.Collect(p.Vertices().All())
	slices.SortStableFunc(starts, func(u, v int) int {
		return cmp.Or(cmp.Compare(m.shares[u], m.shares[v]), p.Neighbors(v).Len()-p.Neighbors(u).Len())
	})
	var all []outline
	for _, tail := range q.tails(purpose) {
		tried := 0
		for _, start := range starts {
			if !tail.Has(start) && tried < maxStarts {
				all = append(all, m.outline(p, tail, start))
				tried++
			}
		}
	}
	slices.SortStableFunc(all, func(a, b outline) int { return cmp.Compare(a.guess, b.guess) })
	if p.Automorphisms() == 1 {
		return all
	}
	var bothWays []outline
	for _, o := range all {
		mirrored := o
		mirrored.ascending = true
		bothWays = append(bothWays, o, mirrored)
	}
	return bothWays
}

// A shape is the same for outlines that differ only by a symmetry.
type shape struct {
	pattern.Pattern
	core      int
	ascending bool
}

func (o outline) shape(p pattern.Pattern) shape {
	return shape{p.Induced(o.order), o.core, o.ascending}
}

// variations returns the outlines that place one vertex of the core at another time, and leave
// no more vertices without a placed neighbour. The shortest moves come first.
func (o outline) variations(p pattern.Pattern) (all []outline) {
	leaps := func(order []int) (n int) {
		for depth, v := range order[:o.core] {
			if p.Neighbors(v)&pattern.SetOf(order[:depth]...) == 0 {
				n++
			}
		}
		return n
	}
	for distance := 1; distance < o.core; distance++ {
		for early, late := 0, distance; late < o.core; early, late = early+1, late+1 {
			for _, move := range [][2]int{{early, late}, {late, early}} {
				order := slices.Insert(slices.Delete(slices.Clone(o.order), move[0], move[0]+1), move[1], o.order[move[0]])
				if leaps(order) <= leaps(o.order) {
					all = append(all, outline{order: order, core: o.core, ascending: o.ascending})
				}
			}
		}
	}
	return all
}

// tails returns the sets of vertices that are worth counting in closed form. A tail has no
// edge inside, leaves a core, and each of its classes of twins competes for host vertices
// with at most one other.
func (q Query) tails(purpose purpose) []pattern.Set {
	p := q.Pattern
	if purpose == forListing || p.NumVertices() == 1 {
		return []pattern.Set{0}
	}
	var classes, tails []pattern.Set
	for rest := p.Vertices(); rest != 0; {
		class := pattern.SetOf(rest.Min())
		if !q.Induced {
			class = twins(p, rest.Min(), rest)
		}
		rest &^= class
		if class == p.Vertices() {
			class &^= 1
		}
		classes = append(classes, class)
	}
	ends := func(tail pattern.Set) (n int) {
		for v := range tail.All() {
			n += p.Neighbors(v).Len()
		}
		return n
	}
	best := func(tails []pattern.Set, most int) []pattern.Set {
		slices.SortFunc(tails, func(a, b pattern.Set) int { return cmp.Or(b.Len()-a.Len(), ends(a)-ends(b), cmp.Compare(a, b)) })
		tails = slices.Compact(tails)
		return tails[:min(len(tails), most)]
	}
	classes = best(classes, len(classes))
	if q.Induced {
		return classes
	}
	for i := range classes {
		for j := i; j < len(classes); j++ {
			tails = append(tails, growTail(p, append([]pattern.Set{classes[i], classes[j]}, classes...)))
		}
	}
	return append(best(tails, maxTails*2/3), classes[:min(len(classes), maxTails/3)]...)
}

// growTail takes each of the classes in turn, if the tail stays valid with it.
func growTail(p pattern.Pattern, classes []pattern.Set) pattern.Set {
	var tail, firsts, paired pattern.Set
	for _, class := range classes {
		v := class.Min()
		if (class|p.Neighbors(v))&tail != 0 || tail|class == p.Vertices() {
			continue
		}
		if others := rivals(p, v, firsts); others.Len() <= 1 && others&paired == 0 {
			tail, firsts = tail|class, firsts|1<<v
			if others != 0 {
				paired |= others | 1<<v
			}
		}
	}
	return tail
}

// rivals returns the vertices of among whose labels allow them the same image as v.
func rivals(p pattern.Pattern, v int, among pattern.Set) pattern.Set {
	label := p.VertexLabel(v)
	for w := range among.All() {
		if other := p.VertexLabel(w); label != "" && other != "" && label != other {
			among &^= 1 << w
		}
	}
	return among
}

// twins returns the vertices of among that have v's label and exactly its edges.
func twins(p pattern.Pattern, v int, among pattern.Set) pattern.Set {
	for w := range among.All() {
		same := p.Neighbors(v) == p.Neighbors(w) && p.VertexLabel(v) == p.VertexLabel(w)
		for u := range p.Neighbors(v).All() {
			same = same && p.HasEdge(u, v) == p.HasEdge(u, w) && p.HasEdge(v, u) == p.HasEdge(w, u) &&
				p.EdgeLabel(u, v) == p.EdgeLabel(u, w) && p.EdgeLabel(v, u) == p.EdgeLabel(w, u)
		}
		if !same {
			among &^= 1 << w
		}
	}
	return among
}

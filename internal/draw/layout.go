package draw

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/planarity"
	"github.com/leman-graph/leman/pattern"
)

// Layout places the vertices of p so that the closest two of a component are 1 apart. A planar
// pattern gets no crossings and any other few, and vertices keep off edges. The same pattern
// always gets the same result. Components stand side by side, in rows.
func Layout(p pattern.Pattern) []Point {
	const rowWidth = 4
	points := make([]Point, p.NumVertices())
	var x, y, rowHeight float64
	components := p.Components(p.Vertices())
	slices.SortStableFunc(components, func(a, b pattern.Set) int { return b.Len() - a.Len() })
	for _, component := range components {
		vertices := slices.Collect(component.All())
		placed := newShape(p.Skeleton().Induced(vertices)).layout()
		corner, size := bounds(placed)
		if x > 0 && x+real(size) > rowWidth {
			x, y, rowHeight = 0, y+rowHeight+1, 0
		}
		rowHeight = max(rowHeight, imag(size))
		for i, v := range vertices {
			points[v] = placed[i] - corner + complex(x, y+(rowHeight-imag(size))/2)
		}
		x += real(size) + 1
	}
	return points
}

// A shape is a connected pattern without labels or direction, and the state of its layout.
type shape struct {
	pattern.Pattern
	n      int
	edges  []pattern.Edge
	hops   [pattern.MaxVertices][pattern.MaxVertices]float64
	planar bool
	rng    *rand.Rand
}

func newShape(p pattern.Pattern) *shape {
	s := &shape{Pattern: p, n: p.NumVertices(), edges: p.Edges(), planar: isPlanar(p), rng: rand.New(rand.NewPCG(1, 1))}
	for v := range s.n {
		for ball := pattern.SetOf(v); ball != p.Vertices(); {
			for u := range (p.Vertices() &^ ball).All() {
				s.hops[v][u]++
			}
			for u := range ball.All() {
				ball |= p.Neighbors(u)
			}
		}
	}
	return s
}

func isPlanar(p pattern.Pattern) bool {
	spec := graph.Spec{Vertices: p.NumVertices()}
	for _, e := range p.Edges() {
		spec.Edges = append(spec.Edges, graph.Edge{From: uint32(e.From), To: uint32(e.To)})
	}
	g, _ := graph.New(spec)                                // a pattern is a valid graph
	planar, _ := planarity.Planar(context.Background(), g) // fails only when cancelled
	return planar
}

// layout takes the best of some regular drawings, and gives up regularity only for clarity.
func (s *shape) layout() []Point {
	for _, hops := range s.hops[:s.n] {
		if slices.Contains(hops[:s.n], float64(s.n-1)) { // a path, from one end
			points := make([]Point, s.n)
			for v := range points {
				points[v] = complex(hops[v], 0)
			}
			return points
		}
	}
	best := s.judge(s.pinned(slices.Collect(s.Vertices().All())))
	consider := func(points []Point, margin float64) {
		if d := s.judge(points); d.cost < best.cost-margin {
			best = d
		}
	}
	// A near-clique is best known as a polygon, whatever its crossings.
	if gaps := s.n*(s.n-1)/2 - len(s.edges); s.planar || gaps > len(s.edges)/4 {
		for range 16 {
			consider(s.relaxed(), tiny)
		}
		for _, cycle := range s.holes() {
			consider(s.pinned(cycle), tiny)
		}
		if s.planar && (best.crossings > 0 || best.crowding > 1) {
			starts := s.uncrossed()
			for try := range 4 {
				consider(s.annealed(starts[try%len(starts)].points), 1)
			}
		}
		for try := 0; try < 2 && (best.crowding > 1 || best.crossings > 0); try++ {
			consider(s.annealed(best.points), 1)
		}
	}
	points, closest := s.upright(best.points), math.Inf(1)
	for v := range points {
		for u := range v {
			closest = min(closest, length(points[u]-points[v]))
		}
	}
	for v := range points {
		points[v] = times(points[v], 1/closest)
	}
	return points
}

// A drawing is a placing of the vertices, with its faults.
type drawing struct {
	points         []Point
	crossings      int
	crowding, cost float64
}

// judge weighs crossings, vertices near other things, and distances unlike those in the
// pattern. The result does not depend on scale.
func (s *shape) judge(points []Point) drawing {
	d := drawing{points: points}
	var sum, squares, extent float64
	for v := range points {
		for u := range v {
			apart := length(points[u] - points[v])
			ratio := apart / s.hops[u][v]
			sum, squares, extent = sum+ratio, squares+ratio*ratio, max(extent, apart)
		}
	}
	room := 0.9 * extent / float64(s.n+1) // the least that a vertex should have around it
	crowd := func(gap, wanted float64) {
		if gap < wanted {
			d.crowding += 4 * (wanted/gap - 1)
		}
	}
	for v, p := range points {
		for _, q := range points[:v] {
			crowd(length(p-q), 1.2*room)
		}
		for _, e := range s.edges {
			if e.From != v && e.To != v {
				crowd(length(fromSegment(p, points[e.From], points[e.To])), 0.7*room)
			}
		}
	}
	for i, e := range s.edges {
		for _, f := range s.edges[:i] {
			if crosses(points[e.From], points[e.To], points[f.From], points[f.To]) {
				d.crossings++
			}
		}
	}
	perCrossing := 1.5
	if s.planar {
		perCrossing = 1e6
	}
	stress := 1 - sum*sum/squares/float64(s.n*(s.n-1)/2)
	d.cost = perCrossing*float64(d.crossings) + d.crowding + 4*float64(s.n)*stress
	return d
}

func (s *shape) jitter() Point { return complex(s.rng.NormFloat64(), s.rng.NormFloat64()) }

// relaxed majorises stress from a random start, so that distances approach those in the pattern.
func (s *shape) relaxed() []Point {
	const overshoot = 1.8 // straightens chains far sooner than exact steps do
	points := make([]Point, s.n)
	for v := range points {
		points[v] = s.jitter()
	}
	for range 300 {
		for v := range points {
			var target Point
			var total float64
			for u, p := range points {
				if hops := s.hops[u][v]; u != v {
					target += times(p+times(unit(points[v]-p), hops), 1/(hops*hops))
					total += 1 / (hops * hops)
				}
			}
			points[v] += times(times(target, 1/total)-points[v], overshoot)
		}
	}
	return points
}

// pinned is Tutte's drawing: some vertices on a polygon, and each other amid its neighbours.
// It has no crossing if the polygon is a face of a 3-connected planar pattern.
func (s *shape) pinned(polygon []int) []Point {
	points := make([]Point, s.n)
	for i, v := range polygon {
		points[v] = corner(i, len(polygon))
	}
	free := s.Vertices() &^ pattern.SetOf(polygon...)
	for range 100 {
		for v := range free.All() {
			points[v] = 0
			for u := range s.Neighbors(v).All() {
				points[v] += times(points[u], 1/float64(s.Neighbors(v).Len()))
			}
		}
	}
	return points
}

// uncrossed returns drawings of a planar shape, best first. It adds edges until all faces are
// triangles, which makes the shape 3-connected, and puts each triangle outside in turn. At
// least one is a face, and so gives no crossing.
func (s *shape) uncrossed() (drawings []drawing) {
	full := s.Pattern
	for hops := 2.0; hops < float64(s.n); hops++ {
		for v := range s.n {
			for u := range v {
				if s.hops[u][v] == hops && isPlanar(full.WithEdge(u, v)) {
					full = full.WithEdge(u, v)
				}
			}
		}
	}
	frame := newShape(full)
	for _, e := range frame.edges {
		for third := range (full.Neighbors(e.From) & full.Neighbors(e.To)).All() {
			if third > e.To {
				drawings = append(drawings, s.judge(frame.pinned([]int{e.From, e.To, third})))
			}
		}
	}
	slices.SortStableFunc(drawings, func(a, b drawing) int { return cmp.Compare(a.cost, b.cost) })
	return drawings
}

// holes returns some cycles without chords, which are the likely faces.
func (s *shape) holes() (cycles [][]int) {
	const most = 200
	var extend func(path []int, allowed pattern.Set)
	extend = func(path []int, allowed pattern.Set) {
		last := path[len(path)-1]
		for v := range (s.Neighbors(last) & allowed).All() {
			switch {
			case len(cycles) == most:
				return
			case len(path) == 1:
				extend(append(path, v), allowed&^pattern.SetOf(v))
			case !s.HasEdge(v, path[0]):
				extend(append(path, v), allowed&^s.Neighbors(last))
			case v > path[1]:
				cycles = append(cycles, append(slices.Clone(path), v))
			}
		}
	}
	for v := range s.n {
		extend([]int{v}, s.Vertices()&^(1<<v-1)&^pattern.SetOf(v))
	}
	return cycles
}

// annealed moves one vertex at a time, accepting fewer and fewer moves for the worse.
func (s *shape) annealed(start []Point) []Point {
	now := s.judge(slices.Clone(start))
	moves := 600 * s.n
	for move := range moves {
		heat := math.Pow(0.005, float64(move)/float64(moves))
		_, size := bounds(now.points)
		v := s.rng.IntN(s.n)
		was, from, reach := now.points[v], v, 0.3*math.Sqrt(heat)
		if move%4 == 0 { // a jump, since small steps cannot take a vertex across an edge
			from, reach = s.rng.IntN(s.n), 0.15
		}
		now.points[v] = now.points[from] + times(s.jitter(), reach*length(size))
		if next := s.judge(now.points); next.cost < now.cost+3*heat*s.rng.ExpFloat64() {
			now = next
		} else {
			now.points[v] = was
		}
	}
	return now.points
}

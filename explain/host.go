package explain

import (
	"context"
	"slices"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/planarity"
)

// A Host describes the graphs that a plan was made for.
type Host struct {
	// StandIn says that no graph was given, so the numbers are those of a generated one.
	StandIn bool
	// Vertices and Edges are sums over the graphs.
	Graphs, Vertices, Edges int
	// MaxDegree is the most neighbours that a vertex has, ignoring direction.
	MaxDegree int
	// Balls has an entry for each radius that a guarantee needed, in ascending order.
	Balls []Balls
}

// Balls tells what holds for all the balls of one radius, each less its centre, ignoring direction.
type Balls struct {
	Radius int
	Planar Answer
	// Treewidth is an upper bound, or [NoBound].
	Treewidth int
	// GaveUp says that the work limit was reached. The other fields are still true.
	GaveUp bool
}

// An Answer is the outcome of a test that may be given up.
type Answer int

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

// NoBound stands for a treewidth for which no bound of 14 or less was found. A higher one
// would be of no use, since Theorem 6 gives k=14 for the largest patterns.
const NoBound = 15

func hostOf(graphs graph.Collection, standIn bool) Host {
	h := Host{StandIn: standIn, Graphs: len(graphs)}
	for _, g := range graphs {
		h.Vertices += g.NumVertices()
		h.Edges += g.NumEdges()
		h.MaxDegree = max(h.MaxDegree, graph.Summarize(g.Undirected()).MaxDegree)
	}
	return h
}

// A budget limits work, in steps of about one look at an edge.
type budget struct {
	ctx         context.Context
	left, since int
}

// spend takes some steps, and is false once they have run out or the context has ended.
func (b *budget) spend(steps int) bool {
	b.left -= steps
	if b.since += steps; b.since > 1<<14 {
		if b.since = 0; b.ctx.Err() != nil {
			b.left = -1
		}
	}
	return b.left >= 0
}

// workLimit returns the steps allowed for the whole graphs, and again for each radius.
func (h *Host) workLimit() int { return 20_000_000 + 10*(h.Vertices+h.Edges) }

// A survey examines the host's balls when they are first asked about.
type survey struct {
	graphs graph.Collection
	host   *Host
	wholes []whole
}

// A whole is an undirected graph with what all its balls inherit from it.
type whole struct {
	*graph.Graph
	planar bool
	width  int
}

func (s *survey) balls(ctx context.Context, radius int) (Balls, error) {
	at, known := slices.BinarySearchFunc(s.host.Balls, radius, func(b Balls, r int) int { return b.Radius - r })
	if known {
		return s.host.Balls[at], nil
	}
	work := &budget{ctx: ctx, left: s.host.workLimit()}
	for _, g := range s.graphs[len(s.wholes):] {
		planar, err := planarity.Planar(ctx, g.Undirected())
		if err != nil {
			return Balls{}, err
		}
		s.wholes = append(s.wholes, whole{g.Undirected(), planar, widthBound(g.Undirected(), work)})
	}
	b, err := examine(s.wholes, radius, &budget{ctx: ctx, left: s.host.workLimit()})
	s.host.Balls = slices.Insert(s.host.Balls, at, b)
	return b, err
}

func examine(wholes []whole, radius int, work *budget) (Balls, error) {
	b := Balls{Radius: radius, Planar: Yes}
	for _, w := range wholes {
		if err := b.include(w, work); err != nil {
			return b, err
		}
	}
	return b, work.ctx.Err()
}

// include weakens b until it holds for the balls of one more graph. It looks at them only
// while they might show more than the graph as a whole does.
func (b *Balls) include(w whole, work *budget) error {
	planarityOpen := func() bool { return b.Planar == Yes && !w.planar }
	cutter, hub := ballCutter{g: w.Graph}, hubOf(w.Graph)
	for i := 0; i < w.NumVertices() && (planarityOpen() || b.Treewidth < w.width); i++ {
		// The hub's ball is the likeliest to settle both questions at once.
		ball := cutter.around((hub+i)%w.NumVertices(), b.Radius, work)
		if ball != nil && b.Treewidth < w.width {
			b.Treewidth = max(b.Treewidth, min(w.width, widthBound(ball, work)))
		}
		if ball != nil && planarityOpen() {
			if planar, err := planarity.Planar(work.ctx, ball); err != nil {
				return err
			} else if !planar {
				b.Planar = No
			}
		}
		if ball == nil || work.left < 0 {
			if b.GaveUp, b.Treewidth = true, max(b.Treewidth, w.width); planarityOpen() {
				b.Planar = Unknown
			}
		}
	}
	return nil
}

func hubOf(g *graph.Graph) (hub int) {
	for v := range g.NumVertices() {
		if g.Degree(v) > g.Degree(hub) {
			hub = v
		}
	}
	return hub
}

// A ballCutter takes balls out of an undirected graph.
type ballCutter struct {
	g *graph.Graph
	// members lists the last ball from its centre outward, and place has their positions from 1.
	members, place []uint32
}

// around returns the ball without its centre, or nil if the work runs out.
func (c *ballCutter) around(centre, radius int, work *budget) *graph.Graph {
	if !c.gather(centre, radius, work) {
		return nil
	}
	rest := c.members[1:]
	spec := graph.Spec{Vertices: len(rest)}
	for i, v := range rest {
		// A hub lies in many small balls, and must not be scanned for each of them.
		candidates := c.g.Neighbors(int(v))
		isHub := len(candidates) > 8*i
		if isHub {
			candidates = rest[:i]
		}
		if !work.spend(1 + len(candidates)) {
			return nil
		}
		for _, u := range candidates {
			if j := int(c.place[u]) - 2; j >= 0 && j < i && (!isHub || c.g.HasEdge(int(u), int(v))) {
				spec.Edges = append(spec.Edges, graph.Edge{From: uint32(j), To: uint32(i)})
			}
		}
	}
	const stepsToBuildAndTest = 4
	if !work.spend(stepsToBuildAndTest * (len(rest) + len(spec.Edges))) {
		return nil
	}
	ball, _ := graph.New(spec) // a subgraph of a graph is valid
	return ball
}

func (c *ballCutter) gather(centre, radius int, work *budget) bool {
	if c.place == nil {
		c.place = make([]uint32, c.g.NumVertices())
	}
	for _, v := range c.members {
		c.place[v] = 0
	}
	c.members, c.place[centre] = append(c.members[:0], uint32(centre)), 1
	for inner := 0; radius > 0; radius-- {
		layer := c.members[inner:]
		inner = len(c.members)
		for _, v := range layer {
			if !work.spend(1 + c.g.Degree(int(v))) {
				return false
			}
			for _, u := range c.g.Neighbors(int(v)) {
				if c.place[u] == 0 {
					c.members = append(c.members, u)
					c.place[u] = uint32(len(c.members))
				}
			}
		}
	}
	return true
}

// Package homs counts the homomorphisms of any connected pattern, with labels and
// direction, in time that follows the pattern's width and not the size of the count.
//
// A piece of the pattern that hangs on one vertex or one edge is counted first, into a table
// that weights that vertex or edge. For each piece, and for the core that remains, a search
// picks a few vertices to fix in nested loops. All else is then sparse vectors over the
// host, which are pushed along edges and multiplied, and each is kept for as long as the
// fixed vertices that it reads stay put. No table has more rows than the host has arcs. Where
// degrees vary widely, a piece is counted in cases that keep the large ones out of inner loops.
package homs

import (
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

// Count returns the homomorphisms of p, which must be connected and have an edge, modulo
// 2^(64·limbs). With no roots there is a row for each part. With one, there is a row for each
// vertex, as the image of p's vertex 0. With two, p's vertices 0 and 1 must be adjacent and
// there is a row for each edge; Up has vertex 0 at the edge's lower end.
//
// The empty label matches any, and an undirected edge of p needs both arcs of a directed host.
// If the job has a share, the rows count some of the homomorphisms, and those of all shares add up.
func Count(job *parallel.Job, g *ranked.Attributed, p pattern.Pattern, roots, limbs int) tally.Table {
	return count(job, g, p, roots, limbs, tuning{})
}

// Forecast estimates the time of [Count] on one thread, in nanoseconds.
func Forecast(host *Profile, p pattern.Pattern, roots, limbs int) (time float64) {
	const perWideLimb = 3 // beside arithmetic on machine words
	for _, s := range newProgram(host, p, roots, tuning{hasty: true}).stages {
		time += costOf(s.routes) + float64(tableCost*host.rows(s.piece.roots))
	}
	if limbs = host.limbsFor(p, limbs); limbs > 1 {
		time *= perWideLimb * float64(limbs)
	}
	return time
}

// A tuning overrides the choices that are otherwise made by cost, so that tests reach each.
type tuning struct {
	hasty                  bool   // search briefly, however long the count will take
	oriented               bool   // take no table by arc as symmetric, since a share of it is not
	unfolded               bool   // fold no piece into an edge
	alwaysPush, alwaysPull bool   // the direction of a step whose targets are known
	alwaysSearch           bool   // probe adjacency lists by binary search
	peaks                  bool   // routes go by peaks, whatever the piece
	fullWidth              bool   // compute with all the limbs, even if fewer hold the result
	scramble               uint64 // if not zero, seeds a random choice of plan
	hubDegree              int    // if not zero, vertices of this degree are hubs, and routes go by tiers
}

func count(job *parallel.Job, g *ranked.Attributed, p pattern.Pattern, roots, limbs int, t tuning) tally.Table {
	t.oriented = job.Shares() > 1
	profile := NewProfile(g)
	if t.hubDegree > 0 {
		profile.tiers = profile.divided(t.hubDegree)
	}
	program, width := newProgram(profile, p, roots, t), limbs
	if !t.fullWidth {
		width = profile.limbsFor(p, limbs)
	}
	h, divided := newHost(g, profile.tiers, program.links, width, t), program.costliestLinear()
	for i, s := range program.stages {
		for j, r := range s.routes {
			own := job.Sharing(nil)
			if i == divided {
				own = job.Choosing("decomposition", p, roots, i, r.vertex, r.images.shape)
			}
			if table := h.run(own, r, s.piece.roots); job.Stopped() {
				return tally.BothWays(wide.Make(limbs, tally.Level(roots).Rows(g.Edges)))
			} else if j == 0 {
				h.tables = append(h.tables, table)
			} else {
				h.tables[i].AddScaled(table, 1)
			}
		}
	}
	last := h.tables[len(h.tables)-1]
	if last.Limbs < limbs {
		narrow := last
		last = wide.Make(limbs, narrow.Rows())
		last.Set(narrow)
	}
	switch tally.Level(roots) {
	case tally.Part:
		return tally.BothWays(sumByPart(g, last))
	case tally.Vertex:
		return tally.BothWays(last)
	default:
		return splitByDirection(g, last)
	}
}

func sumByPart(g *ranked.Attributed, byVertex wide.Column) wide.Column {
	sums, parts := wide.Make(byVertex.Limbs, g.Parts()), make([]uint32, g.Vertices())
	ranked.Owners(g.PartStart, 0, parts)
	sums.Scatter(byVertex, parts)
	return sums
}

func splitByDirection(g *ranked.Attributed, byArc wide.Column) tally.Table {
	up, down, mates := make([]uint32, 0, g.Count()), make([]uint32, 0, g.Count()), g.Mates()
	for v, split := range g.Split {
		for arc := split; arc < g.Start[v+1]; arc++ {
			up, down = append(up, arc), append(down, mates[arc])
		}
	}
	return tally.Table{Up: gathered(byArc, up), Down: gathered(byArc, down)}
}

func gathered(c wide.Column, rows []uint32) wide.Column {
	result := wide.Make(c.Limbs, len(rows))
	result.Gather(c, rows)
	return result
}

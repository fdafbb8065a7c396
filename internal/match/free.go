package match

import (
	"slices"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/internal/wide"
	"github.com/leman-graph/leman/pattern"
)

// free returns the vertices that may take any unused vertex of the part, and so need no
// search. It leaves at least one vertex out.
func (q Query) free() pattern.Set {
	var free pattern.Set
	for v := range q.Pattern.NumVertices() {
		if !q.Induced && q.Pattern.Neighbors(v) == 0 && q.Pattern.VertexLabel(v) == "" {
			free |= 1 << v
		}
	}
	if free == q.Pattern.Vertices() {
		free &^= 1
	}
	return free
}

// withoutFree returns the query on the other vertices, and which those are.
func (q Query) withoutFree() (Query, []int) {
	kept := slices.Collect((q.Pattern.Vertices() &^ q.free()).All())
	return Query{q.Pattern.Induced(kept), q.Induced}, kept
}

// countAroundFree counts the pattern without its free vertices, and then places those.
func countAroundFree(job *parallel.Job, g *ranked.Attributed, q Query, roots [][]int, limbs int, t tuning) []tally.Table {
	rest, kept := q.withoutFree()
	free := q.free()
	onFree := func(given []int) bool { return len(given) == 1 && free.Has(given[0]) }
	asked := make([][]int, len(roots))
	for i, given := range roots {
		for _, v := range given {
			if !onFree(given) {
				asked[i] = append(asked[i], slices.Index(kept, v))
			}
		}
	}
	var orbits []pattern.Set
	if slices.ContainsFunc(roots, onFree) {
		orbits = rest.Pattern.VertexOrbits()
	}
	for _, orbit := range orbits {
		asked = append(asked, []int{orbit.Min()})
	}
	tables := count(job, g, rest, asked, limbs, t)
	for i, given := range roots {
		level, placed := tally.Level(len(given)), len(kept)
		if onFree(given) {
			tables[i] = avoiding(g, tables[i].Up, orbits, tables[len(roots):])
			placed++
		}
		for part := range g.Parts() {
			first, end := g.PartStart[part], g.PartStart[part+1]
			rows := [...][2]uint32{{uint32(part), uint32(part + 1)}, {first, end}, {g.First[first], g.First[end]}}[level]
			for row := int(rows[0]); row < int(rows[1]); row++ {
				room, waiting := int(end-first)-placed, q.Pattern.NumVertices()-placed
				if scaleByFalling(tables[i].Up.Row(row), room, waiting); level == tally.Edge {
					scaleByFalling(tables[i].Down.Row(row), room, waiting)
				}
			}
		}
	}
	return tables[:len(roots)]
}

// avoiding returns, for each vertex, the mappings into its part that do not use it, given
// the totals and the tables of all the vertex orbits.
func avoiding(g *ranked.Attributed, totals wide.Column, orbits []pattern.Set, through []tally.Table) tally.Table {
	parts, column := make([]uint32, g.Vertices()), wide.Make(totals.Limbs, g.Vertices())
	if len(parts) > 0 {
		ranked.Owners(g.PartStart, 0, parts)
	}
	column.Gather(totals, parts)
	for i, orbit := range orbits {
		column.AddScaled(through[i].Up, -int64(orbit.Len()))
	}
	return tally.BothWays(column)
}

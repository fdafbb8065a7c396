// Package tally holds the tables of counts that the counting engines fill, and lets the
// workers of a job add to one together.
package tally

import (
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/wide"
)

// A Level says what the rows of a table are. Its value is also the number of roots of the
// pattern that such a table counts.
type Level int

// The levels: the parts of a ranked graph, its vertices, or its numbered edges.
const (
	Part Level = iota
	Vertex
	Edge
)

// Rows returns the length of a table of this level.
func (l Level) Rows(g *ranked.Edges) int {
	return [...]int{Part: g.Parts(), Vertex: g.Vertices(), Edge: g.Count()}[l]
}

// A Table holds the counts of a rooted pattern. With two roots, Up has the first root at the
// lower end of each edge and Down has it at the higher end. Otherwise the two are the same.
type Table struct{ Up, Down wide.Column }

// BothWays returns the table whose two directions are c.
func BothWays(c wide.Column) Table { return Table{c, c} }

// Directions returns the columns along an upward or a downward arc, and against it.
func (t *Table) Directions(upward bool) (along, against wide.Column) {
	if upward {
		return t.Up, t.Down
	}
	return t.Down, t.Up
}

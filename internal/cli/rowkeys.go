package cli

import (
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/table"
)

// rowKeys adds the cells that say which graph and vertices a row is about.
type rowKeys struct {
	rows   *table.Writer
	graphs graph.Collection

	current int // the graph whose name is prepared
	name    table.Cell
	id      []byte
}

func newRowKeys(rows *table.Writer, graphs graph.Collection) *rowKeys {
	return &rowKeys{rows: rows, graphs: graphs, current: -1}
}

func (k *rowKeys) graph(g int) {
	if g != k.current {
		k.current, k.name = g, k.rows.Prepare(k.graphs.Name(g))
	}
	k.rows.Cell(k.name)
}

// vertex adds the id of a vertex of the graph that was added last.
func (k *rowKeys) vertex(v int) {
	k.id = k.graphs[k.current].AppendID(k.id[:0], v)
	k.rows.Bytes(k.id)
}

// each gives every group of a table that many rows.
func each(rows int) func(int) int { return func(int) int { return rows } }

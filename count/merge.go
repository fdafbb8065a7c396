package count

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/internal/machine"
	"github.com/leman-graph/leman/internal/partfile"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/shard"
)

// Merged is the result of a job that was split into shards.
type Merged struct {
	Layout
	// Counts has the rows of the call that was split. It is nil for cliques.
	Counts *Matrix
	// Cliques has each graph's counts by size, from the smallest.
	Cliques [][]exact.Int
}

// Merge puts together the parts that all shards of one job wrote, in any order. It refuses parts
// that are missing, repeated, damaged or of another job. It holds the result, and no whole part.
func Merge(ctx context.Context, parts []shard.Part, options Options) (*Merged, error) {
	set, err := partfile.Gather(ctx, parts, options.Progress, CensusCommand, CliquesCommand, CountCommand, OrbitsCommand)
	if err != nil {
		return nil, err
	}
	m := &merger{ctx: ctx, excess: map[int]*big.Int{}}
	m.Command = set.Command
	for part := range set.Count {
		err := set.Read(ctx, part, func(d *partfile.Decoder) error {
			if part == 0 {
				if err := m.begin(d); err != nil {
					return err
				}
			}
			for pieces := d.Size(); pieces > 0 && d.OK(); pieces-- {
				m.addPiece(d)
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
		if options.Progress != nil {
			options.Progress("merging", part+1, set.Count)
		}
	}
	if m.Counts != nil {
		if err := m.finish(set.Count); err != nil {
			return nil, err
		}
	}
	return &m.Merged, nil
}

// A merger adds up parts. Until it finishes, a cell of a graph that was split holds a signed sum.
type merger struct {
	Merged
	ctx      context.Context
	firstRow []int
	// By graph: the parts that have it, and what finishes its sums.
	seen     []int
	finishes [][]plan.Finish
	// excess holds, by cell, what did not fit there, in columns of more than one limb.
	excess map[int]*big.Int
}

func (m *merger) begin(d *partfile.Decoder) error {
	if m.decode(d); !d.OK() {
		return nil // the reader reports it
	}
	if m.Command == CliquesCommand {
		m.Cliques = make([][]exact.Int, len(m.Graphs))
		return nil
	}
	m.firstRow = firstRows(m.Graphs, tally.Level(m.Roots))
	rows := m.firstRow[len(m.Graphs)]
	if size, memory := 8*float64(rows)*float64(m.columns()), float64(machine.Memory()); size > memory {
		return fmt.Errorf("the merged table would take %s of memory, and there is %s", machine.ByteSize(size), machine.ByteSize(memory))
	}
	m.Counts, m.seen, m.finishes = newMatrix(rows, m.columns()), make([]int, len(m.Graphs)), make([][]plan.Finish, len(m.Graphs))
	return nil
}

func (m *merger) addPiece(d *partfile.Decoder) {
	const mostLimbs = 64
	finishes := partfile.List(d, func() plan.Finish {
		f := plan.Finish{Limbs: d.Below(mostLimbs), Divisor: d.Word()}
		d.Require(f.Limbs > 0 && f.Divisor > 0)
		return f
	})
	d.Require(finishes == nil || len(finishes) == m.columns())
	for graphs := d.Size(); graphs > 0 && d.OK(); graphs-- {
		g, rows := d.Below(len(m.Graphs)), d.Size()
		switch {
		case !d.OK():
		case m.Counts == nil:
			m.addCliques(d, g, rows)
		case d.Require(rows == m.firstRow[g+1]-m.firstRow[g] && (m.seen[g] == 0 || finishes != nil && slices.Equal(finishes, m.finishes[g]))):
			m.seen[g]++
			m.finishes[g] = finishes
			d.Require(m.eachCell(g, func(cell, column int) bool {
				if finishes == nil {
					m.Counts.setInt(cell, d.Int())
				} else {
					m.add(cell, d.Int(), finishes[column].Limbs)
				}
				return d.OK()
			}))
		}
	}
}

func (m *merger) addCliques(d *partfile.Decoder, g, sizes int) {
	for i := 0; i < sizes && d.OK(); i++ {
		if i == len(m.Cliques[g]) {
			m.Cliques[g] = append(m.Cliques[g], exact.Int{})
		}
		m.Cliques[g][i] = m.Cliques[g][i].Add(d.Int())
	}
}

// cellsBetweenChecks is how many cells are visited before looking at the context again.
const cellsBetweenChecks = 1 << 16

// eachCell visits a graph's cells, and reports whether neither visit nor the context ended that.
func (m *merger) eachCell(g int, visit func(cell, column int) bool) bool {
	columns := m.Counts.columns
	for row := m.firstRow[g]; row < m.firstRow[g+1]; row++ {
		for column := range columns {
			cell := row*columns + column
			if !visit(cell, column) || cell%cellsBetweenChecks == 0 && m.ctx.Err() != nil {
				return false
			}
		}
	}
	return true
}

// add adds to a cell a number that has its sign in the lowest bit.
func (m *merger) add(cell int, folded exact.Int, limbs int) {
	if small, ok := folded.Uint64(); ok {
		before, x := int64(m.Counts.cells[cell]), int64(small>>1)^-int64(small&1)
		if sum := before + x; limbs == 1 || (sum > before) == (x > 0) {
			m.Counts.cells[cell] = uint64(sum)
			return
		}
	}
	x := folded.Big()
	negative := x.Bit(0) == 1
	if x.Rsh(x, 1); negative {
		x.Not(x)
	}
	if earlier := m.excess[cell]; earlier != nil {
		x.Add(x, earlier)
	}
	m.excess[cell] = x
}

// finish turns sums into counts.
func (m *merger) finish(shards int) error {
	for g, finishes := range m.finishes {
		complete := m.seen[g] == 1
		if finishes != nil {
			complete = m.seen[g] == shards && m.eachCell(g, func(cell, column int) bool { return m.divide(cell, finishes[column]) })
		}
		if err := m.ctx.Err(); err != nil {
			return err
		}
		if !complete {
			return errors.New("the parts do not add up; run every shard with one build of leman")
		}
	}
	return nil
}

// divide finishes one cell, and reports whether that left no remainder.
func (m *merger) divide(cell int, f plan.Finish) bool {
	sum, excess := m.Counts.cells[cell], m.excess[cell]
	if excess == nil && (f.Limbs == 1 || sum <= math.MaxInt64) {
		m.Counts.setInt(cell, exact.FromUint64(sum/f.Divisor))
		return sum%f.Divisor == 0
	}
	x := big.NewInt(int64(sum))
	if excess != nil {
		x.Add(x, excess)
	}
	x.Mod(x, new(big.Int).Lsh(big.NewInt(1), uint(64*f.Limbs)))
	_, remainder := x.QuoRem(x, new(big.Int).SetUint64(f.Divisor), new(big.Int))
	m.Counts.setInt(cell, exact.FromBig(x))
	return remainder.Sign() == 0
}

package count

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/leman-graph/leman/exact"
	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/clique"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/partfile"
	"github.com/leman-graph/leman/internal/plan"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/internal/tally"
	"github.com/leman-graph/leman/pattern"
	"github.com/leman-graph/leman/shard"
)

// The body of a part is a list of pieces, after a [Layout] in the first part of a job. A piece is a
// list of finishes and a list of graphs, each as its position, its number of rows and its cells.
// With no finishes, the cells are counts. With one for each column, they are signed sums, with the
// sign in the lowest bit. The cliques of a graph are a row for each size, which add up as they are.

// A piece is what a shard has counted in some graphs.
type piece struct {
	graphs   []int // positions in the collection
	firstRow []int // of each graph, and the end
	cells    *Matrix
	finishes []plan.Finish
}

// A question is a call that can be split into shards.
type question struct {
	Layout
	Options
	query string
	size  int // of its largest pattern
	// whole counts some graphs, and share takes the job's share of a batch. Neither sets positions.
	whole func(context.Context, graph.Collection) (piece, error)
	share func(*parallel.Job, *parallel.Share, batch) piece
}

// CensusPart does one shard's share of [Census], and writes a part for [Merge].
func CensusPart(ctx context.Context, w io.Writer, graphs graph.Collection, at shard.Position, options CensusOptions) error {
	patterns, err := options.Patterns()
	if err != nil {
		return err
	}
	q := options.tabulation(tally.Part, censusQueries(patterns), plan.ByFragments)
	q.Command, q.Labels, q.query = CensusCommand, options.Labels(), fmt.Sprint("--size ", q.size)
	if options.Disconnected {
		q.query += " --disconnected"
	}
	if options.Directed {
		q.query += " --directed"
		q.whole = func(ctx context.Context, graphs graph.Collection) (piece, error) {
			counts, err := options.directedCensus(ctx, graphs, patterns)
			return piece{firstRow: firstRows(graphs, tally.Part), cells: counts}, err
		}
		q.share = func(job *parallel.Job, share *parallel.Share, b batch) piece {
			return b.directedShare(job.Sharing(share), patterns)
		}
	}
	return q.write(ctx, w, graphs, at)
}

// OrbitsPart does one shard's share of [Orbits], and writes a part for [Merge].
func OrbitsPart(ctx context.Context, w io.Writer, graphs graph.Collection, at shard.Position, options OrbitOptions) error {
	level, queries, err := options.queries(graphs)
	if err != nil {
		return err
	}
	q := options.tabulation(level, queries, plan.ByFragments)
	q.Command, q.Labels, q.query = OrbitsCommand, options.Labels(), fmt.Sprintf("--size %d --per %s", q.size, units[level])
	return q.write(ctx, w, graphs, at)
}

var units = [...]string{tally.Part: "graph", tally.Vertex: "vertex", tally.Edge: "edge"}

// PatternsPart does one shard's share of [Total], [PerVertex] or [PerEdge], for roles that have no
// roots, one or two, and writes a part for [Merge]. There is a name for each role.
func PatternsPart(ctx context.Context, w io.Writer, graphs graph.Collection, at shard.Position,
	roles []pattern.Orbit, names []string, options PatternOptions,
) error {
	if len(roles) == 0 || len(names) != len(roles) {
		return errors.New("a part needs at least one role, and a name for each")
	}
	level := min(tally.Level(len(roles[0].Roots)), tally.Edge)
	queries, err := options.queries(graphs, level, roles)
	if err != nil {
		return err
	}
	q, words := options.tabulation(level, queries, plan.ByCost), []string{}
	for i, role := range roles {
		q.Labels = append(q.Labels, labelOf(names[i], role.Pattern))
		words = append(words, fmt.Sprint(role.Pattern, role.Roots))
	}
	q.Command, q.Mode = CountCommand, options.Mode.String()
	q.query = fmt.Sprintf("%s per %s of %q, that is %s", q.Mode, units[level], names, strings.ReplaceAll(strings.Join(words, ", "), " []", ""))
	return q.write(ctx, w, graphs, at)
}

// tabulation returns the question that [Options.tabulate] answers, without its command and labels.
func (o Options) tabulation(level tally.Level, queries []plan.Query, strategy plan.Strategy) *question {
	q := &question{Options: o, Layout: Layout{Roots: int(level)}}
	for _, query := range queries {
		q.size = max(q.size, query.Pattern.NumVertices())
	}
	q.whole = func(ctx context.Context, graphs graph.Collection) (piece, error) {
		counts, err := o.tabulate(ctx, graphs, level, queries, strategy)
		return piece{firstRow: firstRows(graphs, level), cells: counts}, err
	}
	groups := groupsOf(queries, strategy) // not those of whole graphs, which each shard plans for itself
	q.share = func(job *parallel.Job, share *parallel.Share, b batch) piece {
		p := piece{firstRow: firstRows(b.graphs, level), finishes: make([]plan.Finish, len(queries))}
		counts := lateMatrix(level, p.firstRow[len(b.graphs)], groups)
		b.answer(groups, level, counts, 0, func(g *group, host *ranked.Attributed, emit emitter) {
			for i, finish := range g.book.For(host, b.peers).RunShare(job, share, host, emit) {
				p.finishes[g.columns[i%len(g.columns)]] = finish // a reversed query's is the same
			}
		})
		p.cells = counts()
		return p
	}
	return q
}

// CliquesPart does one shard's share of [Cliques] or, if size is 0, of [AllCliques], and writes a
// part for [Merge].
func CliquesPart(ctx context.Context, w io.Writer, graphs graph.Collection, at shard.Position, size int, options Options) error {
	if size < 0 {
		return noClique(size)
	}
	q := &question{Options: options, Layout: Layout{Command: CliquesCommand, Smallest: max(1, size)}, size: size, query: fmt.Sprint("--size ", size)}
	count := func(job *parallel.Job, b batch) (bySize [][]exact.Int) {
		for _, cliques := range clique.Count(job, b.Graph, size) {
			bySize = append(bySize, []exact.Int{cliques})
		}
		return bySize
	}
	if size == 0 {
		q.size, q.query = pattern.MaxVertices, "of every size"
		count = func(job *parallel.Job, b batch) [][]exact.Int { return clique.CountAll(job, b.Graph) }
	}
	q.whole = func(ctx context.Context, graphs graph.Collection) (piece, error) {
		counts, err := perGraph(ctx, graphs, options, count)
		return cliquePiece(counts), err
	}
	q.share = func(job *parallel.Job, share *parallel.Share, b batch) piece {
		return cliquePiece(count(job.Sharing(share), b))
	}
	return q.write(ctx, w, graphs, at)
}

func cliquePiece(counts [][]exact.Int) piece {
	p := piece{firstRow: make([]int, len(counts)+1)}
	for i, bySize := range counts {
		p.firstRow[i+1] = p.firstRow[i] + len(bySize)
	}
	p.cells = newMatrix(p.firstRow[len(counts)], 1)
	for i, bySize := range counts {
		for j, cliques := range bySize {
			p.cells.setInt(p.firstRow[i]+j, cliques)
		}
	}
	return p
}

// write counts one shard's pieces, and then writes its part.
func (q *question) write(ctx context.Context, w io.Writer, graphs graph.Collection, at shard.Position) error {
	if err := at.Check(); err != nil {
		return err
	}
	input, err := partfile.Digest(ctx, nil, graphs)
	if err != nil {
		return err
	}
	share := &parallel.Share{Index: at.Index - 1, Count: at.Count}
	var allotted allotment
	var pieces []piece
	err = parallel.Run(ctx, q.Threads, q.Progress, func(job *parallel.Job) {
		allotted = allot(job.Sharing(share), graphs, q.size)
		loaded := new(ranked.Graph)
		for _, b := range divide(pick(graphs, allotted.split)) {
			if job.Stopped() {
				return
			}
			p := q.share(job, share, b.loadedInto(job, loaded))
			p.graphs = allotted.split[b.first:][:len(b.graphs)]
			job.Sharing(share).Choosing(p.graphs, p.finishes)
			pieces = append(pieces, p)
		}
	})
	if err != nil {
		return err
	}
	own, err := q.whole(ctx, pick(graphs, allotted.own))
	if err != nil {
		return err
	}
	own.graphs, q.Graphs = allotted.own, graphs
	header := partfile.Header{Position: at, Command: q.Command, Query: q.query, Input: input, Plan: share.Choices()}
	return partfile.Write(w, header, func(e *partfile.Encoder) error {
		if at.Index == 1 {
			q.encode(e)
		}
		e.Size(len(pieces) + 1)
		for _, p := range append(pieces, own) {
			if err := p.encode(ctx, e); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *piece) encode(ctx context.Context, e *partfile.Encoder) error {
	e.Size(len(p.finishes))
	for _, finish := range p.finishes {
		e.Size(finish.Limbs)
		e.Word(finish.Divisor)
	}
	e.Size(len(p.graphs))
	m, cells := p.cells, make([]uint64, p.cells.columns)
	for i, position := range p.graphs {
		e.Size(position)
		e.Size(p.firstRow[i+1] - p.firstRow[i])
		for row := p.firstRow[i]; row < p.firstRow[i+1]; row++ {
			m.Uint64s(row, cells)
			for column, small := range cells {
				if small != isLarge {
					e.Word(small)
				} else {
					e.Int(m.At(row, column))
				}
			}
			if err := ctx.Err(); err != nil {
				return err
			}
		}
	}
	return e.Err()
}

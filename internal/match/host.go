package match

import (
	"math"

	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/pattern"
)

// A host is a graph as one query sees it.
type host struct {
	*ranked.Attributed
	query  Query
	tuning tuning
	// domains holds the vertices that each pattern vertex may take.
	domains []*domain
	// degrees holds the degree of each pattern vertex.
	degrees []int
	// admitted is the union of the domains.
	admitted, everything bitmap
	layers               map[relation]*layer
	// sampledArcs is the work of making rows on demand, as a number of arcs read.
	sampledArcs int
}

func newHost(g *ranked.Attributed, q Query, t tuning) *host {
	h := &host{Attributed: g, query: q, tuning: t, everything: newBitmap(g.Vertices()), layers: map[relation]*layer{}}
	for i := range h.everything {
		h.everything[i] = math.MaxUint64
	}
	for v := range q.Pattern.NumVertices() {
		h.degrees = append(h.degrees, q.Pattern.Neighbors(v).Len())
	}
	h.filter()
	return h
}

// admits reports whether pattern vertex v may take x, for all that is known beforehand.
func (h *host) admits(v int, x uint32) bool {
	return h.domains[v].has(x) && h.Degree(x) >= h.degrees[v]
}

// prepare chooses a plan and builds the rows that it reads.
func (h *host) prepare(job *parallel.Job, purpose purpose) *plan {
	p, _ := h.choose(job, purpose, math.Inf(1))
	for _, l := range p.layers {
		l.build(job, len(p.layers))
	}
	return p
}

// A relation is what a pattern asks of an edge, seen from one end: the code of the arc
// out and that of the arc back. Where one is ranked.NoArc, an induced query forbids that
// arc and any other ignores it. The zero relation holds for every edge.
type relation struct{ out, back uint32 }

func (h *host) relation(p pattern.Pattern, u, v int) relation {
	code := func(from, to int) uint32 {
		if !p.HasEdge(from, to) {
			return ranked.NoArc
		}
		return h.Code(p.EdgeLabel(from, to))
	}
	r := relation{code(u, v), code(v, u)}
	if !h.Directed && r == (relation{ranked.Unlabelled, ranked.Unlabelled}) {
		return relation{}
	}
	return r
}

func (h *host) holds(r relation, arc uint32) bool {
	if r == (relation{}) {
		return true
	}
	back := arc
	if h.Directed {
		back = h.Mates()[arc]
	}
	return h.fits(arc, r.out) && h.fits(back, r.back)
}

func (h *host) fits(arc, code uint32) bool {
	if code == ranked.NoArc {
		return !h.query.Induced || !h.ArcFits(arc, ranked.Unlabelled)
	}
	return h.ArcFits(arc, code)
}

// partOf returns the part that holds v, and its range of vertices.
func (h *host) partOf(v uint32) (part int, first, end uint32) {
	part = h.Part(v)
	return part, h.PartStart[part], h.PartStart[part+1]
}

// A layer is the adjacency of the admitted vertices under one relation. Until it is built
// it makes rows on demand, for one thread, so that sampling reads little of a large graph.
type layer struct {
	host     *host
	relation relation
	rows     []row
	sampled  map[uint32]*row
	blocks   []block
	// words is a bit matrix, each of whose rows spans one part.
	words []uint64
}

// A row is the neighbours of one vertex: always as a set, and in the bit matrix too if
// they are many for the size of their part.
type row struct {
	start, end, size uint32
	dense            bool
	offset           int // words[offset+i] holds the vertices of block i
}

// Rows of the bit matrices take up to maxSpread words for each neighbour, and fewer, down
// to one, if all together might otherwise pass matrixWords.
const (
	maxSpread   = 64
	matrixWords = 4 << 20
)

func (h *host) layer(r relation) *layer {
	if h.layers[r] == nil {
		h.layers[r] = &layer{host: h, relation: r, sampled: map[uint32]*row{}}
	}
	return h.layers[r]
}

func (l *layer) row(v uint32) *row {
	if int(v) < len(l.rows) {
		return &l.rows[v]
	}
	return l.sample(v)
}

func (l *layer) sample(v uint32) *row {
	r := l.sampled[v]
	if r == nil {
		const rowArcs = 16 // the fixed cost of a row
		r = new(l.scan(v))
		_, first, end := l.host.partOf(v)
		added := l.reserve(r, first, end, len(l.words), len(l.host.layers)) - len(l.words)
		l.words = append(l.words, make([]uint64, added)...)
		l.write(r)
		l.sampled[v] = r
		l.host.sampledArcs += rowArcs + l.host.Degree(v) + added/4
	}
	return r
}

func (l *layer) neighbors(r *row) []block { return l.blocks[r.start:r.end] }

func (l *layer) scan(v uint32) row {
	h, start, size := l.host, len(l.blocks), uint32(0)
	for arc := h.Start[v]; arc < h.Start[v+1]; arc++ {
		if w := h.Head[arc]; h.admitted.has(w) && h.holds(l.relation, arc) {
			l.blocks = appendVertex(l.blocks, start, w)
			size++
		}
	}
	return row{start: uint32(start), end: uint32(len(l.blocks)), size: size}
}

// reserve gives v's row room in the matrix after its first words, if it has enough neighbours
// for that, and returns the new number of words. That many layers share the memory.
func (l *layer) reserve(r *row, first, end uint32, words, layers int) int {
	spread, span := min(maxSpread, 1+matrixWords/(1+layers*len(l.host.Head))), int((end+63)>>6-first>>6)
	if span > spread*int(r.size) || l.host.tuning.noDenseRows {
		return words
	}
	r.dense, r.offset = true, words-int(first>>6)
	return words + span
}

func (l *layer) write(r *row) {
	if r.dense {
		for _, b := range l.neighbors(r) {
			l.words[r.offset+int(b.index)] = b.bits
		}
	}
}

// build makes all the rows, sharing the memory for matrices among that many layers.
func (l *layer) build(job *parallel.Job, layers int) {
	h, words := l.host, 0
	l.rows, l.blocks, l.sampled = make([]row, h.Vertices()), l.blocks[:0], nil
	for part := range h.Parts() {
		first, end := h.PartStart[part], h.PartStart[part+1]
		for v := first; v < end && !job.Stopped(); v++ {
			if h.admitted.has(v) {
				l.rows[v] = l.scan(v)
				words = l.reserve(&l.rows[v], first, end, words, layers)
			}
		}
	}
	l.words = pages.Make[uint64](words)
	for i := range l.rows {
		l.write(&l.rows[i])
	}
}

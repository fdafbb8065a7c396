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
	job    *parallel.Job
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

func newHost(job *parallel.Job, g *ranked.Attributed, q Query, t tuning) *host {
	h := &host{Attributed: g, job: job, query: q, tuning: t, everything: newBitmap(g.Vertices()), layers: map[relation]*layer{}}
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

// hasHubs reports whether the pairs of one vertex's neighbours far outnumber the arcs.
func (h *host) hasHubs() bool {
	const pairsPerArc = 32
	return h.MaxDegree > pairsPerArc*len(h.Head)/max(1, h.MaxDegree)
}

// prepare chooses a plan and builds the rows that it reads.
func (h *host) prepare(purpose purpose) *plan {
	const timePerWord = 40 // of the search, for a word of the matrices to repay its page faults
	p, time := h.choose(purpose)
	for _, l := range p.layers {
		l.build(int(min(matrixWords, time/timePerWord)) / len(p.layers))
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
// Such rows say whether they would be dense, but there is no matrix.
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
// to one, if all together might otherwise pass matrixWords, or more than a short search repays.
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
	// A row made on demand costs about as much as this many arcs of a full scan.
	const rowArcs = 24
	if h := l.host; rowArcs*len(l.sampled) > h.Vertices()+len(h.Head)/2 {
		l.scanAll(h.spread(matrixWords))
		h.sampledArcs += len(h.Head)
		return &l.rows[v]
	}
	r := l.sampled[v]
	if r == nil {
		r = new(l.scan(v))
		_, first, end := l.host.partOf(v)
		_, r.dense = l.host.deservesMatrix(r, first, end, l.host.spread(matrixWords))
		l.sampled[v] = r
		l.host.sampledArcs += rowArcs + l.host.Degree(v)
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

// deservesMatrix reports whether a row has enough neighbours in the part from first to end-1
// for a row of the bit matrix, and how many words that takes.
func (h *host) deservesMatrix(r *row, first, end uint32, spread int) (words int, ok bool) {
	words = int((end+63)>>6 - first>>6)
	return words, words <= spread*int(r.size) && !h.tuning.noDenseRows
}

// spread returns the most words of the matrix for each neighbour, if a layer has that many.
func (h *host) spread(words int) int { return min(maxSpread, 1+words/(1+len(h.Head))) }

// scanAll makes all the rows, and returns the words that the dense ones need. It leaves the
// blocks of earlier rows intact.
func (l *layer) scanAll(spread int) (words int) {
	h := l.host
	l.rows, l.blocks, l.sampled = make([]row, h.Vertices()), nil, nil
	if !h.query.Pattern.Labelled() {
		l.blocks = make([]block, 0, len(h.Head))
	}
	for part := range h.Parts() {
		first, end := h.PartStart[part], h.PartStart[part+1]
		for v := first; v < end && !h.job.Stopped(); v++ {
			if !h.admitted.has(v) {
				continue
			}
			r := l.scan(v)
			if span, ok := h.deservesMatrix(&r, first, end, spread); ok {
				r.dense, r.offset = true, words-int(first>>6)
				words += span
			}
			l.rows[v] = r
		}
	}
	return words
}

// build makes all the rows, with a matrix of at most about that many words beyond one an arc.
func (l *layer) build(budget int) {
	l.words = pages.Make[uint64](l.scanAll(l.host.spread(budget)))
	for i := range l.rows {
		if r := &l.rows[i]; r.dense {
			for _, b := range l.neighbors(r) {
				l.words[r.offset+int(b.index)] = b.bits
			}
		}
	}
}

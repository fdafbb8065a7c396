package graphio

import (
	"bytes"

	"github.com/leman-graph/leman/graph"
	"github.com/leman-graph/leman/internal/parallel"
)

// A blockReader takes a table's ordinary rows a block at a time, on several threads. It stops
// before any other line, such as a comment or a faulty row, and leaves that to its caller.
type blockReader struct {
	numbers scanner
	// named, if set, takes the rows that are not two plain numbers.
	named   *namedRows
	threads int
	streak  int // bytes taken since the last line that was left
	pieces  []piece
}

// A piece is the whole lines that one thread takes in one go.
type piece struct {
	text  []byte
	line  int          // the number of its first
	edges []graph.Edge // room for them
	// size and rows are what was taken.
	size, rows int

	fields         splitter
	batch, unknown nameBatch
}

const (
	// shareBytes is a thread's share of one block. Threads start only after a streak of
	// several shares, so the work that an odd row wastes is bounded by the work done.
	shareBytes     = 1 << 20
	pieceBytes     = shareBytes / 8
	parallelStreak = 4 * shareBytes
	maxScanThreads = 16
)

func newBlockReader(delimiter byte, width int, options Options) *blockReader {
	return &blockReader{numbers: scanner{delimiter, width - 2}, threads: min(options.threads(), maxScanThreads)}
}

// readRows moves rows from the input to the store until it meets one that it cannot take.
func (b *blockReader) readRows(in *input, store *edgeStore) error {
	for block := in.lines.block(); len(block) > 0; block = in.lines.block() {
		spread := b.threads > 1 && b.streak >= parallelStreak
		pieces := b.cut(block, in.lines.number+1, store, spread)
		if !spread {
			b.take(&pieces[0])
		} else if err := parallel.Run(in.ctx, b.threads, nil, func(job *parallel.Job) {
			job.Each("", len(pieces), func(_, i int) { b.take(&pieces[i]) })
		}); err != nil {
			return err
		}
		for i := range pieces {
			p := &pieces[i]
			if err := b.keep(in, p, store); err != nil || p.size < len(p.text) && p.rows < len(p.edges) {
				b.streak = 0
				return err
			}
		}
		if spread {
			in.lines.grow(b.threads * shareBytes)
		}
	}
	return nil
}

// cut divides a block, or makes it one piece. A row is a line, so counting line ends tells each
// piece where its edges go.
func (b *blockReader) cut(block []byte, line int, store *edgeStore, spread bool) []piece {
	if count := len(block)/pieceBytes + 1; len(b.pieces) < count {
		b.pieces = append(b.pieces, make([]piece, count-len(b.pieces))...)
	}
	if p := &b.pieces[0]; !spread {
		p.text, p.line, p.edges = block, line, store.room(1)
		return b.pieces[:1]
	}
	count, total := 0, 0
	for ; len(block) > 0; count++ {
		end := min(pieceBytes, len(block)-1)
		end += bytes.IndexByte(block[end:], '\n') + 1
		p := &b.pieces[count]
		p.text, p.line, p.rows = block[:end], line+total, bytes.Count(block[:end], []byte{'\n'})
		block, total = block[end:], total+p.rows
	}
	room := store.room(total)
	for i := range count {
		p := &b.pieces[i]
		p.edges, room = room[:p.rows], room[p.rows:]
	}
	return b.pieces[:count]
}

func (b *blockReader) take(p *piece) {
	if b.named == nil || b.named.startsWithEnds {
		p.size, p.rows = b.numbers.scan(p.text, p.edges)
	} else {
		p.size, p.rows = 0, 0
	}
	if p.unknown.clear(); b.named != nil {
		b.named.take(p)
	}
}

// keep consumes what was taken of a piece.
func (b *blockReader) keep(in *input, p *piece, store *edgeStore) error {
	store.extend(p.rows)
	in.lines.skip(p.size, p.rows)
	if b.streak += p.size; len(p.unknown.waiting) > 0 {
		if err := b.named.names.addAll(&p.unknown); err != nil {
			return err
		}
	}
	return in.afford(p.rows * edgeBytes)
}

package graphio

// namedRows turns rows with any ids into edges between tokens. Most names have been met before,
// and threads can look those up at once; only the new ones wait for their turn.
type namedRows struct {
	layout *layout
	names  *nameQueue
	// startsWithEnds tells that a row's first two fields are the ids as they are.
	startsWithEnds, bipartite bool
}

// take goes on from what has been taken of the piece.
func (n *namedRows) take(p *piece) {
	l := n.layout
	if p.fields.lines == nil {
		p.fields = splitter{lines: linesOf(nil), delimiter: l.delimiter} // so a quote must close on its line
	}
	var prefixed []byte
	for p.size < len(p.text) && p.rows < len(p.edges) {
		line, size := cutLine(p.text[p.size:])
		if isComment(trimLeft(line)) || p.fields.split(line) != nil || len(p.fields.fields) != l.width {
			break
		}
		ids := [2][]byte{p.fields.fields[l.source], p.fields.fields[l.target]}
		if len(ids[0]) == 0 || len(ids[1]) == 0 || isSummary(ids[0], ids[1]) || isSummary(ids[1], ids[0]) ||
			l.standIns != nil && (string(ids[0]) == "-" || string(ids[1]) == "-") {
			break
		}
		for side, end := range [...]*uint32{&p.edges[p.rows].From, &p.edges[p.rows].To} {
			id := ids[side]
			if n.bipartite {
				prefixed = appendSideID(prefixed[:0], side, id)
				id = prefixed
			}
			if number, plain := plainNumber(id); plain {
				*end = number
			} else {
				p.batch.add(slotFor(id), id, p.line+p.rows, end)
			}
		}
		if p.size, p.rows = p.size+size, p.rows+1; p.batch.isFull() {
			n.names.settleKnown(&p.batch, &p.unknown)
		}
	}
	n.names.settleKnown(&p.batch, &p.unknown)
}

// appendSideID appends an id of a bipartite graph, whose sides each count from 1.
func appendSideID(dst []byte, side int, id []byte) []byte {
	return append(append(dst, "LR"[side]), id...)
}

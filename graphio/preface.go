package graphio

import (
	"bytes"
	"fmt"
	"strings"
)

// The first lines that [WriteEdgeList] writes.
const (
	numberedBanner = "# leman edge list: %d vertices numbered from 0, %d edges"
	namedBanner    = "# leman edge list: tab-separated names; a loop stands for an isolated vertex"
)

// A preface is what the comments above a table say about it.
type preface struct {
	last []string // the last few comments
	// tagged holds the first few comments that might be rows; see [isTagged].
	tagged     []comment
	headerless bool
	prose      bool // some comment is not a single word, and so no head of LGL
	delimiter  byte
	size       *sizeLine
	// konect and bipartite come from KONECT's first line, and direction from that or from SNAP's.
	konect, bipartite bool
	direction         direction
	// promisedRows is from SNAP's "# Nodes: n Edges: m" or KONECT's "% m n n", on that line.
	promisedRows, promiseLine int
}

type comment struct {
	line int
	text []byte
}

// readPreface consumes the comments and empty lines at the start of a table, and Excel's "sep=;".
func readPreface(in *input) preface {
	var p preface
	for block := in.lines.block(); len(block) > 0; block = in.lines.block() {
		line, _, _ := bytes.Cut(block, []byte{'\n'})
		text := bytes.TrimSpace(line)
		switch separator, stated := bytes.CutPrefix(bytes.TrimRight(line, "\r"), []byte("sep=")); {
		case stated && len(separator) == 1 && bytes.ContainsAny(separator, "\t;,| "):
			p.delimiter = separator[0]
		case isComment(text):
			p.note(string(text), in.lines.number+1)
			if isTagged(text) && len(p.tagged) < sampleRows {
				p.tagged = append(p.tagged, comment{in.lines.number + 1, bytes.Clone(text)})
			}
		case len(text) > 0:
			return p
		}
		in.lines.skip(len(line)+1, 1)
	}
	return p
}

func (p *preface) note(comment string, line int) {
	first := len(p.last) == 0
	_, isHead := cutLGLHead([]byte(comment))
	p.prose = p.prose || !isHead
	p.last = append(last(p.last, 2), comment)
	switch {
	case first && comment == namedBanner:
		p.headerless, p.delimiter = true, '\t'
	case first && strings.HasPrefix(comment, "# leman "):
		size := sizeLine{line: line, certain: true}
		if _, err := fmt.Sscanf(comment, numberedBanner, &size.vertices, &size.edges); err == nil {
			p.headerless, p.size = true, &size
		}
	case first && comment[0] == '%':
		kind, _ := cutWord([]byte(comment[1:]))
		p.direction, p.konect = map[string]direction{"sym": undirected, "asym": directed, "bip": undeclared}[string(kind)]
		p.bipartite, p.headerless = string(kind) == "bip", p.konect
	case p.konect && p.promiseLine == 0:
		var size [3]uint64
		if p.promiseLine = line; parseCounts([]byte(comment[1:]), size[:]) {
			p.promisedRows = int(size[0])
		}
	case strings.HasPrefix(comment, "# Directed "):
		p.direction = directed
	case strings.HasPrefix(comment, "# Undirected "):
		p.direction = undirected
	case strings.HasPrefix(comment, "# Nodes: "):
		var nodes int
		_, err := fmt.Sscanf(comment, "# Nodes: %d Edges: %d", &nodes, &p.promisedRows)
		p.headerless, p.promiseLine = err == nil, line
	}
}

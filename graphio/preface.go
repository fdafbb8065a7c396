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
	lastComment string
	headerless  bool
	delimiter   byte
	size        *sizeLine
	// undirected and bipartite come from KONECT's first line.
	undirected, bipartite bool
	// promisedRows is from SNAP's "# Nodes: n Edges: m".
	promisedRows int
}

// readPreface consumes the comments and empty lines at the start of a table.
func readPreface(in *input) preface {
	var p preface
	for block := in.lines.block(); len(block) > 0; block = in.lines.block() {
		line, _, _ := bytes.Cut(block, []byte{'\n'})
		text := bytes.TrimSpace(line)
		if len(text) > 0 && !isComment(text) {
			break
		}
		in.lines.skip(len(line)+1, 1)
		if len(text) > 0 {
			p.note(string(text), in.lines.number)
		}
	}
	return p
}

func (p *preface) note(comment string, line int) {
	first := p.lastComment == ""
	p.lastComment = comment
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
		p.undirected, p.bipartite = string(kind) == "sym", string(kind) == "bip"
		p.headerless = p.undirected || p.bipartite || string(kind) == "asym"
	case strings.HasPrefix(comment, "# Nodes: "):
		var nodes int
		_, err := fmt.Sscanf(comment, "# Nodes: %d Edges: %d", &nodes, &p.promisedRows)
		p.headerless = err == nil
	}
}

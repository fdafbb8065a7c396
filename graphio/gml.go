package graphio

import (
	"bytes"
	"html"
	"strings"
)

func isGML(o *opening) bool {
	return o.opensBlock("[", "graph") && !isGraphviz(o) || o.opens(`creator "`) && bytes.Contains(o.text, []byte{'['})
}

// A gmlReader reads the Graph Modelling Language: pairs of a key and a value, which is a number,
// a string, or a list of pairs in brackets.
type gmlReader struct {
	in *input
	// key holds the keys that lead to the current value from its node or edge, joined by dots.
	key   []byte
	value []byte // valid until the next token
	line  int    // of the current key
	id    []byte
}

type gmlToken uint8

const (
	gmlEnd gmlToken = iota // of the file
	gmlOpen
	gmlClose
	gmlWord
	gmlString
	gmlUnclosedString
)

func readGML(in *input) error {
	r := gmlReader{in: in}
	for {
		kind, err := r.nextPair(0, 0)
		switch {
		case err != nil || kind == gmlEnd:
			return err
		case kind != gmlOpen:
		case r.is("graph"):
			err = r.readGraph()
		case r.is("node") || r.is("edge"):
			return errorAt(r.line, "check the brackets above it", "this %s is outside any graph", r.key)
		default:
			err = r.readList(nil, 1)
		}
		if err != nil {
			return err
		}
	}
}

func (r *gmlReader) is(key string) bool {
	return len(r.key) == len(key) && (string(r.key) == key || strings.EqualFold(string(r.key), key))
}

func (r *gmlReader) readGraph() error {
	g, way := roster{draft: draft{in: r.in}}, undirected
	for opened := r.line; ; {
		kind, err := r.nextPair(opened, 0)
		switch {
		case err != nil:
		case kind == gmlClose:
			g.direction = way
			return g.finish()
		case kind == gmlOpen && r.is("edge"):
			err = r.readEdge(&g)
		case kind == gmlOpen && r.is("node"):
			err = r.readNode(&g)
		case kind == gmlOpen:
			err = r.readList(nil, 2)
		case r.is("directed"):
			var known bool
			if way, known = map[string]direction{"0": undirected, "false": undirected, "1": directed, "true": directed}[strings.ToLower(string(r.value))]; !known {
				err = errorAt(r.line, "make it 0 or 1", "directed is %s", excerpt(r.value))
			}
		case r.is("name"), r.is("label") && g.name == "":
			g.name = string(r.value)
		case r.is("node") || r.is("edge"):
			err = errorAt(r.line, fixLine, "expected [ after %s, found %s", r.key, excerpt(r.value))
		}
		if err != nil {
			return err
		}
	}
}

func (r *gmlReader) readNode(g *roster) error {
	opened, hasID := r.line, false
	for {
		kind, err := r.nextPair(opened, 0)
		switch {
		case err != nil:
		case kind == gmlClose && !hasID:
			// The format lets a node that is on no edge go without.
			r.id = append(appendNumber(append(r.id[:0], "(node "...), uint32(g.vertices+1)), ')')
			fallthrough
		case kind == gmlClose:
			v, err := g.declare(r.id, opened)
			if err == nil {
				g.describeVertex(v)
			}
			return err
		case kind == gmlOpen:
			err = r.readList(&r.in.vertex.attributes, 3)
		case r.is("id") && hasID:
			err = errorAt(r.line, "check the brackets above it", "the node has a second id")
		case r.is("id"):
			r.id, hasID = append(r.id[:0], r.value...), true
			r.in.vertex.setQuietly(r.key, r.value)
		default:
			r.in.vertex.set(r.key, r.value)
		}
		if err != nil {
			return err
		}
	}
}

func (r *gmlReader) readEdge(g *roster) error {
	var ends [2]uint32
	var given [2]int
	for opened := r.line; ; {
		kind, err := r.nextPair(opened, 0)
		switch {
		case err != nil:
		case kind == gmlClose && given != [2]int{1, 1}:
			return errorAt(opened, "give it one of each", "the edge has %s and %s", counted(given[0], "source"), counted(given[1], "target"))
		case kind == gmlClose:
			return g.add(ends[0], ends[1], undeclared)
		case kind == gmlOpen:
			err = r.readList(&r.in.edge.attributes, 3)
		case r.is("source"):
			ends[0], given[0] = g.end(r.value, r.line), given[0]+1
		case r.is("target"):
			ends[1], given[1] = g.end(r.value, r.line), given[1]+1
		case r.is("id") || r.is("key"):
			r.in.edge.setQuietly(r.key, r.value)
		default:
			r.in.edge.set(r.key, r.value)
		}
		if err != nil {
			return err
		}
	}
}

// readList reads any other list. Its values are attributes, if it is within a node or an edge.
func (r *gmlReader) readList(a *attributes, depth int) error {
	if depth > maxNesting {
		return errorAt(r.line, "check that this is a graph file", "lists are nested more than %d deep", maxNesting)
	}
	if own := string(r.key[bytes.LastIndexByte(r.key, '.')+1:]); depth > 1 && (own == "graph" || own == "node" || own == "edge") {
		return errorAt(r.line, "check the brackets above it", "this %s is within another list", own)
	}
	r.key = append(r.key, '.')
	for opened, path := r.line, len(r.key); ; {
		kind, err := r.nextPair(opened, path)
		switch {
		case err != nil || kind == gmlClose:
			return err
		case kind == gmlOpen:
			if err := r.readList(a, depth+1); err != nil {
				return err
			}
		case a != nil:
			a.setQuietly(r.key, r.value)
		}
	}
}

// nextPair reads a key, which it puts after the first path bytes of r.key, and the first token of
// its value. Or it reads the end of the list opened on that line, which is 0 for the file itself.
func (r *gmlReader) nextPair(opened, path int) (gmlToken, error) {
	kind := r.next()
	r.line = r.in.lines.number + 1
	switch {
	case kind == gmlClose && opened > 0, kind == gmlEnd && opened == 0:
		return kind, nil
	case kind == gmlEnd:
		return 0, errorAt(opened, fetchAgain, "the list opened on this line is never closed")
	case kind != gmlWord || r.value[0]|0x20-'a' >= 26 && r.value[0] != '_':
		return 0, errorAt(r.line, `check the brackets and quotes above it; write a quote within a string as &quot;`, "expected a key, found %s", excerpt(r.value))
	}
	r.key = append(r.key[:path], r.value...)
	switch kind = r.next(); kind {
	case gmlEnd:
		return 0, errorAt(r.line, fetchAgain, "the file ends after the key %s", excerpt(r.key))
	case gmlClose:
		return 0, errorAt(r.line, "give it one, and put text of several words in quotes", "the key %s has no value", excerpt(r.key))
	case gmlUnclosedString:
		return 0, errorAt(r.line, "close it; "+fetchAgain, "a quote opened on this line is never closed")
	}
	return kind, nil
}

// gmlDelimiters marks the bytes that end a word.
var gmlDelimiters = [256]bool{' ': true, '\t': true, '\n': true, '\r': true, '[': true, ']': true, '"': true}

// next reads a token. Lines mean nothing to GML, and a whole file may be one.
func (r *gmlReader) next() gmlToken {
	l := r.in.lines
	for {
		text, at, ends := l.unread(), 0, 0
		for ; at < len(text) && (text[at] == ' ' || text[at] == '\n' || text[at] == '\t' || text[at] == '\r'); at++ {
			if text[at] == '\n' {
				ends++
			}
		}
		l.skip(at, ends)
		text = text[at:]
		kind, size := gmlEnd, 0
		switch {
		case len(text) == 0:
		case !gmlDelimiters[text[0]] && !isComment(text):
			for size < len(text) && !gmlDelimiters[text[size]] {
				size++
			}
			if size < len(text) {
				kind = gmlWord
			}
		case text[0] == '[':
			kind, size = gmlOpen, 1
		case text[0] == ']':
			kind, size = gmlClose, 1
		case text[0] == '"':
			if size = bytes.IndexByte(text[1:], '"'); size >= 0 {
				r.value = decodeEntities(text[1 : 1+size])
				l.skip(size+2, bytes.Count(text[:1+size], []byte{'\n'}))
				return gmlString
			} else if l.ended {
				r.value = text
				return gmlUnclosedString
			}
		default:
			if size = bytes.IndexByte(text, '\n'); size >= 0 {
				l.skip(size, 0)
				continue
			}
		}
		if kind != gmlEnd {
			r.value = text[:size]
			l.skip(size, 0)
			return kind
		}
		if !l.extend() {
			return gmlEnd
		}
	}
}

// decodeEntities replaces &name; and &#number;. Unlike HTML, it leaves any other & alone.
func decodeEntities(text []byte) []byte {
	const longest = 32
	if bytes.IndexByte(text, '&') < 0 {
		return text
	}
	decoded := make([]byte, 0, len(text))
	for len(text) > 0 {
		if end := bytes.IndexAny(text[1:min(len(text), longest)], "&; "); text[0] == '&' && end > 0 && text[1+end] == ';' {
			entity := string(text[:end+2])
			if plain := html.UnescapeString(entity); len(plain) == 1 || !strings.HasSuffix(plain, ";") {
				decoded, text = append(decoded, plain...), text[len(entity):]
				continue
			}
		}
		plain := 1 + bytes.IndexByte(text[1:], '&')
		if plain == 0 {
			plain = len(text)
		}
		decoded, text = append(decoded, text[:plain]...), text[plain:]
	}
	return decoded
}

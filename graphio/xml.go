package graphio

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
)

// An xmlScanner hands out the elements and text of XML, and checks their nesting. [xml.Decoder]
// does the parsing, except of ordinary tags and text: those are nearly all of a graph, and
// BenchmarkReadForms reads them several times faster if they are cut out of the buffer.
type xmlScanner struct {
	lines   *lines
	decoder *xml.Decoder
	// given counts the bytes that the decoder took, and limit is where its token must end.
	given, limit int64
	recent       [2]byte // the last of them

	// The current token, which is valid until the next.
	kind       xmlKind
	line       int
	name, text []byte
	attributes []xmlAttribute
	unescaped  []byte // holds those of its texts that had references
	empty      bool   // it is a start tag that also ends its element

	open      []xmlElement
	openNames []byte
}

type xmlKind uint8

const (
	xmlEOF xmlKind = iota
	xmlStart
	xmlEnd
	xmlText
)

type xmlAttribute struct{ name, value []byte }

type xmlElement struct{ line, nameAt int }

// newXMLScanner consumes the declaration, and applies the encoding that it names.
func newXMLScanner(l *lines) (*xmlScanner, error) {
	s := &xmlScanner{lines: l}
	s.decoder = xml.NewDecoder(s)
	declaration, _, closed := bytes.Cut(l.unread(), []byte("?>"))
	settings, opened := bytes.CutPrefix(bytes.TrimSpace(declaration), []byte("<?xml "))
	if !opened || !closed {
		return s, nil
	}
	var declared struct {
		Encoding string `xml:"encoding,attr"`
	}
	// It is parsed as a tag, since the decoder would refuse a declaration of XML 1.1.
	if err := xml.Unmarshal(fmt.Appendf(nil, "<xml %s/>", settings), &declared); err != nil {
		return nil, errorAt(1, fixLine, "the XML declaration is not well formed")
	}
	l.skip(len(declaration)+2, bytes.Count(declaration, []byte{'\n'}))
	name := strings.ToLower(declared.Encoding)
	if name == "" || strings.HasPrefix(name, "utf") { // UTF-16 was undone by its byte order mark
		return s, nil
	}
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return nil, errorAt(1, "save the file as UTF-8", "the encoding %s is unknown", excerpt(name))
	}
	l.recode(encoding.NewDecoder().Reader)
	return s, nil
}

// local returns the current element's name without its prefix.
func (s *xmlScanner) local() []byte { return s.name[bytes.IndexByte(s.name, ':')+1:] }

func (s *xmlScanner) attribute(name string) (value []byte, found bool) {
	for i := range s.attributes {
		if string(s.attributes[i].name) == name {
			return s.attributes[i].value, true
		}
	}
	return nil, false
}

// next reads a token. The end of the file is one only if no element is open.
func (s *xmlScanner) next() error {
	if s.empty {
		s.kind, s.empty = xmlEnd, false
		return nil
	}
	s.line = s.lines.number + 1
	if s.holdsByte() || !s.cutPlain() {
		if err := s.decode(); err != nil {
			return err
		}
	}
	depth := len(s.open)
	switch {
	case s.kind == xmlStart && depth == maxNesting:
		return errorAt(s.line, "check that this is a graph file", "elements are nested more than %d deep", maxNesting)
	case s.kind == xmlStart && !s.empty:
		s.open, s.openNames = append(s.open, xmlElement{s.line, len(s.openNames)}), append(s.openNames, s.name...)
	case s.kind == xmlEnd && depth == 0:
		return errorAt(s.line, fixLine, "the end tag %s closes nothing", excerpt(s.name))
	case s.kind == xmlEnd || s.kind == xmlEOF && depth > 0:
		inner := s.open[depth-1]
		name := s.openNames[inner.nameAt:]
		if s.kind == xmlEOF {
			return errorAt(inner.line, fetchAgain, "the element %s opened on this line is never closed", excerpt(name))
		} else if !bytes.Equal(name, s.name) {
			return errorAt(s.line, "correct the tags", "the end tag %s does not match %s of line %d", excerpt(s.name), excerpt(name), inner.line)
		}
		s.open, s.openNames = s.open[:depth-1], s.openNames[:inner.nameAt]
	}
	return nil
}

// holdsByte reports whether the decoder has taken the < of the next token.
func (s *xmlScanner) holdsByte() bool { return s.decoder.InputOffset() < s.given }

// nextChild passes over text, and reports whether an element starts before the current one ends.
func (s *xmlScanner) nextChild() (bool, error) {
	for {
		if err := s.next(); err != nil || s.kind != xmlText {
			return err == nil && s.kind == xmlStart, err
		}
	}
}

// skipElement reads to the end of the element that has just started.
func (s *xmlScanner) skipElement() error {
	for depth := 1; depth > 0; {
		started, err := s.nextChild()
		if err != nil {
			return err
		}
		if depth--; started {
			depth += 2
		}
	}
	return nil
}

// decode has the decoder read a token. Comments and the like count as empty text.
func (s *xmlScanner) decode() error {
	next, opened := bytes.CutPrefix(s.lines.unread(), []byte{'<'})
	if s.limit = s.given + maxXMLTextBytes; (opened || s.holdsByte()) && len(next) > 0 && next[0] != '!' {
		s.limit = s.given + maxXMLTagBytes
	}
	token, err := s.decoder.RawToken()
	s.kind, s.text = xmlText, nil
	switch token := token.(type) {
	case xml.StartElement:
		s.kind, s.name, s.attributes = xmlStart, fullName(token.Name), s.attributes[:0]
		for _, a := range token.Attr {
			s.attributes = append(s.attributes, xmlAttribute{fullName(a.Name), []byte(a.Value)})
		}
		if s.empty = s.recent[0] == '/'; s.empty {
			_, err = s.decoder.RawToken() // the end, which it makes up
		}
	case xml.EndElement:
		s.kind, s.name = xmlEnd, fullName(token.Name)
	case xml.CharData:
		s.text = token
	}
	syntax, malformed := errors.AsType[*xml.SyntaxError](err)
	switch _, located := errors.AsType[*Error](err); {
	case errors.Is(err, io.EOF):
		s.kind = xmlEOF
	case malformed && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return errorAt(s.line, fetchAgain, "the file ends within a tag or a comment")
	case malformed:
		return errorAt(s.lines.number+1, "correct it; within text, write & as &amp; and < as &lt;", "the XML is not well formed: %s", excerpt(syntax.Msg))
	case located:
		return err
	case err != nil:
		return errorAt(s.line, "keep one XML document in a file", "the XML is not well formed: %s", excerpt(err.Error()))
	}
	return nil
}

func fullName(name xml.Name) []byte {
	if name.Space == "" {
		return []byte(name.Local)
	}
	return []byte(name.Space + ":" + name.Local)
}

// ReadByte serves the decoder, which so takes no more than its token and, after text, one byte.
func (s *xmlScanner) ReadByte() (byte, error) {
	l := s.lines
	for l.start == l.end {
		if !l.extend() {
			return 0, io.EOF
		}
	}
	if s.given == s.limit {
		return 0, errorAt(s.line, "check that this is a graph file", "a tag is longer than %d MiB, or a text or comment than %d MiB", maxXMLTagBytes>>20, maxXMLTextBytes>>20)
	}
	c := l.buf[l.start]
	if l.start++; c == '\n' {
		l.number++
	}
	s.given++
	s.recent = [2]byte{s.recent[1], c}
	return c, nil
}

// Read completes the decoder's reader, which it uses only through ReadByte.
func (s *xmlScanner) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

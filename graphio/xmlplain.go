package graphio

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The classes of bytes in plain XML.
const (
	xmlPlain = 1 << iota // means itself in text and in values
	xmlSpace
	xmlInitial
	xmlInName
)

var xmlClasses = func() (classes [256]uint8) {
	for c := byte(' '); c <= '~'; c++ {
		if !strings.ContainsRune(`<>&"'`, rune(c)) {
			classes[c] = xmlPlain
		}
		if c|0x20-'a' < 26 || c == '_' {
			classes[c] |= xmlInitial | xmlInName
		} else if c-'0' <= 9 || c == '.' || c == '-' {
			classes[c] |= xmlInName
		}
	}
	for _, c := range " \t\r\n" {
		classes[c] |= xmlSpace
	}
	return classes
}()

func skipClass(text []byte, at int, class uint8) int {
	for at < len(text) && xmlClasses[text[at]]&class != 0 {
		at++
	}
	return at
}

// skipPlain passes over text that means itself: bytes of those classes, and characters that XML allows.
func skipPlain(text []byte, at int, class uint8, quote byte) int {
	for at = skipClass(text, at, class); at < len(text); at = skipClass(text, at, class) {
		c, size := utf8.DecodeRune(text[at:])
		if c == rune(quote) || c != '"' && c != '\'' && (c < utf8.RuneSelf || isXMLNonCharacter(c)) {
			break
		}
		at += size
	}
	return at
}

// isXMLNonCharacter includes the character that stands for bad UTF-8.
func isXMLNonCharacter(c rune) bool { return utf8.RuneError <= c && c <= 0xffff }

// skipName passes over a name and its prefix, if any.
func skipName(text []byte, at int) int {
	if at = skipClass(text, at, xmlInName); at < len(text) && text[at] == ':' {
		return skipClass(text, at+1, xmlInName)
	}
	return at
}

// cutText takes what lies before the byte stop, if that is only plain text and references.
func (s *xmlScanner) cutText(text []byte, at int, class uint8, stop byte) (value []byte, end int, ok bool) {
	end = skipPlain(text, at, class, stop)
	if value = text[at:end]; end < len(text) && text[end] == '&' {
		begin := len(s.unescaped)
		s.unescaped = append(s.unescaped, value...)
		for c, size := cutReference(text[end:]); size > 0; c, size = cutReference(text[end:]) {
			at, end = end+size, skipPlain(text, end+size, class, stop)
			s.unescaped = append(utf8.AppendRune(s.unescaped, c), text[at:end]...)
		}
		value = s.unescaped[begin:]
	}
	return value, end, end < len(text) && text[end] == stop
}

// cutReference returns the character that the text starts with a reference to, or else the size 0.
// It leaves control characters and the like to the decoder.
func cutReference(text []byte) (c rune, size int) {
	if len(text) == 0 || text[0] != '&' {
		return 0, 0
	}
	name, _, closed := bytes.Cut(text[1:min(len(text), len("&#1114111;"))], []byte{';'})
	var code uint64
	switch string(name) {
	case "amp":
		code = '&'
	case "lt":
		code = '<'
	case "gt":
		code = '>'
	case "quot":
		code = '"'
	case "apos":
		code = '\''
	default:
		if digits, isHex := bytes.CutPrefix(name, []byte("#x")); isHex {
			code, _ = strconv.ParseUint(string(digits), 16, 32)
		} else if digits, isDecimal := bytes.CutPrefix(name, []byte("#")); isDecimal {
			code, _ = parseCount(digits)
		}
	}
	if c = rune(code); !closed || c < ' ' || !utf8.ValidRune(c) || isXMLNonCharacter(c) {
		return 0, 0
	}
	return c, len(name) + 2
}

// cutPlain takes a token if it is ordinary, and whole in the buffer.
func (s *xmlScanner) cutPlain() bool {
	text := s.lines.unread()
	if s.unescaped = s.unescaped[:0]; len(text) < 3 {
		return false
	}
	if text[0] == '<' {
		return s.cutTag(text)
	}
	value, end, ok := s.cutText(text, 0, xmlPlain|xmlSpace, '<')
	if ok {
		s.kind, s.text = xmlText, value
		s.lines.skip(end, bytes.Count(text[:end], []byte{'\n'}))
	}
	return ok
}

func (s *xmlScanner) cutTag(text []byte) bool {
	kind, begin, lineEnds := xmlStart, 1, 0
	if text[1] == '/' {
		kind, begin = xmlEnd, 2
	}
	at := skipName(text, begin)
	s.kind, s.name, s.attributes = kind, text[begin:at], s.attributes[:0]
	if xmlClasses[text[begin]]&xmlInitial == 0 {
		return false
	}
	for kind == xmlStart && at+1 < len(text) && xmlClasses[text[at]]&xmlSpace != 0 && len(s.attributes) < maxFields {
		if text[at] == '\n' {
			lineEnds++
		}
		if at++; xmlClasses[text[at]]&xmlInitial == 0 {
			continue
		}
		equals := skipName(text, at)
		if equals+1 >= len(text) || text[equals] != '=' || text[equals+1] != '"' && text[equals+1] != '\'' {
			return false
		}
		value, end, ok := s.cutText(text, equals+2, xmlPlain, text[equals+1])
		if !ok {
			return false
		}
		s.attributes, at = append(s.attributes, xmlAttribute{text[at:equals], value}), end+1
	}
	empty := kind == xmlStart && at < len(text) && text[at] == '/'
	if empty {
		at++
	}
	if at >= len(text) || text[at] != '>' {
		return false
	}
	s.empty = empty
	s.lines.skip(at+1, lineEnds)
	return true
}

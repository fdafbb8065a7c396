package graphio

import (
	"bytes"
	"errors"
	"io"
)

const (
	// firstBufferBytes fits the processor's cache and costs a short run few page faults.
	firstBufferBytes = 64 << 10
	// padding is the spare capacity after the text, into which a scanner may load a word.
	padding = windowBytes + 1
)

// lines hands out a stream one line, or one buffer of whole lines, at a time. Lines may end
// in LF or CRLF or, if the first one does, in CR. What it returns is valid until
// its next call. Unlike a bufio.Scanner, it shows all that it holds: to detect a format, to look
// ahead, and to divide among threads.
type lines struct {
	stream io.Reader
	buf    []byte
	// buf[start:whole] is unread whole lines, and buf[whole:end] begins another.
	start, whole, end int

	number       int   // of the last line read
	err          error // why the stream ended early
	ended        bool
	unterminated bool // the stream's last line had no line end
	settled      bool // whether bareCR is known
	bareCR       bool
}

func newLines(stream io.Reader) *lines {
	return &lines{stream: stream, buf: make([]byte, firstBufferBytes, firstBufferBytes+padding)}
}

// linesOf reads a copy of some whole lines.
func linesOf(text []byte) *lines {
	return &lines{buf: bytes.Clone(text), whole: len(text), end: len(text), ended: true}
}

// next returns the next line without its end.
func (l *lines) next() ([]byte, bool) {
	block := l.block()
	if len(block) == 0 {
		return nil, false
	}
	line, size := cutLine(block)
	l.skip(size, 1)
	return line, true
}

// cutLine returns the first of some whole lines without its end, and its size with that.
func cutLine(text []byte) (line []byte, size int) {
	length := bytes.IndexByte(text, '\n')
	for size = length + 1; length > 0 && text[length-1] == '\r'; {
		length--
	}
	return text[:length], size
}

// block returns whole lines without consuming them, or nothing at the end of the stream.
func (l *lines) block() []byte {
	for l.start == l.whole && !l.ended {
		l.fill()
	}
	return l.buf[l.start:l.whole]
}

// lookahead is block, but with as many lines as the buffer holds, and with several even if they are long.
func (l *lines) lookahead() []byte {
	const fewLines, mostBytes = 16, 8 << 20
	if l.start > 0 && !l.ended {
		l.fill()
	}
	for !l.ended && len(l.buf) < mostBytes && bytes.Count(l.block(), []byte{'\n'}) < fewLines {
		l.extend()
	}
	return l.block()
}

// unread returns all that is buffered, whole lines or not. It is for parsers to which lines mean
// nothing; once they skip a part of one, they cannot go back to next and block.
func (l *lines) unread() []byte { return l.buf[l.start:l.end] }

// extend adds to what is unread, and reports false if the stream had ended already.
func (l *lines) extend() bool {
	if l.ended {
		return false
	}
	l.fill()
	return true
}

// goesOn reports whether a whole line and more than a first buffer's bytes are left, and reads on to tell.
func (l *lines) goesOn() bool {
	for len(l.unread()) <= firstBufferBytes {
		if !l.extend() {
			return false
		}
	}
	return l.start < l.whole
}

// recode passes the rest of the stream through a decoder.
func (l *lines) recode(decode func(io.Reader) io.Reader) {
	if l.err != nil {
		return
	}
	var rest io.Reader = bytes.NewReader(bytes.Clone(l.unread()))
	if !l.ended {
		rest = io.MultiReader(rest, l.stream)
	}
	l.stream, l.start, l.whole, l.end, l.ended = decode(rest), 0, 0, 0, false
}

// skip consumes the start of the block: that many bytes, which are that many lines.
func (l *lines) skip(size, count int) {
	l.start += size
	l.number += count
}

// cutShort reports whether the last line read ended the stream without a line end.
func (l *lines) cutShort() bool { return l.unterminated && l.start == l.whole }

// grow makes later blocks about that large.
func (l *lines) grow(size int) {
	if size > len(l.buf) {
		l.buf = append(make([]byte, 0, size+padding), l.buf[:l.end]...)[:size]
	}
}

func (l *lines) fill() {
	l.end = copy(l.buf, l.buf[l.start:l.end])
	l.start, l.whole = 0, 0
	if l.end == len(l.buf) {
		if l.end >= maxLineBytes {
			l.ended = true
			l.err = errorAt(l.number+1, "check that this is a graph file", "the line is longer than %d MiB", maxLineBytes>>20)
			return
		}
		l.grow(min(2*l.end, maxLineBytes))
	}
	fresh := l.end
	for l.end < len(l.buf) && !l.ended {
		n, err := l.stream.Read(l.buf[l.end:])
		l.end += n
		if l.ended = err != nil; l.ended && !errors.Is(err, io.EOF) {
			l.err = err
		}
	}
	l.translateCR(l.buf[fresh:l.end])
	l.whole = bytes.LastIndexByte(l.buf[:l.end], '\n') + 1
	if l.ended && l.err == nil && l.whole < l.end {
		l.buf = append(l.buf[:l.end], '\n') // the padding has room
		l.end++
		l.whole, l.unterminated = l.end, true
	}
}

func (l *lines) translateCR(fresh []byte) {
	if !l.settled {
		fresh = l.buf[:l.end]
		if at := bytes.IndexAny(fresh, "\r\n"); at >= 0 {
			after := bytes.TrimLeft(fresh[at:], "\r")
			l.settled = len(after) > 0
			l.bareCR = l.settled && after[0] != '\n'
		}
	}
	if !l.bareCR {
		return
	}
	for i, c := range fresh {
		if c == '\r' {
			fresh[i] = '\n'
		}
	}
}

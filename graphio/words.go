package graphio

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func trimLeft(text []byte) []byte {
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	return text
}

func trimRight(text []byte) []byte {
	for len(text) > 0 && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// cutWord returns the first run of non-blank bytes, which is empty if there is none, and what follows it.
func cutWord(text []byte) (word, rest []byte) {
	text = trimLeft(text)
	length := 0
	for length < len(text) && !isBlank(text[length]) {
		length++
	}
	return text[:length], text[length:]
}

// isComment reports whether a line without leading blanks is a comment.
func isComment(line []byte) bool { return len(line) > 0 && (line[0] == '#' || line[0] == '%') }

// isTagged reports whether a comment's mark is joined to a word, as in an id such as #1.
func isTagged(comment []byte) bool {
	return len(comment) > 1 && !isBlank(comment[1]) && !isComment(comment[1:])
}

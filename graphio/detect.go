package graphio

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// detectFormat goes by the content, and by the name where that does not tell. Whether a table
// is an edge list or a matrix is left to its reader.
func (in *input) detectFormat() (*formatInfo, error) {
	in.lines.extend()
	head := in.lines.unread()
	if what := binaryKind(head); what != "" {
		return nil, unsupported(what)
	}
	if in.options.Format != "" {
		return findFormat(in.options.Format), nil
	}
	if bytes.HasPrefix(head, []byte(namedBanner)) { // its names may look like anything
		return findFormat(EdgeList), nil
	}
	named := formatByExtension(in.name)
	if named != nil && named.formless {
		return named, nil
	}
	start := newOpening(head, !in.lines.ended)
	if format := firstFormat(func(f *formatInfo) bool { return f.matches != nil && f.matches(start) }); format != nil {
		return format, nil
	}
	if err := refuseForeign(extension(in.name), start); err != nil {
		return nil, err
	}
	return cmp.Or(named, findFormat(EdgeList)), nil
}

// An opening is the start of a text, by which its format is known.
type opening struct {
	text []byte
	// words holds the first few words of the first lines that are not comments.
	words [][]string
	// endless tells that the first of those lines goes on beyond the text.
	endless bool
}

func newOpening(text []byte, more bool) *opening {
	const mostRows, mostWords = 100, 6
	o := &opening{text: text}
	for line := range bytes.Lines(text) {
		partial := more && line[len(line)-1] != '\n'
		if line = bytes.TrimSpace(line); len(line) == 0 || isComment(line) || partial && len(o.words) > 0 {
			continue
		}
		words := make([]string, 0, mostWords)
		for word, rest := cutWord(line); len(word) > 0 && len(words) < mostWords; word, rest = cutWord(rest) {
			words = append(words, string(word))
		}
		if o.words, o.endless = append(o.words, words), partial; len(o.words) == mostRows {
			break
		}
	}
	return o
}

// opens reports whether the text starts with one of the prefixes, which are in lower case.
func (o *opening) opens(prefixes ...string) bool {
	text := bytes.TrimSpace(o.text)
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		return strings.EqualFold(string(text[:min(len(text), len(prefix))]), prefix)
	})
}

// opensBlock reports whether one of the first lines starts with one of the keywords, and a
// bracket is on that line or begins the next.
func (o *opening) opensBlock(bracket string, keywords ...string) bool {
	for i, row := range o.words[:min(len(o.words), 5)] {
		keyword, _, attached := strings.Cut(strings.ToLower(row[0]), bracket)
		if slices.Contains(keywords, keyword) && (attached || slices.ContainsFunc(row[1:], func(word string) bool { return strings.HasPrefix(word, bracket) }) ||
			strings.HasSuffix(row[len(row)-1], bracket) || i+1 < len(o.words) && strings.HasPrefix(o.words[i+1][0], bracket)) {
			return true
		}
	}
	return false
}

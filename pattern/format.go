package pattern

import (
	"strconv"
	"strings"
	"unicode"
)

// String returns p as an edge list with one token for each edge or arc and for each
// isolated vertex, such as "0-1 1-2 3" or "0:C-[double]-1:O". [Parse] reads it back
// as p, except that a pattern without edges reads as undirected.
func (p Pattern) String() string {
	var tokens []string
	var mentioned Set
	mention := func(v int) string {
		text := strconv.Itoa(v)
		if label := p.VertexLabel(v); label != "" && !mentioned.Has(v) {
			text += ":" + quoteLabel(label)
		}
		mentioned |= 1 << v
		return text
	}
	for _, e := range p.Edges() {
		link := "-"
		if p.directed {
			link = ">"
		}
		if label := p.EdgeLabel(e.From, e.To); label != "" {
			link = "-[" + quoteLabel(label) + "]" + link
		}
		tokens = append(tokens, mention(e.From)+link+mention(e.To))
	}
	for v := range (p.Vertices() &^ mentioned).All() {
		tokens = append(tokens, mention(v))
	}
	return strings.Join(tokens, " ")
}

func quoteLabel(label string) string {
	if strings.ContainsFunc(label, endsWord) {
		return strconv.Quote(label)
	}
	return label
}

// endsWord reports whether r cannot be in a vertex name or an unquoted label.
func endsWord(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.+", r)
}

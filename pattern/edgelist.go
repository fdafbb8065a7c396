package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var errMixedDirection = errors.New("edges and arcs cannot be mixed; write a two-way link as 'a>b b>a'")

// An edgeListReader reads this grammar:
//
//	list   = chain { separator chain }
//	chain  = vertex { link vertex }
//	vertex = word [ ":" label ]
//	link   = "-" | ">" | "->" | "-[" label "]-" | "-[" label "]>" | "-[" label "]->"
//	label  = word | quoted
type edgeListReader struct {
	text, rest string
	names      []string
	draft      draft
	linked     bool
}

func parseEdgeList(text string) (Parsed, error) {
	r := edgeListReader{text: text, rest: text}
	for r.skipSeparators(); r.rest != ""; {
		if err := r.chain(); err != nil {
			return Parsed{}, err
		}
		if !r.skipSeparators() && r.rest != "" {
			return Parsed{}, r.expected("'-', '>' or a space")
		}
	}
	if len(r.names) == 0 {
		return Parsed{}, r.expected("a name or an edge list")
	}
	r.draft.shape.n = uint8(len(r.names))
	p, name := r.draft.finish(), strings.TrimSpace(text)
	order := make([]int, len(r.names))
	for v := range order {
		if order[v] = slices.Index(r.names, strconv.Itoa(v)); order[v] < 0 {
			return Parsed{p, name, r.names}, nil
		}
	}
	return Numbered(p.Induced(order), name), nil
}

func (r *edgeListReader) chain() error {
	from, err := r.vertex()
	for err == nil && (strings.HasPrefix(r.rest, "-") || strings.HasPrefix(r.rest, ">")) {
		from, err = r.edgeFrom(from)
	}
	return err
}

// edgeFrom reads a link and the vertex after it, which it returns.
func (r *edgeListReader) edgeFrom(from int) (int, error) {
	start := r.rest
	label, directed, err := r.link()
	if err != nil {
		return 0, err
	}
	if r.linked && directed != r.draft.shape.directed {
		return 0, r.fault(start, errMixedDirection)
	}
	r.linked, r.draft.shape.directed = true, directed
	to, err := r.vertex()
	switch {
	case err != nil:
		return 0, err
	case to == from:
		return 0, r.fault(start, fmt.Errorf("%s is joined to itself, and a pattern has no loops", r.names[to]))
	case !r.draft.join(from, to, label):
		return 0, r.fault(start, errors.New("this edge already has another label"))
	}
	return to, nil
}

func (r *edgeListReader) link() (label string, directed bool, err error) {
	if r.accept("-[") {
		if label, err = r.label(); err != nil {
			return "", false, err
		}
		if !r.accept("]") {
			return "", false, r.expected("']'")
		}
	}
	directed = r.accept(">") || r.accept("->")
	if !directed && !r.accept("-") {
		return "", false, r.expected("'-' or '>'")
	}
	return label, directed, nil
}

func (r *edgeListReader) vertex() (int, error) {
	start := r.rest
	name := r.word()
	if name == "" {
		return 0, r.expected("a vertex")
	}
	v := slices.Index(r.names, name)
	if v < 0 {
		if v = len(r.names); v == MaxVertices {
			return 0, r.fault(start, ErrTooLarge)
		}
		r.names = append(r.names, name)
	}
	if !r.accept(":") {
		return v, nil
	}
	start = r.rest
	label, err := r.label()
	if err == nil && !r.draft.labelVertex(v, label) {
		err = r.fault(start, fmt.Errorf("%s already has the label %q", name, r.draft.vertexLabels[v]))
	}
	return v, err
}

func (r *edgeListReader) label() (string, error) {
	start := r.rest
	if strings.HasPrefix(start, `"`) {
		quoted, err := strconv.QuotedPrefix(start)
		if err != nil {
			return "", r.fault(start, errors.New("this quote is not closed, or holds a bad escape"))
		}
		r.accept(quoted)
		return strconv.Unquote(quoted)
	}
	if r.accept("'") {
		label, rest, closed := strings.Cut(r.rest, "'")
		if !closed {
			return "", r.fault(start, errors.New("this quote is not closed"))
		}
		r.rest = rest
		return label, nil
	}
	if label := r.word(); label != "" {
		return label, nil
	}
	return "", r.expected("a label (quote one that has punctuation)")
}

func (r *edgeListReader) word() string {
	return r.take(func(c rune) bool { return !endsWord(c) })
}

func (r *edgeListReader) skipSeparators() bool {
	return r.take(func(c rune) bool { return unicode.IsSpace(c) || c == ',' }) != ""
}

func (r *edgeListReader) take(wanted func(rune) bool) string {
	start := r.rest
	r.rest = strings.TrimLeftFunc(start, wanted)
	return start[:len(start)-len(r.rest)]
}

func (r *edgeListReader) accept(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *edgeListReader) expected(what string) error {
	if strings.HasPrefix(r.rest, "<") {
		return r.fault(r.rest, errors.New("arcs point to the right; write a<b as b>a"))
	}
	return r.fault(r.rest, errors.New("expected "+what))
}

// fault places err at the start of the given suffix of the text.
func (r *edgeListReader) fault(suffix string, err error) error {
	return &SyntaxError{r.text, len(r.text) - len(suffix), err}
}

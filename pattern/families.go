package pattern

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A family is a sequence of patterns, with a member for each number from least to most.
type family struct {
	name, unit  string
	least, most int
	member      func(k int) Pattern
}

// shapes are the families that a pattern can be named after, in order of preference.
var shapes = [...]family{
	{"clique", "vertices", 1, MaxVertices, func(k int) Pattern {
		return joinedWhere(k, func(_, _ int) bool { return true })
	}},
	{"cycle", "vertices", 3, MaxVertices, func(k int) Pattern {
		return joinedWhere(k, func(u, v int) bool { return v-u == 1 || v-u == k-1 })
	}},
	{"path", "vertices", 1, MaxVertices, func(k int) Pattern {
		return joinedWhere(k, func(u, v int) bool { return v-u == 1 })
	}},
	{"star", "leaves", 1, MaxVertices - 1, func(k int) Pattern { return biclique(1, k) }},
	{"wheel", "spokes", 3, MaxVertices - 1, func(k int) Pattern {
		return joinedWhere(k+1, func(u, v int) bool { return u == 0 || v-u == 1 || v-u == k-1 })
	}},
	{"book", "pages", 1, MaxVertices - 2, func(k int) Pattern { return biclique(2, k).WithEdge(0, 1) }},
	{"empty", "vertices", 1, MaxVertices, func(k int) Pattern { return Pattern{n: uint8(k)} }},
}

func families() []family {
	return append(shapes[:], family{"graphlet", "as its number", 0, numGraphlets - 1, graphlet})
}

// joinedWhere returns the pattern with an edge for each u < v that joined accepts.
func joinedWhere(vertices int, joined func(u, v int) bool) Pattern {
	p := Pattern{n: uint8(vertices)}
	for v := range vertices {
		for u := range v {
			if joined(u, v) {
				p.link(u, v)
			}
		}
	}
	return p
}

func biclique(a, b int) Pattern {
	return joinedWhere(a+b, func(u, v int) bool { return u < a && v >= a })
}

func (f family) memberName(k int) string { return f.name + ":" + strconv.Itoa(k) }

// familyName returns the name of p as a member of a family, or "".
func familyName(p Pattern) string {
	n, form := p.NumVertices(), p.form()
	is := func(q Pattern) bool { return q.n == p.n && q.NumEdges() == p.NumEdges() && q.form() == form }
	for _, f := range shapes {
		for k := max(f.least, n-2); k <= min(f.most, n); k++ {
			if is(f.member(k)) {
				return f.memberName(k)
			}
		}
	}
	for a := 2; a <= n/2; a++ {
		if is(biclique(a, n-a)) {
			return fmt.Sprintf("biclique:%dx%d", a, n-a)
		}
	}
	return ""
}

// members returns the members that an argument such as "6" or "3..8" selects.
func (f family) members(argument string) ([]Parsed, error) {
	from, to, isRange := strings.Cut(argument, "..")
	if !isRange {
		to = from
	}
	first, okFirst := number(from)
	last, okLast := number(to)
	switch {
	case !okFirst || !okLast:
		return nil, fmt.Errorf("expected a number or a range, as in %s:5 or %[1]s:3..8", f.name)
	case first > last:
		return nil, fmt.Errorf("the range is empty; write %s:%s..%s", f.name, to, from)
	case last > f.most && f.most <= MaxVertices:
		return nil, fmt.Errorf("%w, so the largest %s is %s", ErrTooLarge, f.name, f.memberName(f.most))
	case first < f.least || last > f.most:
		return nil, fmt.Errorf("a %s has from %d to %d %s", f.name, f.least, f.most, f.unit)
	}
	var members []Parsed
	for k := first; k <= last; k++ {
		members = append(members, Numbered(f.member(k), f.memberName(k)))
	}
	return members, nil
}

func parseBiclique(argument string) ([]Parsed, error) {
	left, right, _ := strings.Cut(strings.ReplaceAll(argument, ",", "x"), "x")
	a, okA := number(left)
	b, okB := number(right)
	if !okA || !okB || min(a, b) < 1 {
		return nil, errors.New("expected the sizes of two sides, as in biclique:2x3")
	}
	if a+b > MaxVertices {
		return nil, ErrTooLarge
	}
	return []Parsed{Numbered(biclique(a, b), "")}, nil
}

const digits = "0123456789"

// number reads a run of digits. A huge value saturates, to be refused as too large.
func number(text string) (int, bool) {
	if text == "" || strings.Trim(text, digits) != "" {
		return 0, false
	}
	value, _ := strconv.ParseUint(text, 10, 24)
	return int(value), true
}

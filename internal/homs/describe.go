package homs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/pattern"
)

// Describe says how [Count] will proceed, in a line for each piece of p and an indented line
// for each loop within it.
func Describe(g *ranked.Attributed, p pattern.Pattern, roots int) []string {
	var d description
	stages := newProgram(NewProfile(g), p, roots, tuning{}).stages
	for i, s := range stages {
		d.names = s.names
		all, ends := d.list(s.piece.vertices), d.list(1<<s.piece.roots-1)
		switch {
		case i == len(stages)-1:
			d.say(0, "count the core on %s", all)
		case s.piece.roots == 1:
			d.say(0, "fold the piece on %s, and any like it, into weights on vertex %s", all, ends)
		default:
			d.say(0, "fold the piece on %s, and any like it, into weights on edge %s", all, strings.Replace(ends, " ", "-", 1))
		}
		if s.routes[0].peak != 0 {
			d.say(1, "add up %d cases, by which vertex ranks highest; that is fixed first, and the rest stay below it. In one:", len(s.routes))
		} else if len(s.routes) > 1 {
			d.say(1, "add up %d cases, by which vertices are at hubs; those are fixed first. With none there:", len(s.routes))
		}
		d.route(s.routes[len(s.routes)-1])
	}
	return d.lines
}

type description struct {
	names []int
	lines []string
}

func (d *description) say(depth int, format string, args ...any) {
	d.lines = append(d.lines, strings.Repeat("  ", depth)+fmt.Sprintf(format, args...))
}

func (d *description) list(s pattern.Set) string {
	var numbers []int
	for v := range s.All() {
		numbers = append(numbers, d.names[v])
	}
	slices.Sort(numbers)
	return strings.Trim(fmt.Sprint(numbers), "[]")
}

func (d *description) route(r *route) {
	for depth := 1; r != nil; r, depth = r.next, depth+1 {
		if depth > 1 {
			d.vector(depth, "", r.images)
		}
		if r.next != nil || depth == 1 {
			d.say(depth, "for each image of %d", d.names[r.vertex])
		}
		if depth == 1 {
			d.sums(depth+1, r.images)
		}
	}
}

func (d *description) sums(depth int, t *term) {
	for _, sum := range t.sums {
		d.vector(depth, "sum ", sum)
	}
}

// vector writes a line for a term, and below it the loops that it holds.
func (d *description) vector(depth int, verb string, t *term) {
	var loops []*term
	d.say(depth, "%s%s", verb, d.formula(t, &loops))
	for _, loop := range loops {
		d.say(depth+1, "for each image of %d", d.names[loop.vertex])
		if d.sums(depth+2, loop); loop.op == spread {
			d.vector(depth+2, "add ", loop.operands[1])
		}
	}
}

// formula spells a term out, and collects the terms within it that fix a vertex.
func (d *description) formula(t *term, loops *[]*term) string {
	var operands []string
	for _, operand := range t.operands {
		if operands = append(operands, d.formula(operand, loops)); t.op == spread {
			break
		}
	}
	text := strings.Join(operands, " * ")
	if t.binds() {
		*loops = append(*loops, t)
		return fmt.Sprintf("loop(%d in %s)", d.names[t.vertex], text)
	}
	switch t.op {
	case row:
		return "neighbours(" + strconv.Itoa(d.names[t.vertex]) + ")"
	case weights:
		return "weights"
	case push:
		return "step(" + text + ")"
	case reach:
		return "near(" + text + ")"
	default:
		return text
	}
}

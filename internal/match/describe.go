package match

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// Describe says in a few short lines how Count goes about the totals or, if rooted, the tables
// by vertex or edge, naming the pattern's vertices by number. It forecasts that plan's time too.
func (t *Task) Describe(job *parallel.Job, g *ranked.Attributed, rooted bool) (lines []string, time float64) {
	purpose := countingFor(rooted)
	rest, kept := t.withoutFree()
	p, time := newHost(job, g, rest, t.tuning(purpose)).choose(purpose)
	names := make([]string, len(p.order))
	for depth, v := range p.order {
		names[depth] = strconv.Itoa(kept[v])
	}

	var constraints, free []string
	say := func(opening string, items []string) {
		if len(items) > 0 {
			lines = append(lines, opening+" "+strings.Join(items, ", "))
		}
	}
	if t.Pattern.Labelled() {
		lines = append(lines, "filter candidates by label, degree and neighbours")
	}
	say("place vertices in the order", names[:p.core])
	sign := ">"
	if p.ascending {
		sign = "<"
	}
	for _, c := range p.pattern.SymmetryBreaking() {
		if c.Before < p.core {
			constraints = append(constraints, fmt.Sprint(names[c.Before], sign, names[c.After]))
		}
	}
	say("break symmetry by degree rank:", constraints)
	say("count in closed form the places for", names[p.core:])
	for v := range t.free().All() {
		free = append(free, strconv.Itoa(v))
	}
	say("multiply by the places left for the isolated", free)
	return lines, time
}

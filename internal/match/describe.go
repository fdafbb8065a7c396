package match

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/leman-graph/leman/internal/ranked"
)

// Describe says in a few short lines how Count goes about the totals, naming the pattern's
// vertices by number. Without a host it gives the plan for a typical sparse one.
func Describe(g *ranked.Attributed, q Query) []string {
	rest, kept := q.withoutFree()
	var p *plan
	if g == nil {
		m := typicalModel(rest.Pattern)
		p = newPlan(rest, m.shortlist(rest, forTotals)[0])
	} else {
		p, _ = newHost(g, rest, tuning{}).chooseAlone(forTotals, math.Inf(1))
	}
	names := make([]string, len(p.order))
	for depth, v := range p.order {
		names[depth] = strconv.Itoa(kept[v])
	}

	var lines, constraints, free []string
	say := func(opening string, items []string) {
		if len(items) > 0 {
			lines = append(lines, opening+" "+strings.Join(items, ", "))
		}
	}
	if q.Pattern.Labelled() {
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
	for v := range q.free().All() {
		free = append(free, strconv.Itoa(v))
	}
	say("multiply by the places left for the isolated", free)
	return lines
}

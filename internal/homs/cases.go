package homs

import "github.com/leman-graph/leman/pattern"

// A restriction picks one case of a piece's homomorphisms: by the vertices that must map to hubs
// and those that must not (hubs.go), or else by the one that is the peak (peaks.go).
type restriction struct{ hubs, light, peak pattern.Set }

// caseCost is the time to plan a case and to set it up, in nanoseconds.
const caseCost = hastyBudget * problemCost

// planRoutes returns the routes whose results add up to a piece's table.
func (g *program) planRoutes(host *Profile, part piece, t tuning) []*route {
	best := []*route{plan(host, &part, g.shares, restriction{}, t)}
	// The estimates are rough, so cases must promise to take half the time.
	limit := costOf(best) / 2
	t.hasty = true
	consider := func(cases []restriction, seen func() *Profile, forced bool) {
		cost := float64(float64(len(cases)) * (caseCost + float64(tableCost*host.rows(part.roots))))
		var routes []*route
		for i := 0; i < len(cases) && (forced || cost < limit); i++ {
			restricted := g.restricted(part, cases[i])
			routes = append(routes, plan(seen(), &restricted, g.shares, cases[i], t))
			cost += routes[i].cost
		}
		if forced || cost < limit {
			best, limit = routes, cost
		}
	}
	if t.peaks || part.isCycle() {
		consider(part.peakCases(), host.peaked, t.peaks)
	}
	if host.tiers != nil {
		if cases := part.appendCases(nil, restriction{}); len(cases) <= mostCases {
			consider(cases, func() *Profile { return host }, t.hubDegree > 0)
		}
	}
	return best
}

func costOf(routes []*route) (cost float64) {
	for _, r := range routes {
		cost += r.cost
	}
	return cost
}

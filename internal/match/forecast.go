package match

import (
	"math"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
)

// A forecast is the best outline of a contest, its time, and the stake that limited the effort.
type forecast struct {
	outline
	time, stake float64
}

// Forecast estimates the time that [Task.Count] takes on one thread, in nanoseconds, for totals
// or, if rooted, for tables by vertex. It spends a small share of that time or of stake, the time
// to beat, whichever is less. A result above stake may be only a lower bound. It is deterministic,
// and meaningless once the job has stopped. All forecasts of a task must be for one graph.
func (t *Task) Forecast(job *parallel.Job, g *ranked.Attributed, rooted bool, stake float64) float64 {
	purpose := countingFor(rooted)
	last := &t.forecasts[purpose]
	// An estimate that was cut short, even if pooled with a lower one, is over half of hopeless.
	if last.order == nil || min(stake, last.time) > hopeless/2*last.stake {
		rest, _ := t.withoutFree()
		c := contest{host: newHost(job, g, rest, t.tuning(purpose)), purpose: purpose, stake: stake, share: forecastShare}
		best, time := c.run()
		*last = forecast{best.outline, time, stake}
	}
	return last.time
}

// tuning has the count start from the outline that was forecast, so that it is never much slower.
func (t *Task) tuning(purpose purpose) tuning {
	return tuning{first: t.forecasts[purpose].outline}
}

// choose returns the plan to run, with its forecast.
func (h *host) choose(purpose purpose) (best *plan, time float64) {
	if h.tuning.pick != nil {
		return h.compile(h.tuning.pick(h.query, h.model().shortlist(h.query, purpose))), math.Inf(1)
	}
	c := contest{host: h, purpose: purpose, stake: math.Inf(1), share: choiceShare}
	return c.run()
}

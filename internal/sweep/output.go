package sweep

import (
	"cmp"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/tally"
)

// An output is a request whose table is being added up.
type output struct {
	*Request
	up, down *tally.Counter // down is nil unless the two directions differ
}

// open makes the counters of a request, with that many rows each.
func open(job *parallel.Job, r *Request, rows int, directed bool) output {
	limbs := cmp.Or(r.Kind.Limbs, r.Limbs)
	o := output{Request: r, up: tally.NewCounter(job, limbs, rows)}
	if directed {
		o.down = tally.NewCounter(job, limbs, rows)
	}
	return o
}

func (o output) close() {
	o.Result = tally.BothWays(o.up.Sum())
	if o.down != nil {
		o.Result.Down = o.down.Sum()
	}
}

// A sink is one worker's access to an output.
type sink struct {
	*Request
	role     int
	up, down tally.Adder
}

func sinksOf(outputs []output, worker int) []sink {
	sinks := make([]sink, len(outputs))
	for i, o := range outputs {
		sinks[i] = sink{Request: o.Request, role: o.Kind.role, up: o.up.Adder(worker)}
		if o.down != nil {
			sinks[i].down = o.down.Adder(worker)
		}
	}
	return sinks
}

package match

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Planning may take a share of the time that the best plan so far would, and little more than
// planningTime nanoseconds, unless it is for a count in a large graph.
// A forecast needs only the scale of that time, and gets a smaller share
// than the choice of the plan that will run. Time is reckoned from the work done, not from a
// clock, so that the choice is the same in every run. For it to be the same on every processor,
// a product is converted before it is added, which forbids fusing the two.
const (
	forecastShare = 1.0 / 30
	choiceShare   = 1.0 / 12
	planningTime  = 150e6
)

// A narrow trial can miss nearly all the work, and the low estimate would then deny itself the
// budget for a better one. So a pattern with deepVertices or more starts wider, and whatever has
// been spent, the leading plan's trials widen to sureWidth while each takes under sureShare of its time.
const (
	firstWidth, deepWidth, sureWidth, mostWidth = 8, 32, 128, 2048

	widening     = 4
	deepVertices = 8
	sureShare    = 1.0 / 8
)

// hopeless is the multiple of the time to beat at which an estimate is cut short.
const hopeless = 4

// A contest tries plans on samples, for as long as that is cheap beside the search itself and beside stake.
type contest struct {
	*host
	purpose      purpose
	stake, share float64

	waiting []outline
	seen    map[shape]bool
	field   []*contender
	leader  *contender
	// spent is the time of all trials, and scouted that of each plan's first.
	spent, scouted float64
	// trial is the latest, whose memory the next one takes over.
	trial trial
}

// A contender is a plan with its estimate, and the width and the cost of its latest trial.
type contender struct {
	plan       *plan
	time, cost float64
	width      int
	// vetted says that a trial has started from every root, or that none need.
	vetted bool
	// varied says that the plan's variations have been entered.
	varied bool
}

// doubt is about the factor by which the estimate may be off.
func (c *contender) doubt() float64 { return 1 + 5/math.Sqrt(float64(c.width)) }

// run returns the fastest plan and its time. The budget follows the leader's estimate, so when
// a wider trial finds work that the narrow ones missed, the other plans get their turn again.
func (c *contest) run() (best *plan, time float64) {
	c.waiting, c.seen = c.model().shortlist(c.query, c.purpose), map[shape]bool{}
	if c.tuning.first.order != nil {
		c.waiting = slices.Insert(c.waiting, 0, c.tuning.first)
	}
	for going := c.scout(); going && !c.job.Stopped(); {
		going = c.mayScout() && c.scout() || c.sharpen() || c.mayScout() && c.varyAnother()
	}
	return c.leader.plan, c.leader.time + c.setUp(c.leader.plan)
}

// setUp returns the time that a count takes before it searches.
func (h *host) setUp(p *plan) float64 {
	return trialTime + float64(arcTime*(h.Vertices()+len(p.layers)*len(h.Head)))
}

func (c *contest) toBeat() float64 {
	if c.leader == nil {
		return c.stake
	}
	return min(c.stake, c.leader.time)
}

func (c *contest) budget(share float64) float64 {
	// One trial can read much of a graph with hubs, so a large graph needs more time for as many.
	// A listing gets no more, since its caller may want only the first copies.
	const timePerArc = 400
	most := float64(planningTime)
	if c.purpose != forListing {
		most = max(most, float64(timePerArc*len(c.Head)))
	}
	return min(most, share*c.toBeat())
}

// mayScout leaves half the budget to the wider trials, and some to the variations that follow
// them. The second plan is worth more, since the direction of the ranking can decide a factor of ten.
func (c *contest) mayScout() bool {
	switch budget := c.budget(c.share); {
	case len(c.field) == 1:
		return c.scouted < budget
	case c.leader.varied:
		return c.scouted < budget/2
	default:
		return c.scouted < budget/3
	}
}

// scout gives the next plan its first trial, and reports whether there was one.
func (c *contest) scout() bool {
	o, ok := c.nextOutline()
	if !ok {
		return false
	}
	entrant := &contender{plan: c.compile(o), width: firstWidth, vetted: o.core <= 2 || !c.hasHubs()}
	if len(o.order) >= deepVertices {
		entrant.width = deepWidth
	}
	entrant.time = c.try(entrant, false, c.toBeat())
	c.field, c.scouted = append(c.field, entrant), c.scouted+entrant.cost
	c.rank()
	return true
}

// nextOutline takes a waiting outline of a new shape. After the first few, all but one in
// otherWay rank in the leader's direction.
func (c *contest) nextOutline() (o outline, ok bool) {
	const otherWay = 4
	for !ok && len(c.waiting) > 0 {
		i := 0
		if len(c.field) >= otherWay {
			ascending := c.leader.plan.ascending != (len(c.field)%otherWay == otherWay-1)
			i = max(0, slices.IndexFunc(c.waiting, func(o outline) bool { return o.ascending == ascending }))
		}
		o = c.waiting[i]
		c.waiting = slices.Delete(c.waiting, i, i+1)
		s := o.shape(c.query.Pattern)
		ok, c.seen[s] = !c.seen[s], true
	}
	return o, ok
}

// sharpen makes the trial that is most worth its time, and reports whether any was.
func (c *contest) sharpen() bool {
	// The hope is the plan that may be the fastest, if its estimate is too high.
	hope := slices.MinFunc(c.field, func(a, b *contender) int { return cmp.Compare(a.time/a.doubt(), b.time/b.doubt()) })
	switch leader := c.leader; {
	case hope.width < mostWidth && c.spent+float64(widening*hope.cost) < c.budget(c.share):
		c.widen(hope)
	case leader.time > c.stake:
		return false
	case leader.width < sureWidth && widening*leader.cost < c.budget(sureShare)+float64(sureShare*c.setUp(leader.plan)):
		c.widen(leader)
	case !leader.vetted:
		// One root among millions can lead to a hub by a way that no other has. A pass over the
		// roots takes linear time, and what it finds could take any power of the hub's degree.
		leader.width, leader.vetted = max(leader.width, sureWidth), true
		leader.time = max(leader.time, c.try(leader, true, c.stake))
	default:
		return false
	}
	c.rank()
	return true
}

// widen tries a plan again on a larger sample, and pools the two estimates.
func (c *contest) widen(e *contender) {
	e.width *= widening
	e.time = (e.time + float64(widening*c.try(e, false, c.stake))) / (1 + widening)
}

// try returns the estimate of one trial, which is cut short once it is hopeless.
func (c *contest) try(e *contender, everyRoot bool, toBeat float64) (time float64) {
	t := &c.trial
	if t.search == nil {
		t.search = newSearch(c.host, e.plan)
	} else {
		t.follow(e.plan)
	}
	*t = trial{
		search: t.search, purpose: c.purpose, rng: rand.New(rand.NewPCG(1, uint64(e.width))),
		width: e.width, everyRoot: everyRoot, limit: hopeless * toBeat, level: t.level[:0], next: t.next[:0],
	}
	time, e.cost = t.run()
	c.spent += e.cost
	return time
}

// rank finds the leader. The least of many noisy estimates is too low, so each is taken at its
// worst, and a plan that is not vetted must promise to repay that. Once a leader is fairly sure,
// its variations go to the head of the queue.
func (c *contest) rank() {
	worst := func(e *contender) float64 {
		if e.vetted {
			return e.time * e.doubt()
		}
		return float64(e.time*e.doubt()) + float64(2*drawTime*c.Vertices())
	}
	c.leader = slices.MinFunc(c.field, func(a, b *contender) int { return cmp.Compare(worst(a), worst(b)) })
	if c.leader.width >= sureWidth && !c.leader.varied && c.scouted < c.budget(c.share)/2 {
		c.vary(c.leader)
	}
}

func (c *contest) vary(e *contender) {
	e.varied, c.waiting = true, append(e.plan.variations(c.query.Pattern), c.waiting...)
}

// varyAnother enters the variations of the fastest plan that has had none, if there is one.
// At a hub, a linear plan can lie two moves from the quadratic ones.
func (c *contest) varyAnother() bool {
	var fastest *contender
	for _, e := range c.field {
		if !e.varied && (fastest == nil || e.time < fastest.time) {
			fastest = e
		}
	}
	if fastest != nil {
		c.vary(fastest)
	}
	return fastest != nil
}

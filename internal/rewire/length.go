package rewire

import (
	"math"
	"math/bits"
	"sync"

	"github.com/leman-graph/leman/internal/parallel"
)

// A length is the number of swaps that a chain tries on each sort of link.
type length [sorts]int

func (l length) total() int { return l[oneWay] + l[twoWay] }

// The default length starts at some successful swaps for each link, within limits on the attempts,
// and doubles while trial chains do not settle. Trials have their own random numbers, so the length
// depends on the graph alone: a chain that chose when to stop would not be uniform.
const (
	successesPerLink = 10
	mostPerLink      = 100
	mostDoublings    = 5
	trialSwaps       = 4096
)

// tune sets the mix of moves, and the first guess at the length, from how often moves succeed.
func (m *Model) tune(job *parallel.Job, trial *Chain) {
	m.trianglesPerRound = round / 32
	for sort := range sorts {
		_, links := m.start.span(sort)
		if links == 0 {
			continue
		}
		var swaps length
		swaps[sort] = trialSwaps
		trial.restart(m, 0, -1)
		trial.run(job, swaps, round)
		successes := trial.swapped
		// Triangles get as many attempts as swaps do where they are much of the freedom, as in a tournament.
		if sort == oneWay && 8*trial.turned > trial.swapped {
			m.trianglesPerRound, successes = round, successes+trial.turned
		}
		m.swaps[sort] = min(leastSwaps(links)*trialSwaps/max(1, successes), max(mostPerLink*links, trialSwaps))
	}
}

func leastSwaps(links int) int { return max(2*round, successesPerLink*links) }

// lengthen doubles the swaps of each sort until its links settle, and returns the last verdicts.
func (m *Model) lengthen(job *parallel.Job, chains []Chain) [sorts]verdict {
	verdicts := m.judge(job, chains)
	for i := 0; i < mostDoublings && (verdicts[oneWay] == drifting || verdicts[twoWay] == drifting); i++ {
		for sort, v := range verdicts {
			if v == drifting {
				m.swaps[sort] *= 2
			}
		}
		verdicts = m.judge(job, chains)
	}
	for sort, v := range verdicts {
		if _, links := m.start.span(sort); v == stuck { // as in a star, where more attempts are wasted
			m.swaps[sort] = leastSwaps(links)
		}
	}
	return verdicts
}

// A verdict is what trial chains show of one sort of link.
type verdict int

const (
	fixed    verdict = iota // none moved, though every two had many chances to swap
	stuck                   // none moved, but a rare swap may have been missed
	drifting                // some were still leaving the first graph late in the chain
	settled
)

// A loss counts the first graph's links that chains lack at a quarter of their length, and at the end.
type loss struct{ early, late int }

func (l loss) plus(m loss) loss { return loss{l.early + m.early, l.late + m.late} }

// grows reports whether over a tenth of the loss came late, and more than chance explains. If it
// did not, a chain is at least nine times as long as those links take to be forgotten.
func (l loss) grows() bool {
	growth := float64(l.late - l.early)
	return growth > float64(l.late)/10 && growth > 3*math.Sqrt(float64(l.early+l.late))
}

// judge runs trial chains of the model's length. Successful swaps say little, since easy links may
// have them all, and a dense core needs few. So it asks whether the distance from the first graph
// has stopped growing, in each class of links on its own. Chains has one for each thread.
func (m *Model) judge(job *parallel.Job, chains []Chain) (verdicts [sorts]verdict) {
	const mostTrials, enoughSwaps, chancesPerPair, telling = 8, 1 << 23, 8, 32
	trials := max(1, min(mostTrials, enoughSwaps/m.swaps.total()))
	classOf, sortOf := m.classes()
	quarter := length{m.swaps[oneWay] / 4, m.swaps[twoWay] / 4}
	losses := make([]loss, len(sortOf))
	var lock sync.Mutex
	job.Each("", trials, func(worker, i int) {
		trial, own := &chains[worker], make([]loss, len(losses))
		trial.restart(m, 0, -2-i)
		trial.run(job, quarter, m.trianglesPerRound)
		trial.eachLost(func(link int) { own[classOf[link]].early++ })
		trial.run(job, length{m.swaps[oneWay] - quarter[oneWay], m.swaps[twoWay] - quarter[twoWay]}, m.trianglesPerRound)
		trial.eachLost(func(link int) { own[classOf[link]].late++ })
		lock.Lock()
		defer lock.Unlock()
		for class, l := range own {
			losses[class] = losses[class].plus(l)
		}
	})
	for sort := range sorts {
		all, grows := loss{}, false
		for class, l := range losses {
			if sortOf[class] == sort {
				all, grows = all.plus(l), grows || l.grows()
			}
		}
		_, links := m.start.span(sort)
		thorough := links < 2 || trials*m.swaps[sort]/links >= chancesPerPair*links
		switch {
		case all == loss{} && thorough:
			verdicts[sort] = fixed
		case all == loss{}:
			verdicts[sort] = stuck
		case grows || all.grows() || !thorough && all.late < telling && 2*all.early <= all.late:
			verdicts[sort] = drifting
		default:
			verdicts[sort] = settled
		}
	}
	return verdicts
}

// classes groups the links that move about equally easily: those of one sort whose ends have the
// same degrees in that sort, to a factor of 2. It returns each link's class and each class's sort.
func (m *Model) classes() (classOf []uint16, sortOf []int) {
	s := &m.start
	classOf = make([]uint16, len(s.links))
	degrees := make([][2]uint32, m.graph.NumVertices())
	for sort := range sorts {
		first, number := s.span(sort)
		links, head := s.links[first:first+number], 1-sort // two-way links have one degree for both ends
		clear(degrees)
		for _, l := range links {
			degrees[l.ends[0]][0]++
			degrees[l.ends[1]][head]++
		}
		var numbers [33][33]uint16 // from 1
		for i, l := range links {
			a, b := bits.Len32(degrees[l.ends[0]][0]), bits.Len32(degrees[l.ends[1]][head])
			if sort == twoWay && a > b {
				a, b = b, a
			}
			if numbers[a][b] == 0 {
				sortOf = append(sortOf, sort)
				numbers[a][b] = uint16(len(sortOf))
			}
			classOf[first+i] = numbers[a][b] - 1
		}
	}
	return classOf, sortOf
}

// eachLost visits the links of the first graph that the chain now lacks.
func (c *Chain) eachLost(visit func(link int)) {
	for i, l := range c.model.start.links {
		u, v := l.ends[0], l.ends[1]
		if i < c.arcs && c.findArc(u, v) == none || i >= c.arcs && int(c.find(u, v)) < c.arcs {
			visit(i)
		}
	}
}

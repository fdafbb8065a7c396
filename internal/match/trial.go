package match

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/leman-graph/leman/pattern"
)

// The prices of a search's operations, in nanoseconds.
const (
	blockTime     = 2.4
	placementTime = 8
	tailTime      = 12
	creditTime    = 2
	arcTime       = 8   // building one arc of a layer
	drawTime      = 130 // drawing a placement for a trial, and keeping its node
	trialTime     = 20_000
)

// A trial estimates the time of a plan from a sample of each level of its search tree, after
// Chen's "Heuristic sampling". Nearly all the work of a deep search lies below the few nodes
// that sit among hubs, which independent random paths miss. So the sample favours candidates
// of high degree, nodes with large sets and nodes of a rare kind, and weights keep the estimate unbiased.
type trial struct {
	*search
	purpose purpose
	rng     *rand.Rand
	// width is the number of nodes kept at each level.
	width int
	// everyRoot says that the first level is not sampled.
	everyRoot bool
	// The trial gives up once time, the estimate so far, has passed limit.
	time, limit float64
	// placements counts those that the trial itself made.
	placements  int
	level, next []node
}

// A node is a partial mapping that stands for weight others.
type node struct {
	image  [pattern.MaxVertices]uint32
	weight float64
	// priority is the weight times a guess at the size of the subtree, and children the weight
	// times the number of candidates for the next vertex.
	priority, children float64
	// kind is a hash of the rough sizes of the sets along the way to the node.
	kind uint64
}

// run returns the estimate, and about the time that it took to make.
func (t *trial) run() (time, spent float64) {
	rowsBefore := t.host.sampledArcs
	t.sampleRoots()
	for depth := 1; depth < t.plan.core && !t.over(); depth++ {
		t.level, t.next = t.thin(t.next), t.level[:0]
		level := t.level
		for i := 0; i < len(level) && !t.over(); i++ {
			kept := 0
			for i > 0 && kept < depth && level[i].image[kept] == level[i-1].image[kept] {
				kept++
			}
			t.expand(&level[i], kept, depth, min(mostStrata, max(fewestStrata, 2*t.width/len(level))))
		}
	}
	return t.time, trialTime + float64(drawTime*t.placements) + float64(blockTime*float64(t.scanned)) +
		float64(arcTime*(t.host.sampledArcs-rowsBefore))
}

func (t *trial) over() bool { return t.time > t.limit || t.job.Stopped() }

// sampleRoots draws roots from strata that double in size from the largest hub downwards. The
// large strata get more draws, since all but a few of their roots may fail at once.
func (t *trial) sampleRoots() {
	h := t.host
	d, roots, top := h.domains[t.plan.order[0]], h.Vertices(), uint32(0)
	for _, end := range h.PartStart {
		if end > 0 && h.Degree(end-1) >= h.Degree(max(top, 1)-1) {
			top = end
		}
	}
	start := int(top)
	if d.filtered {
		roots = len(d.members)
		start, _ = slices.BinarySearch(d.members, top)
	}
	for from := 0; from < roots && !t.over(); from = 2*from + 1 {
		size := min(from+1, roots-from)
		draws := min(size, max(t.width/4, 4*t.width*size/roots))
		if t.everyRoot {
			draws = size
		}
		for i := range draws {
			low, high := i*size/draws, (i+1)*size/draws
			root := uint32((start - 1 - from - low - t.rng.IntN(high-low) + roots) % roots)
			if d.filtered {
				root = d.members[root]
			}
			if t.enter(root) {
				t.try(0, root, float64(high-low), 0)
			}
			if len(t.next) > 32*t.width {
				t.next = t.thin(t.next)
			}
		}
	}
}

// A node has the fewest strata of children when its level is full.
const fewestStrata, mostStrata = 6, 48

// expand draws some children of a node, whose first kept vertices are still in place. The
// strata grow geometrically from the candidate of highest degree downwards, and one ends early
// rather than hide a hub among vertices whose degrees are over steepest times less.
func (t *trial) expand(n *node, kept, depth, strata int) {
	const steepest = 8
	t.enter(n.image[0])
	for at, x := range n.image[:depth] {
		if at >= kept {
			t.place(at, x)
			t.placements++
		}
		t.used.flip(x)
	}
	candidates := &t.sets[t.plan.slots[depth]]
	size := candidates.size
	// The last bits of a root depend on the processor, so they are rounded off.
	ratio, edge := float64(float32(math.Pow(float64(size), 1/float64(strata)))), 1.0
	degree := func(position int) int { return t.host.Degree(candidates.fromTop(position)) }
	for low := 0; low < size; {
		edge = float64(edge * ratio)
		high := min(size, max(low+1, int(edge+0.5)))
		for high > low+1 && degree(low) > steepest*degree(high-1) {
			high = (low + high) / 2
		}
		if x := candidates.fromTop(low + t.rng.IntN(high-low)); !t.used.has(x) {
			t.try(depth, x, n.weight*float64(high-low), n.kind)
		}
		low = high
	}
	for _, x := range n.image[:depth] {
		t.used.flip(x)
	}
}

// try prices one placement, and keeps its node if the search would go on below it.
func (t *trial) try(depth int, x uint32, weight float64, parentKind uint64) {
	before, time := t.scanned, float64(placementTime)
	t.placements++
	switch {
	case !t.place(depth, x):
	case depth+1 < t.plan.core:
		candidates := float64(t.sets[t.plan.slots[depth+1]].size)
		t.next = append(t.next, node{t.image, weight, weight * t.promise(depth), weight * candidates, t.kind(depth, parentKind)})
	default:
		t.used.flip(x)
		time += t.priceTail()
		t.used.flip(x)
	}
	t.time += float64(weight * (time + float64(blockTime*float64(t.scanned-before))))
}

// promise guesses the relative size of the subtree below the latest placement.
func (t *trial) promise(depth int) float64 {
	size := 1.0
	for _, slot := range t.plan.steps[depth].waiting {
		size *= float64(t.sets[slot].size)
	}
	return size
}

// kind returns that of the latest placement. Small sizes count exactly, and others by their length.
func (t *trial) kind(depth int, parent uint64) uint64 {
	const small, scatter = 16, 0x9e3779b97f4a7c15
	kind := (parent + uint64(bits.Len(uint(t.host.Degree(t.image[depth]))))) * scatter
	for i := range t.plan.steps[depth].rules {
		size := t.sets[t.plan.steps[depth].rules[i].slot].size
		kind = (kind + uint64(min(size, small)+bits.Len(uint(size)))) * scatter
	}
	return kind
}

// thin keeps about width of the nodes, in their order, with chances that follow their
// priorities. A share of the chance follows the weights alone, in case the guesses are poor.
// Another follows the children, so that no guess hides the next level's work at a hub. The last
// is the same for each kind, so that a node unlike all others is followed to its end.
func (t *trial) thin(nodes []node) []node {
	const byPriority, byWeight, byChildren, byKind = 0.4, 0.15, 0.25, 0.2
	const kindBits = 10
	if len(nodes) <= t.width {
		return nodes
	}
	var weights, children, priorities, kinds float64
	var alike [1 << kindBits]float32
	for i := range nodes {
		n := &nodes[i]
		weights, children, priorities = weights+n.weight, children+n.children, priorities+n.priority
		if alike[n.kind>>(64-kindBits)]++; alike[n.kind>>(64-kindBits)] == 1 {
			kinds++
		}
	}
	kept, credit := nodes[:0], t.rng.Float64()
	for _, n := range nodes {
		share := byPriority*n.priority/priorities + byWeight*n.weight/weights + byChildren*n.children/children +
			byKind/kinds/float64(alike[n.kind>>(64-kindBits)])
		chance := min(1, float64(t.width)*share)
		if credit += chance; credit >= 1 {
			credit--
			n.weight /= chance
			kept = append(kept, n)
		}
	}
	return kept
}

// priceTail returns the time of counting the tail, apart from the blocks that it reads.
func (t *trial) priceTail() float64 {
	time := tailTime * float64(len(t.crowds))
	if t.measureTail() && t.purpose == forRoots {
		for _, c := range t.crowds {
			time += 2*tailTime + creditTime*float64(c.size[0]+c.size[1]+2*c.both)
			if c.twins[1] > 0 {
				time += 6 * tailTime
			}
		}
	}
	return time
}

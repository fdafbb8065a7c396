package sweep

import (
	"github.com/leman-graph/leman/internal/pages"
	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/ranked"
	"github.com/leman-graph/leman/pattern"
)

// The pair sweep counts the 5-vertex patterns that hold K2,3: two ends, and three members
// among their common neighbours. From the lower end it walks the wedges to find the higher
// ends and the neighbours shared with each; the degrees within that set then give every
// count in closed form (see [memberWays]). Wedges through hubs are left out (see hubs.go).

// The places of a root. A spoke is an arc from an end to a member, and the inner edge joins
// two members.
const (
	inTotal = iota
	atEnd
	atMember
	atSpoke
	atInner
	atPair
	places
)

// pairKinds lists a kind for each place that the planner cannot reach more cheaply.
func pairKinds() []*Kind {
	family := &Family{Name: "common neighbours", run: runPairs}
	const end, otherEnd, a, b, c = 0, 1, 2, 3, 4
	var spokes []pattern.Edge
	for _, member := range []int{a, b, c} {
		spokes = append(spokes, pattern.Edge{From: end, To: member}, pattern.Edge{From: otherEnd, To: member})
	}
	bare := core(5, spokes)
	withEdge := bare.WithEdge(a, b)
	withPath := withEdge.WithEdge(a, c)
	var kinds []*Kind
	for role, r := range [roles]struct {
		core   pattern.Pattern
		member int
		places []int
	}{
		plain:        {bare, a, []int{inTotal, atEnd, atMember, atSpoke}},
		linked:       {withEdge, a, []int{inTotal, atEnd, atMember, atSpoke, atInner}},
		lone:         {withEdge, c, []int{atMember, atSpoke}},
		center:       {withPath, a, []int{inTotal, atEnd, atMember, atSpoke}},
		tip:          {withPath, b, []int{atSpoke}},
		joinedLinked: {withEdge.WithEdge(end, otherEnd), a, []int{atMember, atSpoke, atInner}},
		joinedCenter: {withPath.WithEdge(end, otherEnd), a, []int{inTotal, atEnd, atPair}},
		joinedTip:    {withPath.WithEdge(end, otherEnd), b, []int{atMember, atSpoke}},
	} {
		for _, place := range r.places {
			at := [places]struct {
				roots []int
				scale int64 // 2 where the sweep takes the two ends in one order only
				limbs int
				cost  float64
			}{
				inTotal:  {nil, 2, 2, 25},
				atEnd:    {[]int{end}, 1, 2, 40},
				atMember: {[]int{r.member}, 2, 1, 40},
				atSpoke:  {[]int{end, r.member}, 1, 1, 300},
				atInner:  {[]int{a, b}, 2, 1, 300},
				atPair:   {[]int{end, otherEnd}, 1, 1, 100},
			}[place]
			rooted, _ := r.core.Canonical(at.roots...)
			kinds = append(kinds, &Kind{
				Family: family, Core: rooted, Roots: len(at.roots), Injective: true,
				Scale: at.scale, Limbs: at.limbs, Cost: at.cost, role: place*roles + role,
			})
		}
	}
	return kinds
}

type pairWorker struct {
	pairCredits
	job        *parallel.Job
	hubs       hubs
	signatures []signature
	tuning

	local   neighborhood
	lists   [][]uint32
	shared  groups
	slot    []uint32 // by vertex: 1 + its number among the root's neighbours, for higher ones
	members []uint32
	triples *tripleFinder
}

func runPairs(job *parallel.Job, g *ranked.Attributed, requests []*Request, t tuning) {
	var outputs []output
	for _, r := range requests {
		outputs = append(outputs, open(job, r, r.Kind.Level().Rows(g.Edges), r.Kind.role/roles == atSpoke))
	}
	hubs := chooseHubs(g.Graph, t.hubDegree)
	signatures := hubs.signatures()
	eachRoot(job.Choosing("hubs", min(hubs.degree, g.MaxDegree)), g, "common neighbours", func(worker int) *pairWorker {
		return &pairWorker{
			pairCredits: newPairCredits(g.Edges, sinksOf(outputs, worker)), job: job, hubs: hubs, signatures: signatures, tuning: t,
			shared: newGroups(g.Vertices()), slot: pages.Make[uint32](g.Vertices()),
		}
	}, (*pairWorker).visit)
	for _, o := range outputs {
		o.close()
	}
}

func (w *pairWorker) visit(root uint32) {
	if w.g.Degree(root) < 3 {
		return
	}
	w.g.Prefetch(w.g.Neighbors(root), w.g.Split)
	if !w.hubs.has(root) && !mayShareThree(w.g.Graph, root) {
		return
	}
	w.begin(root)
	w.visitPairs(root)
	if w.hubs.has(root) {
		w.visitHubTriples(root)
	}
	w.finish()
}

// mayShareThree is false only if no vertex above root has three neighbours in common with it. It
// counts hashes in registers, which settles most roots of a sparse graph and soon gives up on others.
func mayShareThree(g *ranked.Graph, root uint32) bool {
	const golden = 0x9e3779b9
	var once, twice uint64
	start, head := g.Start, g.Head
	for _, middle := range g.Neighbors(root) {
		for arc := start[middle+1] - 1; head[arc] != root; arc-- {
			bit := uint64(1) << (head[arc] * golden >> 26)
			if twice&bit != 0 {
				return true
			}
			once, twice = once|bit, twice|once&bit
		}
	}
	return false
}

// visitPairs credits the pairs whose lower end is root.
func (w *pairWorker) visitPairs(root uint32) {
	g, neighbors := w.g, w.g.Neighbors(root)
	higher := g.Higher(root)
	hubsAbove := len(w.hubs.among(higher))
	w.lists = pages.Resized(w.lists, len(neighbors))
	for i, mate := range g.Mates()[g.Start[root]:g.Start[root+1]] {
		if v := neighbors[i]; i < len(neighbors)-hubsAbove {
			w.lists[i] = g.Head[mate+1 : g.Start[v+1]]
		} else {
			w.lists[i] = g.Higher(v)
		}
	}
	if hubsAbove == 0 {
		w.shared.fill(w.lists, 3)
	} else {
		// A last list makes sure of the adjacent ends, even if they share only hubs.
		w.shared.fill(append(w.lists, higher), uint32(max(1, 3-hubsAbove)))
	}
	if len(w.shared.keys) == 0 {
		return
	}
	for i, v := range higher {
		w.slot[v] = uint32(len(neighbors) - len(higher) + i + 1)
	}
	loaded := false
	for i, end := range w.shared.keys {
		members, hubMembers := w.shared.holdersOf(i), 0
		if hubsAbove > 0 {
			if len(members) < 3 && !w.signatures[root].mayShare(w.signatures[end], 3-len(members)) {
				continue
			}
			members, hubMembers = w.withHubs(members, end, higher[len(higher)-hubsAbove:])
		}
		if len(members) < 3 || w.job.Stopped() {
			continue
		}
		if !loaded {
			w.local.load(g, neighbors, w.wantsInner, w.tuning)
			loaded = true
		}
		w.creditPair(&w.local, members, end, w.slot[end], 1)
		if hubMembers >= 3 {
			w.creditPair(&w.local, members[len(members)-hubMembers:], end, 0, -1)
		}
	}
	for _, v := range higher {
		w.slot[v] = 0
	}
}

// withHubs completes the members found by wedges with those of the root's hubs that are above
// the higher end too. It fills the list from the back, and does not branch on a hit.
func (w *pairWorker) withHubs(found []uint32, end uint32, rootHubs []uint32) (members []uint32, added int) {
	if w.slot[end] != 0 {
		found = found[:len(found)-1]
	}
	w.members = pages.Resized(w.members, len(found)+len(rootHubs)+1)
	members, slots, lowest, higher := w.members, w.slot, rootHubs[0], w.g.Higher(end)
	free := len(members) - 1
	for i := len(higher) - 1; i >= 0 && higher[i] >= lowest; i-- {
		slot := slots[higher[i]]
		members[free] = slot - 1
		free -= int(-uint64(slot) >> 63)
	}
	members = members[free+1-len(found):]
	return members, len(members) - copy(members, found)
}

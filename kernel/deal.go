package kernel

import (
	"cmp"
	"container/heap"
	"slices"
)

// deal returns the shard of each piece of work, from 0. Each, from the costliest down, goes to the
// shard with the least work so far.
func deal(work []float64, shards int) (owners []int) {
	order, loads := make([]int, len(work)), make(loads, min(shards, len(work)))
	for i := range order {
		order[i] = i
	}
	for i := range loads {
		loads[i].shard = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(work[b], work[a]) })
	owners = make([]int, len(work))
	for _, i := range order {
		owners[i] = loads[0].shard
		loads[0].work += work[i] + 1
		heap.Fix(&loads, 0)
	}
	return owners
}

// loads is a heap of the shards, by their work. It neither grows nor shrinks.
type loads []struct {
	work  float64
	shard int
}

func (l loads) Len() int      { return len(l) }
func (l loads) Swap(i, j int) { l[i], l[j] = l[j], l[i] }
func (loads) Push(any)        {}
func (loads) Pop() any        { return nil }

func (l loads) Less(i, j int) bool {
	return cmp.Or(cmp.Compare(l[i].work, l[j].work), l[i].shard-l[j].shard) < 0
}

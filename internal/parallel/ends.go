package parallel

import (
	"sync"
	"sync/atomic"
)

// FromBothEnds covers the items 0..n-1 with ranges from..to-1. One worker takes them in ascending
// order and, if there is a thread and enough work for it, another in descending order, until they
// meet. Two can so fill sorted lists of known lengths, each from its own end, with no counting pass.
// It does not stop with the job.
func (j *Job) FromBothEnds(n int, ascending, descending func(from, to int)) {
	const size = 1 << 10
	ranges := (n + size - 1) / size
	var claimed atomic.Int64
	var helper sync.WaitGroup
	if j.threads > 1 && ranges > 1 {
		helper.Go(func() {
			for i := ranges - 1; claimed.Add(1) <= int64(ranges); i-- {
				descending(i*size, min(n, (i+1)*size))
			}
		})
	}
	for i := 0; claimed.Add(1) <= int64(ranges); i++ {
		ascending(i*size, min(n, (i+1)*size))
	}
	helper.Wait()
}

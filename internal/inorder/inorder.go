// Package inorder makes results on several threads and delivers them in order. Each thread makes
// one and then waits for its turn, so the others work while one writes.
package inorder

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"github.com/leman-graph/leman/internal/parallel"
)

// Each takes the items 0..n-1 on that many threads, or on all cores if that is not positive. A
// thread prepares an item in scratch space of its own, and then delivers it. Deliveries never
// overlap, and none follows an error or the end of ctx.
func Each[S any](ctx context.Context, threads, n int, prepare func(worker int, scratch *S, item int), deliver func(scratch *S, item int) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var claimed atomic.Int64
	var lock sync.Mutex
	turn, turned := 0, sync.NewCond(&lock)
	takeTurn := func(scratch *S, item int) {
		lock.Lock()
		defer lock.Unlock()
		for turn != item {
			turned.Wait()
		}
		if ctx.Err() == nil {
			if err := deliver(scratch, item); err != nil {
				fail(err)
			}
		}
		turn++
		turned.Broadcast()
	}
	err := parallel.Run(ctx, threads, nil, func(job *parallel.Job) {
		job.Each("", min(n, job.Threads()), func(worker, _ int) {
			for scratch := new(S); ctx.Err() == nil; {
				item := int(claimed.Add(1)) - 1
				if item >= n {
					return
				}
				prepare(worker, scratch, item)
				takeTurn(scratch, item)
			}
		})
	})
	if err != nil {
		return context.Cause(ctx)
	}
	return nil
}

// Write writes the text of the items 0..n-1, which format appends in runs of that many.
func Write(ctx context.Context, out io.Writer, threads, n, run int, format func(dst []byte, from, to int) []byte) error {
	return Each(ctx, threads, (n+run-1)/run, func(_ int, text *[]byte, i int) {
		*text = format((*text)[:0], i*run, min(n, (i+1)*run))
	}, func(text *[]byte, _ int) error {
		_, err := out.Write(*text)
		return err
	})
}

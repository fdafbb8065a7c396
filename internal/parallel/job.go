// Package parallel spreads loops over threads, with cancellation and progress.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

// A Job is one long call of the library: its threads, its context and its progress callback.
type Job struct {
	stopped  *atomic.Bool
	threads  int
	progress func(stage string, done, total int)

	share *Share
	salt  uint64 // varies the deal of roots
}

// Run calls work with a job of that many threads, or one for each core if threads is
// not positive. Once ctx ends, the job's loops return early and Run returns ctx's
// error; whatever work computed is then incomplete and must be discarded.
// Progress may be nil. Calls to it never overlap.
func Run(ctx context.Context, threads int, progress func(stage string, done, total int), work func(*Job)) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if threads <= 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	job := &Job{stopped: new(atomic.Bool), threads: threads, progress: progress}
	defer context.AfterFunc(ctx, func() { job.stopped.Store(true) })()
	work(job)
	return ctx.Err()
}

// Alone returns a job of one thread that never stops.
func Alone() *Job { return &Job{stopped: new(atomic.Bool), threads: 1} }

// Threads returns the number of workers that Each may use.
func (j *Job) Threads() int { return j.threads }

// Stopped reports whether the job was cancelled. It costs one load, so that the work
// on a single heavy item can ask often.
func (j *Job) Stopped() bool { return j.stopped.Load() }

// Limit returns the same job with at most that many threads, and at least one.
func (j *Job) Limit(threads int) *Job {
	limited := *j
	limited.threads = max(1, min(threads, j.threads))
	return &limited
}

// Serial returns the job to use inside one item of a loop: one thread, no progress.
func (j *Job) Serial() *Job {
	return &Job{stopped: j.stopped, threads: 1, share: j.share, salt: j.salt}
}

// chunkTime is how long a worker aims to spend between two visits to the shared
// counter: long enough to hide the visit, short enough to balance the load.
const chunkTime = 200 * time.Microsecond

// Each calls body for every item from n-1 down to 0, because ranked vertices come
// lightest first and the heavy ones should start early. Worker is below Threads, and
// no two calls with the same worker overlap, so it can index scratch space.
func (j *Job) Each(stage string, n int, body func(worker, item int)) {
	if j.threads == 1 && j.progress == nil {
		for item := n - 1; item >= 0 && !j.Stopped(); item-- {
			body(0, item)
		}
		return
	}
	var claimed atomic.Int64
	report, finish := j.reporter(stage, n)
	defer finish()
	work := func(worker int) {
		for chunk := 1; !j.Stopped(); {
			end := n - int(claimed.Add(int64(chunk))) + chunk
			if end <= 0 {
				return
			}
			begin, started := max(0, end-chunk), time.Now()
			for item := end - 1; item >= begin && !j.Stopped(); item-- {
				body(worker, item)
			}
			if time.Since(started) < chunkTime {
				chunk = min(2*chunk, begin/(4*j.threads)+1)
			} else {
				chunk = (chunk + 1) / 2
			}
			report(end - begin)
		}
	}
	var helpers sync.WaitGroup
	for worker := 1; worker < min(j.threads, n); worker++ {
		helpers.Go(func() { work(worker) })
	}
	work(0)
	helpers.Wait()
}

// EachRange is [Job.Each] for items so light that they go in ranges from..to-1 of some size.
func (j *Job) EachRange(stage string, n, size int, body func(worker, from, to int)) {
	j.Each(stage, (n+size-1)/size, func(worker, item int) { body(worker, item*size, min(n, (item+1)*size)) })
}

// heartbeat is the longest that a loop keeps silent, so that one long item still shows as work.
const heartbeat = 500 * time.Millisecond

// reporter returns the function that tells of more finished items, and the one that ends the reports.
func (j *Job) reporter(stage string, total int) (report func(more int), finish func()) {
	if j.progress == nil {
		return func(int) {}, func() {}
	}
	var lock sync.Mutex
	var timer *time.Timer
	done, finished := 0, false
	report = func(more int) {
		lock.Lock()
		defer lock.Unlock()
		if done += more; !finished && !j.Stopped() {
			j.progress(stage, done, total)
			timer.Reset(heartbeat)
		}
	}
	lock.Lock()
	defer lock.Unlock()
	timer = time.AfterFunc(heartbeat, func() { report(0) })
	return report, func() {
		lock.Lock()
		defer lock.Unlock()
		finished = true
		timer.Stop()
	}
}

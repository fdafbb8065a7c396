package parallel_test

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/leman-graph/leman/internal/parallel"
)

func run(t *testing.T, threads int, progress func(string, int, int), work func(*parallel.Job)) {
	t.Helper()
	if err := parallel.Run(t.Context(), threads, progress, work); err != nil {
		t.Fatal(err)
	}
}

func TestEachVisitsEveryItemOnceAndEachWorkerDescends(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		for _, n := range []int{0, 1, 3, 10_000} {
			visited := make([][]int, threads)
			run(t, threads, nil, func(job *parallel.Job) {
				job.Each("stage", n, func(worker, item int) { visited[worker] = append(visited[worker], item) })
			})
			for worker, items := range visited {
				if !slices.IsSortedFunc(items, func(a, b int) int { return b - a }) {
					t.Errorf("worker %d of %d did not descend", worker, threads)
				}
			}
			all := slices.Sorted(slices.Values(slices.Concat(visited...)))
			if len(all) != n || len(slices.Compact(all)) != n || n > 0 && (all[0] != 0 || all[n-1] != n-1) {
				t.Errorf("%d threads did not visit each of %d items once", threads, n)
			}
		}
	}
}

func TestFromBothEndsMeetsAtOneItem(t *testing.T) {
	for threads := 1; threads <= 3; threads++ {
		for _, n := range []int{0, 1, 1024, 100_001} {
			front, back := 0, n
			run(t, threads, nil, func(job *parallel.Job) {
				job.FromBothEnds(n, func(from, to int) {
					if runtime.Gosched(); from == front {
						front = to
					}
				}, func(from, to int) {
					if runtime.Gosched(); to == back {
						back = from
					}
				})
			})
			if front != back || threads == 1 && back != n {
				t.Errorf("%d items on %d threads: the workers reached %d and %d", n, threads, front, back)
			}
		}
	}
}

// Each item waits for all the others, so the loop ends only if they run at once.
func TestWorkersRunTogether(t *testing.T) {
	const threads = 3
	var arrived sync.WaitGroup
	arrived.Add(threads)
	workers := make([]int, threads)
	run(t, threads, nil, func(job *parallel.Job) {
		job.Each("stage", threads, func(worker, item int) {
			workers[item] = worker
			arrived.Done()
			arrived.Wait()
		})
	})
	if slices.Sort(workers); !slices.Equal(workers, []int{0, 1, 2}) {
		t.Errorf("the workers were %v", workers)
	}
}

func TestProgressRisesToTheTotalAndSkipsSerialLoops(t *testing.T) {
	const n = 5000
	for _, threads := range []int{1, 4} {
		last := 0
		progress := func(stage string, done, total int) {
			if stage != "outer" || total != n || done < last {
				t.Errorf("%s: %d of %d after %d", stage, done, total, last)
			}
			last = done
		}
		run(t, threads, progress, func(job *parallel.Job) {
			job.Limit(3).Each("outer", n, func(_, _ int) { job.Serial().Each("inner", 2, func(_, _ int) {}) })
		})
		if last != n {
			t.Errorf("progress ended at %d of %d", last, n)
		}
	}
}

func TestOneLongItemIsReported(t *testing.T) {
	reports := make(chan int, 100)
	run(t, 1, func(_ string, done, _ int) { reports <- done }, func(job *parallel.Job) {
		job.Each("waiting", 1, func(_, _ int) {
			if done := <-reports; done != 0 {
				t.Errorf("%d items were done before the first ended", done)
			}
		})
	})
}

func TestThreads(t *testing.T) {
	run(t, 0, nil, func(job *parallel.Job) {
		if job.Threads() != runtime.GOMAXPROCS(0) {
			t.Errorf("the default is %d threads", job.Threads())
		}
	})
	run(t, 4, nil, func(job *parallel.Job) {
		got := []int{job.Threads(), job.Limit(9).Threads(), job.Limit(2).Threads(), job.Limit(0).Threads(), job.Serial().Threads()}
		if want := []int{4, 4, 2, 1, 1}; !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestCancellationStopsTheLoopAndDerivedJobs(t *testing.T) {
	for _, threads := range []int{1, 4} {
		ctx, cancel := context.WithCancel(t.Context())
		var visits atomic.Int64
		err := parallel.Run(ctx, threads, nil, func(job *parallel.Job) {
			job.Each("stage", 1000, func(_, _ int) {
				visits.Add(1)
				cancel()
				for inner := job.Limit(2).Serial(); !inner.Stopped(); {
					runtime.Gosched()
				}
			})
		})
		cancel()
		if !errors.Is(err, context.Canceled) || visits.Load() > int64(threads) {
			t.Errorf("%d threads: error %v after %d items", threads, err, visits.Load())
		}
	}
}

func TestAnEndedContextStartsNoWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := parallel.Run(ctx, 1, nil, func(*parallel.Job) { t.Error("work ran") }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

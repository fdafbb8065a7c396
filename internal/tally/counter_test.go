package tally

import (
	"context"
	"math/big"
	"testing"

	"github.com/leman-graph/leman/internal/parallel"
	"github.com/leman-graph/leman/internal/wide"
)

func TestWorkersAddWithCarries(t *testing.T) {
	const items, full = 20000, 1<<64 - 1
	for limbs, add := range map[int]func(Adder){
		1: func(a Adder) { a.Add(1, full) },
		2: func(a Adder) { a.AddDouble(1, wide.Double{Low: full, High: full}) },
		3: func(a Adder) { a.AddNumber(1, wide.Number{full, full, full}) },
	} {
		for _, shared := range []bool{false, true} {
			err := parallel.Run(context.Background(), 4, nil, func(job *parallel.Job) {
				counter := NewCounter(job, limbs, 3)
				counter.shared = shared
				job.Each("", items, func(worker, _ int) { add(counter.Adder(worker)) })
				sum := counter.Sum()
				want := new(big.Int).Lsh(big.NewInt(1), uint(64*limbs))
				want.Sub(want, big.NewInt(items))
				if got := sum.Row(1).Int().Big(); got.Cmp(want) != 0 || !sum.Row(0).Int().IsZero() || !sum.Row(2).Int().IsZero() {
					t.Errorf("%d limbs, shared %v: got %v, want only %v", limbs, shared, sum.Words, want)
				}
			})
			if err != nil {
				t.Fatal(err)
			}
		}
	}
}

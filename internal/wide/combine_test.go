package wide

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestCombineTwinsMatchTheDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		rows, terms, factorBits := rng.IntN(70), rng.IntN(1<<rng.IntN(9)), []int{3, 32, 40}[rng.IntN(3)]
		var columns []Column
		var factors []int64
		want := make([]uint64, rows)
		for range terms {
			x, factor := Make(1, rows), rng.Int64N(2<<factorBits)-1<<factorBits
			for i := range x.Words {
				x.Words[i] = rng.Uint64()
				want[i] += x.Words[i] * uint64(factor)
			}
			columns, factors = append(columns, x), append(factors, factor)
		}
		fast, portable := Column{1, slices.Repeat([]uint64{7}, rows)}, Column{1, slices.Repeat([]uint64{7}, rows)}
		fast.Combine(columns, factors)
		portable.combinePortable(columns, factors, 0)
		if !slices.Equal(fast.Words, want) || !slices.Equal(portable.Words, want) {
			t.Fatalf("factors %v: got %v and %v, want %v", factors, fast.Words, portable.Words, want)
		}
	}
}

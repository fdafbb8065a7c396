package keysort

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
	"github.com/leman-graph/leman/wl"
)

func TestKeysOfAnySpread(t *testing.T) {
	rng := oracle.Seeded(1)
	for _, n := range []int{0, 1, 2, 3, 100, 1000} {
		for _, mask := range []uint64{0, 7, 0xff << 32, 1<<63 | 1, 1<<64 - 1} {
			given := make([]wl.Color, n)
			for i := range given {
				given[i] = wl.Color{High: rng.Uint64() & mask, Low: rng.Uint64()}
			}
			keys := slices.Clone(given)
			ranks := Sort(keys)
			if !slices.IsSortedFunc(keys, wl.Color.Compare) {
				t.Fatalf("%d keys under %x are out of order", n, mask)
			}
			for i, k := range given {
				if keys[ranks[i]] != k {
					t.Fatalf("key %d of %d under %x is not at its rank", i, n, mask)
				}
			}
		}
	}
}

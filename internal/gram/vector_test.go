package gram

import (
	"slices"
	"testing"

	"github.com/leman-graph/leman/internal/oracle"
)

func TestVectorsMatchThePortableForms(t *testing.T) {
	rng := oracle.Seeded(1)
	random := func(n int) []float64 {
		values := make([]float64, n)
		for i := range values {
			values[i] = rng.ExpFloat64()
		}
		return values
	}
	for n := range 20 {
		panel, rows, factors := random(7*width), make([]uint32, n), random(n)
		for i := range rows {
			rows[i] = rng.Uint32N(7)
		}
		got, want := [width]float64(random(width)), [width]float64(random(width))
		combineWide(&got, panel, rows, factors)
		if combineWidePortable(&want, panel, rows, factors); got != want {
			t.Fatalf("%d terms: got %v, want %v", n, got, want)
		}
		cells, pairs := make([]uint32, len(panel)), make([]uint32, n)
		for i := range cells {
			cells[i] = rng.Uint32() & 0x7fff7fff
		}
		for i := range pairs {
			pairs[i] = rng.Uint32() & 0x03ff03ff
		}
		combineNarrow(&got, cells, rows, pairs)
		if combineNarrowPortable(&want, cells, rows, pairs); got != want {
			t.Fatalf("%d narrow terms: got %v, want %v", n, got, want)
		}
		Cosines(got[:n], factors, panel[0])
		if cosinesPortable(want[:n], factors, panel[0]); !slices.Equal(got[:], want[:]) {
			t.Fatalf("%d cosines: got %v, want %v", n, got, want)
		}
	}
}

package strip

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func random(rng *rand.Rand, n int) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = rng.Uint64()
	}
	return words
}

func checkDot(t *testing.T, dot func(*[Width]uint64, []uint64, [][]uint64)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	for rows := 1; rows < 40; rows++ {
		scalars, strips := random(rng, rows), [][]uint64(nil)
		for range 4 {
			strips = append(strips, random(rng, Width*rows))
			got, want := [Width]uint64(random(rng, Width)), [Width]uint64{}
			for cell := range Width * rows {
				product := scalars[cell/Width]
				for _, strip := range strips {
					product *= strip[cell]
				}
				want[cell%Width] += product
			}
			if dot(&got, scalars, strips); got != want {
				t.Fatalf("%d rows, %d strips: got %x, want %x", rows, len(strips), got, want)
			}
		}
	}
}

func TestTwinsMatchTheDefinition(t *testing.T) {
	checkDot(t, Dot)
	checkDot(t, dotPortable)
}

func TestProductIsDotForEachRow(t *testing.T) {
	const stride = Width + 3
	rng := rand.New(rand.NewPCG(3, 4))
	for size := range 200 {
		rows, n := 1+size%10, 1+size/10
		sums, matrix, strip := random(rng, rows*stride), random(rng, rows*n), random(rng, n*Width)
		want := slices.Clone(sums)
		for row := range rows {
			dotPortable((*[Width]uint64)(want[row*stride:]), matrix[row*n:][:n], [][]uint64{strip})
		}
		if Product(sums, stride, matrix, n, strip); !slices.Equal(sums, want) {
			t.Fatalf("%d rows of %d: got %x, want %x", rows, n, sums, want)
		}
	}
}

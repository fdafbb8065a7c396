package strip

import (
	"math/rand/v2"
	"testing"
)

func checkDot(t *testing.T, dot func(*[Width]uint64, []uint64, [][]uint64)) {
	t.Helper()
	rng := rand.New(rand.NewPCG(1, 2))
	random := func(n int) []uint64 {
		words := make([]uint64, n)
		for i := range words {
			words[i] = rng.Uint64()
		}
		return words
	}
	for rows := 1; rows < 40; rows++ {
		scalars, strips := random(rows), [][]uint64(nil)
		for range 4 {
			strips = append(strips, random(Width*rows))
			got, want := [Width]uint64(random(Width)), [Width]uint64{}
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

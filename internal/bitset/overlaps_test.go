package bitset

import (
	"slices"
	"testing"
)

func TestOverlapTwinsMatchTheDefinition(t *testing.T) {
	eachCase(400, func(m *Matrix, set Set, members []int) {
		var vertices []uint32
		var start, want []uint64
		for i, v := range members {
			sum := uint64(3 * i)
			for _, u := range members {
				if has(m.Row(v), u) {
					sum++
				}
			}
			vertices, start, want = append(vertices, uint32(v)), append(start, uint64(i)), append(want, sum)
		}
		gathered := slices.Repeat(Set{0xf0f0}, m.Words)
		if gathered.Gather(vertices); !slices.Equal(gathered, set) {
			t.Fatalf("gathered %x, want %x", gathered, set)
		}
		for _, overlaps := range []func([]uint64, uint64, Set, []uint32){m.Overlaps, m.overlapsPortable} {
			got := slices.Clone(start)
			if overlaps(got, 3, set, vertices); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

package bitset

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func has(s Set, v int) bool { return s[v/64]>>(v%64)&1 != 0 }

func add(s Set, v int) { s[v/64] |= 1 << (v % 64) }

// eachCase tries sets of every density in graphs of every density, at sizes on both sides
// of each word boundary up to the largest.
func eachCase(largest int, check func(m *Matrix, set Set, members []int)) {
	source := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 5, 63, 64, 65, 128, 129, 192, 193, 256, 257, 400} {
		for _, density := range []float64{0, 0.2, 0.97, 1} {
			if n > largest {
				return
			}
			m := &Matrix{Rows: make([]uint64, n*Words(n)), Words: Words(n)}
			for v := range n {
				for u := range v {
					if source.Float64() < density {
						add(m.Row(u), v)
						add(m.Row(v), u)
					}
				}
			}
			for _, share := range []float64{0, 0.03, 0.5, 0.9, 1} {
				set, members := make(Set, m.Words), []int(nil)
				for v := range n {
					if source.Float64() < share {
						add(set, v)
						members = append(members, v)
					}
				}
				check(m, set, members)
			}
		}
	}
}

func TestFill(t *testing.T) {
	for n := 1; n < 200; n++ {
		set := slices.Repeat(Set{0xf0f0}, Words(n))
		set.Fill(n)
		for v := range 64 * len(set) {
			if has(set, v) != (v < n) {
				t.Fatalf("Fill(%d) is wrong at %d", n, v)
			}
		}
	}
}

func TestSurveyTwinsMatchTheDefinition(t *testing.T) {
	eachCase(400, func(m *Matrix, set Set, members []int) {
		var want Survey
		wantSet, pivot, fewest := make(Set, m.Words), 0, ^uint64(0)
		for _, v := range members {
			gaps := uint64(0)
			for _, u := range members {
				if u != v && !has(m.Row(v), u) {
					gaps++
				}
			}
			if gaps > 0 {
				add(wantSet, v)
				want = Survey{GapEnds: want.GapEnds + gaps, GapSquares: want.GapSquares + gaps*gaps, Remaining: want.Remaining + 1}
				if gaps < fewest {
					pivot, fewest = v, gaps
				}
			}
		}
		for twin, survey := range []func(Set, Set, *Survey){m.Survey, m.surveyPortable} {
			var got Survey
			gotSet := slices.Repeat(Set{0xff}, m.Words)
			survey(set, gotSet, &got)
			want.fewest = got.fewest
			if got != want || !slices.Equal(gotSet, wantSet) || want.Remaining > 0 && got.Pivot() != pivot {
				t.Fatalf("twin %d, set %x: got %+v and %x, want %+v, %x and pivot %d", twin, set, got, gotSet, want, wantSet, pivot)
			}
		}
	})
}

func TestTriangleTwinsMatchTheDefinition(t *testing.T) {
	eachCase(64*NarrowWords, func(m *Matrix, set Set, members []int) {
		var want [2]uint64
		for i, u := range members {
			for j, v := range members[:i] {
				rowU, rowV, joined := m.Row(u), m.Row(v), has(m.Row(u), v)
				for _, w := range members[:j] {
					switch {
					case has(rowU, w) != joined || has(rowV, w) != joined:
					case joined:
						want[0]++
					default:
						want[1]++
					}
				}
			}
		}
		fast := [2]uint64{m.Triangles(set), m.GapTriangles(set)}
		portable := [2]uint64{m.triplesPortable(set, 0), m.triplesPortable(set, ^uint64(0))}
		if fast != want || portable != want {
			t.Fatalf("set %x: got %v, portably %v, want %v", set, fast, portable, want)
		}
	})
}

func TestInduceTwinsMatchTheDefinition(t *testing.T) {
	var got Matrix
	eachCase(400, func(m *Matrix, set Set, members []int) {
		if len(members) == 0 {
			return
		}
		words := Words(len(members))
		want := Matrix{Rows: make([]uint64, len(members)*words), Words: words}
		for i, u := range members {
			for j, v := range members {
				if has(m.Row(u), v) {
					add(want.Row(i), j)
				}
			}
		}
		if got.Induce(m, set, len(members)); got.Words != words || !slices.Equal(got.Rows, want.Rows) {
			t.Fatalf("set %x: got %x, want %x", set, got, want)
		}
		if got.inducePortable(m, set); !slices.Equal(got.Rows, want.Rows) {
			t.Fatalf("set %x: portably got %x, want %x", set, got, want)
		}
	})
}

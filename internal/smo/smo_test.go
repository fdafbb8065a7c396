package smo

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// eachCase gives random vectors of many lengths. Every other case has few values, and so many ties.
func eachCase(check func(random *rand.Rand, vector, bars func() []float32)) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 600 {
		length, barred := Width*(1+random.IntN(12)), []float64{0, 0.5, 0.95, 1}[random.IntN(4)]
		fill := func(cell func() float32) []float32 {
			cells := make([]float32, length)
			for k := range cells {
				cells[k] = cell()
			}
			return cells
		}
		value := func() float32 { return float32(random.NormFloat64()) }
		if trial%2 == 0 {
			value = func() float32 { return float32(random.IntN(3) - 1) }
		}
		bar := func() float32 {
			if random.Float64() < barred {
				return Barred
			}
			return 0
		}
		check(random, func() []float32 { return fill(value) }, func() []float32 { return fill(bar) })
	}
}

func TestStepMatchesItsTwin(t *testing.T) {
	eachCase(func(random *rand.Rand, vector, bars func() []float32) {
		got, rise, from, to, step := vector(), bars(), vector(), vector(), random.Float32()
		want := slices.Clone(got)
		if i, j := Step(got, rise, from, to, step), stepPortable(want, rise, from, to, step); i != j || !slices.Equal(got, want) {
			t.Fatalf("got %d of %v, want %d of %v", i, got, j, want)
		}
	})
}

func TestPartnerMatchesItsTwin(t *testing.T) {
	eachCase(func(random *rand.Rand, vector, bars func() []float32) {
		gradient, fall, halves, row := vector(), bars(), vector(), vector()
		i := random.IntN(len(row))
		got, gotGap := Partner(gradient, fall, halves, row, i)
		if want, gap := partnerPortable(gradient, fall, halves, row, i); got != want || gotGap != gap {
			t.Fatalf("got %d and %v, want %d and %v", got, gotGap, want, gap)
		}
	})
}

func TestAddRowsMatchesItsTwin(t *testing.T) {
	eachCase(func(random *rand.Rand, vector, _ func() []float32) {
		rows := [4][]float32{vector(), vector(), vector(), vector()}
		factors := [4]float64{random.Float64(), -random.Float64(), 1e3 * random.Float64(), random.Float64()}
		got, want := make([]float64, len(rows[0])), make([]float64, len(rows[0]))
		for range 2 {
			AddRows(got, &rows, &factors)
			addRowsPortable(want, &rows, &factors)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestPackMatchesItsTwinInPlace(t *testing.T) {
	var p Packer
	eachCase(func(_ *rand.Rand, vector, bars func() []float32) {
		var columns []int
		for k, bar := range bars() {
			if bar == 0 {
				columns = append(columns, k)
			}
		}
		if len(columns) == 0 {
			return
		}
		p.Reset(columns)
		row, want := append(vector(), make([]float32, Width)...), make([]float32, len(columns)+Width)
		p.packPortable(want, row)
		if p.Pack(row, row); !slices.Equal(row[:len(want)], want) {
			t.Fatalf("columns %v: got %v, want %v", columns, row, want)
		}
	})
}

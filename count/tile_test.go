package count

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/leman-graph/leman/internal/wide"
)

func TestPackedAndPlainMatricesKeepCountsOfEveryWidth(t *testing.T) {
	const rows, block = 12, 4
	random, columns := rand.New(rand.NewPCG(1, 2)), []int{0, 1, 2, 3, 4, 5}
	for round := range 400 {
		m := []func(rows, columns int) *Matrix{newMatrix, newPackedMatrix}[round%2](rows, len(columns))
		order, want := random.Perm(rows), map[[2]int]wide.Number{}
		for first := 0; first < rows; first += block {
			to := []int32{noRow}
			for _, row := range order[first:][:block] {
				to = append(to, int32(row))
			}
			var values []wide.Column
			for column := range columns {
				c, shift := wide.Make(1+random.IntN(2), len(to)), random.IntN(80)
				for i, row := range to {
					c.Row(i).Set(wide.Number{random.Uint64() >> shift, random.Uint64N(20) / 19})
					if random.IntN(50) == 0 {
						c.Row(i)[0] = math.MaxUint64
					}
					want[[2]int{int(row), column}] = c.Row(i)
				}
				values = append(values, c)
			}
			m.set(0, to, columns, values)
		}
		cells := make([]uint64, len(columns))
		for row := range rows {
			small, wantSmall := m.Uint64s(row, cells), true
			for column, cell := range cells {
				count := want[[2]int{row, column}]
				fits := count.Small() && count[0] != math.MaxUint64
				if wantSmall = wantSmall && fits; m.At(row, column).Cmp(count.Int()) != 0 || fits && cell != count[0] {
					t.Fatalf("row %d, column %d: got %v and %d, want %v", row, column, m.At(row, column), cell, count)
				}
			}
			if small != wantSmall {
				t.Fatalf("row %d: small is %v", row, small)
			}
		}
	}
}

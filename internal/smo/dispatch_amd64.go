//go:build !purego

package smo

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

// start returns the address of a vector, having checked that it has that many cells.
func start(vector []float32, length int) *float32 { return &vector[:length][0] }

func stepFast(gradient, rise, from, to []float32, step float32) int {
	if !hasAVX2 {
		return stepPortable(gradient, rise, from, to, step)
	}
	n := Padded(len(gradient))
	return max(-1, int(stepAVX2(start(gradient, n), start(rise, n), start(from, n), start(to, n), n, step)))
}

func partnerFast(gradient, fall, halves, row []float32, i int) (int, float32) {
	if !hasAVX2 {
		return partnerPortable(gradient, fall, halves, row, i)
	}
	n := Padded(len(gradient))
	partner, gap := partnerAVX2(start(gradient, n), start(fall, n), start(halves, n), start(row, n), n, gradient[i], halves[i], Flat)
	return max(-1, int(partner)), gap
}

func addRowsFast(sums []float64, rows *[4][]float32, factors *[4]float64) {
	if !hasAVX2 {
		addRowsPortable(sums, rows, factors)
		return
	}
	n := Padded(len(sums))
	for _, row := range rows {
		_ = row[n-1]
	}
	addRowsAVX2(&sums[:n][0], rows, factors, n)
}

func (p *Packer) packFast(packed, row []float32) {
	if !hasAVX2 {
		p.packPortable(packed, row)
		return
	}
	packAVX2(&packed[0], start(row, int(p.moves[len(p.moves)-1].from)+Width), &p.moves[0].from, len(p.moves))
}

//go:build !amd64 || purego

package smo

func stepFast(gradient, rise, from, to []float32, step float32) int {
	return stepPortable(gradient, rise, from, to, step)
}

func partnerFast(gradient, fall, halves, row []float32, i int) (int, float32) {
	return partnerPortable(gradient, fall, halves, row, i)
}

func addRowsFast(sums []float64, rows *[4][]float32, factors *[4]float64) {
	addRowsPortable(sums, rows, factors)
}

func (p *Packer) packFast(packed, row []float32) { p.packPortable(packed, row) }

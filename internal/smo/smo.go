// Package smo is the inner loops of sequential minimal optimisation.
//
// Every vector's length is a positive multiple of [Width]. Products are rounded before they are
// added, so that processors with and without fused instructions give the same bits.
package smo

//go:generate go run -C ../asmgen . -pkg smo -out ../smo/kernels_amd64.s -stubs ../smo/kernels_amd64.go

import "math"

// Width is the number of cells that a loop takes at once.
const Width = 8

// Padded rounds a length up to a multiple of [Width].
func Padded(length int) int { return (length + Width - 1) / Width * Width }

// Flat stands in for a curvature that is not positive.
const Flat = 1e-12

// Barred marks a variable that cannot move in some direction; one that can is marked by 0.
var Barred = float32(math.Inf(-1))

func stepPortable(gradient, rise, from, to []float32, step float32) (steepest int) {
	rise, from, to = rise[:len(gradient)], from[:len(gradient)], to[:len(gradient)]
	steepest, best := -1, Barred
	for k := range gradient {
		gradient[k] += float32(step * (from[k] - to[k]))
		if x := gradient[k] + rise[k]; x > best {
			steepest, best = k, x
		}
	}
	return steepest
}

func partnerPortable(gradient, fall, halves, row []float32, i int) (partner int, gap float32) {
	fall, halves, row = fall[:len(gradient)], halves[:len(gradient)], row[:len(gradient)]
	top, half := gradient[i], halves[i]
	partner, best := -1, float32(0)
	for k := range gradient {
		slope := top - gradient[k] + fall[k]
		if slope > 0 {
			curvature := half + halves[k] - row[k]
			if !(curvature > Flat) {
				curvature = Flat
			}
			if slope > gap {
				gap = slope
			}
			if gain := slope * slope / curvature; gain > best {
				partner, best = k, gain
			}
		}
	}
	return partner, gap
}

func addRowsPortable(sums []float64, rows *[4][]float32, factors *[4]float64) {
	a, b, c, d := rows[0][:len(sums)], rows[1][:len(sums)], rows[2][:len(sums)], rows[3][:len(sums)]
	for k := range sums {
		sums[k] = sums[k] + float64(factors[0]*float64(a[k])) + float64(factors[1]*float64(b[k])) +
			float64(factors[2]*float64(c[k])) + float64(factors[3]*float64(d[k]))
	}
}

// Step adds step times the difference of two rows to the gradient. It returns the first place of
// the greatest gradient that rise does not bar, or -1.
func Step(gradient, rise, from, to []float32, step float32) (steepest int) {
	return stepFast(gradient, rise, from, to, step)
}

// Partner returns the first variable, of those that fall does not bar, whose exchange with
// variable i gains most to second order, or -1. Gap is the steepest slope of any such exchange.
// Row is the kernel's row i, and halves is half of its diagonal.
func Partner(gradient, fall, halves, row []float32, i int) (partner int, gap float32) {
	return partnerFast(gradient, fall, halves, row, i)
}

// AddRows adds multiples of four rows to sums, in order.
func AddRows(sums []float64, rows *[4][]float32, factors *[4]float64) {
	addRowsFast(sums, rows, factors)
}

// A move takes some of the [Width] cells at from, and puts them side by side at to. The assembly
// knows its layout.
type move struct {
	from, to uint32
	lanes    [Width]uint8
}

// A Packer picks the same columns from many rows.
type Packer struct {
	columns []int
	moves   []move
}

// Reset chooses the columns, which must ascend. The packer keeps the slice.
func (p *Packer) Reset(columns []int) {
	p.columns, p.moves = columns, p.moves[:0]
	for to := 0; to < len(columns); {
		m := move{from: uint32(columns[to] / Width * Width), to: uint32(to)}
		for lane := 0; to < len(columns) && columns[to] < int(m.from)+Width; lane, to = lane+1, to+1 {
			m.lanes[lane] = uint8(columns[to] % Width)
		}
		p.moves = append(p.moves, m)
	}
}

// Pack puts row's chosen cells, of which there must be some, at the start of packed, and then
// [Width] zeros. The two may start at the same address.
func (p *Packer) Pack(packed, row []float32) {
	packed = packed[:len(p.columns)+Width]
	p.packFast(packed, row)
	clear(packed[len(p.columns):])
}

func (p *Packer) packPortable(packed, row []float32) {
	for to, from := range p.columns {
		packed[to] = row[from]
	}
}

// Package strip is the inner loop of k-WL: sums of products modulo 2⁶⁴, for several columns at once.
package strip

//go:generate go run -C ../asmgen . -pkg strip -out ../strip/kernels_amd64.s -stubs ../strip/kernels_amd64.go

// Width is the number of columns in a strip, whose rows follow each other in memory.
const Width = 8

// Dot sets each column's sum to that, over the rows w, of scalars[w] times the column's cell in
// row w of every strip. There must be a scalar and a strip.
func Dot(sums *[Width]uint64, scalars []uint64, strips [][]uint64) {
	if !dotFast(sums, scalars, strips) {
		dotPortable(sums, scalars, strips)
	}
}

// Product is [Dot] with one strip, for each row of n scalars in a matrix. The sums of each row go
// a stride after those of the one before.
func Product(sums []uint64, stride int, matrix []uint64, n int, strip []uint64) {
	for row := productFast(sums, stride, matrix, n, strip); row*n < len(matrix); row++ {
		Dot((*[Width]uint64)(sums[row*stride:]), matrix[row*n:][:n], [][]uint64{strip})
	}
}

func dotPortable(sums *[Width]uint64, scalars []uint64, strips [][]uint64) {
	// Four columns at a time keep their sums and products in registers.
	for first := 0; first < Width; first += 4 {
		var a, b, c, d uint64
		for w, scalar := range scalars {
			p, q, r, s := scalar, scalar, scalar, scalar
			for _, strip := range strips {
				cells := (*[4]uint64)(strip[w*Width+first:])
				p, q, r, s = p*cells[0], q*cells[1], r*cells[2], s*cells[3]
			}
			a, b, c, d = a+p, b+q, c+r, d+s
		}
		sums[first], sums[first+1], sums[first+2], sums[first+3] = a, b, c, d
	}
}

package table

import (
	"math"
	"strconv"
)

// Real adds a number with that many decimals, or with as many as it needs if that is negative.
// What is not a finite number is a missing value. A table with such cells cannot be an array.
func (w *Writer) Real(x float64, decimals int) {
	if w.arrays != nil {
		w.addReal(x)
		return
	}
	w.beginCell()
	switch {
	case !math.IsNaN(x) && !math.IsInf(x, 0):
		w.buf = strconv.AppendFloat(w.buf, x, 'f', decimals, 64)
	case w.format == JSON:
		w.buf = append(w.buf, "null"...)
	default:
		w.buf = append(w.buf, "NA"...)
	}
	w.buf = append(w.buf, w.separator)
}

package wide

//go:generate go run -C ../asmgen . -pkg wide -out ../wide/kernels_amd64.s -stubs ../wide/kernels_amd64.go

// Combine sets c to the sum of the columns, each times its factor. None may overlap c.
func (c Column) Combine(columns []Column, factors []int64) {
	done := c.combineFast(columns, factors)
	c.combinePortable(columns, factors, done)
}

// combinePortable combines the rows from some row on.
func (c Column) combinePortable(columns []Column, factors []int64, from int) {
	if rows := c.Rows(); from < rows {
		rest := c.Slice(from, rows)
		clear(rest.Words)
		for i, x := range columns {
			rest.AddScaled(x.Slice(from, rows), factors[i])
		}
	}
}

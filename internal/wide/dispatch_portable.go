//go:build !amd64 || purego

package wide

func (c Column) combineFast([]Column, []int64) (rows int) { return 0 }

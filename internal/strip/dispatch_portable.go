//go:build !amd64 || purego

package strip

func dotFast(*[Width]uint64, []uint64, [][]uint64) (done bool) { return false }

func productFast([]uint64, int, []uint64, int, []uint64) (rows int) { return 0 }

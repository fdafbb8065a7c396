//go:build !amd64 || purego

package prefetch

// prefetch does nothing, since Go has no such instruction.
func prefetch(_, _ uintptr, _ *uint32, _ int) {}

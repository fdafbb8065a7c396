// Package prefetch tells the processor which items of a large array are about to be used, so that
// their cache misses overlap. A hint changes no result.
package prefetch

import "unsafe"

//go:generate go run -C ../asmgen . -pkg prefetch -out ../prefetch/kernels_amd64.s -stubs ../prefetch/kernels_amd64.go

// cached is the size in bytes up to which an array stays in the processor's cache by itself.
const cached = 1 << 20

// Worthwhile reports whether [Items] does anything for an array.
func Worthwhile[T any](items []T) bool { return uintptr(len(items))*unsafe.Sizeof(items[0]) > cached }

// Items starts to load the items at some indices. A few hundred at a time work best.
func Items[T any](items []T, indices []uint32) {
	if Worthwhile(items) && len(indices) > 0 {
		prefetch(uintptr(unsafe.Pointer(&items[0])), unsafe.Sizeof(items[0]), &indices[0], len(indices))
	}
}

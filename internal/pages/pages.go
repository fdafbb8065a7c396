// Package pages allocates large arrays on huge pages, where the system gives those only on
// request. Page faults are otherwise a third of a short run, and misses of the address
// cache much of a long one.
package pages

import (
	"runtime"
	"unsafe"
)

// smallest is the size in bytes from which an array is worth a system call.
const smallest = 256 << 10

// Make is the built-in make.
func Make[T any](length int) []T {
	s := make([]T, length)
	if bytes := uintptr(length) * unsafe.Sizeof(s[0]); bytes >= smallest {
		adviseHuge(uintptr(unsafe.Pointer(&s[0])), bytes)
	}
	return s
}

// Resized returns that many items, in s's memory if they fit. They are whatever that memory
// held, or zeros if it is new. Growing by small steps takes amortised constant time.
func Resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return Make[T](max(length, cap(s)+cap(s)/2))[:length]
	}
	return s[:length]
}

// Zeroed is [Resized], but returns zeros.
func Zeroed[T any](s []T, length int) []T {
	// One clear cannot be pre-empted, and a long one would hold up every other goroutine.
	const piece = 1 << 20
	for from := 0; from < length && cap(s) >= length; from += piece {
		if clear(s[from:min(length, from+piece)]); from > 0 {
			runtime.Gosched()
		}
	}
	return Resized(s, length)
}

//go:build !purego

package gram

import "testing"

func TestNarrowerVectorsMatchThePortableForms(t *testing.T) {
	defer func(had bool) { hasAVX512 = had }(hasAVX512)
	hasAVX512 = false
	TestVectorsMatchThePortableForms(t)
}

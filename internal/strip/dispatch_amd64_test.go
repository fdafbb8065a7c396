//go:build !purego

package strip

import "testing"

func TestNarrowerVectorsMatchTheDefinition(t *testing.T) {
	defer func(had bool) { hasAVX512 = had }(hasAVX512)
	hasAVX512 = false
	checkDot(t, Dot)
}

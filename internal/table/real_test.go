package table

import (
	"math"
	"strings"
	"testing"
)

func TestRealCells(t *testing.T) {
	for format, want := range map[Format]string{
		CSV:  "a,b,c\n-0.67,0.001,NA\n",
		JSON: "[\n{\"a\":-0.67,\"b\":0.001,\"c\":null}\n]\n",
	} {
		var out strings.Builder
		w := New(&out, format, Keys("a", "b", "c"))
		w.Real(-2.0/3, 2)
		w.Real(1e-3, -1)
		w.Real(math.NaN(), 2)
		if w.EndRow() != nil || w.Close() != nil || out.String() != want {
			t.Errorf("got %q, want %q", out.String(), want)
		}
	}
}

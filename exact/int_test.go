package exact_test

import (
	"encoding/json"
	"math/big"
	"testing"

	"github.com/leman-graph/leman/exact"
)

func TestAgreesWithBigAtWordBoundaries(t *testing.T) {
	var values []*big.Int
	for _, bits := range []uint{0, 32, 63, 64, 128} {
		for offset := int64(-1); offset <= 1; offset++ {
			power := new(big.Int).Lsh(big.NewInt(1), bits)
			values = append(values, power.Add(power, big.NewInt(offset)))
		}
	}
	check := func(got exact.Int, want *big.Int) {
		t.Helper()
		small, fits := got.Uint64()
		if got.String() != want.String() || got.IsZero() != (want.Sign() == 0) || fits != want.IsUint64() || fits && small != want.Uint64() {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	for _, a := range values {
		for _, b := range values {
			x, y := exact.FromBig(a), exact.FromBig(b)
			check(x.Add(y), new(big.Int).Add(a, b))
			check(x.Mul(y), new(big.Int).Mul(a, b))
			check(x, a)
			if x.Cmp(y) != a.Cmp(b) {
				t.Errorf("%v compared with %v is %d", x, y, x.Cmp(y))
			}
		}
	}
}

func TestSharesNoMemory(t *testing.T) {
	source := new(big.Int).Lsh(big.NewInt(1), 64)
	x := exact.FromBig(source)
	source.SetInt64(1)
	x.Big().SetInt64(2)
	if text, err := json.Marshal(x); err != nil || string(text) != `"18446744073709551616"` {
		t.Errorf("got %s, %v", text, err)
	}
}

func TestNegativePanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	exact.FromBig(big.NewInt(-1))
}

package decimal

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := []uint64{math.MaxUint64}
	for power := uint64(1); power < 1e19; power *= 10 {
		values = append(values, power-1, power)
	}
	for range 20_000 {
		values = append(values, random.Uint64()>>random.IntN(64))
	}
	for _, x := range values {
		want := strconv.FormatUint(x, 10)
		if got := string(Append([]byte("x"), x)); got != "x"+want {
			t.Fatalf("got %s, want x%s", got, want)
		}
		if word := binary.LittleEndian.Uint64([]byte(want + " 1234567")); x < wordLimit && uint64(Value(word, len(want))) != x {
			t.Fatalf("got %d, want %d", Value(word, len(want)), x)
		}
	}
}

func TestAppendAllAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		want, xs := []byte("x"), make([]uint64, random.IntN(12))
		for i := range xs {
			xs[i] = []uint64{0, 0, 0, 0, random.Uint64N(1100), random.Uint64() >> random.IntN(64), math.MaxUint64}[random.IntN(7)]
			want = append(strconv.AppendUint(want, xs[i], 10), ',')
		}
		if got := AppendAll([]byte("x"), xs, ','); string(got) != string(want) {
			t.Fatalf("got %s, want %s", got, want)
		}
	}
}

func TestStopsFindsEveryOtherCharacter(t *testing.T) {
	for at := range 8 {
		for c := range 256 {
			text := []byte("09182736")
			text[at] = byte(c)
			want := uint32(1) << at
			if '0' <= c && c <= '9' {
				want = 0
			}
			got := Stops(binary.LittleEndian.Uint64(text))
			if bits.TrailingZeros32(got) != bits.TrailingZeros32(want) || c < 128 && got != want {
				t.Fatalf("%q: got %b, want %b", text, got, want)
			}
		}
	}
}
